"""Two populations: a head of common bins that says nothing about the tail of rare ones.

The h bins with counts above a cut are the head, and are all seen. Its entropy has NSB's prior, its
share of the mass a uniform one, and h the prior 1 / (h (h + 1)). The tail is fitted on its own.
"""

import numpy as np
from scipy.special import betaln, gammaln, psi

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture.fit import Fit, nsb_by_row
from undersampled.numerics.arrays import Floats
from undersampled.numerics.special import trigamma_excess

WIDE_GAP = 12.0  # a score that suggests a head by itself; half of it is worth a cut
_LOW_CUTS = (2, 4)
_MOST_OVERFLOW = 10.0


def widest_gap(table: FingerprintTable) -> tuple[Floats, Floats]:
    """The count below each sample's most surprising gap, and that gap's score.

    In a power law, the gap in ln(count) below the h largest is about 1 / h. So the gap is scored by
    its width times (5 + the bins on its smaller side).
    """
    first = table.rows.searchsorted(np.arange(table.size))
    below = table.bins.cumsum()
    below -= (below - table.bins)[first][table.rows]
    above = table.seen[table.rows] - below
    width = np.log((np.roll(table.counts, -1) - 0.5) / (table.counts + 0.5))
    score = np.where((below > 1) & (above > 0), (5 + np.minimum(below, above)) * width, 0.0)
    widest = np.lexsort((-score, table.rows))[first]
    return table.counts[widest], score[widest]


def cuts(table: FingerprintTable) -> Floats:
    """The counts at which to cut, shaped (sample, cut). A useless or repeated cut is 0."""
    below_gap, score = widest_gap(table)
    candidates = [below_gap * (score > WIDE_GAP / 2)]
    for cut in _LOW_CUTS:
        # Any tail puts at least this many bins just above the cut, where a split allows it none.
        overflow = cut / (cut + 1) * table.bins_with(cut) ** 2 / (table.bins_with(cut - 1) + 1)
        candidates.append(np.where(overflow < _MOST_OVERFLOW, cut, 0.0))
    at = np.sort(candidates, axis=0)
    in_tail = np.array([table.sum_over_bins(table.counts <= cut[table.rows]) for cut in at])
    useful = (in_tail > 1) & (in_tail < table.seen) & (np.diff(in_tail, axis=0, prepend=0) > 0)
    result: Floats = (at * useful).T
    return result


def head_and_tail(
    table: FingerprintTable, cut: Floats
) -> tuple[FingerprintTable, FingerprintTable]:
    """Each sample's bins with counts above its cut, and the others."""
    common = table.counts > cut[table.rows]
    head, tail = (
        FingerprintTable(table.rows[part], table.counts[part], table.bins[part], table.size)
        for part in (common, ~common)
    )
    return head, tail


def joined(head: FingerprintTable, tail: FingerprintTable, of_tail: Fit) -> Fit:
    """The fit of the whole, by the grouping rule H = sum over both parts of q (H_part - ln q).

    The shares q are Dirichlet with a = draws + 1 and A = sum a. With e = H_part - psi(a + 1), and
    <.> the average weighted by a / A,

        E[H]   = psi(A + 1) + <e>
        Var[H] = <(e - <e>)^2 + (a + 1) (psi1(a + 1) + Var[H_part])> / (A + 1) - psi1(A + 1)
    """
    head_mean, head_variance, log_evidence = nsb_by_row(head, head.seen)
    a = np.array([head.n, tail.n])[..., None] + 1
    total = a.sum(axis=0)
    share = a / total
    e = np.array(np.broadcast_arrays(head_mean[:, None], of_tail.mean)) - psi(a + 1)
    within = np.array(np.broadcast_arrays(head_variance[:, None], of_tail.variance))
    average = (share * e).sum(axis=0)
    terms = (e - average) ** 2 + trigamma_excess(a + 1) + (a + 1) * within
    variance = ((share * terms).sum(axis=0) - trigamma_excess(total + 1)) / (total + 1)
    skewness = of_tail.skewness * (share[1] ** 2 * of_tail.variance / variance) ** 1.5
    # h! labellings of the head, the prior of h, and the probability of the draws' two totals.
    log_evidence += gammaln(head.seen) - np.log(head.seen + 1) + betaln(head.n + 1, tail.n + 1)
    log_evidence += of_tail.log_evidence
    mean = psi(total + 1) + average
    return Fit(of_tail.weights, mean, variance, skewness, log_evidence, of_tail.deviance)
