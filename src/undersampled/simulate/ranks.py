"""The probability that a draw from a symmetric Dirichlet prior has in its i-th largest category.

Equation numbers are those of Nemenman, Shafee & Bialek (2002). One category's probability follows a
Beta(beta, kappa - beta) law with kappa = K beta, so the expected number of categories below q is
nu(q) = K I(q; beta, kappa - beta). Each law here inverts nu, exactly or at one of its ends.
"""

import math

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import betainccinv, betaln

from undersampled.counts import validation
from undersampled.numerics.arrays import Floats


def exact_law(rank: ArrayLike, k: float, beta: float) -> Floats:
    """The q above which i - 1/2 categories are expected: K - nu(q) = i - 1/2.

    >>> exact_law([1, 2], k=2, beta=1)
    array([0.75, 0.25])
    """
    i, rest = _checked(rank, k, beta)
    q: Floats = betainccinv(beta, rest, (i - 0.5) / k)
    # Where q would underflow, SciPy returns the smallest normal float. Report that as 0.
    return np.where(q > np.finfo(float).tiny, q, 0.0)


def head_law(rank: ArrayLike, k: float, beta: float) -> Floats:
    """Eq. 14, for i << K: q = 1 - [beta B(beta, kappa - beta) (K - 1) i / K]^(1 / (kappa - beta)).

    It approximates the factor q^(beta - 1) of the Beta density by 1. That is exact at beta = 1. For
    a small beta the result is too low, and turns negative after the first few ranks.

    >>> head_law([1, 2], k=1000, beta=0.02).round(3)
    array([ 0.004, -0.032])
    """
    i, rest = _checked(rank, k, beta)
    with np.errstate(over="ignore"):
        q: Floats = -np.expm1((math.log(rest) + betaln(beta, rest) + np.log(i / k)) / rest)
    return q


def tail_law(rank: ArrayLike, k: float, beta: float) -> Floats:
    """Eq. 15, for K - i + 1 << K: q = [beta B(beta, kappa - beta) (K - i + 1) / K]^(1 / beta)."""
    i, rest = _checked(rank, k, beta)
    with np.errstate(over="ignore"):
        q: Floats = np.exp((math.log(beta) + betaln(beta, rest) + np.log((k - i + 1) / k)) / beta)
    return q


def _checked(rank: ArrayLike, k: float, beta: float) -> tuple[Floats, float]:
    """The ranks as floats, and kappa - beta."""
    if validation.alphabet_size(k, allow_infinite=False) < 2:
        raise ValueError(f"k is {k!r}: ranks need at least two categories")
    if validation.non_negative(beta, "beta") == 0:
        raise ValueError("beta is 0: it must be positive")
    i = np.asarray(rank, dtype=float)
    for bad in i[~((i >= 1) & (i <= k))].tolist():
        raise ValueError(f"rank is {bad:g}: it must lie between 1 and k")
    return i, (k - 1) * beta
