"""What one cell holds: a count, a label, or something that is neither."""

import re
import unicodedata
from collections.abc import Iterable

import numpy as np

from undersampled.counts.validation import MAX_COUNT
from undersampled.numerics.arrays import Floats

# Codes for the cells that hold no count. NOT_A_COUNT is any other number, such as 0.5 or -1.
NOT_A_COUNT, BLANK, WORD = -1.0, -2.0, -3.0

_NUMBER_LIKE = re.compile(r"[+\-\u2212]?[.,]?\d[\d.,'\u2019\s]*([eE][+-]?\d+)?\s*%?")
_AMBIGUOUS = re.compile(r"\+?[1-9]\d{0,2}[.,]\d{3}")  # 1.250 is 5/4 here and 1250 there
_SPELLINGS = {
    decimal: re.compile(
        rf"([+-]?(?:\d*|[1-9]\d{{0,2}}(?:[{thousands}'\u2019\s]\d{{3}})+))"
        rf"(?:[{decimal}](\d*))?([eE][+-]?\d+)?"
    )
    for decimal, thousands in (".,", ",.")
}
# Words that stand where a number should be, and so are no heading.
_FAILED_NUMBER = re.compile(r"n/?a|nan|null|none|-?inf|[-?.]|#.*[!?A]|.*\s\d+", re.IGNORECASE)


class CellValues(dict[str, float]):
    """Maps a cell's text to its count or code, and works out each spelling once.

    >>> values = CellValues(decimal=None, comma_separated=False)
    >>> values.of([" 2.0", "2,0", "2e3", "2 000", "2,000", "2.5", "", "two"]).tolist()
    [2.0, 2.0, 2000.0, 2000.0, -1.0, -1.0, -2.0, -3.0]
    """

    def __init__(self, decimal: str | None, comma_separated: bool) -> None:
        self._decimal, self._comma_separated = decimal, comma_separated

    def of(self, cells: Iterable[str]) -> Floats:
        """The count or code of each cell."""
        return np.fromiter(map(self.__getitem__, cells), float)

    def __missing__(self, cell: str) -> float:
        text = cell.strip()
        if text.isdecimal() and float(text) <= MAX_COUNT:
            return self.setdefault(cell, float(text))
        if text and not _NUMBER_LIKE.fullmatch(text):
            return WORD  # not remembered: there may be millions
        self[cell] = value = self._read(text)[0] if text else BLANK
        return value

    def problem(self, cell: str) -> str:
        """Why a cell holds no count."""
        if self[cell] == BLANK:
            return "is blank, and this layout needs a number"
        return "is not a count" if self[cell] == WORD else self._read(cell.strip())[1]

    def _read(self, text: str) -> tuple[float, str]:
        # Where commas separate the cells, a comma within one is not the decimal mark.
        is_clear = self._decimal or (self._comma_separated and "," in text)
        if not is_clear and _AMBIGUOUS.fullmatch(text):
            return NOT_A_COUNT, (
                "may have decimals or a thousands separator: whole counts are needed, "
                "so name the decimal mark with --decimal '.' or --decimal ','"
            )
        spellings = (_SPELLINGS[mark].fullmatch(text) for mark in self._decimal or ".,")
        parts = next(filter(None, spellings), None)
        if parts is None:
            return NOT_A_COUNT, "is not a count"
        whole, fraction, exponent = parts.groups("")
        value = float(re.sub(r"[^\d+-]", "", whole) + "." + fraction + exponent)
        if value < 0:
            return NOT_A_COUNT, "is negative, and a count cannot be"
        if value > MAX_COUNT:
            return NOT_A_COUNT, f"is above the limit of {MAX_COUNT:.0e}"
        if value % 1:
            return NOT_A_COUNT, "is not whole: counts are needed, not proportions or scaled values"
        return value, ""


def may_be_heading(cell: str) -> bool:
    """Whether a word is more likely a heading than a count gone wrong, like n/a or 'about 5'."""
    return not _FAILED_NUMBER.fullmatch(cell.strip())


def label(cell: str) -> str:
    """A label without the differences that nobody can see: padding, and how accents are stored."""
    text = cell.strip()
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")
