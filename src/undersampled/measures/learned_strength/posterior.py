"""From the mixture over strengths to quantiles, and the doubts that both measures share."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, ndtr, ndtri

from undersampled.estimators.posterior import Doubt, Posterior
from undersampled.measures.learned_strength import choices
from undersampled.numerics.arrays import Floats

# Quantiles are kept at these normal deviates, which include the ends of the 95% interval.
_STEP, _STEPS_EACH_SIDE = float(ndtri(0.975)) / 8, 20
DEVIATES = _STEP * np.arange(-_STEPS_EACH_SIDE, _STEPS_EACH_SIDE + 1)
_MASS = np.exp(-(DEVIATES**2) / 2) / np.exp(-(DEVIATES**2) / 2).sum()

FEW_COINCIDENCES = "few coincidences: hardly any category was seen twice, so the counts say little"


class Mixture(NamedTuple):
    """Bell-shaped components. At a distance d from its mean, one has the variance v + growth |d|.

    As in Wilson's interval for a proportion, the variance is that of the value being tested. So a
    sample at the edge of the range, which shows no noise itself, still gets an interval.
    """

    weights: Floats
    means: Floats
    variances: Floats
    growth: Floats

    def quantiles(self, ceiling: float) -> Floats:
        """The quantiles at `DEVIATES`. Mass below 0 or above ``ceiling`` is moved there."""
        kept = self.weights > 1e-6
        weights, means, variances, growth = (values[kept] for values in self)
        reach = 5 * np.sqrt(variances) + 25 * growth
        ends = np.clip([(means - reach).min(), (means + reach).max()], 0, ceiling)
        # The points lie closest at the low end, where weak dependence puts narrow components.
        values = ends[0] + (ends[1] - ends[0]) * np.linspace(0, 1, 64) ** 2
        distance = values[:, None] - means
        deviates = distance / np.sqrt(variances + growth * np.abs(distance) + 1e-300)
        below = ndtr(deviates) @ weights / weights.sum()
        return np.asarray(np.interp(DEVIATES, ndtri(below.clip(1e-12, 1 - 1e-12)), values))

    def or_independent(
        self, log_evidence: float, mean: float = -1.0, variance: float = 0.0
    ) -> "Mixture":
        """Add a component for exact independence. By default all its mass ends up at 0."""
        chance = float(expit(logit(choices.CHANCE_OF_INDEPENDENCE) - log_evidence))
        chance = min(chance, choices.HIGHEST_CHANCE_OF_INDEPENDENCE)
        scaled = self._replace(weights=(1 - chance) * self.weights)
        return Mixture(*map(np.append, scaled, (chance, mean, variance, 0.0)))


def variance_from_form(single: Floats, excess: Floats) -> Floats:
    """The variance that allows for a prior of the wrong form. Both arguments are means over draws.

    ``single`` is the posterior variance of the log ratio in the cells that were seen once.
    ``excess`` is Good and Turing's check. In any population, the sum of 1 - p over a row's cells
    that were seen once has the same mean as the sum of n p over its empty cells. The excess of the
    first shows entropy that the prior misses. The estimate moves by that much, and doubts the move.
    """
    return (choices.ERROR_OF_A_SINGLE_DRAW * single) ** 2 + excess**2


def chi_square_noise(count: Floats, pseudocount: Floats) -> Floats:
    """What each draw of a cell adds to the variance of a sum of log ratios, at second order.

    A full cell adds 1/2 in all, as half a chi-square with one degree of freedom does. A cell that
    the prior holds in place adds less. Near independence there is no other noise.
    """
    return (count - 1) / (count + pseudocount) ** 2 / 2


def growth_of_variance(dependence: Floats, n: float) -> Floats:
    """`Mixture.growth` for n draws, where ``dependence`` runs from 0 (none) to 1 (complete).

    Near independence the estimate is a non-central chi-square over 2n, whose upper limit needs
    1 / n. Near complete dependence the doubt is a cell that the sample missed.
    """
    return (1 + choices.ERROR_OF_AN_UNSEEN_CELL * dependence**2 * math.log(n)) / n


@dataclass
class TabulatedPosterior(Posterior):
    """A row of quantiles at `DEVIATES` for each estimate, which is their median."""

    table: Floats
    reasons: Sequence[Doubt]

    @classmethod
    def of(cls, table: Floats, reasons: Sequence[Doubt]) -> "TabulatedPosterior":
        """Find the medians and the standard deviations."""
        std = np.sqrt((table - (table @ _MASS)[:, None]) ** 2 @ _MASS)
        return cls(table[:, _STEPS_EACH_SIDE], std, table, reasons)

    def quantiles(self, probabilities: Floats) -> Floats:
        position = (ndtri(probabilities) / _STEP + _STEPS_EACH_SIDE).round(9)
        position = position.clip(0, len(DEVIATES) - 1)
        below = np.minimum(position.astype(int), len(DEVIATES) - 2)
        low, high = self.table[:, below], self.table[:, below + 1]
        found: Floats = (low + (position - below) * (high - low)).T
        return found

    def doubts(self) -> Sequence[Doubt]:
        return self.reasons
