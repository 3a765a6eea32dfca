"""Caveats on any estimate, which follow from the counts alone."""

import math

import numpy as np
from scipy.special import betainc, kl_div

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.numerics.arrays import Flags, Floats

_NO_COINCIDENCES = (
    "no coincidences: no category was seen twice, so the data give only a lower bound"
)
_SINGLETONS_MISSING = (
    "singletons missing: the other counts predict many more of the rarest categories; "
    "if they were filtered out, the estimate is too low"
)
_LUMPED_COUNTS = (
    "lumped counts: one count seems to stand for many, as in the catch-all row of a histogram; "
    "if the true counts are higher, the estimate is too high"
)

# A filter leaves categories that were seen twice but none that was seen once, which chance rarely
# does. With five or more of the former, such a sample is flagged at the lower of two deviances.
_MISSING_DEVIANCE, _NO_SINGLETONS_DEVIANCE = 7.0, 3.84
_TABLE_DEVIANCE = 12.0  # higher, since a false alarm would mark many samples


def count_caveats(table: FingerprintTable, k: float | None) -> list[tuple[Flags, str]]:
    """The checks that methods share. Two of them apply only if some category may be unseen."""
    some_unseen = table.seen < (k or math.inf)
    return [
        (some_unseen & (table.seen == table.n), _NO_COINCIDENCES),
        (some_unseen & (_sample_filtered(table) | _table_filtered(table)), _SINGLETONS_MISSING),
        (_piled_up(table) | table.is_capped, _LUMPED_COUNTS),
    ]


def _sample_filtered(table: FingerprintTable) -> Flags:
    """Whether a sample has fewer of the rarest categories than any population could give."""
    start, (below, at, above), deviance = _shortfall(table)
    no_singletons = (start == 2) & (below == 0) & (at >= 5)
    limit = np.where(no_singletons, _NO_SINGLETONS_DEVIANCE, _MISSING_DEVIANCE)
    # A lone spike, such as five categories of ten, is too even to be a filtered tail.
    filtered: Flags = (deviance > limit) & ((above > 0) | (start == 2))
    return filtered


def _table_filtered(table: FingerprintTable) -> Flags:
    """The samples without rare categories, if the whole table has too few of them.

    A filter acts on every sample, and the sum of their fingerprints can show it where none does
    alone. A long table would show the slightest shortfall, so this one must also be large.
    """
    counts, position = np.unique(table.counts, return_inverse=True)
    rows, bins = np.zeros(len(counts), int), np.bincount(position, table.bins).astype(float)
    (start,), ((below,), (at,), (above,)), (deviance,) = _shortfall(
        FingerprintTable(rows, counts, bins, 1)
    )
    is_filtered = deviance > _TABLE_DEVIANCE and above > 0 and below * above < at**2 / 6
    filtered: Flags = is_filtered & (table.sum_over_categories(table.counts < start) == 0)
    return filtered


def _shortfall(table: FingerprintTable) -> tuple[Floats, Floats, Floats]:
    """The count c at which a filter may start, the categories in three ranges, and a deviance.

    c is the smallest count, or 2 if that is 1. By the Cauchy-Schwarz inequality, the expected
    numbers f of categories with each count obey, in any population,

        f[c - 1] f[c + 1] >= r f[c]^2,      r = c / (c + 1).

    High counts are spread thinly, so f is summed over ranges of w = sqrt(c / 2) counts, for which
    r becomes about r^(w^2). The likeliest f that obeys the rule is the observed one plus
    t (1, -2, 1). The deviance is twice the log likelihood ratio against it.
    """
    smallest = np.full(table.size, np.inf)
    np.minimum.at(smallest, table.rows, table.counts)
    c = np.where(table.n > 0, np.maximum(smallest, 2), 2)
    width = np.sqrt(c / 2).round()
    ranges = (table.counts - c[table.rows]) // width[table.rows]
    below, at, above = f = np.array([table.sum_over_categories(ranges == i) for i in (-1, 0, 1)])
    r = (c / (c + 1)) ** width**2
    excess = np.maximum(r * at * at - below * above, 0.0)
    linear = below + above + 4 * r * at  # (4r - 1) t^2 - linear t + excess = 0
    t = 2 * excess / np.maximum(linear + np.sqrt(linear**2 - 4 * (4 * r - 1) * excess), 1.0)
    return c, f, 2 * kl_div(f, f + np.outer([1, -2, 1], t)).sum(axis=0)


def _piled_up(table: FingerprintTable) -> Flags:
    """Whether, above most of a sample's categories, more share one count c than chance allows.

    Sampling spreads counts over c +- sqrt(c). Of the categories in that range, at most the share
    0.6 / sqrt(c) are expected at c itself. The test allows 0.8, and one false alarm in a million.
    """
    # Complex numbers sort by their real part first, so one search serves all samples.
    places, running = table.rows + 1j * table.counts, np.append(0, table.bins.cumsum())
    suspects = ((table.counts >= 10) & (table.bins >= 3)).nonzero()[0]
    rows, count, pile = table.rows[suspects], table.counts[suspects], table.bins[suspects]
    limits = np.array([0 * count, count - np.sqrt(count), count + np.sqrt(count)])
    first, low, high = running[places.searchsorted(rows + 1j * limits)]
    chance = betainc(pile - 1, np.maximum(high - low - pile, 0) + 1, 0.8 / np.sqrt(count))
    is_pile = (chance < 1e-6) & (low - first > pile)
    return np.bincount(rows[is_pile], minlength=table.size) > 0
