"""The posterior: a mixture with one normal component for each kept shape."""

import math
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import choices
from undersampled.estimators.mixture.adjustment import adjusted
from undersampled.estimators.mixture.moments import errors_of_y, renyi_moments
from undersampled.estimators.mixture.profile import Profile, orders_leading_to
from undersampled.estimators.mixture.selection import WEIGHTS, select
from undersampled.estimators.posterior import Caveat, EntropyPosterior
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.mixtures import mixture_mean_and_std, mixture_quantiles

# A cluster's scheduler may allow fewer cores than the machine has.
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()

# Gauss-Hermite quadrature with three nodes in each component.
_NODES = np.array([-1, 0, 1]) * math.sqrt(3)
_NODE_WEIGHTS = np.outer(WEIGHTS, [1 / 6, 4 / 6, 1 / 6]).ravel()

_FEW_COINCIDENCES = (
    "few coincidences: hardly any rare category was seen twice, so the prior weighs heavily"
)
_POOR_FIT = (
    "poor fit: the model does not explain the rare counts, so the interval may be too narrow"
)


@dataclass
class MixturePosterior(EntropyPosterior):
    """A Renyi entropy. The estimate is a median, since a few vast tails would pull the mean."""

    means: Floats  # of the components, with a row for each sample
    variances: Floats
    least: Floats  # the lowest value that is possible for each sample
    deviance: Floats

    @property
    def most(self) -> float:
        """The highest value that is possible."""
        return math.log(self.k or math.inf)

    def quantiles(self, probabilities: Floats) -> Floats:
        def of_rows(rows: Indices) -> None:
            components = self.means[rows], self.variances[rows]
            found[:, rows] = mixture_quantiles(WEIGHTS, *components, probabilities)

        found = super().quantiles(probabilities)
        _in_blocks(of_rows, self.table, max(1, 256 // len(probabilities)))
        return found.clip(self.least, self.most)

    def interval(self, level: float) -> Floats:
        low, high = super().interval(level)
        # Equal tails would always leave out the uniform distribution, so an end near it moves up.
        high = np.where(high > self.most - self.std / 2, self.most, high)
        # The estimate is not the exact median, least of all where `Profile` has moved it.
        return np.array([np.minimum(low, self.estimate), np.maximum(high, self.estimate)])

    def std_of(self, function: Callable[[Floats], Floats]) -> Floats:
        """The standard deviation of a function of the entropy, by Gauss-Hermite quadrature."""

        def of_rows(rows: Indices) -> None:
            points = self.means[rows, :, None] + np.sqrt(self.variances[rows, :, None]) * _NODES
            values = function(points.reshape(len(rows), -1).clip(self.least[rows, None], self.most))
            found[rows] = mixture_mean_and_std(_NODE_WEIGHTS, values, np.zeros(1))[1]

        found = np.full(self.table.size, np.nan)
        _in_blocks(of_rows, self.table, 1024)
        return found

    def caveats(self) -> Sequence[Caveat]:
        table = self.table
        singletons = table.categories_with(1)
        # Only categories seen a few times tell how far a tail of singletons reaches, so with such a
        # tail only they count as repeats. Fewer than sqrt(N) singletons are no tail: they hold too
        # little of the mass to matter beside the sampling noise.
        has_tail = singletons >= np.maximum(20, np.sqrt(table.n))
        rare_repeats = table.sum_over_categories(table.counts <= 4) - singletons
        repeats = np.where(has_tail, rare_repeats, table.n - table.seen)
        return [
            *super().caveats(),
            ((repeats < choices.FEW_REPEATS) & (self.k != 1), _FEW_COINCIDENCES),
            (self.deviance > choices.POOR_FIT_DEVIANCE, _POOR_FIT),
        ]


def mixture(table: FingerprintTable, k: float | None, order: float = 1.0) -> MixturePosterior:
    """The posterior of the Renyi entropy of an order from 0 to 4. At order 1 it is Shannon's.

    A ``k`` of None or infinity means that it is unknown.
    """
    return mixtures(table, k, [order])[0]


def mixtures(
    table: FingerprintTable,
    k: float | None,
    orders: Sequence[float],
    progress: Callable[[float], None] = lambda share: None,
) -> list[MixturePosterior]:
    """`mixture` at each of several orders, for which the shapes are weighed only once."""
    # Closer to 1 than this, dividing by 1 - order costs too many digits.
    orders = [1.0 if abs(order - 1) < 1e-4 else order for order in orders]
    needed = dict.fromkeys(each for order in orders for each in orders_leading_to(order))
    errors = {order: errors_of_y(order) for order in needed}  # here, or each thread would do it

    def of_rows(rows: Indices) -> None:
        block = table.take(rows)
        kept = select(block, k or math.inf)
        moments = adjusted(*renyi_moments(block, kept, errors), kept.residuals)
        profile = Profile(block, k or math.inf, list(needed), *moments)
        for index, order in enumerate(orders):
            means[index, rows], variances[index, rows] = profile.components(order)
            estimates[index, rows] = profile.estimate(order)
        deviance[rows] = kept.deviance

    means, variances = np.full((2, len(orders), table.size, choices.KEPT), np.nan)
    estimates = np.full((len(orders), table.size), np.nan)
    deviance, blank = np.full((2, table.size), np.nan)
    _in_blocks(of_rows, table, 16, progress)

    posteriors = []
    for order, estimate, mean, variance in zip(orders, estimates, means, variances, strict=True):
        least = np.log(table.seen.clip(1)) if order == 0 else np.zeros(table.size)
        posterior = MixturePosterior(estimate, blank, table, k, mean, variance, least, deviance)
        posterior.std = posterior.std_of(lambda entropy: entropy)
        posteriors.append(posterior)
    return posteriors


def _in_blocks(
    work: Callable[[Indices], None],
    table: FingerprintTable,
    size: int,
    progress: Callable[[float], None] = lambda share: None,
) -> None:
    """Work through the samples that hold data, in blocks that share the processor's cores."""
    filled = table.n.nonzero()[0]
    blocks = [filled[first : first + size] for first in range(0, len(filled), size)]
    if len(blocks) == 1:
        work(filled)
    else:
        with ThreadPoolExecutor(_CORES) as threads:
            for done, _ in enumerate(threads.map(work, blocks)):
                progress(done / len(blocks))
