"""Fingerprints: each distinct count, and how many categories have it.

No estimator here depends on which category holds which count, so a fingerprint is all that it
needs, and no cost grows with the size of the alphabet.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

from undersampled.counts.validation import whole_numbers
from undersampled.numerics.arrays import Flags, Floats, Indices


class Fingerprint:
    """One sample, in which ``bins[i]`` categories were each seen ``counts[i]`` times.

    A count may be listed twice, and a count of zero is ignored. The reader sets ``is_capped`` if
    a file's highest count stands for all higher ones too.

    >>> Fingerprint(counts=[2, 1, 0], bins=[10, 99980, 7])
    Fingerprint(counts=[1, 2], bins=[99980, 10])
    """

    __slots__ = ("bins", "counts", "is_capped")

    def __init__(self, counts: ArrayLike, bins: ArrayLike) -> None:
        given_counts, given_bins = whole_numbers(counts, "counts"), whole_numbers(bins, "bins")
        if given_counts.ndim != 1 or given_counts.shape != given_bins.shape:
            raise ValueError(
                "counts and bins must be flat lists of one length, "
                f"not of shapes {given_counts.shape} and {given_bins.shape}"
            )
        occupied = (given_counts > 0) & (given_bins > 0)
        distinct, position = np.unique(given_counts[occupied], return_inverse=True)
        self.counts: Floats = distinct
        self.bins: Floats = np.bincount(position, given_bins[occupied]).astype(float)
        self.is_capped = False

    @classmethod
    def of_sums(cls, sums: Floats) -> "Fingerprint":
        """One sample from sums of checked counts, which may exceed the limit on a single count."""
        fingerprint = cls.__new__(cls)
        counts, bins = np.unique(sums[sums > 0], return_counts=True)
        fingerprint.counts, fingerprint.bins = counts.astype(float), bins.astype(float)
        fingerprint.is_capped = False
        return fingerprint

    @property
    def n(self) -> int:
        """The number of draws."""
        return sum(int(c) * int(b) for c, b in zip(self.counts, self.bins, strict=True))

    @property
    def seen(self) -> int:
        """The number of occupied categories."""
        return sum(map(int, self.bins))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Fingerprint):
            return NotImplemented
        return np.array_equal(self.counts, other.counts) and np.array_equal(self.bins, other.bins)

    def __repr__(self) -> str:
        counts, bins = (list(map(int, values)) for values in (self.counts, self.bins))
        return f"Fingerprint(counts={counts}, bins={bins})"


class FingerprintTable:
    """The fingerprints of many samples, laid end to end: what every estimator takes.

    Entry ``j`` says that sample ``rows[j]`` has ``bins[j]`` categories with the count
    ``counts[j]``. Entries are sorted by row, then by count, and both numbers are positive. A sample
    with no data has no entries. ``n`` and ``seen`` hold each sample's draws and occupied
    categories, and ``is_capped`` is that of each `Fingerprint`.
    """

    __slots__ = ("bins", "counts", "is_capped", "n", "rows", "seen", "size")

    def __init__(self, rows: Indices, counts: Floats, bins: Floats, size: int) -> None:
        self.rows, self.counts, self.bins, self.size = rows, counts, bins, size
        self.n = self.sum_over_categories(counts)
        self.seen = np.bincount(rows, bins, size).astype(float, copy=False)
        self.is_capped: Flags = np.zeros(size, bool)

    @classmethod
    def of(cls, fingerprints: Sequence[Fingerprint]) -> "FingerprintTable":
        """One row for each fingerprint."""
        rows = np.repeat(np.arange(len(fingerprints)), [len(f.counts) for f in fingerprints])
        counts = np.concatenate([f.counts for f in fingerprints])
        bins = np.concatenate([f.bins for f in fingerprints])
        table = cls(rows, counts, bins, len(fingerprints))
        table.is_capped[:] = [f.is_capped for f in fingerprints]
        return table

    def sum_over_categories(self, values: Floats | Flags) -> Floats:
        """For each sample, the sum over its occupied categories of a value given for each entry."""
        return np.bincount(self.rows, self.bins * values, self.size).astype(float, copy=False)

    def categories_with(self, count: int) -> Floats:
        """For each sample, how many categories hold exactly ``count`` draws."""
        return self.sum_over_categories(self.counts == count)

    def take(self, selected: Indices) -> "FingerprintTable":
        """The table of the selected rows, in the order given."""
        first = self.rows.searchsorted(selected)
        lengths = self.rows.searchsorted(selected, side="right") - first
        rows = np.repeat(np.arange(len(selected)), lengths)
        entries = np.arange(len(rows)) + (first - lengths.cumsum() + lengths)[rows]
        table = FingerprintTable(rows, self.counts[entries], self.bins[entries], len(selected))
        table.is_capped = self.is_capped[selected]
        return table

    def __iter__(self) -> Iterator[Fingerprint]:
        edges = self.rows.searchsorted(np.arange(self.size + 1))
        for first, last, is_capped in zip(edges[:-1], edges[1:], self.is_capped, strict=True):
            fingerprint = Fingerprint.__new__(Fingerprint)  # the entries are already checked
            fingerprint.counts, fingerprint.bins = self.counts[first:last], self.bins[first:last]
            fingerprint.is_capped = bool(is_capped)
            yield fingerprint
