"""From text to rows of cells, without the titles above the table."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from undersampled.io.cells import BLANK, WORD, CellValues
from undersampled.io.headings import heads_names, key
from undersampled.io.options import SEPARATORS
from undersampled.io.separators import has_stray_quote, likely_separator
from undersampled.io.source import Source, lines_of, text_blocks
from undersampled.io.wording import counted
from undersampled.numerics.arrays import Floats

_HEAD_ROWS, _HEAD_CELLS = 100, 50_000
# '# 52', '#tag 52' and '##ing 52' are no comments but labels with their counts.
_COMMENTS = re.compile(r"\n*(#+ +[^\d\s].*\n(#*\n)*)+")
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A")


class Row(NamedTuple):
    """The cells of a row, and the lines of the file that it starts and ends on."""

    number: int
    last: int
    cells: list[str]

    @property
    def filled(self) -> int:
        """How many cells are not blank."""
        return sum(map(bool, map(str.strip, self.cells)))


@dataclass(frozen=True)
class Grid:
    """A text, and the way to cut it into cells."""

    source: Source
    separator: str
    quotes: bool
    rewrite: Callable[[str], str] | None = None  # is applied to each line first

    @cached_property
    def values(self) -> CellValues:
        """The counts that cells stand for."""
        return CellValues(self.source.options.decimal, self.separator == ",")

    def blocks(self) -> Iterator[str]:
        """The text, ready to be cut."""
        for text in text_blocks(self.source):
            yield "\n".join(map(self.rewrite, text.split("\n"))) if self.rewrite else text

    def rows(self, lines: Iterable[str], lines_before: int = 0) -> Iterator[Row]:
        """Cut lines into rows. Blank rows are included."""
        reader = csv.reader(
            (line + "\n" for line in lines),
            delimiter=self.separator,
            quoting=csv.QUOTE_MINIMAL if self.quotes else csv.QUOTE_NONE,
            skipinitialspace=True,
            strict=True,
        )
        last = lines_before
        try:
            for cells in reader:
                number, last = last + 1, lines_before + reader.line_num
                yield Row(number, last, cells)
        except csv.Error as error:
            problem = f"a quotation mark may be unmatched ({error})"
            raise self.source.error(problem, f"row {last + 1}") from None

    @cached_property
    def top(self) -> list[Row]:
        """The first rows that are not blank: enough to tell what the columns hold."""
        rows, cells = [], 0
        for row in self.rows(lines_of(self.blocks())):
            if any(map(str.strip, row.cells)):
                rows.append(row)
                cells += len(row.cells)
                if len(rows) == _HEAD_ROWS or cells >= max(_HEAD_CELLS, 5 * len(row.cells)):
                    break
        if not rows:
            raise self.source.error("the file has no rows with data")
        return rows

    @cached_property
    def head(self) -> list[Row]:
        """The first rows of the table itself, without the titles and comments above it."""
        width = max(row.filled for row in self.top)
        for start, (row, below) in enumerate(pairwise(self.top)):
            if not self._is_title(row, below, width):
                return self.top[start:]
        return self.top[-1:]

    def codes(self, row: Row) -> Floats:
        """The count or code of each of a row's cells."""
        return self.values.of(row.cells)

    def _is_title(self, row: Row, below: Row, width: int) -> bool:
        """Only what cannot be a row of counts is a title."""
        if (self.codes(row) > BLANK).any():
            return False
        first = row.cells[0]
        is_comment = first.startswith("#") and not _SPREADSHEET_ERROR.fullmatch(first)
        is_comment &= not (key(first) and heads_names(first))  # as '#OTU ID' is not
        is_one_cell = row.filled == 1 and bool(first.strip())
        if is_one_cell and (width > 1 or is_comment or first.startswith("sep=")):
            return True
        if is_comment and row.filled < width - 1:
            return True
        stands_apart = below.number > row.last + 1
        if (self.codes(below) > BLANK).any():
            is_wider = all(row.filled > len(other.cells) for other in self.top[-2:] if other != row)
            return stands_apart and (row.filled < width - 1 or is_wider)
        return is_comment or (stands_apart and below.filled > 1) or row.filled < below.filled

    def describe(self, first_row: Row) -> None:
        """Note the separator, and what stands above the table's first row."""
        names = {character: name for name, character in SEPARATORS.items()}
        if len(first_row.cells) > 1 and not self.source.is_workbook:
            self.source.notes.append(f"{names.get(self.separator, 'space')}-separated")
        if above := self.top.index(first_row):
            self.source.notes.append(f"skipped {counted(above, 'row')} above the table")


def cut(source: Source) -> Grid:
    """Find out how the text is cut into cells."""
    if source.options.separator:
        separator = SEPARATORS[source.options.separator]
    else:
        separator = "\t" if source.is_workbook else likely_separator(source)
    quotes = '"' in source.text and (separator in ",;" or not has_stray_quote(source, separator))
    if separator == " ":  # where any line of words would pass for a row
        skip_comments(source)
    needs_tidying = separator == " " and (" " in source.text or "\t" in source.text)
    return Grid(source, separator, quotes, _tidy_spaces if needs_tidying else None)


def skip_comments(source: Source) -> None:
    """Blank out the comments at the top. Further down, a # is part of a label."""
    if comments := _COMMENTS.match(source.text):
        source.text = "\n" * comments[0].count("\n") + source.text[comments.end() :]
        lines = len(list(filter(None, comments[0].split("\n"))))
        source.notes.append(f"skipped {counted(lines, 'comment line')}")


def with_free_labels(grid: Grid, count_first: bool) -> Grid:
    """Cut space-separated lines only once, beside the count, so that labels may hold spaces."""
    mark = "\x1f"  # ASCII's unit separator

    def cut_once(line: str) -> str:
        line = line.strip()
        if count_first:
            count, _, label = line.partition(" ")
            return count + mark + label
        label, _, count = line.replace("\t", " ").rpartition(" ")
        is_lone_word = not label and grid.values[count] == WORD
        return count if is_lone_word else label + mark + count

    return replace(grid, separator=mark, quotes=False, rewrite=cut_once)


def _tidy_spaces(line: str) -> str:
    return line.replace("\t", " ").strip()
