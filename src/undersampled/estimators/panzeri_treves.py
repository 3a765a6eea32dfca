"""Panzeri & Treves (1996): Miller's correction, with a Bayesian count of the categories."""

import numpy as np
from scipy.special import xlog1py

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.closed_form import plugin
from undersampled.estimators.posterior import EntropyPosterior
from undersampled.numerics.arrays import Floats


def panzeri_treves(table: FingerprintTable, k: float) -> EntropyPosterior:
    """The plug-in value + (R - 1) / 2N, where R counts the relevant categories, seen or not."""
    result, rows = plugin(table, k), (table.seen > 1).nonzero()[0]
    varied = table.take(rows)
    result.estimate[rows] += (varied.seen + _relevant_unseen(varied, k) - 1) / (2 * varied.n)
    return result


def _relevant_unseen(table: FingerprintTable, k: float) -> Floats:
    """The number x of unseen categories at which a sample expects to see as many as it did.

    With x = 0 the probabilities are the frequencies. Otherwise an unseen category has the
    probability u at which N draws miss it with the chance N / (N + seen), and a seen one has

        q_i = (1 - x u) (n_i + 1) / (N + seen).

    The authors raise x by one for as long as the expected number comes closer to the number seen,
    and k allows. The shortfall is convex in x, so bisection finds where they stop.
    """
    n, rows = table.n, table.rows
    chance_of_seeing = table.seen / (n + table.seen)
    u = -np.expm1(np.log1p(-chance_of_seeing) / n)
    smoothed = (table.counts + 1) / (n + table.seen)[rows]

    def shortfall_and_fall(x: Floats) -> tuple[Floats, Floats]:
        """The categories seen less those expected, and how far that fell from x - 1 to x."""
        q = (1 - x * u)[rows] * smoothed
        missed = np.exp(xlog1py(n[rows], -q))
        newly_missed = -missed * np.expm1(xlog1py(n[rows], -u[rows] * smoothed / (1 - q)))
        shortfall = table.sum_over_categories(missed) - x * chance_of_seeing
        return shortfall, chance_of_seeing - table.sum_over_categories(newly_missed)

    # No probability may be negative, and N + seen unseen categories would already be too many.
    most = np.minimum(k - table.seen, np.minimum(1 // u, n + table.seen))
    x = np.ones(table.size)
    at_zero = table.sum_over_categories(np.exp(xlog1py(n[rows], -table.counts / n[rows])))
    starts = (most >= 1) & (np.abs(shortfall_and_fall(x)[0]) < at_zero)
    for power in reversed(range(int(most.max(initial=0)).bit_length())):
        further = np.minimum(x + 2.0**power, most.clip(1))
        shortfall, fall = shortfall_and_fall(further)
        x = np.where((fall > 0) & (shortfall + fall / 2 > 0), further, x)
    return np.where(starts, x, 0)
