"""beta_cl, the beta that maximises the evidence of Eq. 13.

The evidence has at most one maximum (Levin & Reeds 1977), where its slope in ln(beta) vanishes:

    slope = sum over occupied categories of T(n_i, beta) - T(N, kappa),
    T(n, x) = 1 + x [psi(x + n) - psi(x + 1)].
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.special import psi

from undersampled.counts.fingerprint import Fingerprint, FingerprintTable
from undersampled.numerics.arrays import Floats

_TOLERANCE = 1e-8  # relative
_LOG_KAPPA_RANGE = (-6.0, 80.0)  # above it, double precision cannot tell the slope's sign


def beta_cl(table: FingerprintTable, k: float) -> Floats:
    """For each sample: NaN if N < 2 or K = 1, 0 if only one category was seen, else the maximum."""
    result = np.where((table.n < 2) | (k == 1), np.nan, 0.0)
    rows = (table.seen > 1).nonzero()[0]
    table = table.take(rows)

    def slope_and_rounding(log_kappa: Floats) -> tuple[Floats, Floats]:
        kappa = np.exp(log_kappa)
        beta, rows = kappa / k, table.rows  # psi(beta + 1) is shared by a sample's categories
        terms = 1 + beta[rows] * (psi(beta[rows] + table.counts) - psi(beta + 1)[rows])
        of_categories = table.sum_over_categories(terms)
        rounding = 2e-15 * (kappa * (1 + np.log1p(kappa + table.n)) + table.seen)
        return of_categories - _term(table.n, kappa, psi), rounding

    # Bisect for the last point at which the slope is positive by more than its rounding error. If
    # it is not clearly negative just beyond that point, the sample is redone in high precision.
    low, step = np.full(table.size, _LOG_KAPPA_RANGE[0]), float(np.ptp(_LOG_KAPPA_RANGE))
    while step > _TOLERANCE / 100:
        step /= 2
        slope, rounding = slope_and_rounding(low + step)
        low += step * (slope > rounding)
    result[rows] = np.exp(low) / k
    slope, rounding = slope_and_rounding(low + _TOLERANCE)
    unsure = (slope > -rounding).nonzero()[0]
    for row, fingerprint in zip(unsure, table.take(unsure), strict=True):
        result[rows[row]] = _in_high_precision(fingerprint, int(k), low[row])
    return result


def _term(n: Any, x: Any, digamma: Callable[[Any], Any]) -> Any:
    return 1 + x * (digamma(x + n) - digamma(x + 1))


def _in_high_precision(fingerprint: Fingerprint, k: int, low: float) -> float:
    """beta_cl above ln(kappa) = low, for a sample so near uniform that rounding hides the peak.

    It is infinite exactly when K sum n_i (n_i - 1) <= N (N - 1).
    """
    n = fingerprint.n
    entries = [(int(c), int(b)) for c, b in zip(fingerprint.counts, fingerprint.bins, strict=True)]
    if k * sum(bins * count * (count - 1) for count, bins in entries) <= n * (n - 1):
        return math.inf
    import mpmath
    from scipy.optimize import brentq

    def slope(log_kappa: float) -> float:
        with mpmath.workdps(30 + int(abs(log_kappa))):
            kappa = mpmath.exp(log_kappa)
            of_categories = sum(
                bins * _term(count, kappa / k, mpmath.digamma) for count, bins in entries
            )
            return float(of_categories - _term(n, kappa, mpmath.digamma))

    width = 1e-4
    while slope(low + width) > 0:
        low, width = low + width, 8 * width
    return math.exp(brentq(slope, low, low + width, xtol=_TOLERANCE / 10)) / k
