"""`us.jensen_shannon`, for two samples or for every pair. It is this project's own."""

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undersampled.counts import validation
from undersampled.counts.containers import as_table
from undersampled.counts.labels import matched
from undersampled.counts.table import CountTable
from undersampled.estimators.posterior import Posterior
from undersampled.measures.dependence.samples import of_divergences, samples_of
from undersampled.measures.dependence.widened import widened
from undersampled.measures.independence import p_value_of_independence
from undersampled.measures.information import LEARNED_STRENGTH
from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength import choices
from undersampled.measures.learned_strength.divergence import (
    Pairs,
    divergence_quantiles,
    plugin_divergences,
)
from undersampled.measures.learned_strength.posterior import (
    DEVIATES,
    FEW_COINCIDENCES,
    MEDIAN,
    TabulatedPosterior,
)
from undersampled.measures.result import Comparison, Estimate
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.distinct import codes

DIVERGENCE_METHODS = (LEARNED_STRENGTH, "plugin")
MAX_SAMPLES = 2000  # two million pairs
_PAIRS_PER_BATCH = 16  # enough to share the cost of each call, and few enough to stay in the cache

Sample = tuple[Indices, Floats]  # the categories that were seen, and their counts


class PairEstimates(Comparison):
    """Estimates for every pair of samples. Each value is a square array, or a DataFrame."""

    def __init__(
        self,
        test: Callable[[], Floats],
        posterior: Posterior,
        method: str,
        table: CountTable,
        nats_per_unit: float,
    ) -> None:
        self._size, self._empty = len(table), table.n == 0
        super().__init__(test, posterior, method, table.shape, table.names, nats_per_unit)

    def columns(self, level: float = 0.95) -> dict[str, list[Any]]:
        """A row for each pair of different samples."""
        pairs = Estimate(self.posterior, self.method, (-1,), None, self._nats_per_unit)
        shared = pairs.columns(level)
        del shared["sample"]
        names = list(range(self._size) if self._names is None else self._names)
        first, second = ([names[i] for i in side] for side in np.triu_indices(self._size, 1))
        return {"sample": first, "other": second, **shared}

    @cached_property
    def p_value(self) -> Any:
        """Of equal populations. It is computed when it is first asked for."""
        return self._shaped(self._test(), with_itself=1.0)

    def _shaped(self, values: NDArray[Any], with_itself: Any = 0.0) -> Any:
        square = np.empty((self._size, self._size), dtype=values.dtype)
        first, second = np.triu_indices(self._size, 1)
        square[first, second] = square[second, first] = values
        if_empty, with_itself = (
            ("no data", "ok") if values.dtype == object else (np.nan, with_itself)
        )
        np.fill_diagonal(square, np.where(self._empty, if_empty, with_itself))
        if self._names is None or isinstance(self._names, list):
            return square
        import pandas as pd

        return pd.DataFrame(square, index=self._names, columns=self._names)


def jensen_shannon(
    a: Any,
    b: Any = None,
    *,
    method: str = LEARNED_STRENGTH,
    base: float | None = None,
    axis: int = -1,
    pool: bool = False,
    progress: Callable[[float], None] = lambda share: None,
) -> Comparison:
    """Estimate the Jensen-Shannon divergence, H((P + Q) / 2) - (H(P) + H(Q)) / 2.

    It runs from 0, for equal populations, to ln 2, for ones that share no category. The two count
    equally, however deep their samples are. SciPy's ``jensenshannon`` is its square root. The
    result also has the ``p_value`` of equal populations.

    Parameters
    ----------
    a, b
        The counts of two samples. Categories are matched by label if both have labels, and
        by position if neither has. Without ``b``, ``a`` is a table, and every pair of its samples
        is compared.
    method
        The default, or ``"plugin"`` for the textbook value.
    base
        The base of the logarithm: nats by default, 2 for bits.
    axis
        The axis of a table along which the categories run.
    pool
        Add up the samples of ``a``, and those of ``b``, and allow for the variation between them.
    progress
        Is called now and then with the share of the pairs that is done.

    >>> found = jensen_shannon({"oak": 40, "ash": 10}, {"ash": 400, "oak": 100}, base=2)
    >>> round(found.estimate, 2), found.status
    (0.27, 'ok')
    """
    if method not in DIVERGENCE_METHODS:
        raise ValueError(f"method is {method!r}: choose from {', '.join(DIVERGENCE_METHODS)}")
    nats_per_unit = validation.nats_per_unit(base)
    if b is not None:
        sides = [as_table(a, axis, "a"), as_table(b, axis, "b")]
        sides = [side.pooled() for side in sides] if pool else sides
        pair = _aligned(*sides)
        found = _allowing(_every_pair(pair, method, progress), pair, sides)
        return Comparison(*found, method, nats_per_unit=nats_per_unit)
    if pool:
        raise ValueError("pool needs two tables, a and b, each of which is added up")
    table = as_table(a, axis)
    if len(table.shape) != 1:
        raise ValueError("pass two samples a and b, or one table with a sample in each row")
    if len(table) > MAX_SAMPLES:
        raise ValueError(f"the table has {len(table)} samples: the limit is {MAX_SAMPLES}")
    cells = table.sparse()
    edges = cells.indptr[1:]
    parts = (np.split(values, edges)[:-1] for values in (codes(cells.indices), cells.data))
    samples = list(zip(*parts, strict=True))
    posterior = _every_pair(samples, method, progress)
    return PairEstimates(*_allowing(posterior, samples, [table]), method, table, nats_per_unit)


def _aligned(a: CountTable, b: CountTable) -> list[Sample]:
    """Two lone samples, with their categories numbered alike."""
    for name, table in (("a", a), ("b", b)):
        if len(table) != 1:
            raise ValueError(
                f"{name} holds {len(table)} samples: pass one each, or one table for every pair"
            )
    # In place of its counts, each carries their ranks through the match, to keep its own order.
    own, ranked = [a.sparse(), b.sparse()], {}
    for name, table, counts in zip("ab", (a, b), own, strict=True):
        ranks = counts.astype(float)
        ranks.data = np.arange(1.0, ranks.nnz + 1)
        ranked[name] = CountTable(ranks, None, table.categories, fingerprints=table.fingerprints)
    cells, _ = matched(ranked)
    columns, places = (np.split(x, [own[0].nnz]) for x in (codes(cells.indices), cells.data))
    return [(columns[i][places[i].argsort()], own[i].data.astype(float)) for i in (0, 1)]


def _allowing(
    plain: Posterior, samples: list[Sample], tables: list[CountTable]
) -> tuple[Callable[[], Floats], Posterior]:
    """The test and the posterior, once any groups or order of the tables' draws are allowed for."""
    if not any(table.origins for table in tables):
        return partial(_p_values, samples), plain
    excesses, p_values = of_divergences([x for table in tables for x in samples_of(table)], samples)
    posterior = widened(plain, excesses, 0.0, math.log(2), np.nan_to_num(p_values))
    return partial(_unless_known, p_values, samples), posterior


def _unless_known(p_values: Floats, samples: list[Sample]) -> Floats:
    return np.where(np.isnan(p_values), _p_values(samples), p_values)


def _every_pair(
    samples: list[Sample], method: str, progress: Callable[[float], None]
) -> TabulatedPosterior:
    pairs, depths = math.comb(len(samples), 2), np.array([counts.sum() for _, counts in samples])
    quantiles, coincidences = np.full((pairs, len(DEVIATES)), np.nan), np.zeros(pairs)
    first, second = np.triu_indices(len(samples), 1)
    with_data = np.flatnonzero(depths[first] * depths[second])
    ends = np.where(depths[first] <= depths[second], [first, second], [second, first])
    for start, batch in _batches(samples, ends[:, with_data].T):
        progress(start / len(with_data))
        rows = with_data[start : start + _PAIRS_PER_BATCH]
        coincidences[rows] = batch.total(batch.counts.sum(axis=0) - 1)
        if method == "plugin":
            quantiles[rows, MEDIAN] = plugin_divergences(batch)
        else:
            quantiles[rows] = divergence_quantiles(batch)
    caveats = [
        (np.isnan(quantiles).all(axis=1), "no data"),
        (coincidences < choices.FEWEST_COINCIDENCES, FEW_COINCIDENCES),
    ]
    return TabulatedPosterior.of(quantiles, caveats)


def _batches(samples: list[Sample], pairs: Indices) -> Iterator[tuple[int, Pairs]]:
    """The pairs, a few at a time, and where each batch starts among them."""
    # Two counts' ranks make one whole number, which is quickly sorted.
    levels = np.unique(np.concatenate([[0.0], *(counts for _, counts in samples)]))
    ranked = [(seen, levels.searchsorted(counts).astype(float)) for seen, counts in samples]
    scratch = _scratch(samples)
    for start in range(0, len(pairs), _PAIRS_PER_BATCH):
        kinds = []
        for a, b in pairs[start : start + _PAIRS_PER_BATCH]:
            ranks = _side_by_side(ranked[a], ranked[b], scratch).astype(np.intp)
            kinds.append(np.unique(ranks[0] * len(levels) + ranks[1], return_counts=True))
        keys, copies = np.concatenate(kinds, axis=1)
        pair = np.arange(len(kinds)).repeat([len(each) for each, _ in kinds])
        yield start, Pairs(pair, levels[np.array(np.divmod(keys, len(levels)))], 1.0 * copies)


def _p_values(samples: list[Sample]) -> Floats:
    """Two populations are equal if a draw's category is independent of its sample."""

    def of_pair(counts: Floats) -> float:
        if not counts.any(axis=1).all():
            return math.nan
        rows, columns = counts.nonzero()
        return p_value_of_independence(Joint(rows, columns, counts[rows, columns]))

    scratch = _scratch(samples)
    return np.array([of_pair(_side_by_side(a, b, scratch)) for a, b in combinations(samples, 2)])


def _scratch(samples: list[Sample]) -> Floats:
    return np.zeros(max((seen.max(initial=0) for seen, _ in samples), default=0) + 1)


def _side_by_side(a: Sample, b: Sample, scratch: Floats) -> Floats:
    """Two rows of counts, for the categories that either holds. ``scratch`` is left all zero."""
    scratch[a[0]] = a[1]
    a_where_b = scratch[b[0]]
    scratch[b[0]] = 0
    a_alone = scratch[a[0]]
    scratch[a[0]] = 0
    a_alone = a_alone[a_alone > 0]
    return np.array([np.append(a_where_b, a_alone), np.append(b[1], np.zeros_like(a_alone))])
