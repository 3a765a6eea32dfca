"""The epsilon-contaminated set (Section 3.3): the simplex, shrunk by 1 - eps about its centre.

Its size is passed around as ``shrinkage`` = -ln(1 - eps), which keeps its digits at both ends.
"""

import numpy as np

from undersampled.dominance.checks import Criterion
from undersampled.numerics.arrays import Floats


def coverage(c: Floats, k: Floats, criterion: Criterion) -> Floats:
    """Eq. 12, (1 - eps)^(k - 1), for the largest set within the bound c."""
    with np.errstate(over="ignore"):
        return np.exp(-(k - 1) * shrinkage_for_bound(c, k, criterion))


def bound_for_coverage(share: Floats, k: Floats, criterion: Criterion) -> Floats:
    """The left side of Eq. 13, (k - 1)(1 - eps)^2 / (eps (k - (k - 1) eps)), at Eq. 14's eps.

    In total squared error it is (1 - eps)^2 / (1 - (1 - eps)^2).
    """
    shrinkage = shrinkage_for_coverage(share, k)
    with np.errstate(divide="ignore", over="ignore"):
        if criterion == "total":
            return 1 / np.expm1(2 * shrinkage)
        return 1 / (np.expm1(shrinkage) * (1 + np.exp(shrinkage) / (k - 1)))


def shrinkage_for_bound(c: Floats, k: Floats, criterion: Criterion) -> Floats:
    """The largest set whose vertices are within the bound c."""
    with np.errstate(divide="ignore", over="ignore"):
        if criterion == "total":
            return np.log1p(1 / c) / 2
        # Eq. 13 is a quadratic in the odds eps / (1 - eps); this root subtracts nothing.
        share = (k - 1) / k
        odds: Floats = 2 * share / (c + np.sqrt(c) * np.sqrt(c + 4 * share / k))
        return np.log1p(odds)


def shrinkage_for_coverage(share: Floats, k: Floats) -> Floats:
    """Eq. 14: eps = 1 - coverage^(1 / (k - 1))."""
    with np.errstate(divide="ignore"):
        return abs(np.log(share)) / (k - 1)
