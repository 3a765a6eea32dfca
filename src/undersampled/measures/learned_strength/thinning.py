"""Means of psi over binomial counts, which put two samples of unequal depth on one footing.

They follow from  psi(1 + k) - psi(1) = integral from 0 to 1 of [1 - (1 - z)^k] dz / z,  since a
binomial k has E (1 - z)^k = (1 - p z)^n.
"""

import numpy as np
from scipy.special import expit, psi

from undersampled.numerics.arrays import Floats, Indices

_LARGE = 20.0  # a mean count from which the expansions for large counts hold

_COUNTS_PER_BLOCK = 4096  # bounds the memory

# The trapezoid rule in logit(z), for smaller counts. Its steps lengthen toward both ends.
_STEPS = np.arange(-7.5, 4, 0.5)
_LOW, _HIGH = np.exp(-4.5 - _STEPS), np.exp(_STEPS - 1)
_Z = expit(_STEPS - _LOW + _HIGH)
_WEIGHTS = 0.5 * (1 + _LOW + _HIGH) * (1 - _Z)


def mean_psi(sizes: Floats, chances: Floats) -> Floats:
    """E psi(1 + Binomial(size - 1, chance)), which tends to psi(size) + ln(chance)."""
    found = psi(sizes) + np.log(chances)
    small = sizes * chances < _LARGE
    others = np.broadcast_to(sizes - 1, small.shape)[small]
    blocks = (np.array_split(x, 1 + len(x) // _COUNTS_PER_BLOCK) for x in (others, chances[small]))
    found[small] = psi(1) + np.concatenate(
        [
            (1 - _power(n[:, None] * np.log1p(np.outer(p, -_Z)))) @ _WEIGHTS
            for n, p in zip(*blocks, strict=True)
        ]
    )
    return np.asarray(found)


def mean_psi_of_sum(a: Floats, b: Floats, ratios: Floats, pair: Indices) -> Floats:
    """E psi(a + Binomial(b, r)) and E psi(1 + a + Binomial(b - 1, r)), for counts a + b > 0.

    These are for a draw of the first sample and for one of the second. Where a sample has no draw,
    its value means nothing. Each count's r is the one among the ``ratios`` that its ``pair`` names.
    """
    r = ratios[pair]
    # Taylor's series about the mean, in the binomial's variance and its third moment.
    mean, variance = a + r * b + np.outer([0, 1], 1 - r), r * (1 - r) * (b - [[0], [1]])
    x = np.maximum(mean, _LARGE) - 0.5
    found = psi(mean) - variance / x**2 * (1 / 2 - ((1 - 2 * r) / 3 - 3 / 4 * variance / x) / x)

    small = mean[0] < 2 * _LARGE
    logs, own = np.log1p(-np.outer(ratios, _Z)), pair[small]
    powers = _power(a[small, None] * np.log1p(-_Z) + b[small, None] * logs[own])
    # Dividing by its own factor leaves out the draw itself.
    sums = powers @ (_WEIGHTS / (1 - _Z)), np.vecdot(powers, (_WEIGHTS * np.exp(-logs))[own])
    found[:, small] = psi(1) + _WEIGHTS.sum() - np.array(sums)
    return np.asarray(found)


def _power(logs: Floats) -> Floats:
    """The limit keeps clear of the smallest floats, whose arithmetic is slow."""
    return np.asarray(np.exp(np.maximum(logs, -150)))
