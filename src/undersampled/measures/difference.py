"""`us.entropy_difference`: which of two populations has the higher entropy, and by how much."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from scipy.special import ndtr, softmax

from undersampled.counts.containers import as_table
from undersampled.counts.table import CountTable
from undersampled.counts.validation import alphabet_size, nats_per_unit
from undersampled.estimators.posterior import Caveat, Posterior
from undersampled.estimators.registry import DEFAULT_METHOD
from undersampled.measures.dependence.excess import Excess
from undersampled.measures.dependence.samples import excesses_of
from undersampled.measures.dependence.widened import p_values_of_zero, widened
from undersampled.measures.entropy import check_seen, entropy
from undersampled.measures.result import Comparison
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.mixtures import mixture_quantiles

# Each posterior is replaced by narrow components at its quantiles for these normal deviates.
_DEVIATES = np.linspace(-4.2, 4.2, 29)
_PAIR_WEIGHTS = softmax(-np.add.outer(_DEVIATES**2, _DEVIATES**2) / 2).ravel()
_PAIRS_PER_BLOCK = 32  # bounds the working memory


@dataclass
class DifferencePosterior(Posterior):
    """The difference of two independent posteriors, for pairs of their samples."""

    a: Posterior
    b: Posterior
    rows_a: Indices
    rows_b: Indices

    def quantiles(self, probabilities: Floats) -> Floats:
        found = super().quantiles(probabilities)
        for block, means, variances in self._components():
            quantiles = mixture_quantiles(_PAIR_WEIGHTS, means, variances, probabilities)
            found[:, block] = quantiles.clip(means.min(axis=1), means.max(axis=1))
        return found

    def p_values(self) -> Floats:
        """Twice the posterior probability of the less likely sign."""
        found = np.full(len(self.estimate), np.nan)
        for block, means, variances in self._components():
            deviates = means / np.sqrt(variances + 1e-300)
            tail = np.minimum(ndtr(deviates) @ _PAIR_WEIGHTS, ndtr(-deviates) @ _PAIR_WEIGHTS)
            # The components reach only so far. Beyond them the tail is taken as normal.
            normal = ndtr(-np.abs(self.estimate[block]) / (self.std[block] + 1e-300))
            found[block] = 2 * np.maximum(tail, np.minimum(normal, ndtr(_DEVIATES[0])))
        return found.clip(max=1)

    def _components(self) -> Iterator[tuple[Indices, Floats, Floats]]:
        """For a few pairs at a time: which they are, and their components' means and variances."""
        a, b = (side.quantiles(ndtr(_DEVIATES)).T for side in (self.a, self.b))
        pairs = np.isfinite(a.sum(axis=1)[self.rows_a] + b.sum(axis=1)[self.rows_b]).nonzero()[0]
        for first in range(0, len(pairs), _PAIRS_PER_BLOCK):
            block = pairs[first : first + _PAIRS_PER_BLOCK]
            of_a, of_b = a[self.rows_a[block], :, None], b[self.rows_b[block], None, :]
            # Components half as wide as they are far apart merge smoothly, and add 1% to the width.
            variances = (np.gradient(of_a, axis=1) ** 2 + np.gradient(of_b, axis=2) ** 2) / 4
            yield block, (of_a - of_b).reshape(len(block), -1), variances.reshape(len(block), -1)

    def caveats(self) -> Sequence[Caveat]:
        """Those of either sample, with a word on which. Missing data comes first."""
        caveats = [
            (applies[rows], reason if reason == "no data" else f"{reason} (in {name})")
            for name, side, rows in (("a", self.a, self.rows_a), ("b", self.b, self.rows_b))
            for applies, reason in side.caveats()
        ]
        return sorted(caveats, key=lambda caveat: caveat[1] != "no data")


def entropy_difference(
    a: Any,
    b: Any,
    k: float | None = None,
    *,
    method: str = DEFAULT_METHOD,
    base: float | None = None,
    axis: int = -1,
    pool: bool = False,
    **options: Any,
) -> Comparison:
    """Estimate H(a) - H(b) from two independent samples, which may differ in depth.

    Two tables are compared row by row, or by name if they hold the same names. A table and one
    sample give each row's difference from that sample. The other arguments are those of `entropy`.
    With ``pool``, each table is added up into one sample.
    The result also has the ``p_value`` of equal entropies, if the method gives an interval.

    >>> entropy_difference([5, 5, 5, 5], [8, 8], method="plugin", base=2).estimate
    1.0
    """
    k = None if k is None else alphabet_size(k)
    tables = _table("a", a, k, axis, pool), _table("b", b, k, axis, pool)
    rows_a, rows_b = _pairs(*tables)
    first, second = (
        entropy(x.fingerprints, k, method=method, base=base, **options).posterior for x in tables
    )
    with np.errstate(invalid="ignore"):  # two infinite estimates have no difference
        estimate = first.estimate[rows_a] - second.estimate[rows_b]
    std = np.hypot(first.std[rows_a], second.std[rows_b])
    plain = DifferencePosterior(estimate, std, first, second, rows_a, rows_b)
    of_a, of_b = (excesses_of(table) or [Excess()] * len(table) for table in tables)
    excesses = [of_a[i].minus(of_b[j]) for i, j in zip(rows_a, rows_b, strict=True)]
    posterior = widened(plain, excesses, -np.inf)
    test = partial(p_values_of_zero, posterior, plain.p_values)
    like = tables[0] if tables[0].shape else tables[1]
    unit = nats_per_unit(base)
    return Comparison(test, posterior, method, like.shape, like.names, unit)


def _table(name: str, counts: Any, k: float | None, axis: int, pool: bool) -> CountTable:
    try:
        table = as_table(counts, axis).pooled() if pool else as_table(counts, axis)
        check_seen(table, k)
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return table


def _pairs(a: CountTable, b: CountTable) -> tuple[Indices, Indices]:
    """The rows of a and of b that are compared."""
    if a.shape and b.shape and a.shape != b.shape:
        sizes = [" by ".join(map(str, table.shape)) for table in (a, b)]
        raise ValueError(f"a has {sizes[0]} samples and b has {sizes[1]}: they must pair up")
    rows_a, rows_b = np.broadcast_arrays(np.arange(len(a)), np.arange(len(b)))
    if not (a.shape and b.shape) or a.names is None or b.names is None:
        return rows_a, rows_b
    row_in_b = {name: row for row, name in enumerate(b.names)}
    moved = [x for x, y in zip(a.names, b.names, strict=True) if x != y and x in row_in_b]
    if not moved:
        return rows_a, rows_b
    if len(row_in_b) < len(b) or set(a.names) != set(row_in_b):
        raise ValueError(
            f"sample {moved[0]!r} is in different rows of a and b, and the other names do not "
            "pair up: give both tables the same samples"
        )
    return rows_a, np.array([row_in_b[name] for name in a.names])
