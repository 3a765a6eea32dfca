"""The coverage of the dominance region itself, and its inverse."""

import math

import numpy as np
from scipy.special import expit, logit

from undersampled.dominance import epsilon_set, exact_matrix, exact_total
from undersampled.dominance.checks import Criterion
from undersampled.numerics.arrays import Floats

_LOG_ODDS = {"matrix": exact_matrix.log_odds, "total": exact_total.log_odds}
_LOG_C_RANGE = (-745.0, 709.0)  # all that a float holds


def coverage(c: Floats, k: Floats, criterion: Criterion) -> Floats:
    """The share of the simplex whose distance from the centre is within the bound c."""
    c, k = np.broadcast_arrays(c, k)
    shares = np.array(epsilon_set.coverage(c, k, criterion))  # exact for k = 2 and at both ends
    for i in np.flatnonzero((k > 2) & (c > 0) & (c < math.inf)).tolist():
        shares.flat[i] = expit(_LOG_ODDS[criterion](math.log(c.flat[i]), float(k.flat[i])))
    return shares


def bound_for_coverage(share: Floats, k: Floats, criterion: Criterion) -> Floats:
    """The bound c whose region covers the given share."""
    share, k = np.broadcast_arrays(share, k)
    bounds = np.array(epsilon_set.bound_for_coverage(share, k, criterion))
    for i in np.flatnonzero((k > 2) & (share > 0) & (share < 1)).tolist():
        bounds.flat[i] = _solve(float(logit(share.flat[i])), float(k.flat[i]), criterion)
    return bounds


def _solve(log_odds: float, k: float, criterion: Criterion) -> float:
    from scipy.optimize import brentq  # slow to import, and only needed here

    def surplus(log_c: float) -> float:
        return _LOG_ODDS[criterion](log_c, k) - log_odds

    root = brentq(surplus, *_LOG_C_RANGE, maxiter=300)
    # For a vast k the coverage can jump from 0 to 1 within the tolerance: end on the safe side.
    return math.exp(root if surplus(root) > -1e-3 else root + 1e-11)
