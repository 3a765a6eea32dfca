"""The columns of a table: their headings, and which of them hold numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from undersampled.io.cells import BLANK, WORD, label, may_be_heading
from undersampled.io.grid import Grid, Row
from undersampled.io.headings import heads_names, key
from undersampled.io.separators import is_uniq_c
from undersampled.io.wording import listed, quoted
from undersampled.numerics.arrays import Flags, Floats


@dataclass
class Columns:
    """What the header, if there is one, and the first rows say about each column."""

    grid: Grid
    header: Row | None
    first_rows: list[Row]  # below the header

    def __post_init__(self) -> None:
        if not self.first_rows:
            raise self.grid.source.error("there are no rows of data below the header")

    @cached_property
    def headings(self) -> list[str]:
        """One for each column, blank where the file has none."""
        widths = sorted(len(row.cells) for row in self.first_rows)
        width = widths[(len(widths) - 1) // 2]  # the median: a ragged row is refused later
        if self.header is None:
            return [""] * width
        headings = list(map(label, self.header.cells))
        if self._lacks_corner(headings, width):
            self.grid.source.notes.append("the header is one cell short, as R writes it")
            return ["", *headings]
        return headings + [""] * (width - len(headings))

    def _lacks_corner(self, headings: list[str], width: int) -> bool:
        """R's write.table gives the column of row names no heading, not even a blank one."""
        if width != len(headings) + 1:
            return False
        last = max(column for column, heading in enumerate(headings) if heading) + 1
        codes = padded_codes(self.grid, self.first_rows, width)
        # 'site,a,b' above 'x,1,2,3' has its corner, and lacks a heading at the other end.
        has_corner = heads_names(headings[0]) and (codes[:, 1] != WORD).all()
        return bool((codes[:, last] != BLANK).any() and not has_corner)

    @cached_property
    def codes(self) -> Floats:
        """The count or code of each cell of the first rows."""
        return padded_codes(self.grid, self.first_rows, len(self.headings))

    @cached_property
    def numbers(self) -> Floats:
        """For each column, the share of numbers among its first filled cells; NaN if none is."""
        with np.errstate(invalid="ignore"):
            share: Floats = (self.codes > BLANK).sum(0) / (self.codes != BLANK).sum(0)
        return share

    @property
    def used(self) -> Flags:
        """The columns that have something in their first rows."""
        return ~np.isnan(self.numbers)

    @property
    def has_row_numbers(self) -> bool:
        """Whether the first column has no heading and counts the rows, as R and pandas write it."""
        first = self.codes[:, 0]
        is_running = first[0] in (0, 1) and (np.diff(first) == 1).all()
        return bool(self.header and not self.headings[0] and is_running)

    def first_cells(self, column: int) -> list[str]:
        """The top of a column."""
        return [label(row.cells[column]) for row in self.first_rows if column < len(row.cells)]

    def find(self, name: str) -> int:
        """The column that a user means by a heading or a number."""
        for same in (label, key):
            found = [i for i, heading in enumerate(self.headings) if same(heading) == same(name)]
            if len(found) > 1:
                raise self.grid.source.error(f"{len(found)} columns are named {quoted(name)}")
            if found:
                return found[0]
        number = name.removeprefix("column ")
        if number.isdecimal() and 1 <= int(number) <= len(self.headings):
            return int(number) - 1
        known = listed(self.headings, 40) if self.header else f"1 to {len(self.headings)}"
        raise self.grid.source.error(f"there is no column {quoted(name)}, only {known}")

    def name(self, column: int) -> str:
        """What a column is called in the options."""
        return self.headings[column] or f"column {column + 1}"

    def place(self, column: int) -> str:
        """Name a column for a message."""
        heading = self.headings[column]
        return f"column {column + 1}" + (f" ({quoted(heading)})" if heading else "")


def padded_codes(grid: Grid, rows: list[Row], width: int) -> Floats:
    """The count or code of each cell, in a matrix of the given width."""
    codes = np.full((len(rows), width), BLANK)
    for line, row in zip(codes, rows, strict=True):
        line[: len(row.cells)] = grid.codes(row)[:width]
    return codes


def find_columns(grid: Grid) -> Columns:
    """Split the head of a table of counts into its header and its first rows."""
    first, *rest = grid.head
    grid.describe(first)
    has_header = grid.source.options.header
    if has_header is None:
        has_header = _is_header(grid, first, rest)
    return Columns(grid, first, rest) if has_header else Columns(grid, None, grid.head)


def _is_header(grid: Grid, first: Row, rest: list[Row]) -> bool:
    """Whether the first row holds headings. Headings may be numbers, such as years."""
    if is_uniq_c(grid.source) and grid.codes(first)[0] > BLANK:
        return False
    codes = padded_codes(grid, [first, *rest], len(first.cells))
    share = (codes[1:] > BLANK).sum(0) / np.maximum((codes[1:] != BLANK).sum(0), 1)
    if not share.any():
        return not (codes[0] > BLANK).any()
    is_numeric = share == share.max()
    above_numbers = codes[0, is_numeric]
    words = [first.cells[i] for i in np.flatnonzero(is_numeric & (codes[0] == WORD))]
    if words and (above_numbers <= BLANK).all():
        is_clear = any(map(may_be_heading, words)) or any(
            map(heads_names, filter(None, first.cells))
        )
        answer = True if is_clear else None
    elif first.filled <= 2:
        answer = None if words else _heads_list(grid, first, rest, above_numbers)
    else:
        answer = _heads_table(first, rest, above_numbers)
    if answer is None:
        raise grid.source.error(
            f"{listed(first.cells)} may be headings or data: say --header or --no-header",
            f"row {first.number}",
        )
    return answer


def _heads_list(grid: Grid, first: Row, rest: list[Row], numbers: Floats) -> bool | None:
    """For a label and a number. None means that they may be either."""
    corner, labels = first.cells[0].strip(), [row.cells[0].strip() for row in rest]
    if grid.separator in ",;\t" and heads_names(corner) and any(labels):
        return None if key(corner) else not corner  # pandas writes ',0' above a Series
    # 'Survey 2019' is a title or a header that looks like a label and its count.
    stands_apart = rest[0].number > first.last + 1
    is_year = 1900 <= numbers.max() <= 2100
    is_only_capital = corner[:1].isupper() and not any(text[:1].isupper() for text in labels)
    return None if is_only_capital and (is_year or stands_apart) else False


def _heads_table(first: Row, rest: list[Row], above_numbers: Floats) -> bool | None:
    """For a row with numbers where the rows below have them. None means that it may be either."""
    corner, words = first.cells[0], np.count_nonzero(above_numbers == WORD)
    if 2 * words > len(above_numbers) or all(
        len(row.cells) == len(first.cells) + 1 for row in rest
    ):
        return True
    if heads_names(corner) and (not corner or corner != rest[0].cells[0]):
        return True
    # Headings do not repeat, and counts do. Repeats above labelled rows may be replicates, though.
    has_repeats = len(np.unique(above_numbers)) < len(above_numbers)
    is_data = has_repeats and (above_numbers.min() <= 0 or len(above_numbers) == len(first.cells))
    return False if is_data and not words else None
