"""From a mixture of normal components to quantiles, for information and divergence alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

from undersampled.estimators.posterior import Caveat, Posterior
from undersampled.numerics.arrays import Floats

# Quantiles are kept at these normal deviates, which include the ends of the 95% interval.
_STEP, MEDIAN = float(ndtri(0.975)) / 8, 20
DEVIATES = _STEP * np.arange(-MEDIAN, MEDIAN + 1)
_MASS = np.exp(-(DEVIATES**2) / 2) / np.exp(-(DEVIATES**2) / 2).sum()
_POINTS = np.linspace(0, 1, 48) ** 2  # closest at the low end, where components are narrow

FEW_COINCIDENCES = "few coincidences: hardly any category was seen twice, so the counts say little"


class Mixture(NamedTuple):
    """Normal components, along the last axis. Any axis before it runs over several mixtures.

    An argument that differs among those has a last axis too, of length 1.
    """

    weights: Floats
    means: Floats
    variances: Floats

    @property
    def mean(self) -> Any:
        return np.vecdot(self.weights, self.means)

    @property
    def variance(self) -> Any:
        return np.vecdot(self.weights, self.variances + (self.means - self.mean[..., None]) ** 2)

    def plus(self, mean: Floats | float, variance: Floats | float) -> "Mixture":
        """The sum with an independent normal quantity."""
        return Mixture(self.weights, self.means + mean, self.variances + variance)

    def moved(self, distance: Floats) -> "Mixture":
        """Larger by the distance, give or take a third of it."""
        return self.plus(distance, (distance / 3) ** 2)

    def or_else(self, chance: Floats | float, other: "Mixture") -> "Mixture":
        """With the given chance, the quantity follows the other mixture."""
        return Mixture(
            np.concatenate([(1 - chance) * self.weights, chance * other.weights], axis=-1),
            np.concatenate([self.means, other.means], axis=-1),
            np.concatenate([self.variances, other.variances], axis=-1),
        )

    def or_zero(self, chance: Floats) -> "Mixture":
        """With a component far below 0, all of whose mass `quantiles` moves to its low end."""
        one = np.ones_like(chance)
        return self.or_else(chance, Mixture(one, -1e9 * one, 0 * one))

    def quantiles(self, growth: Floats | float, low: float, high: float) -> Floats:
        """A row of quantiles at `DEVIATES` for each mixture.

        Mass below ``low`` or above ``high`` is moved there. At a distance d from its mean, a
        component's variance is larger by ``growth`` times d. As in Wilson's interval for a
        proportion, a sample at the edge of the range, which shows no noise itself, then still gets
        an interval.
        """
        kept = np.atleast_2d(self.weights) > 2e-5
        weights, means, variances = (values.reshape(kept.shape)[kept] for values in self)
        owner = kept.nonzero()[0]
        starts, growths = owner.searchsorted(np.arange(len(kept))), np.ravel(growth)[owner]
        reach = 5 * np.sqrt(variances) + 25 * growths
        first = np.minimum.reduceat(means - reach, starts).clip(low, high)[:, None]
        last = np.maximum.reduceat(means + reach, starts).clip(low, high)[:, None]
        values = first + (last - first) * _POINTS
        distance = values[owner] - means[:, None]
        spread = np.sqrt((variances + 1e-200)[:, None] + growths[:, None] * np.abs(distance))
        shares = weights / np.bincount(owner, weights)[owner]
        below = np.add.reduceat(shares[:, None] * ndtr(distance / spread), starts)
        deviates = ndtri(below.clip(1e-12, 1 - 1e-12))
        return np.array([np.interp(DEVIATES, *row) for row in zip(deviates, values, strict=True)])


def growth_of_variance(dependence: Any, n: Any) -> Any:
    """For `Mixture.quantiles`, with n draws and a ``dependence`` from 0 (none) to 1 (complete).

    Near independence the estimate is a non-central chi-square over 2n, whose upper limit needs
    1 / n. A table without any exception may still have exceptions with a probability near 1 / n,
    which would take away about ln(n) / n of its information.
    """
    return (1 + dependence * np.log(n) / 2) / n


def freedom_of(counts: Floats) -> Floats:
    """What each count adds to the degrees of freedom in `sampling_variance`.

    A cell of two draws is one coincidence, whose square shows only half of its variance, so it
    counts against them. For Poisson counts with a mean of 1 or more, that is right within 15%.
    """
    return np.where(counts > 2, 1.0, np.where(counts == 2, -1.0, 0.0))


def sampling_variance(first_order: Any, freedom: Any) -> Any:
    """Of a sum of log ratios, from their summed squared deviations and the degrees of freedom.

    Under independence the sum is half a chi-square, with the variance freedom / 2. The noise in
    the log ratios makes their squares add up to twice that.
    """
    second_order = (freedom + 0.5) / 2
    return np.maximum(first_order - second_order, np.maximum(second_order, 0.25))


@dataclass
class TabulatedPosterior(Posterior):
    """A row of quantiles at `DEVIATES` for each estimate, which is their median."""

    table: Floats
    reasons: Sequence[Caveat]

    @classmethod
    def of(cls, table: Floats, reasons: Sequence[Caveat]) -> "TabulatedPosterior":
        """Find the medians and the standard deviations."""
        std = np.sqrt((table - (table @ _MASS)[:, None]) ** 2 @ _MASS)
        return cls(table[:, MEDIAN], std, table, reasons)

    def quantiles(self, probabilities: Floats) -> Floats:
        position = (ndtri(probabilities) / _STEP + MEDIAN).round(9)
        position = position.clip(0, len(DEVIATES) - 1)
        below = np.minimum(position.astype(int), len(DEVIATES) - 2)
        low, high = self.table[:, below], self.table[:, below + 1]
        found: Floats = (low + (position - below) * (high - low)).T
        return found

    def caveats(self) -> Sequence[Caveat]:
        return self.reasons
