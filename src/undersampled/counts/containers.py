"""Turn whatever holds a user's counts into a checked `CountTable`."""

import math
import sys
from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from undersampled.counts.fingerprint import Fingerprint, FingerprintTable
from undersampled.counts.table import CountTable
from undersampled.counts.tally import fingerprints_of
from undersampled.counts.validation import Place, indexed, is_number, numeric

_BY_INDEX = indexed("counts")


def as_table(counts: Any, axis: int = -1) -> CountTable:
    """The counts as a table, with any labels that they carry. Categories run along ``axis``."""
    if isinstance(counts, np.ndarray):
        return _from_array(counts, axis, _BY_INDEX)
    if isinstance(counts, CountTable):
        return counts
    if isinstance(counts, FingerprintTable):
        return CountTable.of_fingerprints(counts)
    if isinstance(counts, Fingerprint):
        return CountTable(None, fingerprints=FingerprintTable.of([counts]), shape=())
    if isinstance(counts, list | tuple) and counts and isinstance(counts[0], Fingerprint):
        for position, item in enumerate(counts):
            if not isinstance(item, Fingerprint):
                raise ValueError(f"counts[{position}] is {item!r}, in a list of Fingerprints")
        return CountTable.of_fingerprints(FingerprintTable.of(counts))
    if isinstance(counts, list) and _are_labelled_counts(counts):
        raise ValueError(
            "counts looks like the (label, count) pairs of most_common(): pass dict(counts). "
            "If each pair is a sample, pass numpy.array(counts)"
        )
    if isinstance(counts, Mapping):
        keys = list(counts)
        table = _from_array(list(counts.values()), axis, lambda i: f"counts[{keys[i[0]]!r}]")
        table.categories = None if table.shape else keys
        return table
    # Whoever holds a pandas or sparse object has imported its module, so we never need to.
    pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
    if pandas and isinstance(counts, pandas.Categorical | pandas.CategoricalIndex):
        counts = pandas.Series(counts)
    if pandas and isinstance(counts, pandas.Series | pandas.DataFrame):
        return _from_pandas(counts, axis, pandas)
    if sparse and sparse.issparse(counts):
        return _from_sparse(counts, axis, _BY_INDEX)
    if isinstance(counts, type({}.values())):
        counts = list(counts)
    return _from_array(counts, axis, _BY_INDEX)


def _are_labelled_counts(items: list[Any]) -> bool:
    """Whether they are pairs in the order of `Counter.most_common`, with distinct labels."""
    if not items or not all(type(item) is tuple and len(item) == 2 for item in items):
        return False
    labels, counts = zip(*items, strict=True)
    is_falling = all(map(is_number, counts)) and all(a >= b for a, b in pairwise(counts))
    return is_falling and len(set(map(repr, labels))) == len(labels)


def _from_pandas(counts: Any, axis: int, pandas: Any) -> CountTable:
    def place(index: tuple[int, ...]) -> str:
        labels = (repr(names.tolist()[i]) for names, i in zip(counts.axes, index, strict=True))
        return f"counts.loc[{', '.join(labels)}]"

    dtypes = set(counts.dtypes) if counts.ndim == 2 else {counts.dtype}
    if any(isinstance(dtype, pandas.CategoricalDtype) for dtype in dtypes):
        raise ValueError(
            "categorical values are observations, not counts: count them with .value_counts()"
        )
    if (
        counts.ndim == 2
        and dtypes
        and all(isinstance(t, pandas.SparseDtype) and t.fill_value == 0 for t in dtypes)
    ):
        table = _from_sparse(counts.sparse.to_coo(), axis, place)
    else:
        table = _from_array(counts.to_numpy(), axis, place)
    table.categories = counts.axes[axis]
    table.names = counts.axes[1 - axis % 2] if counts.ndim == 2 else None
    return table


def _from_array(counts: Any, axis: int, place: Place) -> CountTable:
    given = numeric(counts, place)
    if given.ndim == 0:
        raise ValueError(f"counts is {counts!r}: a count for each category is needed")
    _check_axis(axis, given.ndim)
    return _flattened(given if axis == -1 else np.moveaxis(given, axis, -1), axis, place)


def _from_sparse(counts: Any, axis: int, place: Place) -> CountTable:
    _check_axis(axis, counts.ndim)
    if counts.ndim > 2:
        raise ValueError(f"sparse counts must have 1 or 2 dimensions, not {counts.ndim}")
    return _flattened(counts.T if counts.ndim == 2 and axis % 2 == 0 else counts, axis, place)


def _check_axis(axis: Any, dimensions: int) -> None:
    if not (isinstance(axis, int | np.integer) and -dimensions <= axis < dimensions):
        raise ValueError(f"axis is {axis!r}, but the counts have {dimensions} dimension(s)")


def _flattened(counts: Any, axis: int, place: Place) -> CountTable:
    """One row for each sample. The categories, which the user has along ``axis``, come last."""
    shape = counts.shape[:-1]
    cells = counts.reshape(math.prod(shape), counts.shape[-1])

    def as_given(cell: tuple[int, ...]) -> str:
        index = list(map(int, np.unravel_index(cell[0], shape)))
        index.insert(axis % counts.ndim, cell[1])
        return place(tuple(index))

    return CountTable(cells, fingerprints=fingerprints_of(cells, as_given), shape=shape)
