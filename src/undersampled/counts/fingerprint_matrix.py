"""Fingerprints as a matrix, so that samples share the special functions of their counts."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.numerics.arrays import Floats, Indices

# These bound the memory, however many samples and distinct counts there are.
_ROWS_PER_BLOCK = 1024
_ENTRIES_PER_BLOCK = 2**15


class FingerprintMatrix(NamedTuple):
    """Samples ``rows`` of a table, with ``seen`` occupied categories each, on an alphabet of ``k``.

    The Dirichlet formulas apply the same functions to each category's n_i + beta and to the whole
    sample's N + kappa. So the column ``draws`` lists the distinct counts, ascending from 0, and
    after them each sample's N (once, if all share it); ``is_total`` is 1 for those. A function is
    evaluated once on all of them, and a product with ``bins`` sums it over each sample's
    categories.
    """

    k: float
    rows: Indices
    seen: Floats
    bins: Floats  # bins[r, c] of sample r's categories hold the count draws[c]
    draws: Floats
    is_total: Indices

    @property
    def n(self) -> Floats:
        """Each sample's N, or the one that all share."""
        return self.draws[self.bins.shape[1] :, 0]

    def take(self, selected: Indices) -> "FingerprintMatrix":
        """The selected samples (in ascending order), without the counts that none of them has."""
        if len(selected) == len(self.rows):
            return self
        bins = self.bins[selected]
        used = np.append(0, np.flatnonzero(bins[:, 1:].any(axis=0)) + 1)
        kept = np.append(used, bins.shape[1] + (selected if len(self.n) > 1 else 0))
        rows, seen, bins = self.rows[selected], self.seen[selected], bins.take(used, axis=1)
        return FingerprintMatrix(self.k, rows, seen, bins, self.draws[kept], self.is_total[kept])


def matrices(table: FingerprintTable, k: float) -> Iterator[FingerprintMatrix]:
    """The table's samples, on an alphabet of k categories, in blocks of bounded size."""
    first = start = 0
    while first < table.size:
        end = min(first + _ROWS_PER_BLOCK, table.size)
        if start + _ENTRIES_PER_BLOCK < len(table.rows):
            end = max(first + 1, min(end, int(table.rows[start + _ENTRIES_PER_BLOCK])))
        stop = int(table.rows.searchsorted(end))
        n, seen = table.n[first:end], table.seen[first:end]
        if end - first == 1:  # one sample's counts are distinct already
            distinct = table.counts[start:stop]
            bins = np.empty((1, len(distinct) + 1))
            bins[0, 1:] = table.bins[start:stop]
        else:
            distinct, column = np.unique(table.counts[start:stop], return_inverse=True)
            bins = np.zeros((end - first, len(distinct) + 1))
            bins[table.rows[start:stop] - first, column + 1] = table.bins[start:stop]
            n = n[:1] if n.min() == n.max() else n
        bins[:, 0] = k - seen
        draws = np.concatenate(((0.0,), distinct, n))[:, None]
        is_total = np.zeros(len(draws), dtype=np.intp)
        is_total[-len(n) :] = 1
        yield FingerprintMatrix(k, np.arange(first, end), seen, bins, draws, is_total)
        first, start = end, stop
