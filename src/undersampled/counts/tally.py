"""Check a matrix of counts, and tally how many categories have each count in each row."""

from typing import Any

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.validation import MAX_COUNT, Place, are_counts, numeric, refuse_bad_count
from undersampled.numerics.arrays import run_lengths

_CELLS_PER_BLOCK = 2**17  # a sorted copy of this many cells stays in the processor's cache


def fingerprints_of(cells: Any, place: Place) -> FingerprintTable:
    """The fingerprint of each row of an array or a sparse matrix. ``place`` names a bad cell."""
    blocks = _dense(cells, place) if isinstance(cells, np.ndarray) else _sparse(cells, place)
    blocks = blocks or [np.empty((3, 0), dtype=np.intp)]
    rows, counts, bins = blocks[0] if len(blocks) == 1 else map(np.concatenate, zip(*blocks))  # noqa: B905
    return FingerprintTable(rows, counts.astype(float), bins.astype(float), cells.shape[0])


def _dense(matrix: Any, place: Place) -> list[Any]:
    blocks, width = [], matrix.shape[1]
    step = _CELLS_PER_BLOCK // (width + 1) + 1
    for first in range(0, len(matrix) if width else 0, step):
        block = matrix[first : first + step]
        # The bits that are set in any integer bound them all, and are negative if one of them is.
        bound = np.bitwise_or.reduce(block, axis=None).item() if block.dtype.kind in "iu" else -1
        if len(block) == 1 and 0 <= bound < 8 * width:  # one row of small counts needs no sort
            bins = np.bincount(block[0].astype(np.intp, copy=False))
            bins[0] = 0
            counts = bins.nonzero()[0]
            blocks.append((np.zeros(len(counts), np.intp) + first, counts, bins[counts]))
            continue
        fits = 0 <= bound < 2**31  # narrow integers sort faster
        block = block.astype(np.int32 if fits else block.dtype, order="C")
        block.sort()
        flat = block.ravel()
        starts, lengths = run_lengths(flat, width)
        values = flat[starts]
        if not (fits or are_counts(values)):  # each distinct value is checked once a row
            refuse_bad_count(matrix, place)
        occupied = values.nonzero()[0]
        blocks.append((starts[occupied] // width + first, values[occupied], lengths[occupied]))
    return blocks


def _sparse(cells: Any, place: Place) -> list[Any]:
    matrix = cells.tocsr()
    if not matrix.has_canonical_format:
        matrix = matrix.copy()
        matrix.sum_duplicates()
    edges = matrix.indptr

    def place_of_entry(entry: tuple[int, ...]) -> str:
        return place((int(edges.searchsorted(entry[0], "right")) - 1, int(matrix.indices[entry])))

    blocks, first = [], 0
    while first < matrix.shape[0]:
        end = int(edges.searchsorted(int(edges[first]) + _CELLS_PER_BLOCK, side="right")) - 1
        end = min(max(end, first + 1), first + _CELLS_PER_BLOCK)
        stored = matrix.data[edges[first] : edges[end]]
        if stored.dtype.kind not in "iuf" or not are_counts(stored):
            refuse_bad_count(numeric(matrix.data, place_of_entry), place_of_entry)
        # One key for row and count lets one sort order both.
        rows = np.repeat(np.arange(end - first), np.diff(edges[first : end + 1]))
        keys = np.sort((rows * (MAX_COUNT + 1) + stored.astype(np.int64))[stored > 0])
        if keys.size:
            starts, lengths = run_lengths(keys)
            rows, values = np.divmod(keys[starts], MAX_COUNT + 1)
            blocks.append((rows + first, values, lengths))
        first = end
    return blocks
