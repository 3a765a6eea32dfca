"""Samples paired with exponents, as padded arrays: the unit on which the mixture computes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture.tables import EXPONENTS, SMALL
from undersampled.numerics.arrays import Flags, Floats, Indices

_COLUMNS_AT_ONCE = 64  # bounds the memory that a sample with thousands of distinct counts takes


class Cases(NamedTuple):
    """Each case is one sample under one exponent. Cases run along the first axis."""

    exact: bool  # whether the number of bins K is k, or unknown and at most k
    row: Indices  # the sample's row in its table
    exponent: Indices  # the position of g in EXPONENTS
    g: Floats  # this and the next three are columns
    k: Floats
    n: Floats
    seen: Floats
    small_bins: Floats  # how many bins hold 1 .. SMALL - 1 draws
    large_counts: Floats  # the other counts, padded with counts that no bin holds
    large_bins: Floats

    @classmethod
    def of(cls, table: FingerprintTable, k: Floats, *, exact: bool) -> "Cases":
        """Pair each row of the table, and its k, with every exponent."""
        small = table.counts < SMALL
        small_bins = np.zeros((table.size, SMALL - 1))
        small_bins[table.rows[small], table.counts[small].astype(int) - 1] = table.bins[small]
        rows = table.rows[~small]
        columns = np.arange(len(rows)) - rows.searchsorted(rows)
        counts = np.full((table.size, columns.max(initial=-1) + 1), float(SMALL))
        bins = np.zeros_like(counts)
        counts[rows, columns], bins[rows, columns] = table.counts[~small], table.bins[~small]
        row, exponent = np.divmod(np.arange(table.size * len(EXPONENTS)), len(EXPONENTS))
        of_rows = k[:, None], table.n[:, None], table.seen[:, None], small_bins, counts, bins
        return cls(exact, row, exponent, EXPONENTS[exponent, None], *(x[row] for x in of_rows))

    def take(self, selected: Indices | Flags) -> "Cases":
        """The selected cases."""
        return Cases._make((self.exact, *(field[selected] for field in self[1:])))

    def large(self) -> Iterator[tuple[Floats, Floats]]:
        """The orders g + n of the large counts, and their bins, shaped (case, 1, count)."""
        for first in range(0, self.large_counts.shape[1], _COLUMNS_AT_ONCE):
            block = np.s_[:, None, first : first + _COLUMNS_AT_ONCE]
            yield self.g[..., None] + self.large_counts[block], self.large_bins[block]
