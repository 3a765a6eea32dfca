"""`us.diversity`: Hill numbers. The estimator is this project's own, and in neither paper."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from undersampled.counts import validation
from undersampled.counts.containers import as_table
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.table import CountTable
from undersampled.estimators.closed_form import plugin
from undersampled.estimators.mixture.estimator import MixturePosterior, mixtures
from undersampled.estimators.posterior import Caveat, EntropyPosterior, Posterior
from undersampled.measures.dependence.samples import excesses_of
from undersampled.measures.dependence.widened import widened_entropy
from undersampled.measures.entropy import check_seen
from undersampled.measures.result import Estimate
from undersampled.numerics.arrays import Floats

METHODS = ("mixture", "plugin")
HIGHEST_ORDER = 4
_LOWEST_BOUNDED_ORDER = 0.5
_LOWER_BOUND = (
    "lower bound: at this order, categories too rare to be seen could add any amount, "
    "so trust only the lower end"
)


@dataclass
class HillPosterior(Posterior):
    """The exponential of a Renyi entropy."""

    entropy: EntropyPosterior
    order: float

    def quantiles(self, probabilities: Floats) -> Floats:
        return _hill_number(self.entropy.quantiles(probabilities), self.entropy)

    def interval(self, level: float) -> Floats:
        return _hill_number(self.entropy.interval(level), self.entropy)

    def caveats(self) -> Sequence[Caveat]:
        some_unseen = self.entropy.table.seen < (self.entropy.k or math.inf)
        unbounded = some_unseen & (self.order < _LOWEST_BOUNDED_ORDER)
        return [*self.entropy.caveats(), (unbounded, _LOWER_BOUND)]


def diversity(
    counts: Any,
    order: float = 1,
    k: float | None = None,
    *,
    method: str = "mixture",
    axis: int = -1,
    pool: bool = False,
) -> Estimate:
    """Estimate the Hill number (sum q_i^order)^(1 / (1 - order)) of the population.

    It is the number of equally common categories that would be as diverse. The estimate does not
    rise with the order, and at order 0 it is at least Chao's lower bound, unless ``k`` is less.

    Parameters
    ----------
    counts, k, axis, pool
        As for `entropy`.
    order
        From 0 to 4. Order 0 is the richness, 1 is exp(entropy), and 2 is 1 / Simpson's index.
    method
        ``"mixture"``, or ``"plugin"`` for the Hill number of the observed frequencies.

    >>> round(diversity([30, 10], order=2, method="plugin").estimate, 6)
    1.6
    """
    return diversities(counts, [order], k, method=method, axis=axis, pool=pool)[0]


def diversities(
    counts: Any,
    orders: Sequence[float],
    k: float | None = None,
    *,
    method: str = "mixture",
    axis: int = -1,
    pool: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> list[Estimate]:
    """`diversity` at each of several orders, in little more time than one takes."""
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method is {method!r}: choose from {', '.join(METHODS)}")
    for order in orders:
        if not (validation.is_number(order) and 0 <= order <= HIGHEST_ORDER):
            raise ValueError(f"order is {order!r}: it must be a number from 0 to {HIGHEST_ORDER}")
    k = None if k is None else validation.alphabet_size(k)
    samples, orders = as_table(counts, axis), list(map(float, orders))
    samples = samples.pooled() if pool else samples
    check_seen(samples, k)
    entropies: Sequence[EntropyPosterior] = (
        mixtures(samples.fingerprints, k, orders, progress)
        if method == "mixture"
        else [_plugin(samples.fingerprints, k, order) for order in orders]
    )
    return [
        Estimate(_hill_posterior(samples, entropy, order), method, samples.shape, samples.names)
        for entropy, order in zip(entropies, orders, strict=True)
    ]


def _hill_posterior(samples: CountTable, entropy: EntropyPosterior, order: float) -> HillPosterior:
    """The exponential of the entropy, which is first widened if the draws are dependent."""
    std = entropy.std_of(np.exp) if isinstance(entropy, MixturePosterior) else entropy.std
    if excesses := excesses_of(samples, order):
        least = np.log(samples.seen.clip(1)) if order == 0 else 0.0
        plain, entropy = entropy, widened_entropy(entropy, excesses, least)
        added = np.exp(plain.estimate) * np.sqrt(np.maximum(entropy.std**2 - plain.std**2, 0))
        std = np.hypot(std, added) * np.exp(entropy.estimate - plain.estimate)
    return HillPosterior(_hill_number(entropy.estimate, entropy), std, entropy, order)


def _hill_number(values: Floats, entropy: EntropyPosterior) -> Floats:
    """exp(values). At the limits that the counts and k set, it is exactly that whole number."""
    seen, k = entropy.table.seen.clip(1), entropy.k or math.inf
    numbers = np.where(values >= math.log(k), k, np.exp(values))
    return np.where(values == np.log(seen), seen, numbers)


def _plugin(table: FingerprintTable, k: float | None, order: float) -> EntropyPosterior:
    """The Renyi entropy of the observed frequencies."""
    result = plugin(table, k)
    if order == 0:
        result.estimate = np.where(table.n > 0, np.log(table.seen.clip(1)), np.nan)
    elif abs(order - 1) > 1e-8:  # any closer, the limit is the more accurate
        powers = table.sum_over_categories((table.counts / table.n[table.rows]) ** order)
        result.estimate = np.log(np.where(table.n > 0, powers, np.nan)) / (1 - order)
    return result
