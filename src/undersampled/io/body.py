"""Read the body of a table, a block of lines at a time.

A plain block is cut into spans at once. The csv module cuts the others, such as those with a blank
or ragged row, or a cell at fault. Either way, cells.py alone says what a cell means.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from undersampled.io.cells import BLANK, NOT_A_COUNT, WORD, label
from undersampled.io.columns import Columns
from undersampled.io.grid import Row
from undersampled.io.source import lines_of
from undersampled.io.spans import SpanCache, plain_spans
from undersampled.io.wording import counted, listed, quoted
from undersampled.numerics.arrays import Flags, Indices


class Labels(NamedTuple):
    """A column of text: row ``i`` holds ``distinct[codes[i]]``."""

    codes: Indices
    distinct: list[str]

    def tolist(self) -> list[str]:
        """The label of each row."""
        return list(map(self.distinct.__getitem__, self.codes.tolist()))


class Body(NamedTuple):
    """The columns that were asked for, without the blank rows."""

    rows: Indices  # each row's number in the file
    counts: NDArray[np.unsignedinteger[Any]]  # 0 where a cell is blank
    labels: dict[int, Labels]
    blanks: Indices  # for each column of counts, how many cells are blank
    is_text: Flags  # the columns of counts that turned out to hold only words


class _Block(NamedTuple):
    rows: Indices
    counts: NDArray[Any]
    labels: list[Indices]
    lines: int  # how many it took


def read_body(
    columns: Columns, count_columns: Sequence[int], label_columns: Sequence[int], **how: Any
) -> Body:
    """Read the given columns, each list in rising order, and refuse a cell that is no count."""
    return _BodyReader(columns, count_columns, label_columns, **how).read()


@dataclass
class _BodyReader:
    columns: Columns
    count_columns: Sequence[int]
    label_columns: Sequence[int]
    text_columns: Sequence[int] = ()  # are only checked to hold no number
    is_wide: bool = False  # a column of words and no numbers is then reported, not refused
    blank_is_zero: bool = True
    skip_rows: Sequence[str] = ()  # go unchecked; named by the first label, or as 'row 7'

    def __post_init__(self) -> None:
        columns, count_columns = self.columns, self.count_columns
        self.grid, self.source = columns.grid, columns.grid.source
        self.width = len(columns.headings)
        self.blanks = np.zeros(len(count_columns), dtype=np.intp)
        self.has_number = np.zeros(len(count_columns), dtype=bool)
        self.first_word: dict[int, tuple[int, str]] = {}  # position -> row and cell
        self.code_of = [defaultdict[str, int](count().__next__) for _ in self.label_columns]
        self.label_caches = [SpanCache(known.__getitem__, np.intp) for known in self.code_of]
        self.count_cache = SpanCache(self.grid.values.__getitem__, float)
        self.text_cache = SpanCache(self.grid.values.__getitem__, float)
        self.texts = np.array(self.text_columns, dtype=np.intp)
        self.picked: Indices | slice = np.array(count_columns, dtype=np.intp)
        if count_columns and count_columns[-1] - count_columns[0] < len(count_columns):
            self.picked = slice(count_columns[0], count_columns[-1] + 1)  # which copies nothing

    def read(self) -> Body:
        rows, counts, codes, _ = zip(*self._blocks(), strict=True)
        self.source.text = ""  # make room for the matrix
        labels = {
            column: _tidied(np.concatenate([block[i] for block in codes]), list(self.code_of[i]))
            for i, column in enumerate(self.label_columns)
        }
        is_text = np.zeros_like(self.has_number)
        is_text[list(self.first_word)] = True
        return Body(np.concatenate(rows), np.concatenate(counts), labels, self.blanks, is_text)

    def _blocks(self) -> Iterator[_Block]:
        texts, done = self.grid.blocks(), 0
        above = self.columns.first_rows[0].number - 1
        for text in texts:
            if done < above:
                lines = text.split("\n", above - done)
                if len(lines) <= above - done:
                    done += len(lines)
                    continue
                done, text = above, lines[-1]
            block = self._plain(text, done) or self._careful(text, texts, done)
            self._refuse_words_among_counts()
            smallest_type = np.min_scalar_type(int(block.counts.max(initial=0)))
            yield block._replace(counts=block.counts.astype(smallest_type))
            done += block.lines

    def _plain(self, text: str, done: int) -> _Block | None:
        spans = plain_spans(text, self.grid.separator, self.grid.quotes, self.width)
        if spans is None or spans.has_blank_row(self.grid.separator):
            return None
        if self.text_columns and self.text_cache.of(spans, self.texts).max() > BLANK:
            return None
        counts = self.count_cache.of(spans, self.picked)
        if counts.min(initial=0) < 0:
            is_blank = counts == BLANK
            counts[is_blank] = 0
            if not self.blank_is_zero or counts.min() < 0:
                return None
            self.blanks += is_blank.sum(0)
            self.has_number |= ~is_blank.all(0)
        else:
            self.has_number[:] = True
        caches = zip(self.label_caches, self.label_columns, strict=True)
        labels = [cache.of(spans, column) for cache, column in caches]
        return _Block(np.arange(done + 1, done + 1 + len(counts)), counts, labels, len(counts))

    def _careful(self, text: str, later: Iterator[str], done: int) -> _Block:
        """A quoted cell may run on into a later block, which is then read here too."""
        size = 0

        def texts() -> Iterator[str]:
            nonlocal size
            for more in chain([text], later):
                size += more.count("\n") + 1
                yield more

        rows = []
        for row in self.grid.rows(lines_of(texts()), done):
            if self._holds_data(row):
                rows.append(row)
            if row.last - done == size:
                break
        cells = (row.cells[column] for row in rows for column in self.count_columns)
        codes = self.grid.values.of(cells).reshape(len(rows), len(self.count_columns))
        self._check(codes, rows)
        labels = [
            np.array([known[row.cells[column]] for row in rows], dtype=np.intp)
            for known, column in zip(self.code_of, self.label_columns, strict=True)
        ]
        numbers = np.array([row.number for row in rows], dtype=np.intp)
        return _Block(numbers, np.fmax(codes, 0), labels, size)

    def _holds_data(self, row: Row) -> bool:
        """Refuse a ragged row, unless it differs only by cells that nothing is read from."""
        cells = row.cells
        if not any(map(str.strip, cells)):
            return False
        if len(cells) == self.width:
            return True
        if cells[0].startswith("#") and self.grid.codes(row).max() <= BLANK:
            return False
        if len(cells) > self.width and not any(map(str.strip, cells[self.width :])):
            return True
        unread = self.columns.numbers[len(cells) :]
        if len(cells) < self.width and self.is_wide and not (unread > 0).any():
            cells += [""] * (self.width - len(cells))
            return True
        raise self.source.error(
            f"it has {counted(len(cells), 'cell')}, but the table has {self.width:,}",
            f"row {row.number}",
        )

    def _check(self, codes: NDArray[Any], rows: list[Row]) -> None:
        for line, row in zip(codes, rows, strict=True):
            if self.skip_rows and self._is_skipped(row):
                line[:] = np.nan
            elif self.text_columns:
                self._refuse_numbers_in_text(row)
        self.blanks += (codes == BLANK).sum(0)
        self.has_number |= (codes > BLANK).any(0)
        is_word = codes == WORD
        is_bad = (codes == NOT_A_COUNT) | (is_word & (self.has_number | (not self.is_wide)))
        if not self.blank_is_zero:
            is_bad |= codes == BLANK
        for i, position in np.argwhere(is_bad)[:1].tolist():
            raise self._refusal(position, rows[i].number, self._cell(rows[i], position))
        for position in np.flatnonzero(is_word.any(0)).tolist():
            row = rows[is_word[:, position].argmax()]
            self.first_word.setdefault(position, (row.number, self._cell(row, position)))

    def _is_skipped(self, row: Row) -> bool:
        names = [f"row {row.number}", *(label(row.cells[i]) for i in self.label_columns[:1])]
        return any(name in self.skip_rows for name in names)

    def _refuse_numbers_in_text(self, row: Row) -> None:
        """A column that starts with words and goes on with numbers may be counts with gaps."""
        for column in self.text_columns:
            if self.grid.values[row.cells[column]] > BLANK:
                raise self.source.error(
                    f"{quoted(row.cells[column])} is a number in a column that starts with "
                    f"{listed(self.columns.first_cells(column)[:1])}. If this column holds no "
                    f"counts, say --ignore {quoted(self.columns.name(column))}",
                    f"row {row.number}",
                    self.columns.place(column),
                )

    def _cell(self, row: Row, position: int) -> str:
        return row.cells[self.count_columns[position]]

    def _refuse_words_among_counts(self) -> None:
        for position, (row, cell) in self.first_word.items():
            if self.has_number[position]:
                raise self._refusal(position, row, cell)

    def _refusal(self, position: int, row: int, cell: str) -> ValueError:
        column = self.count_columns[position]
        problem = f"{quoted(cell.strip())} {self.grid.values.problem(cell)}"
        if self.is_wide:
            name = quoted(self.columns.name(column))
            problem += f". If this column holds no counts, say --ignore {name}"
        return self.source.error(problem, f"row {row}", self.columns.place(column))


def _tidied(codes: Indices, cells: list[str]) -> Labels:
    """Merge the cells that spell one label."""
    labels = list(map(label, cells))
    if labels == cells:
        return Labels(codes, cells)
    code_of = defaultdict[str, int](count().__next__)
    merged = np.fromiter(map(code_of.__getitem__, labels), np.intp, len(labels))
    return Labels(merged[codes], list(code_of))
