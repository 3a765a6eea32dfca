"""The share of the simplex on which the gains of `losses` add up to at least zero.

Each category's gain is tabulated on a grid of chances. With up to 12 categories, we interpolate the
total gain at evenly spread (quasi-Monte Carlo) points of the simplex, and count the points where it
is at least zero. With more, a Fourier series gives the distribution of the total gain. Nothing is
random, and either way the coverage is accurate to 0.005.
"""

import math
from functools import cache, lru_cache

import numpy as np
from scipy.special import expit

from undersampled.dominance.checks import WEAKEST
from undersampled.dominance.losses import LOSSES
from undersampled.numerics.arrays import Floats

MOST_CATEGORIES = 100_000
ACCURACY = 0.005

# The points of a simplex of k categories need k - 1 primes, so these serve up to k = 12.
_PRIMES = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31])
_POINTS = 2**17
# Of the Fourier series. A few dozen terms suffice, unless one category dominates the total gain.
_MOST_TERMS = 3000
# The grid of chances is scale * ln(1 + e^u), for evenly spaced u. These are u's start and step.
_LOWEST, _STEP = -12.0, 0.1


class Coverage:
    """The coverage as a function of the strength, for one criterion, k, N and prior mean."""

    def __init__(self, criterion: str, k: int, n: float, mean: Floats | None) -> None:
        if k > MOST_CATEGORIES:
            raise ValueError(f"k is {k:,}: this coverage is measured up to {MOST_CATEGORIES:,}")
        self._k, self._has_few = k, k <= len(_PRIMES) + 1
        self._mean = np.full(k, 1 / k) if mean is None else mean
        self._t, self._which, self._times = np.unique(
            self._mean, return_inverse=True, return_counts=True
        )
        # The grid is logarithmic near 0, and evenly spaced further up. The absolute error has kinks
        # about 1/N apart. The factor sqrt(2) keeps the grid from meeting them all at the same
        # phase.
        spacing = min(0.001, 0.02 / k)
        if criterion == "absolute":
            spacing = min(spacing, 1 / (n * math.sqrt(2) * max(400 / k**2, 7)))
        scale, largest = spacing / _STEP, min(1, (math.log(k) + 12) / k)
        u = np.arange(_LOWEST, largest / scale, _STEP)
        self._theta = np.minimum(scale * np.logaddexp(0, u), 1)
        self._widths = expit(u)
        self._loss = LOSSES[criterion](self._theta, n)
        if self._has_few:
            # Find where each coordinate of each point lies in the grid, by inverting its formula.
            x = np.maximum(_even_points(k), self._theta[0]) / scale
            place = ((x + np.log(-np.expm1(-x)) - _LOWEST) / _STEP).clip(0, len(u) - 1.001)
            self._below = place.astype(np.intp)
            self._beyond = place - self._below

    def at(self, strength: float) -> float:
        """The coverage of a strength."""
        if strength == 0:
            return 1.0  # the MLE ties with itself
        share = self._by_points(strength) if self._has_few else self._by_series(strength)
        return round(share, 4)  # further digits would be noise

    def max_strength(self, share: float) -> float:
        """The largest strength that reaches the share, or 0 if only the MLE does.

        Coverage is not always monotonic in s, so the search starts from a large strength and works
        downwards.
        """
        from scipy.optimize import brentq  # slow to import, and only needed here

        if not ACCURACY <= share <= 1 - ACCURACY:
            raise ValueError(
                f"coverage is {share:g}: here it is measured to {ACCURACY}, "
                f"so it must be from {ACCURACY} to {1 - ACCURACY}"
            )
        at = cache(self.at)  # the solver begins with two strengths that the search has tried
        if at(math.inf) >= share:
            return math.inf
        high = 8.0 * self._k
        while at(high) >= share:
            high *= 9
        while at(high / 3) < share:
            if (high := high / 3) < 3 * WEAKEST:
                return 0.0
        # The solver's function outlives the call, so it must not keep this object's arrays alive.
        root = brentq(lambda s, at: at(s) - share, high / 3, high, (at,), rtol=1e-4, xtol=1e-12)
        return float(root)

    def _by_points(self, s: float) -> float:
        gains = self._loss.gain(self._t[:, None], s)
        rises, total = np.diff(gains), np.zeros(_POINTS)
        for i, below, beyond in zip(self._which, self._below, self._beyond, strict=True):
            total += gains[i].take(below) + beyond * rises[i].take(below)
        return float(np.mean(total >= 0))

    def _by_series(self, s: float) -> float:
        """The coverage, from the characteristic function of the total gain.

        A uniform point of the simplex is x / k, where the x_i are independent exponential variables
        conditioned on summing to k. Integrating the product of E[exp(i a x + i b gain)] over a
        imposes that condition. Gil-Pelaez's formula then turns the characteristic function, in b,
        into the probability that the total gain is at least zero.
        """
        k, x = self._k, self._k * self._theta
        mean = self._loss.mean_gain(self._t[:, None], s, k) @ self._times
        # Categories with nearly the same prior mean share one table of gains. That would shift the
        # mean of the total gain, but the tables are centred below and the exact mean is used.
        _, group, sizes = np.unique(
            np.round(6 * np.arcsinh(8 * k * self._mean)), return_inverse=True, return_counts=True
        )
        gains = self._loss.gain((np.bincount(group, self._mean) / sizes)[:, None], s)
        alone = _normalised(self._widths * np.exp(-x))
        on_simplex = _normalised(self._widths * (1 - self._theta) ** (k - 2))
        # The x sum to k, so subtracting one multiple of x from every gain changes the total only by
        # a constant. Removing the typical slope in this way keeps the integrand's peak near a = 0.
        gains -= np.median(_slopes(gains, x, alone)[group]) * x
        gains -= (gains @ on_simplex)[:, None]
        std = math.sqrt(sizes @ gains**2 @ alone)
        if abs(mean) >= 30 * std:
            return float(mean >= 0)

        widest = (6 + 160 / k) / math.sqrt(k)
        a = np.arange(-widest, widest, 2 * math.pi / (8 * math.sqrt(k) + 12))
        waves = alone[:, None] * np.exp(1j * np.outer(x - 1, a))
        condition = (waves.sum(axis=0) ** k).sum().real
        step = 2 * math.pi / (abs(mean) + 16 * std)
        turn, phase = np.exp(1j * step * gains), np.exp(0.5j * step * gains)
        coverage = 0.5
        for term in np.arange(0.5, _MOST_TERMS):
            joint = ((phase @ waves) ** sizes[:, None]).prod(axis=0).sum() / condition
            coverage += (joint * np.exp(1j * term * step * mean)).imag / (math.pi * term)
            if abs(joint) < 1e-4:
                break
            phase *= turn
        return min(max(float(coverage), 0.0), 1.0)


def _slopes(rows: Floats, x: Floats, chances: Floats) -> Floats:
    """The slope of each row against x, by least absolute deviations.

    Unlike least squares, this fit is not tilted by rare large gains. It is found by iteratively
    reweighted least squares.
    """
    weights = np.broadcast_to(chances, rows.shape)
    for _ in range(8):
        weights = weights / weights.sum(axis=1, keepdims=True)
        across, up = (each - np.vecdot(weights, each)[:, None] for each in (x, rows))
        slopes: Floats = np.vecdot(weights, across * up) / np.vecdot(weights, across**2)
        misses = abs(up - slopes[:, None] * across)
        weights = chances / (misses + 1e-3 * (misses @ chances)[:, None] + 1e-100)
    return slopes


@lru_cache(maxsize=4)
def _even_points(k: int) -> Floats:
    """Points of the simplex, one a column, from the multiples of square roots of primes."""
    multiples = np.outer(np.sqrt(_PRIMES[: k - 1]), np.arange(_POINTS) + 0.5)
    uniform = multiples - np.floor(multiples)
    # Each category takes its Beta(1, categories after it) share of what is left.
    left = np.cumprod(uniform ** (1 / np.arange(k - 1, 0, -1))[:, None], axis=0)
    return -np.diff(left, axis=0, prepend=1, append=0)


def _normalised(weights: Floats) -> Floats:
    return weights / float(weights.sum())
