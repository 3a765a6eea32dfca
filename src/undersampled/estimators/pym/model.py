"""The posterior of a Pitman-Yor process's parameters, and the entropy's moments given them.

The process has a concentration alpha > 0 and a discount 0 <= d < 1, which makes the tail a power
law. The mixing prior is the default of the authors' program: the density in (alpha, d) is

    exp(-10 / (1 - gamma)),      gamma = (psi(1) - psi(1 - d)) / (psi(alpha + 1) - psi(1 - d)).

The coordinates are x = ln alpha and y = logit d. Arrays have the axes (sample, y, x).
"""

import math

import numpy as np
from scipy.special import digamma, expit, gammaln

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.numerics.arrays import Floats
from undersampled.numerics.special import trigamma_excess

_LOWEST, _HIGHEST_X, _HIGHEST_Y = -30.0, 150.0, 30.0  # beyond, floats are too coarse


def log_density(table: FingerprintTable, x: Floats, y: Floats) -> Floats:
    """ln of the posterior density of (x, y), up to a constant.

    With K categories seen, the evidence is

    prod_{0 <= l < K} (alpha + l d) Gamma(alpha) / Gamma(alpha + N)
    times prod_i Gamma(n_i - d) / Gamma(1 - d).
    """
    alpha, d, rest = _parameters(x, y)
    n, seen = table.n[:, None, None], table.seen[:, None, None]
    counts = table.counts[:, None, None]
    # A category that was seen once gives the factor 1.
    of_counts = _log_gamma_below(np.maximum(counts, 2), d[table.rows]) - gammaln(rest)[table.rows]
    of_counts = _sum_over_categories(table, of_counts * (counts > 1))
    log_evidence = (seen * np.log(d) + of_counts) + _log_beta(alpha, n) - _log_beta(alpha / d, seen)
    log_prior = -10 * (digamma(1) - digamma(rest)) / (digamma(alpha + 1) - digamma(1))
    log_jacobian = np.minimum(x, _HIGHEST_X) - np.logaddexp(0, y) - np.logaddexp(0, -y)
    density: Floats = log_evidence + log_prior + log_jacobian
    return density


def entropy_moments(table: FingerprintTable, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """Mean and variance of the entropy at fixed alpha and d.

    They are a Dirichlet posterior's, with a_i = n_i - d in the occupied categories, and a total of
    alpha + K d spread over unseen categories that each have a_i = -d. With A = N + alpha, p_i = a_i
    / A and m = sum p_i psi(a_i + 1), the mean is psi(A + 1) - m, and the variance is

        sum p_i [(psi(a_i + 1) - m)^2 + (a_i + 1) psi1(a_i + 1)] / (A + 1) - psi1(A + 1).
    """
    alpha, d, rest = _parameters(x, y)
    total = table.n[:, None, None] + alpha
    unseen = (alpha + table.seen[:, None, None] * d) / total
    a = table.counts[:, None, None] - 1 + rest[table.rows]
    psi, occupied = digamma(a + 1), _sum_over_categories(table, a)
    centre = _sum_over_categories(table, a * psi) / occupied
    gap = centre - digamma(rest)
    within = _sum_over_categories(
        table, a * ((psi - centre[table.rows]) ** 2 + trigamma_excess(a + 1))
    )
    # psi1(r) = psi1(r + 1) + 1 / r^2 brings 1 - d into the range of `trigamma_excess`.
    unseen_excess = rest * (trigamma_excess(rest + 1) + 1) / (rest + 1) + 1 / rest - 1
    spread = (within + occupied * unseen * gap**2) / total + unseen * unseen_excess
    variance = (spread - trigamma_excess(total + 1)) / (total + 1)
    mean = digamma(total + 1) - centre + unseen * gap
    return np.maximum(mean, 1e-300), np.maximum(variance, 0)


def _parameters(x: Floats, y: Floats) -> tuple[Floats, Floats, Floats]:
    """alpha, d, and the rest 1 - d."""
    y = y.clip(_LOWEST, _HIGHEST_Y)
    return np.exp(x.clip(_LOWEST, _HIGHEST_X)), expit(y), expit(-y)


def _sum_over_categories(table: FingerprintTable, values: Floats) -> Floats:
    starts = table.rows.searchsorted(np.arange(table.size))
    return np.add.reduceat(table.bins[:, None, None] * values, starts)


def _log_beta(a: Floats, b: Floats) -> Floats:
    """ln B(a, b), up to a term in b alone. SciPy's `betaln` loses digits when both are large."""
    leading = (a - 0.5) * np.log1p(b / a) + b * np.log1p(a / b)
    value: Floats = _stirling_rest(a) - _stirling_rest(a + b) - leading
    return value


def _log_gamma_below(n: Floats, d: Floats) -> Floats:
    """ln Gamma(n - d), up to a term in n alone. It stays small however large n is."""
    value: Floats = _stirling_rest(n - d) + (n - 0.5) * np.log1p(-d / n) + d * (1 - np.log(n - d))
    return value


def _stirling_rest(x: Floats) -> Floats:
    """ln Gamma(x) - (x - 1/2) ln x + x. From x = 20, Stirling's series gives it to 1e-12."""
    inverse = 1 / x
    square = inverse * inverse
    rest = math.log(2 * math.pi) / 2 + inverse * (1 / 12 - square * (1 / 360 - square / 1260))
    is_small = x < 20
    if (small := x[is_small]).size:
        rest[is_small] = gammaln(small) - (small - 0.5) * np.log(small) + small
    return rest


def find_peak(table: FingerprintTable) -> tuple[Floats, Floats, Floats, Floats, Floats]:
    """The mode (x, y), the width in x at fixed y, the width in y, and the ridge's slope dx/dy.

    The posterior has a ridge, along which alpha and d make up for each other. The mode is found by
    Newton's method on finite differences, with a line search. Each sample stops moving once it has
    converged, so its result does not depend on the other samples in the table.
    """
    n, seen = table.n[:, None, None], table.seen[:, None, None]
    x, y = np.log(seen * n / (n - seen)) - 1, np.full_like(n, -2.0)
    x_width, y_width, slope = np.full_like(n, 0.5), np.full_like(n, 0.5), np.zeros_like(n)
    moving = np.ones(n.shape, dtype=bool)
    stencil, strides = np.array([-1.0, 0, 1]), np.r_[0, 2.0 ** np.arange(-8, 3)][:, None]
    for _ in range(200):
        # The points of the finite differences follow the ridge, which keeps the cross term small.
        dx, dy = np.minimum(x_width, 0.5), np.minimum(y_width, 0.5)
        y_offsets = dy * stencil[:, None]
        f = log_density(table, x + slope * bent(y, y_offsets) + dx * stencil, y + y_offsets)
        f = f.transpose(1, 2, 0)[..., None, None]
        f_x, f_y = (f[1, 2] - f[1, 0]) / 2, (f[2, 1] - f[0, 1]) / 2
        # Each curvature is bounded from below. Otherwise Newton's step would be infinite where the
        # density is flat.
        bend_x = np.maximum(2 * f[1, 1] - f[1, 2] - f[1, 0], (abs(f_x) + dx) * dx / 8)
        shear = (f[2, 2] - f[2, 0] - f[0, 2] + f[0, 0]) / 4 / bend_x
        f_y += shear * f_x
        bend_y = 2 * f[1, 1] - f[2, 1] - f[0, 1] - shear**2 * bend_x
        bend_y = np.maximum(abs(bend_y), (abs(f_y) + dy) * dy / 8)
        x_width = np.where(moving, dx / np.sqrt(bend_x), x_width)
        y_width = np.where(moving, dy / np.sqrt(bend_y), y_width)
        slope = np.where(moving, slope + shear * dx / dy, slope)
        y_steps = strides * dy * f_y / bend_y
        xs, ys = x + strides * dx * f_x / bend_x + slope * bent(y, y_steps), y + y_steps
        tried = log_density(table, xs, ys)
        best = tried.argmax(axis=1, keepdims=True) * moving
        x, y = np.take_along_axis(xs, best, 1), np.take_along_axis(ys, best, 1)
        gain = np.take_along_axis(tried, best, 1) - tried[:, :1]
        moving &= (gain > 0.02) | (x_width < dx / 2) | (y_width < dy / 2)
        if not moving.any():
            break
    return x, y, x_width, y_width, slope


def bent(y: Floats, offsets: Floats) -> Floats:
    """How far x moves along the posterior's ridge, per unit of slope, when y moves by ``offsets``.

    The ridge is curved in y, but nearly straight in -ln(1 - d). So this is the change in -ln(1 -
    d), scaled to equal the offsets where they are small.
    """
    change: Floats = np.logaddexp(0, y + offsets) - np.logaddexp(0, y)
    return change / expit(y)
