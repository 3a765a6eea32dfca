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
from undersampled.estimators.mixture.moments import renyi_moments
from undersampled.estimators.mixture.profile import chao1, non_increasing, orders_leading_to
from undersampled.estimators.mixture.selection import WEIGHTS, select
from undersampled.estimators.mixture.shapes import library
from undersampled.estimators.posterior import Doubt, EntropyPosterior
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.mixtures import mixture_mean_and_std, mixture_quantiles

# A cluster's scheduler may allow fewer cores than the machine has.
_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()

_FEW_COINCIDENCES = (
    "few coincidences: hardly any rare category was seen twice, so the prior weighs heavily"
)
_POOR_FIT = (
    "poor fit: the model does not explain the rare counts, so the interval may be too narrow"
)


@dataclass
class MixturePosterior(EntropyPosterior):
    """A Renyi entropy. The estimate is a quantile, since a few vast tails would pull the mean."""

    means: Floats  # of the components, with a row for each sample
    variances: Floats
    least: Floats  # the lowest value that is possible for each sample
    deviance: Floats

    @property
    def most(self) -> float:
        """The highest value that is possible."""
        return math.log(self.k or math.inf)

    def quantiles(self, probabilities: Floats) -> Floats:
        found = _quantiles(self.table, self.means, self.variances, probabilities)
        return found.clip(self.least, self.most)

    def interval(self, level: float) -> Floats:
        low, high = super().interval(level)
        # Equal tails would always leave out the uniform distribution, so an end near it moves up.
        high = np.where(high > self.most - self.std / 2, self.most, high)
        # At orders other than 1, `non_increasing` may have moved the estimate.
        return np.array([np.minimum(low, self.estimate), np.maximum(high, self.estimate)])

    def std_of(self, function: Callable[[Floats], Floats]) -> Floats:
        """The standard deviation of a function of the entropy, by Gauss-Hermite quadrature."""
        nodes, weights = np.array([-1, 0, 1]) * math.sqrt(3), np.array([1, 4, 1]) / 6
        weights = np.outer(WEIGHTS, weights).ravel()

        def of_rows(rows: Indices) -> None:
            points = self.means[rows, :, None] + np.sqrt(self.variances[rows, :, None]) * nodes
            values = function(points.reshape(len(rows), -1).clip(self.least[rows, None], self.most))
            found[rows] = mixture_mean_and_std(weights, values, np.zeros(1))[1]

        found = np.full(self.table.size, np.nan)
        _in_blocks(of_rows, self.table, 1024)
        return found

    def doubts(self) -> Sequence[Doubt]:
        table = self.table
        singletons = table.categories_with(1)
        # Only categories seen a few times tell how far a tail of singletons reaches, so with such a
        # tail only they count as repeats. Fewer than sqrt(N) singletons are no tail: they hold too
        # little of the mass to matter beside the sampling noise.
        has_tail = singletons >= np.maximum(20, np.sqrt(table.n))
        rare_repeats = table.sum_over_categories(table.counts <= 4) - singletons
        repeats = np.where(has_tail, rare_repeats, table.n - table.seen)
        return [
            *super().doubts(),
            ((repeats < choices.FEW_REPEATS) & (self.k != 1), _FEW_COINCIDENCES),
            (self.deviance > choices.POOR_FIT_DEVIANCE, _POOR_FIT),
        ]


def mixture(table: FingerprintTable, k: float | None, order: float = 1.0) -> MixturePosterior:
    """The posterior of the Renyi entropy of an order from 0 to 4. At order 1 it is Shannon's.

    A ``k`` of None or infinity means that it is unknown.
    """
    if abs(order - 1) < 1e-4:  # closer than this, dividing by 1 - order costs too many digits
        order = 1.0
    orders = orders_leading_to(order)

    def of_rows(rows: Indices) -> None:
        block = table.take(rows)
        kept = select(block, k or math.inf)
        moments = renyi_moments(block, kept, orders)
        means[:, rows], variances[:, rows] = adjusted(*moments, kept.residuals)
        deviance[rows] = kept.deviance

    means, variances = np.full((2, len(orders), table.size, choices.KEPT), np.nan)
    deviance, blank = np.full((2, table.size), np.nan)
    library()  # built here, or else each thread would build it
    _in_blocks(of_rows, table, 16)

    shares_below = np.interp([orders], *np.transpose(choices.ESTIMATE_QUANTILES))
    (estimates,) = _quantiles(table, means, variances, shares_below)
    if 0 in orders:
        richness = estimates[orders.index(0)]
        bound = np.log(chao1(table).clip(1))
        # The next float up, so that rounding in exp cannot take the richness below the bound.
        bound = np.where(table.categories_with(1) > 0, np.nextafter(bound, np.inf), bound)
        np.maximum(richness, bound, out=richness)
    estimates = estimates.clip(0, math.log(k or math.inf))
    estimate = non_increasing(orders, estimates, means, variances)
    least = np.log(table.seen.clip(1)) if order == 0 else np.zeros(table.size)
    posterior = MixturePosterior(
        estimate, blank, table, k, means[-1], variances[-1], least, deviance
    )
    posterior.std = posterior.std_of(lambda entropy: entropy)
    return posterior


def _quantiles(
    table: FingerprintTable, means: Floats, variances: Floats, probabilities: Floats
) -> Floats:
    """Of mixtures whose last two axes are the sample and the component. NaN without data."""

    def of_rows(rows: Indices) -> None:
        components = means[..., rows, :], variances[..., rows, :]
        found[..., rows] = mixture_quantiles(WEIGHTS, *components, probabilities)

    found = np.full((len(probabilities), *means.shape[:-1]), np.nan)
    _in_blocks(of_rows, table, max(1, 256 // len(probabilities)))
    return found


def _in_blocks(work: Callable[[Indices], None], table: FingerprintTable, size: int) -> None:
    """Work through the samples that hold data, in blocks that share the processor's cores."""
    filled = table.n.nonzero()[0]
    blocks = [filled[first : first + size] for first in range(0, len(filled), size)]
    if len(blocks) == 1:
        work(filled)
    else:
        with ThreadPoolExecutor(_CORES) as threads:
            list(threads.map(work, blocks))
