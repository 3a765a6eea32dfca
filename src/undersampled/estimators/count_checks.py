"""Reasons to doubt any estimate, which follow from the counts alone."""

import math

import numpy as np
from scipy.special import xlogy

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.numerics.arrays import Flags, Floats

_NO_COINCIDENCES = (
    "no coincidences: no category was seen twice, so the data give only a lower bound"
)
_SINGLETONS_MISSING = (
    "singletons missing: the other counts predict many more of the rarest categories; "
    "if they were filtered out, the estimate is too low"
)

# Chance rarely leaves five pairs and no singleton at all, as a filter does: then less is enough.
_MISSING_DEVIANCE, _NO_SINGLETONS_DEVIANCE = 7.0, 3.84


def count_doubts(table: FingerprintTable, k: float | None) -> list[tuple[Flags, str]]:
    """The doubts that methods share. Both concern unseen bins, so neither applies without any."""
    some_unseen = table.seen < (k or math.inf)
    return [
        (some_unseen & (table.seen == table.n), _NO_COINCIDENCES),
        (some_unseen & _rare_counts_missing(table), _SINGLETONS_MISSING),
    ]


def _rare_counts_missing(table: FingerprintTable) -> Flags:
    """Whether fewer bins lie just below the smallest repeated count c than any population allows.

    By the Cauchy-Schwarz inequality, the expected numbers f of bins with each count obey

        (c + 1) f[c - 1] f[c + 1] >= c f[c]^2.

    The likeliest f that does so is the observed one plus t (1, -2, 1). Its deviance is the test.
    """
    c = np.full(table.size, np.inf)
    np.minimum.at(c, table.rows, np.where(table.counts > 1, table.counts, np.inf))
    c[np.isinf(c) | (table.bins_with(1) > 0)] = 2.0
    f = np.array([table.sum_over_bins(table.counts == c[table.rows] + i) for i in (-1, 0, 1)])
    below, at, above = f
    excess = np.maximum(c * at * at - (c + 1) * below * above, 0.0)
    linear = (c + 1) * (below + above) + 4 * c * at  # (3c - 1) t^2 - linear t + excess = 0
    t = 2 * excess / np.maximum(linear + np.sqrt(linear**2 - 4 * (3 * c - 1) * excess), 1.0)
    allowed = f.T + t[:, None] * [1, -2, 1]
    limit = np.where(
        (c == 2) & (below == 0) & (at >= 5), _NO_SINGLETONS_DEVIANCE, _MISSING_DEVIANCE
    )
    # A lone spike, such as five bins of ten, is too even to be a filtered tail.
    missing: Flags = (poisson_deviance(f.T, allowed) > limit) & ((above > 0) | (c == 2))
    return missing


def poisson_deviance(observed: Floats, expected: Floats) -> Floats:
    """Twice the log likelihood ratio of each row's numbers, against their expected values."""
    terms = xlogy(observed, observed / np.maximum(expected, 1e-9)) - observed + expected
    result: Floats = 2 * terms.sum(axis=1)
    return result
