"""The occupied cells of a table of two variables, from labels, words or counts."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from undersampled.counts.containers import as_table
from undersampled.counts.frames import as_pandas, is_pandas
from undersampled.counts.labels import is_missing
from undersampled.counts.origins import Origins
from undersampled.counts.table import CountTable
from undersampled.measures.dependence.draws import Draws
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.distinct import codes, distinct


@dataclass
class Joint:
    """Cell i holds ``counts[i]`` draws, in ``rows[i]`` and ``columns[i]``. None of them is empty.

    Where a third variable is given, ``strata[i]`` is its value, and each stratum is a table of its
    own. ``k`` says how many rows and columns are possible, where that is known.
    ``draws`` has the cells' counts by group, where the draws came in groups or in order.
    """

    rows: Indices
    columns: Indices
    counts: Floats
    strata: Indices | None = None
    k: tuple[float | None, float | None] = (None, None)
    draws: Draws | None = None

    def __post_init__(self) -> None:
        self.n = float(self.counts.sum())
        self.row_totals, self.column_totals = self._totals(self.rows), self._totals(self.columns)
        # Each cell's row within its stratum, its column within its stratum, and its stratum.
        self.places = self.rows, self.columns, np.zeros_like(self.rows)
        self.margins = self.row_totals, self.column_totals, np.array([self.n])
        if self.strata is not None:
            rows, columns = (distinct(self.strata, each)[1] for each in (self.rows, self.columns))
            self.places = rows, columns, self.strata
            self.margins = self._totals(rows), self._totals(columns), self._totals(self.strata)

    @cached_property
    def totals_of_cells(self) -> list[Floats]:
        """For each cell, its three `margins`."""
        return [totals[places] for totals, places in zip(self.margins, self.places, strict=True)]

    def _totals(self, places: Indices) -> Floats:
        return np.bincount(places, self.counts).astype(float, copy=False)


def joint_of_labels(variables: Mapping[str, Any]) -> Joint:
    """Count named sequences of labels: the rows, the columns, any strata, and last any "groups"."""
    variables = {name: as_pandas(values) for name, values in variables.items()}
    labels = [codes_of_labels(values, name) for name, values in variables.items()]
    for (first, x), (second, y) in pairwise(zip(variables, labels, strict=True)):
        if len(x) != len(y):
            raise ValueError(
                f"{first} has {len(x)} observations and {second} has {len(y)}: "
                "each observation needs both labels"
            )
    indexed = [(name, values.index) for name, values in variables.items() if is_pandas(values)]
    for (first, index), (second, other) in pairwise(indexed):
        if not index.equals(other):
            raise ValueError(
                f"{first} and {second} have different indexes: align them, "
                "or pass .to_numpy() to pair them by position"
            )
    groups = labels.pop() if "groups" in variables else None
    return _joint_of_records(labels, groups)


def _joint_of_records(
    labels: list[Indices], groups: Indices | None, counts: Floats | None = None
) -> Joint:
    """Records have a row, a column and perhaps a stratum. Without groups, they are in order."""
    examples, cell = distinct(*labels)
    rows, columns, *strata = (codes(each[examples]) for each in labels)
    totals = np.bincount(cell, counts).astype(float)
    joint = Joint(rows, columns, totals, strata[0] if strata else None)
    if joint.n:
        across_strata = [rows, columns, distinct(rows, columns)[1]] if strata else []
        joint.draws = Draws.of(cell, groups, counts, [*joint.places, *across_strata])
    return joint


def _records(samples: CountTable) -> Origins | None:
    """The table's origins, if they cover all its draws."""
    origins = samples.origins
    is_whole = origins and (origins.groups is not None or len(origins.rows) == samples.n.sum())
    return origins if is_whole and samples.cells is not None else None


def joint_of_table(table: Any) -> Joint:
    """Take a two-way table of counts, or counts that are labelled by pairs."""
    counts = as_table(table, name="table")
    if origins := _records(counts):
        return _joint_of_records([origins.rows, origins.columns], origins.groups, origins.counts)
    if len(counts.shape) == 1:
        cells = counts.sparse().tocoo()
        return Joint(codes(cells.row), codes(cells.col), cells.data.astype(float))
    pairs = [] if counts.categories is None else list(counts.categories)
    if not pairs or not all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs):
        raise ValueError(
            "table must have two dimensions, with one variable in its rows and one in its "
            "columns, or be labelled by pairs, as Counter(zip(x, y)) is"
        )
    cells = counts.sparse().tocoo()
    x, y = (codes_of_labels([pair[i] for pair in pairs], "table")[cells.col] for i in (0, 1))
    first, cell = distinct(x, y)
    return Joint(codes(x[first]), codes(y[first]), np.bincount(cell, cells.data).astype(float))


def joint_of_split_table(samples: CountTable, parts: Sequence[tuple[str, str]]) -> Joint:
    """Take a table whose categories are each a pair of ``parts``: a stratum and a column."""
    halves = [_codes_of_objects([pair[i] for pair in parts], "table") for i in (0, 1)]
    if origins := _records(samples):
        labels = [origins.rows, halves[1][origins.columns], halves[0][origins.columns]]
        return _joint_of_records(labels, origins.groups, origins.counts)
    cells = samples.sparse().tocoo()
    strata, columns = (codes(half[cells.col]) for half in halves)
    return Joint(codes(cells.row), columns, cells.data.astype(float), strata)


def codes_of_labels(labels: Any, name: str) -> Indices:
    """Number the categories 0, 1, 2, ... Each row of a 2-D array is one word."""
    if is_pandas(labels):
        for position in np.argwhere(labels.isna().to_numpy())[:1, 0]:
            raise _missing(name, position)
        if labels.ndim == 2:
            return _codes_of_words([column for _, column in labels.items()], name)
        return np.asarray(labels.factorize()[0], dtype=np.intp)
    if hasattr(labels, "tocsr"):
        # A sparse word is known by its non-zero letters and their places.
        words = labels.tocsr(copy=True)
        words.sum_duplicates()
        words.eliminate_zeros()
        words = words.tolil()
        labels = [
            (*places, *letters) for places, letters in zip(words.rows, words.data, strict=True)
        ]
    if isinstance(labels, Mapping | Set) or not isinstance(labels, Iterable):
        raise ValueError(
            f"{name} is of type {type(labels).__name__}: it must hold one label for each "
            "observation, in order. For counts, pass table="
        )
    if hasattr(labels, "__array__"):
        for position in np.atleast_1d(getattr(labels, "mask", False)).nonzero()[0][:1]:
            raise _missing(name, position)
        labels = np.asarray(labels)
        if labels.ndim == 2:
            return _codes_of_words(list(labels.T), name)
        if labels.ndim != 1:
            raise ValueError(f"{name} has {labels.ndim} dimensions: labels have 1 and words have 2")
        if labels.dtype.kind != "O":
            for position in np.flatnonzero(labels != labels)[:1]:
                raise _missing(name, position)
            return codes(labels)
    return _codes_of_objects(list(labels), name)


def _codes_of_words(letters: list[Any], name: str) -> Indices:
    if not letters:
        raise ValueError(f"{name} has no columns: a word needs at least one letter")
    return distinct(*(codes_of_labels(letter, name) for letter in letters))[1]


def _codes_of_objects(labels: list[Any], name: str) -> Indices:
    """A dict keeps 1 and "1" apart, which an array of strings would not."""
    if labels and isinstance(labels[0], list | np.ndarray):
        labels = [tuple(word) if isinstance(word, Iterable) else word for word in labels]
    try:
        code_of = {label: code for code, label in enumerate(dict.fromkeys(labels))}
    except TypeError as error:
        raise ValueError(f"{name} holds something that cannot be a label: {error}") from None
    found = np.fromiter(map(code_of.__getitem__, labels), np.intp, len(labels))
    for label, code in code_of.items():
        if is_missing(label):
            raise _missing(name, np.argmax(found == code))
    return found


def _missing(name: str, position: Any) -> ValueError:
    return ValueError(
        f"{name} has no label at position {position}: leave that observation out, "
        "or give missing values a label of their own"
    )
