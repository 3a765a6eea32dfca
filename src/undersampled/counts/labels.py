"""What the labels of counts mean: which are missing or totals, and which are the same."""

import logging
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, compress, count
from typing import Any

import numpy as np

from undersampled.counts.table import CountTable
from undersampled.counts.totals import possible_totals
from undersampled.numerics.arrays import Flags

_NEVER_MISSING = {str, bytes, int, bool, tuple, np.str_, np.int64}


def is_missing(label: Any) -> bool:
    """Whether the label, or a part of it, is None, NaN, NaT or the NA of pandas."""
    if isinstance(label, tuple):
        return any(map(is_missing, label))
    return label is None or type(label).__name__ == "NAType" or bool(label != label)


def without_margins(table: CountTable, name: str, *, is_tally: bool = False) -> CountTable:
    """The table without its totals, and without the counts whose label is missing.

    A tally, such as a Counter, has no totals of its own. There, a label such as 'total' is taken
    for an ordinary category unless its count is also the sum of the others.
    """
    cells, names, categories = table.cells, table.names, table.categories
    if not isinstance(cells, np.ndarray):
        from scipy.sparse import csr_array

        cells = csr_array(cells)
    is_lone = not table.shape
    sums = cells[0] if is_lone and isinstance(cells, np.ndarray) else cells.sum(0, dtype=float)
    rows = _to_leave_out(names, table.n, cells, categories, name, is_tally)
    # In a single sample, a count often equals the sum of the others by chance. So only a label can
    # make it suspect there, and the cells are not passed on.
    columns = _to_leave_out(categories, sums, None if is_lone else cells.T, names, name, is_tally)
    if not (rows or columns):
        return table
    is_row, is_column = np.ones(len(table), bool), np.ones(len(sums), bool)
    is_row[rows] = is_column[columns] = False
    names, categories = _chosen(names, is_row), _chosen(categories, is_column)
    return CountTable(cells[is_row][:, is_column], names, categories, shape=() if is_lone else None)


def _to_leave_out(
    labels: Any, sums: Any, counts: Any, across: Any, name: str, is_tally: bool
) -> list[int]:
    """The rows of the counts that are totals, or have a missing label."""
    if labels is None:
        return []
    if lines := _missing(labels):
        note = "%s: left out a missing label (count %.0f). To count it, give it a label of its own"
        logging.getLogger("undersampled").warning(note, name, sums[lines].sum())
    levels: list[Any] = [(None, labels)]
    if hasattr(labels, "levels"):  # each level of a MultiIndex may have its own totals
        levels = [labels.get_level_values(i).factorize() for i in range(labels.nlevels)]
    for codes, texts in levels:
        if codes is None:
            suspects = possible_totals(texts, sums, counts, across)
        else:
            suspects = possible_totals(texts, np.bincount(codes + 1, sums, 1)[1:])
        for line, _, is_certain in suspects:
            if is_certain:
                lines += [line] if codes is None else np.flatnonzero(codes == line).tolist()
            elif not is_tally:
                raise ValueError(
                    f"{name}: {texts[line]!r} may be a total. If it is, drop it. "
                    "If not, rename it or pass the counts without their labels"
                )
    return lines


def _missing(labels: Any) -> list[int]:
    """The places of the missing labels. One of several parts is missing only if they all are."""
    if not isinstance(labels, list):
        levels = [labels.get_level_values(i).isna() for i in range(labels.nlevels)]
        return list(np.flatnonzero(np.all(levels, axis=0)))
    if _NEVER_MISSING.issuperset(map(type, labels)):
        return []
    return [i for i, x in enumerate(labels) if not isinstance(x, tuple) and is_missing(x)]


def _chosen(labels: Any, flags: Flags) -> Any:
    if labels is None:
        return None
    return list(compress(labels, flags)) if isinstance(labels, list) else labels[flags]


def matched(tables: Mapping[str, CountTable]) -> tuple[Any, list[Any] | None]:
    """The named tables' cells, one below the other, and their categories.

    Labels are matched by label. Only counts that have none are matched by position.
    """
    blocks, labels = [t.sparse() for t in tables.values()], [t.categories for t in tables.values()]
    if bare := [name for name, table in tables.items() if table.categories is None]:
        width = tables[bare[0]].cells.shape[1]
        for name, block, own in zip(tables, blocks, labels, strict=True):
            if own is not None and list(own) != list(range(len(own))):
                problem = f"{name} has labels and {bare[0]} has none"
            elif block.shape[1] != width:
                problem = f"{bare[0]} has {width} categories and {name} has {block.shape[1]}"
            else:
                continue
            raise ValueError(
                f"{problem}: give both labels, as a dict or Series does, "
                "or pass arrays that list the same categories in the same order"
            )
        return stacked(blocks, None)
    cells, categories = stacked(blocks, list(map(_comparable, labels)))
    assert categories is not None
    if len(categories) == sum(map(len, labels)) and len(set(map(type, categories))) > 1:
        first: dict[str, Any] = {}
        for label in categories:
            if (twin := first.setdefault(str(label), label)) is not label:
                problem = f"no label is shared, but {twin!r} may mean {label!r}"
                raise ValueError(f"{problem}: give the labels one type")
    return cells, categories


def _comparable(labels: Any) -> list[Any]:
    """With None for each missing part of a label, since NaN equals nothing."""
    given = labels if isinstance(labels, list) else labels.tolist()
    if set(map(type, given)) != {tuple} or not is_missing(tuple(set(chain.from_iterable(given)))):
        return given
    return [tuple(None if is_missing(part) else part for part in label) for label in given]


def stacked(
    blocks: Sequence[Any], labels: Sequence[Sequence[Any]] | None
) -> tuple[Any, list[Any] | None]:
    """Sparse rows, one block below the other, with a column for each label of any block."""
    from scipy.sparse import csr_array

    number = defaultdict[Any, int](count().__next__)
    columns = [block.indices for block in blocks]
    if labels is not None:
        numbers = (np.fromiter(map(number.__getitem__, own), np.intp) for own in labels)
        columns = [own[used] for own, used in zip(numbers, columns, strict=True)]
    starts = np.concatenate([[0], *(np.diff(block.indptr) for block in blocks)]).cumsum()
    data = np.concatenate([block.data for block in blocks], dtype=float)
    shape = len(starts) - 1, blocks[0].shape[1] if labels is None else len(number)
    cells = csr_array((data, np.concatenate(columns), starts), shape)
    cells.sum_duplicates()
    return cells, None if labels is None else list(number)
