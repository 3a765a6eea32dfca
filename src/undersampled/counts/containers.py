"""Turn whatever holds a user's counts into a checked `CountTable`."""

import math
import sys
from collections import Counter, deque
from collections.abc import ItemsView, Mapping, Sized, ValuesView
from itertools import pairwise
from typing import Any

import numpy as np

from undersampled.counts.fingerprint import Fingerprint, FingerprintTable
from undersampled.counts.frames import (
    as_pandas,
    headings_of_counts,
    is_pandas,
    refuse_column_of_labels,
    refuse_lone_category,
)
from undersampled.counts.labels import matched, without_margins
from undersampled.counts.table import CountTable
from undersampled.counts.tally import fingerprints_of
from undersampled.counts.validation import Place, indexed, is_number, numeric

_BY_INDEX = indexed("counts")
_AXES = {"index": 0, "rows": 0, "columns": 1}  # as pandas names them


def as_table(counts: Any, axis: int | str = -1, name: str = "counts") -> CountTable:
    """The counts as a table, with any labels that they carry. Categories run along ``axis``.

    Totals, and counts whose label is missing, are left out. ``name`` is for messages.
    """
    along: Any = _AXES.get(axis, axis) if isinstance(axis, str) else axis
    if isinstance(counts, np.ndarray):
        return _from_array(counts, along, _BY_INDEX)
    if isinstance(counts, CountTable):
        return counts
    if isinstance(counts, FingerprintTable):
        return CountTable.of_fingerprints(counts)
    if isinstance(counts, Fingerprint):
        return CountTable(None, fingerprints=FingerprintTable.of([counts]), shape=())
    if isinstance(counts, (Mapping, ItemsView)):
        return _from_mapping(counts if isinstance(counts, Mapping) else dict(counts), along, name)
    if isinstance(counts, (list, tuple, ValuesView, deque)):
        return _from_list(counts if isinstance(counts, list | tuple) else list(counts), along, name)
    # Both are slow to import. If the user has not imported them, the counts cannot be theirs.
    pandas, sparse = sys.modules.get("pandas"), sys.modules.get("scipy.sparse")
    if pandas and isinstance(counts, pandas.Categorical | pandas.CategoricalIndex):
        counts = pandas.Series(counts)
    if is_pandas(frame := as_pandas(counts)):
        return _from_pandas(frame, along, name if frame is counts else f"{name}.to_pandas()")
    if sparse and sparse.issparse(counts):
        return _from_sparse(counts, along, _BY_INDEX)
    if isinstance(counts, bytearray) or (isinstance(counts, memoryview) and counts.itemsize == 1):
        counts = bytes(counts)  # observations, which NumPy would take for small numbers
    return _from_array(counts, along, _BY_INDEX)


def as_given(counts: Any, axis: Any) -> tuple[Any, int, Any]:
    """Checked counts as an array, dict or pandas object; their axis; and the categories' labels.

    It is for a result that has a value for each count. It leaves out what `as_table` does.
    """
    table, axis, frame = as_table(counts, axis), _AXES.get(axis, axis), as_pandas(counts)
    if is_pandas(frame):
        labels = [table.categories] if frame.ndim == 1 else [table.names, table.categories]
        cells = table.sparse().toarray().reshape(list(map(len, labels)))
        counts = type(frame)(cells, *labels) if axis % frame.ndim else type(frame)(cells, *labels).T
    elif isinstance(counts, Mapping) and not table.shape:
        counts = {label: counts[label] for label in table.categories}
    elif table.categories is not None and not isinstance(table.cells, np.ndarray):
        raise ValueError("the labels of these counts would be lost: pass a DataFrame")
    return counts, axis, table.categories


def _from_list(items: Any, axis: int, name: str) -> CountTable:
    if items and isinstance(items[0], Fingerprint):
        for position, item in enumerate(items):
            if not isinstance(item, Fingerprint):
                raise ValueError(f"counts[{position}] is {item!r}, in a list of Fingerprints")
        return CountTable.of_fingerprints(FingerprintTable.of(items))
    if isinstance(items, list) and _are_labelled_counts(items):
        raise ValueError(
            "counts looks like the (label, count) pairs of most_common(): pass dict(counts). "
            "If each pair is a sample, pass numpy.array(counts)"
        )
    if _are_containers(items):
        return _from_samples(dict(enumerate(items)), axis, name)
    return _from_array(items, axis, _BY_INDEX)


def _from_mapping(counts: Mapping[Any, Any], axis: int, name: str) -> CountTable:
    keys, values = list(counts), list(counts.values())
    if _are_containers(values):
        table = _from_samples(counts, axis, name)
    else:
        table = _from_array(values, axis, lambda i: f"counts[{keys[i[0]]!r}]")
    if len(table.shape) > 1:
        return table
    if table.shape:
        _refuse_labels_and_counts(keys, name)
    if table.shape and axis % 2:
        table.names = keys
    else:
        table.categories = keys
    is_tally = any(isinstance(each, Counter) for each in (counts, *values[:1]))
    return without_margins(table, name, is_tally=is_tally)


def _refuse_labels_and_counts(keys: list[Any], name: str) -> None:
    """The columns of a frame of labels and counts may come as the keys of dicts."""
    if len(keys) == 2 and len(found := headings_of_counts(keys)) == 1 and found[0] not in ("n", 0):
        raise ValueError(
            f"{name} has the keys {keys!r}, which seem to head labels and their counts: "
            "pass a dict from each label to its count"
        )


def _are_containers(items: Any) -> bool:
    """Whether some of them are more than numbers, and so may have labels."""
    if not items or is_number(items[0]):
        return False
    kinds = set(map(type, items)) - {list, tuple, range, str, np.str_, np.ndarray}
    return any(issubclass(kind, Sized) for kind in kinds)


def _from_samples(samples: Mapping[Any, Any], axis: int, name: str) -> CountTable:
    """Samples that each have a container of their own, such as a Counter."""
    if axis not in (-1, 1):
        raise ValueError(f"axis is {axis!r}, but each entry of {name} is a sample: leave it out")
    tables = {}
    for key, sample in samples.items():
        place = f"{name}[{key!r}]"
        try:
            tables[place] = as_table(sample)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
        if tables[place].shape:
            raise ValueError(f"{place} is a table, where one sample is needed")
    cells, categories = matched(tables)
    if not any(isinstance(sample, Counter) for sample in samples.values()):
        _refuse_labels_and_counts(categories or [], name)
    return CountTable(cells, None, categories)


def _are_labelled_counts(items: list[Any]) -> bool:
    """Whether they are pairs in the order of `Counter.most_common`, with distinct labels."""
    if not items or not all(type(item) is tuple and len(item) == 2 for item in items):
        return False
    labels, counts = zip(*items, strict=True)
    is_falling = all(map(is_number, counts)) and all(a >= b for a, b in pairwise(counts))
    return is_falling and len(set(map(repr, labels))) == len(labels)


def _from_pandas(counts: Any, axis: int, name: str) -> CountTable:
    import pandas as pd

    def place(index: tuple[int, ...]) -> str:
        labels = (repr(names.tolist()[i]) for names, i in zip(counts.axes, index, strict=True))
        return f"counts.loc[{', '.join(labels)}]"

    _check_axis(axis, counts.ndim)
    dtypes = set(counts.dtypes) if counts.ndim == 2 else {counts.dtype}
    if counts.ndim == 2:
        refuse_column_of_labels(counts, name)
    if any(isinstance(dtype, pd.CategoricalDtype) for dtype in dtypes):
        raise ValueError(
            "categorical values are observations, not counts: count them with .value_counts()"
        )
    # DataFrame.value_counts() wraps even a lone label in a tuple.
    axes = [x.get_level_values(0) if x.nlevels == 1 else x for x in counts.axes]
    is_sparse = (isinstance(dtype, pd.SparseDtype) and dtype.fill_value == 0 for dtype in dtypes)
    if counts.ndim == 2 and dtypes and all(is_sparse):
        table = _from_sparse(counts.sparse.to_coo(), axis, place)
    else:
        table = _from_array(counts.to_numpy(), axis, place)
    if counts.ndim == 2:
        refuse_lone_category(counts, axis % 2, name)
    table.categories, table.names = axes[axis], axes[1 - axis % 2] if counts.ndim == 2 else None
    table = without_margins(table, name)
    if not (labels := table.categories).is_unique:
        raise ValueError(
            f"{name} has the label {labels[labels.duplicated()].tolist()[0]!r} twice: add up "
            "its counts, as groupby does, or pass .to_numpy() if they are different categories"
        )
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
