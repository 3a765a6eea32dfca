"""A sparse table of counts, by independent group and by cell."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from undersampled.numerics.arrays import Floats, Indices


@dataclass
class Grouped:
    """Group ``groups[i]`` has ``counts[i]`` draws in cell ``cells[i]``. No pair is listed twice.

    Groups and cells are numbered from 0, and none is empty.
    """

    groups: Indices
    cells: Indices
    counts: Floats

    @classmethod
    def of(cls, groups: Indices, cells: Indices, counts: Floats | None = None) -> "Grouped":
        """Add up records, which count once each unless they have ``counts``."""
        width = int(cells.max()) + 1
        keys = groups * width + cells
        if keys.max() < 8 * len(keys) + 10_000:
            sums = np.bincount(keys, counts)
            keys = (sums > 0).nonzero()[0]
            sums = sums[keys]
        elif counts is None:
            keys, sums = np.unique(keys, return_counts=True)
        else:
            keys, position = np.unique(keys, return_inverse=True)
            sums = np.bincount(position, counts)
        groups = keys // width
        ranks = np.zeros_like(groups)
        np.cumsum(groups[1:] != groups[:-1], out=ranks[1:])  # they are in order
        return cls(ranks, keys - groups * width, sums.astype(float, copy=False))

    def by(self, labels: Indices) -> "Grouped":
        """With the cells that have the same label added up."""
        if np.array_equal(labels, np.arange(len(labels))):
            return self
        if not labels.any():
            return Grouped(
                np.arange(len(self.sizes)), np.zeros(len(self.sizes), np.intp), self.sizes
            )
        return Grouped.of(self.groups, labels[self.cells], self.counts)

    def merged(self, most: int) -> "Grouped":
        """With neighbouring groups added up, until at most so many are left."""
        if len(self.sizes) <= most:
            return self
        return Grouped.of(self.groups * most // len(self.sizes), self.cells, self.counts)

    def of_each_cell(self, values: Floats) -> Floats:
        """The sum over the groups of a value given for each entry."""
        return np.bincount(self.cells, values).astype(float, copy=False)

    def of_each_group(self, values: Floats) -> Floats:
        """The sum over the cells of a value given for each entry."""
        return np.bincount(self.groups, values).astype(float, copy=False)

    @cached_property
    def totals(self) -> Floats:
        """Each cell's draws."""
        return self.of_each_cell(self.counts)

    @cached_property
    def sizes(self) -> Floats:
        """Each group's draws."""
        return self.of_each_group(self.counts)

    @cached_property
    def n(self) -> float:
        """All draws."""
        return float(self.sizes.sum())

    @cached_property
    def occupancy(self) -> Floats:
        """In how many groups each cell was seen, in effect: 1 / the sum of their squared shares."""
        return self.totals**2 / (self.pairs + self.totals)

    @cached_property
    def chance(self) -> float:
        """That two draws lie in one group."""
        return float(self.sizes @ (self.sizes - 1) / max(self.n * (self.n - 1), 1))

    @cached_property
    def pairs(self) -> Floats:
        """For each cell, the ordered pairs of its draws that lie in one group."""
        return self.of_each_cell(self.counts * (self.counts - 1))

    @cached_property
    def together(self) -> Floats:
        """For each cell, the share of its pairs of draws that lie in one group."""
        return self.pairs / np.maximum(self.totals * (self.totals - 1), 1)
