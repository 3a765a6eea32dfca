"""The volume of the dominance region {chi2 <= c}, by inverting a Laplace transform.

With the prior mean t, 1 + chi2 = sum(t_i^2 / theta_i), and the simplex is sum(theta_i) = 1. Both
are sums over categories, so their joint Laplace transform is a product, with a Bessel function K1
for each category. Inverting it would take two integrals, but rescaling theta reduces them to one:

    coverage = 1/(2 pi i) integral (2 / w) prod[w_i K1(w_i)] 0F1(; k; w^2 k^2 (1 + c) / 4) dw

Here w_i = k t_i w, and the path is any vertical line to the right of 0. We take the line through
the saddle point. The integrand hardly cancels along it, so even a tiny coverage is accurate.
"""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from numpy.typing import NDArray
from scipy.special import erfc, ive, kve, log1p

from undersampled.numerics.arrays import Floats

Complexes: TypeAlias = NDArray[np.complex128]

# Below the smaller bound the region is a small ellipsoid. Above the larger one it is the whole
# simplex but for thin slices along the faces. In both cases its volume follows a power law in c.
_SMALLEST_LOG_C, _LARGEST_LOG_C = math.log(1e-5), math.log(1e7)
_LOG_UNDERFLOW = -1000
_LARGE_K = 200  # for a larger k, SciPy's Bessel function I soon underflows

# The nodes of the trapezoid rule, in units of the width of the integrand's peak. For small k the
# integrand's tail decays slowly and oscillates. Tapering the weights smoothly to zero sums such a
# tail far more accurately than cutting it off.
_STEP = 0.16
_NODES = (np.arange(500) + 0.5) * _STEP
_WEIGHTS = _STEP / math.pi * erfc((_NODES - 40) / 8) / 2
# The larger k is, the sooner the integrand dies away, and the fewer of these parts are needed.
_PARTS = np.split(np.arange(len(_NODES)), [64, 128, 256])


class Mean(NamedTuple):
    """A prior mean, as values of k t_i and the number of categories that each stands for."""

    k: float
    scales: Floats
    weights: Floats


def summarised(k: float, mean: Floats | None) -> Mean:
    """Replace the k values of a prior mean by a few weighted ones, to shorten the product.

    The integrand needs the sum of ln(w_i K1(w_i)) over categories. That function is smooth in ln
    t_i, so within each unit of ln t_i it can be interpolated from 8 Chebyshev nodes.
    """
    if mean is None:
        return Mean(k, np.ones(1), np.array([k]))
    # For t_i below 1e-30, the factor w_i K1(w_i) is 1, so the category can be left out.
    logs, times = np.unique(np.log(k * mean[mean > 1e-30]), return_counts=True)
    nodes, kept, weights = chebpts1(8), [], []
    for centre in np.unique(logs.round()):
        own = logs.round() == centre
        if own.sum() <= len(nodes):
            kept.append(logs[own])
            weights.append(times[own])
        else:
            moments = times[own] @ chebvander(2 * (logs[own] - centre), len(nodes) - 1)
            kept.append(centre + nodes / 2)
            weights.append(np.linalg.solve(chebvander(nodes, len(nodes) - 1).T, moments))
    return Mean(k, np.exp(np.concatenate(kept)), np.concatenate(weights).astype(float))


def log_odds(log_c: float, mean: Mean) -> float:
    """ln(coverage / (1 - coverage)) at the bound c."""
    clipped = min(max(log_c, _SMALLEST_LOG_C), _LARGEST_LOG_C)
    log_coverage = _log_coverage(math.exp(clipped), mean)
    # Beyond the limits of c, continue by the power law. A small region has a width of order sqrt(c)
    # in each direction, but of order c in that of a category whose prior mean is zero.
    power = mean.k - (mean.weights.sum() + 1) / 2 if log_c < clipped else 1
    return log_coverage - math.log(-math.expm1(log_coverage)) + float(power) * (log_c - clipped)


def _log_coverage(c: float, mean: Mean) -> float:
    saddle = _saddle(c, mean)
    left, peak, right = _log_integrand(saddle * np.array([0.99, 1, 1.01], complex), c, mean).real
    if peak < _LOG_UNDERFLOW:
        return float(peak)
    width = 0.01 * saddle / math.sqrt(left - 2 * peak + right)
    integral = 0.0
    for part in _PARTS:
        heights = np.exp(_log_integrand(saddle + 1j * width * _NODES[part], c, mean) - peak)
        integral += heights.real @ _WEIGHTS[part]
        if abs(heights[-1]) < 1e-16:
            break
    return float(peak) + math.log(width * integral)


def _saddle(c: float, mean: Mean) -> float:
    """The integrand's minimum along the real axis, found on ever finer grids."""
    low, high = -math.log(mean.k) / 2 - math.log1p(c) / 2, math.log(2 / c + 2 / math.sqrt(c))
    while high - low > 0.01:
        grid, step = np.linspace(low, high, 25, retstep=True)
        best = grid[_log_integrand(np.exp(grid + 0j), c, mean).real.argmin()]
        low, high = max(low, best - step), min(high, best + step)
    return math.exp((low + high) / 2)


def _log_integrand(w: Complexes, c: float, mean: Mean) -> Complexes:
    of_categories: Complexes = (mean.weights * _log_w_k1(w[:, None] * mean.scales)).sum(axis=1)
    return np.log(2 / w) + of_categories + _log_0f1(w * math.sqrt(1 + c), mean.k)


def _log_w_k1(w: Complexes) -> Complexes:
    """ln(w K1(w)), which tends to 0 with w.

    The caller multiplies it by up to k, so it must be accurate even when tiny. Near 0 it is
    therefore taken from its series.
    """
    quarter, log = w * w / 4, 2 * (np.log(w / 2) + np.euler_gamma)
    series = log - 1 + quarter / 2 * (log - 5 / 2 + quarter / 6 * (log - 10 / 3))
    return np.where(abs(w) < 0.02, log1p(quarter * series), np.log(w * kve(1, w)) - w)


def _log_0f1(x: Complexes, k: float) -> Complexes:
    """ln 0F1(; k; z^2 / 4) = ln[Gamma(k) (z/2)^(1 - k) I_(k-1)(z)] at z = k x."""
    order = k - 1
    if k <= _LARGE_K:
        z = k * x
        log_bessel = np.log(ive(order, z)) + z.real
        return np.asarray(log_bessel + math.lgamma(k) - order * np.log(z / 2), complex)
    # Debye's expansion (DLMF 10.41.3), divided by its value at z = 0.
    square = (x * (k / order)) ** 2
    root = np.sqrt(1 + square)
    excess = square / (1 + root)
    p = 1 / root
    first = (3 * p - 5 * p**3 + 2) / 24
    second = p**2 * (1 - p**2) * (1 - 5 * p**2) / 16
    leading = order * (excess - log1p(excess / 2)) - np.log(root) / 2
    return np.asarray(leading + (first + second / order) / order, complex)
