"""The default estimator: NSB's prior, widened to heavy tails. It is in neither paper.

Read in this order:

    model        the prior and the likelihood, on the GIG functions of `gig` and `tables`
    quadrature   the integral over shape and scale, along the `ridge`
    moments      the mean and variance of the entropy
    fit          the average over exponents and NSB
    posterior    rival models, such as the `split`, for samples that fail the `diagnostics`
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture.diagnostics import bare_singletons
from undersampled.estimators.mixture.fit import Fit, trust
from undersampled.estimators.mixture.posterior import posteriors
from undersampled.estimators.mixture.tables import SMALL
from undersampled.estimators.posterior import Doubt, EntropyPosterior
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.mixtures import mixture_quantiles

_ROWS_PER_BLOCK = 512  # bounds the working memory of a long table
_FEW_REPEATS = 3
_MISFIT_DEVIANCE = 18.0
_LEVEL_THAT_HOLDS_THE_MEAN = 0.9

_FEW_COINCIDENCES = (
    "few coincidences: hardly any rare category was seen twice, so the prior weighs heavily"
)
_POOR_FIT = (
    "poor fit: the model does not explain the rare counts, so the interval may be too narrow"
)


@dataclass
class MixturePosterior(EntropyPosterior):
    """The fits of groups of rows, and how badly each sample fits."""

    groups: list[tuple[Indices, Fit]]
    deviance: Floats

    def quantiles(self, probabilities: Floats) -> Floats:
        found = np.tile(self.estimate, (len(probabilities), 1))
        for rows, fit in self.groups:
            skewness = np.clip(fit.skewness, -5, 5)  # the approximation ends here
            found[:, rows] = mixture_quantiles(*fit[:3], probabilities, skewness)
        return found.clip(0.0, math.log(self.k or math.inf))

    def interval(self, level: float) -> Floats:
        (low, high), most = super().interval(level), math.log(self.k or math.inf)
        if level >= _LEVEL_THAT_HOLDS_THE_MEAN:  # a light, distant component can pull it outside
            low, high = np.minimum(low, self.estimate), np.maximum(high, self.estimate)
        # Equal tails would always leave out the uniform distribution, so an end near it moves up.
        return np.array([low, np.where(high > most - self.std / 2, most, high)])

    def doubts(self) -> Sequence[Doubt]:
        table, deviance = self.table, self.deviance
        if not self.groups:
            return super().doubts()
        # About sqrt(deviance x rare bins) bins are out of place, and each moves H by about 1 / N.
        misplaced = np.sqrt(np.abs(deviance) * table.sum_over_bins(table.counts < SMALL))
        matters = misplaced > table.n * self.std / 2
        return [
            *super().doubts(),
            ((table.n - table.seen < _FEW_REPEATS) | bare_singletons(table), _FEW_COINCIDENCES),
            ((deviance * trust(table) > _MISFIT_DEVIANCE) & matters, _POOR_FIT),
        ]


def mixture(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """The posterior of the entropy. A ``k`` of None or infinity means that it is unknown."""
    size = math.inf if k is None else k
    blank = np.where(table.n > 0, 0.0, np.nan)
    filled = table.n.nonzero()[0]
    if size == 1 or not len(filled):
        return MixturePosterior(blank, blank, table, k, [], blank)
    blocks = np.split(filled, range(_ROWS_PER_BLOCK, len(filled), _ROWS_PER_BLOCK))
    groups = [
        (block[rows], fit) for block in blocks for rows, fit in posteriors(table.take(block), size)
    ]

    mean, std, deviance = blank.copy(), blank.copy(), blank.copy()
    for rows, fit in groups:
        mean[rows], std[rows] = fit.mean_and_std()
        deviance[rows] = fit.deviance
    mean = np.clip(mean, 0.0, math.log(size))
    return MixturePosterior(mean, std, table, k, groups, deviance)
