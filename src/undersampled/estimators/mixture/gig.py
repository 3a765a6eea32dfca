"""The generalised inverse Gaussian distribution, GIG(order, b).

    density(y)  = y^(order - 1) exp(-y - b / y) / Z
    Z(order, b) = 2 b^(order / 2) BesselK(order, w),      w = 2 sqrt(b)

b is always given as its logarithm, which reaches -15,000 in the largest alphabets.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import gamma, gammaln, kve

from undersampled.numerics.arrays import Floats

_SERIES_BELOW = -2.0  # ln b
_EXPANSION_FROM = 8.0  # ln b


class Moments(NamedTuple):
    """What the entropy needs of a weight y, and of T = y (ln y - level), whose mean is 0."""

    log_mean: Floats  # ln E[y]
    level: Floats  # E[y ln y] / E[y]
    yy: Floats  # Var[y] / E[y]
    yt: Floats  # Cov[y, T] / E[y]
    tt: Floats  # Var[T] / E[y]


def log_z(order: float, log_b: Floats) -> Floats:
    """ln Z + w, for an order that is not whole. Adding w keeps the digits when b is large."""
    size = abs(order)  # Z(-order) = Z(order) / b^order
    w = 2 * np.exp(log_b / 2)
    result: Floats = np.empty_like(w)
    small, large = log_b < _SERIES_BELOW, log_b > 3 * _EXPANSION_FROM
    between = ~(small | large)
    result[small] = w[small] + gammaln(size) + np.log1p(-np.exp(_log_loss(size, log_b[small])))
    result[between] = size * log_b[between] / 2 + np.log(2 * kve(size, w[between]))
    result[large] = expanded_log_z(np.array(size), log_b[large])
    return result + min(order, 0.0) * log_b


def log_decay(order: float, log_b: Floats) -> Floats:
    """ln G for a positive order, where G = ln Z(order, 0) - ln Z(order, b) rises from 0."""
    result: Floats = np.empty_like(log_b)
    small = log_b < _SERIES_BELOW
    log_loss = _log_loss(order, log_b[small])
    loss = np.exp(np.maximum(log_loss, -100.0))
    result[small] = log_loss + np.log(-np.log1p(-loss) / loss)
    rest = log_b[~small]
    result[~small] = np.log(gammaln(order) - log_z(order, rest) + 2 * np.exp(rest / 2))
    return result


def _log_loss(order: float, log_b: Floats) -> Floats:
    """ln[1 - Z(order, b) / Z(order, 0)] for small b, from the series

    Z = sum over j of (-b)^j [Gamma(order - j) + b^order Gamma(-order - j)] / j!
    """
    j = np.arange(10.0)
    powers = np.concatenate((j[1:], j + order))
    factors = (-1) ** j / gamma(j + 1)
    terms = np.concatenate((factors[1:] * gamma(order - j[1:]), factors * gamma(-order - j)))
    lowest = min(order, 1.0)
    total = np.exp(np.maximum(np.outer(log_b, powers - lowest), -100.0)) @ terms
    result: Floats = lowest * log_b + np.log(-total / gamma(order))
    return result


def moments(order: float, count: int, log_b: Floats) -> Moments:
    """The moments of ``count`` successive orders, as rows, by central differences in

    E[y^i (ln y)^j] = (d / d order)^j Z(order + i) / Z(order).
    """
    step = 1e-3
    orders: Floats = order + np.arange(count + 2, dtype=np.float64)
    below, at, above = (
        np.array([log_z(each + shift, log_b) for each in orders]) for shift in (-step, 0, step)
    )
    log_mean, level = np.diff(at, axis=0), (above - below)[1:] / (2 * step)
    rise, spread = np.diff(level, axis=0), (above - 2 * at + below)[2:] / step**2
    mean, next_mean = np.exp(log_mean[:-1]), np.exp(log_mean[1:])
    yy, yt, tt = next_mean - mean, next_mean * rise, next_mean * (spread + rise**2)
    result = np.array([log_mean[:-1], level[:-1], yy, yt, tt])
    narrow = log_b > _EXPANSION_FROM  # here the differences lose more digits than the expansion
    result[1:, :, narrow] = expanded_moments(orders[:count, None], log_b[narrow])[1:]
    return Moments(*result)


def expanded_log_z(order: Floats, log_b: Floats) -> Floats:
    """ln Z + w by Debye's expansion in 1 / r, where r^2 = order^2 + w^2 and p = order / r:

    ln Z = order ln[(order + r) / 2] - r + ln(2 pi / r) / 2 + (5 p^2 - 3) / (24 r)
           + (1 - p^2)(1 - 5 p^2) / (16 r^2)
    """
    w, squared = 2 * np.exp(log_b / 2), order * order
    r = np.sqrt(squared + w * w)
    inverse = 1 / r
    p2 = squared * inverse * inverse
    corrections = inverse * (5 / 24 * p2 - 1 / 8 + inverse * (1 / 16 + p2 * (5 / 16 * p2 - 3 / 8)))
    leading = order * np.log((order + r) / 2) - squared / (r + w)
    result: Floats = leading + np.log(2 * math.pi * inverse) / 2 + corrections
    return result


def expanded_moments(order: Floats, log_b: Floats) -> Moments:
    """The moments to second order in 1 / r, with r and p as in `expanded_log_z`.

    With z = y / E[y] and v = Var[z], the third cumulant of z is (3 - p) v^2. The rest follows from
    z ln z = (z - 1) + (z - 1)^2 / 2 - (z - 1)^3 / 6 + (z - 1)^4 / 12.
    """
    w2 = 4 * np.exp(log_b)
    r = np.sqrt(order * order + w2)
    p, s = order / r, w2 / (r * r)
    mean = (order + r + s * (0.5 + (0.5 - 0.625 * s) / r)) / 2
    yy = 1 - s * (r + 1 - s) / (4 * mean)
    v, log_mean = yy / mean, np.log(mean)
    level = log_mean + v * (0.5 + v * (p / 6 - 0.25))
    return Moments(log_mean, level, yy, yy * (1 + v * (1 - p) / 2), yy * (1 + v * (1.5 - p)))
