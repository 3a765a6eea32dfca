"""Archer, Park & Pillow's (2014) estimator: a mixture of Pitman-Yor priors.

These priors allow infinitely many categories. The posterior of their two parameters, which is in
`model`, is integrated on a grid around its peak. The authors' program integrates only to six
standard deviations from the mode, while we include the tails. For the tiny sample [1, 2, 2, 4],
their limits give 2.1476 nats, and the whole posterior gives 2.2440.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.posterior import Caveat, EntropyPosterior
from undersampled.estimators.pym.model import bent, entropy_moments, find_peak, log_density
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.mixtures import mixture_mean_and_std, mixture_quantiles

# The peaks of many samples are found at once. Their grids are so large that only a few fit into the
# processor's cache.
_PEAKS_AT_ONCE, _GRIDS_AT_ONCE = 256, 8
_MOST_KEPT = 1000  # samples whose grids, of 40 kB each, are kept for their intervals
_NEGLIGIBLE = 1e-10  # a node's weight, as a share of the tail beyond a quantile
_HEAVY_DISCOUNT = 0.9
_FEW_COINCIDENCES = (
    "few coincidences: under three draws are repeats, or only one category repeats, "
    "so the prior weighs heavily"
)

# The nodes along each axis, in standard deviations from the mode. The sinh spaces them closely at
# the mode, and still reaches far into the posterior's exponential tails.
_MAP = np.linspace(-2.8, 2.8, 41)
_NODES, _WEIGHTS = 2 * np.sinh(_MAP), np.cosh(_MAP)


class _Grid(NamedTuple):
    """For some rows of a table, the weight of each node and the entropy's moments there."""

    rows: Indices
    weights: Floats
    mean: Floats
    variance: Floats
    mean_discount: Floats


@dataclass
class PymPosterior(EntropyPosterior):
    """The posterior of the entropy, and the posterior mean of the Pitman-Yor discount."""

    discount: Floats
    grids: list[_Grid] = field(repr=False)  # empty if there are too many to keep

    def quantiles(self, probabilities: Floats) -> Floats:
        found = np.tile(_unresolved(self.table), (len(probabilities), 1))
        negligible = _NEGLIGIBLE * np.minimum(probabilities, 1 - probabilities).min()
        for block in self.grids or _grids(self.table):
            matters = (block.weights > negligible).any(axis=0)  # about half of the nodes do
            weights, mean, variance = (
                each.compress(matters, axis=1)
                for each in (block.weights, block.mean, block.variance)
            )
            # An entropy cannot be negative, so its posterior at each node is skewed to the right.
            # We give it the skewness of a gamma distribution with the same mean and variance.
            skewness = np.minimum(2 * np.sqrt(variance) / mean, 2)
            found[:, block.rows] = mixture_quantiles(
                weights, mean, variance, probabilities, skewness
            )
        return np.maximum(found, 0)

    def caveats(self) -> Sequence[Caveat]:
        table = self.table
        repeats, repeated = table.n - table.seen, table.sum_over_categories(table.counts > 1)
        is_too_high = self.estimate > math.log(self.k or math.inf)
        is_heavy = self.discount > _HEAVY_DISCOUNT
        return [
            *super().caveats(),
            (table.seen == 1, "one category: the prior alone says how many more there are"),
            (is_heavy, "heavy tail: the estimate rests on a far extrapolation"),
            ((repeats < 3) | (repeated < 2), _FEW_COINCIDENCES),
            (is_too_high, "above ln k: this method assumes no end to the categories"),
        ]


def pym(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """The posterior of the entropy. It is infinite with fewer than two coincidences."""
    mean, std, discount = _unresolved(table), _unresolved(table), np.zeros(table.size)
    kept = list(_grids(table)) if table.size <= _MOST_KEPT else []
    for block in kept or _grids(table):
        moments = mixture_mean_and_std(block.weights, block.mean, block.variance)
        mean[block.rows], std[block.rows] = moments
        discount[block.rows] = block.mean_discount
    return PymPosterior(mean, std, table, k, discount, kept)


def _unresolved(table: FingerprintTable) -> Floats:
    """The result where the posterior is improper: infinity, or NaN for a sample without data."""
    return np.where(table.n > 0, np.inf, np.nan)


def _grids(table: FingerprintTable) -> Iterator[_Grid]:
    # At large alpha the evidence falls like alpha^(seen - N). So the posterior is proper only if N
    # - seen, the number of coincidences, is at least 2.
    proper = (table.n - table.seen >= 2).nonzero()[0]
    for first in range(0, len(proper), _PEAKS_AT_ONCE):
        rows = proper[first : first + _PEAKS_AT_ONCE]
        peaks = np.array(find_peak(table.take(rows)))
        for start in range(0, len(rows), _GRIDS_AT_ONCE):
            few = slice(start, start + _GRIDS_AT_ONCE)
            yield _grid(table, rows[few], peaks[:, few])


def _grid(table: FingerprintTable, rows: Indices, peaks: Floats) -> _Grid:
    samples = table.take(rows)
    x, y, x_width, y_width, slope = peaks
    y_offsets = y_width * _NODES[:, None]
    x, y = x + slope * bent(y, y_offsets) + x_width * _NODES, y + y_offsets
    log_weights = log_density(samples, x, y)
    weights = np.exp(log_weights - log_weights.max(axis=(1, 2), keepdims=True))
    weights *= np.outer(_WEIGHTS, _WEIGHTS)
    weights /= weights.sum(axis=(1, 2), keepdims=True)
    discount = (weights * expit(y)).sum(axis=(1, 2))
    mean, variance = entropy_moments(samples, x, y)
    weights, mean, variance = (each.reshape(len(rows), -1) for each in (weights, mean, variance))
    return _Grid(rows, weights, mean, variance, discount)
