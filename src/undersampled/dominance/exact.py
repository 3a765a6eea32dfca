"""The coverage of the whole dominance region under squared errors, and its inverse.

Only the matrix criterion takes a ``mean`` here. For total squared error with a mean that is not
uniform, see `summed`.
"""

import math
from collections.abc import Callable
from functools import cache, partial

import numpy as np
from scipy.special import expit, logit

from undersampled.dominance import epsilon_set, exact_matrix, exact_total
from undersampled.dominance.checks import Squared
from undersampled.numerics.arrays import Flags, Floats

_LOG_C_RANGE = (-745.0, 709.0)  # all that a float holds


def coverage(c: Floats, k: Floats, criterion: Squared, mean: Floats | None) -> Floats:
    """The share of the simplex whose distance from the prior mean is within the bound c."""
    c, k = np.broadcast_arrays(c, k)
    shares = np.array(epsilon_set.coverage(c, k, criterion, mean))
    for i in np.flatnonzero(_is_larger(k, mean) & (c > 0) & (c < math.inf)).tolist():
        shares.flat[i] = expit(_log_odds(k.flat[i], criterion, mean)(math.log(c.flat[i])))
    return shares


def bound_for_coverage(share: Floats, k: Floats, criterion: Squared, mean: Floats | None) -> Floats:
    """The bound c whose region covers the given share."""
    share, k = np.broadcast_arrays(share, k)
    bounds = np.array(epsilon_set.bound_for_coverage(share, k, criterion, mean))
    for i in np.flatnonzero(_is_larger(k, mean) & (share > 0) & (share < 1)).tolist():
        bounds.flat[i] = _solve(_log_odds(k.flat[i], criterion, mean), float(logit(share.flat[i])))
    return bounds


def _is_larger(k: Floats, mean: Floats | None) -> Flags:
    """Whether the region is larger than its epsilon-set. For k = 2 and a uniform mean it is not."""
    return (k > 2) | (mean is not None)


def _log_odds(k: float, criterion: Squared, mean: Floats | None) -> Callable[[float], float]:
    """ln(coverage / (1 - coverage)) as a function of ln c."""
    if criterion == "total":
        return partial(exact_total.log_odds, k=float(k))
    if mean is not None and k == 2:
        return partial(_log_odds_of_interval, t=float(mean[0]))
    return partial(exact_matrix.log_odds, mean=exact_matrix.summarised(float(k), mean))


def _log_odds_of_interval(log_c: float, t: float) -> float:
    """The log odds of the coverage for two categories, whose prior means are t and 1 - t.

    The region (theta - t)^2 <= c theta (1 - theta) is an interval, of length

        sqrt(c^2 + 4 c t (1 - t)) / (1 + c).
    """
    c = math.exp(min(max(log_c, -300), 300))
    root = math.sqrt(c * (c + 4 * t * (1 - t)))
    return math.log(root * (1 + c + root) / (1 + 2 * c * (1 - 2 * t * (1 - t))))


def _solve(log_odds_at: Callable[[float], float], log_odds: float) -> float:
    from scipy.optimize import brentq  # slow to import, and only needed here

    @cache
    def surplus(log_c: float) -> float:
        return log_odds_at(log_c) - log_odds

    if surplus(_LOG_C_RANGE[0]) >= 0:
        return 0.0
    root = brentq(surplus, *_LOG_C_RANGE, maxiter=300)
    # For a very large k, the coverage can jump from 0 to 1 within the solver's tolerance. If the
    # root falls short of the coverage that was asked for, step just past it.
    return math.exp(root if surplus(root) > -1e-3 else root + 1e-11)
