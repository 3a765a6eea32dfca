"""Where a table's draws came from: their order, or the independent groups that they belong to."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from undersampled.numerics.arrays import Flags, Floats, Indices, run_lengths


@dataclass
class Origins:
    """Record i stands for ``counts[i]`` draws in row ``rows[i]`` and column ``columns[i]``.

    Records of one of the ``groups`` may depend on each other. Without counts, each record is one
    draw, and they stand in the order in which they were observed.
    """

    rows: Indices
    columns: Indices
    groups: Indices | None = None
    counts: Floats | None = None

    def take(self, chosen: Flags | Indices) -> "Origins":
        """The chosen records."""
        groups = None if self.groups is None else self.groups[chosen]
        counts = None if self.counts is None else self.counts[chosen]
        return Origins(self.rows[chosen], self.columns[chosen], groups, counts)

    def renumbered(self, rows: Indices | None = None, columns: Indices | None = None) -> "Origins":
        """With a new number for each row or column. One whose number is -1 is left out."""
        moved = replace(
            self,
            rows=self.rows if rows is None else rows[self.rows],
            columns=self.columns if columns is None else columns[self.columns],
        )
        is_kept = (moved.rows >= 0) & (moved.columns >= 0)
        return moved if is_kept.all() else moved.take(is_kept)

    def of_each_row(self) -> Iterator[tuple[int, "Origins"]]:
        """The number of each row that has records, together with its records in their order."""
        if len(self.rows) and self.rows.min() == self.rows.max():
            yield int(self.rows[0]), self
            return
        order = self.rows.argsort(kind="stable")
        for start, length in zip(*run_lengths(self.rows[order]), strict=True):
            yield int(self.rows[order[start]]), self.take(order[start : start + length])


def pooled_origins(cells: Any, pools: Indices, known: Origins | None) -> Origins | None:
    """Those of the table in which row i of the sparse ``cells`` is added to row ``pools[i]``.

    The samples become the groups, unless groups are already ``known`` or nothing is added up.
    """
    if len(set(pools.tolist())) == len(pools) or (known and known.groups is not None):
        return known and known.renumbered(pools)
    entries = cells.tocoo()
    samples, columns = entries.row.astype(np.intp), entries.col.astype(np.intp)
    origins = Origins(pools[samples], columns, samples, entries.data.astype(float))
    return origins.take(entries.data > 0)


def numbers_of(is_kept: Flags) -> Indices:
    """For `Origins.renumbered`: the places of the kept among themselves, and -1 for the others."""
    return np.where(is_kept, is_kept.cumsum() - 1, -1)
