"""Cells as spans of bytes, so that a large table is read without a Python object for each cell."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from undersampled.numerics.arrays import Indices

_LONGEST = 32  # bytes; a longer cell is not remembered
_FIRST_BYTES = np.array([256**size - 1 for size in range(9)], dtype=np.uint64)
_SLOT_BITS = 19
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # 2^64 / golden ratio, for Fibonacci hashing


class Spans(NamedTuple):
    """Row i's cell j is the ``sizes[i, j]`` bytes of UTF-8 from ``data[starts[i, j]]`` on."""

    data: bytes
    starts: Indices
    sizes: Indices

    def has_blank_row(self, separator: str) -> bool:
        """Whether a line holds nothing but padding and separators."""
        starts = self.starts[:, 0]
        first = np.frombuffer(self.data, np.int8)[starts]  # negative beyond ASCII
        suspects = starts[(first <= ord(" ")) | (self.sizes[:, 0] == 0)].tolist()
        lines = (self.data[start : self.data.index(b"\n", start)].decode() for start in suspects)
        return any(not line.replace(separator, "").replace('"', "").strip() for line in lines)


def plain_spans(text: str, separator: str, quotes: bool, width: int) -> Spans | None:
    """The cells, if each line is a row of ``width`` cells and any quotation marks enclose one."""
    data = text.encode() + b"\n" + bytes(_LONGEST)
    byte = np.frombuffer(data, np.uint8)
    is_end = byte == ord("\n")
    lines = np.count_nonzero(is_end)
    is_end |= byte == ord(separator)
    if marks := quotes and '"' in text and text.count('"'):
        is_end &= ~np.logical_xor.accumulate(byte == ord('"'))
    ends = np.flatnonzero(is_end)
    starts = np.zeros_like(ends)
    np.add(ends[:-1], 1, out=starts[1:])
    if separator == " ":  # a run of spaces is one separator
        starts, ends = starts[starts < ends], ends[starts < ends]
    if len(ends) != lines * width or (byte[ends[width - 1 :: width]] != ord("\n")).any():
        return None
    if marks:
        is_quoted = (byte[starts] == ord('"')) & (byte[ends - 1] == ord('"'))
        if 2 * np.count_nonzero(is_quoted) != marks:
            return None
        starts, ends = starts + is_quoted, ends - is_quoted
    ends -= starts
    return Spans(data, starts.reshape(-1, width), ends.reshape(-1, width))


class SpanCache:
    """Applies a function of a cell's text to whole columns. It is called only for new spellings.

    Each spelling has one slot, which holds its bytes as 8-byte words. They are compared in full, so
    two spellings with one slot cost time but are never confused.
    """

    def __init__(self, function: Callable[[str], float], dtype: DTypeLike) -> None:
        self._function = function
        self._results = np.zeros(2**_SLOT_BITS, dtype)
        self._words = [np.zeros(2**_SLOT_BITS, np.uint64)]
        self._words[0][0] = 0xFF  # no UTF-8, or the blank cell would seem to be in its slot already

    def of(self, spans: Spans, columns: int | slice | Indices) -> NDArray[Any]:
        """The function's result for each cell of the columns."""
        data, shape = spans.data, spans.starts[:, columns].shape
        starts, sizes = spans.starts[:, columns].ravel(), spans.sizes[:, columns].ravel()
        longest = sizes.max(initial=0)
        while 8 * len(self._words) < min(longest, _LONGEST):
            self._words.append(np.zeros_like(self._words[0]))
        word_at = np.ndarray(len(data) - 7, "<u8", data, strides=1)
        words = []
        hashes: Any = np.uint64(0)
        for offset in range(0, 8 * len(self._words), 8):
            word = word_at[offset:][starts]
            word &= _FIRST_BYTES.take(sizes - offset if offset else sizes, mode="clip")
            words.append(word)
            hashes = (hashes ^ word) * _SCRAMBLE
        slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        is_new = sizes > _LONGEST
        for known, word in zip(self._words, words, strict=True):
            is_new |= known.take(slots) != word
        results: NDArray[Any] = self._results.take(slots)
        if (new := np.flatnonzero(is_new)).size:
            # A new cell that repeats the first one in its slot takes that one's result.
            _, firsts, group = np.unique(slots[new], return_index=True, return_inverse=True)
            first = new[firsts][group]
            fits = (sizes[new] <= _LONGEST) & (sizes[first] <= _LONGEST)
            repeats = np.all([fits, new > first, *(w[new] == w[first] for w in words)], axis=0)
            asked = new[~repeats]
            places = zip(starts[asked].tolist(), sizes[asked].tolist(), strict=True)
            results[asked] = [self._function(data[i : i + size].decode()) for i, size in places]
            results[new[repeats]] = results[first[repeats]]
            stored = new[fits & (new == first)]
            for known, values in zip([self._results, *self._words], [results, *words], strict=True):
                known[slots[stored]] = values[stored]
        return results.reshape(shape)
