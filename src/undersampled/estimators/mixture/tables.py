"""The GIG functions of every exponent and small count, as piecewise polynomials in ln b.

They depend on no sample. Looking one up is much quicker than calling a Bessel function.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from undersampled.estimators.mixture import gig
from undersampled.numerics.arrays import Floats, Indices

# The values that the exponent g may take. None is whole, which keeps the series of Z simple.
EXPONENTS = np.concatenate(
    (-0.05 - 0.1 * np.arange(12), [-1.3, -1.5, -1.75, -2.1, -2.7], [0.15, 0.4, 0.9, 1.9])
)
SMALL = 10  # counts below this are tabulated; from here on Debye's expansion holds

_TERMS = 8
_EDGES = np.concatenate(
    (-np.geomspace(20_000, 8, 36)[:-1], np.arange(-8, 8, 0.5), np.geomspace(8, 100, 16))
)
_CENTRES, _HALF_WIDTHS = (_EDGES[1:] + _EDGES[:-1]) / 2, np.diff(_EDGES) / 2


class Tables(NamedTuple):
    """Coefficients, indexed by (exponent and piece, power, function)."""

    shape: Floats  # ln G, ln nu and d ln nu / d ln b, where nu = dG / d ln b = E[y] - max(g, 0)
    log_z: Floats  # ln Z(g) + w, then ln[Z(g + n) / Z(g)] for n = 1 .. SMALL - 1
    moments: Floats  # each of the five gig.Moments, of the orders g + n for n = 0 .. SMALL - 1


@cache
def tables() -> Tables:
    """Interpolate each function at the Chebyshev points of each piece."""
    points = np.cos(np.pi * (np.arange(_TERMS) + 0.5) / _TERMS)
    log_b = (_CENTRES[:, None] + _HALF_WIDTHS[:, None] * points).ravel()
    to_coefficients = np.linalg.inv(np.vander(points, increasing=True))

    def fitted(values: tuple[Floats, ...]) -> Floats:
        by_piece = np.array(values).swapaxes(1, 2).reshape(-1, _TERMS, len(values[0]))
        # Without the constant, the fit's rounding errors scale with the variation alone.
        constant = by_piece[:, :1]
        coefficients = to_coefficients @ (by_piece - constant)
        coefficients[:, :1] += constant
        return coefficients

    return Tables(*map(fitted, zip(*(_values(g, log_b) for g in EXPONENTS), strict=True)))


def _values(g: float, log_b: Floats) -> tuple[Floats, Floats, Floats]:
    size = abs(g)
    log_nu, log_next = (
        log_b + gig.log_z(order - 1, log_b) - gig.log_z(order, log_b) for order in (size, size - 1)
    )
    # d ln Z(order) / d ln b = -nu(order), which gives the slope of ln nu until it cancels.
    slope = np.where(log_b < 30, 1 + np.exp(log_nu) - np.exp(log_next), 0.5)
    moments = gig.moments(g, SMALL, log_b)
    log_z = np.vstack((gig.log_z(g, log_b), moments.log_mean[:-1].cumsum(axis=0)))
    return np.array([gig.log_decay(size, log_b), log_nu, slope]), log_z, np.concatenate(moments)


def look_up(table: Floats, exponent: Indices, log_b: Floats) -> Floats:
    """The table's functions, along a new last axis. Each row of ``log_b`` has its exponent."""
    piece = _EDGES[1:-1].searchsorted(log_b)
    powers = np.empty((_TERMS, log_b.size))
    powers[0] = 1.0
    powers[1] = ((log_b - _CENTRES[piece]) / _HALF_WIDTHS[piece]).ravel()
    np.multiply(powers[1], powers[1], out=powers[2])
    np.multiply(powers[1:3], powers[2], out=powers[3:5])
    np.multiply(powers[1:4], powers[4], out=powers[5:])
    rows = piece.reshape(len(exponent), -1) + len(_CENTRES) * exponent[:, None]
    values: Floats = powers.T[:, None, :] @ table.take(rows.ravel(), axis=0)
    return values.reshape(*log_b.shape, -1)
