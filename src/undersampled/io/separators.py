"""Find out what separates the cells of a text, and whether quotation marks enclose them."""

import re
from collections import Counter
from itertools import chain, islice

from undersampled.io.cells import BLANK, CellValues
from undersampled.io.source import Source, lines_of, text_blocks

_QUOTED_CELL = re.compile(r'"(?<![^\s,;]")(?:[^"]++|"")*+"(?![^\s,;])')
_UNIQ_C = re.compile(r"(?=[ \d]{7} |[ \d]{4} ) +\d+ (?! *[,;\t].)")  # as GNU and BSD pad it


def is_uniq_c(source: Source) -> bool:
    """Whether the lines start with a count, padded as ``uniq -c`` pads it."""
    lines = _first_lines(source)
    return 2 * sum(bool(_UNIQ_C.match(line)) for line in lines) > len(lines)


def _first_lines(source: Source) -> list[str]:
    lines = lines_of(text_blocks(source))
    return list(islice((line for line in lines if line.strip() and line[:2] != "# "), 30))


def likely_separator(source: Source) -> str:
    """The separator that most lines hold. Of several, a tab, or the one that frees most numbers."""
    if is_uniq_c(source):
        return " "
    values = CellValues(None, comma_separated=False)
    lines = _QUOTED_CELL.sub(_stand_in, "\n".join(_first_lines(source))).split("\n")
    lines = [line[:2000] for line in lines[len(lines) // 3 :]]  # titles have no say
    scores = {}
    for separator in "\t;,":
        rows = [line.split(separator) for line in lines if separator in line]
        if 2 * len(rows) > len(lines):
            numbers = (values.of(chain.from_iterable(rows)) > BLANK).sum()
            ((_, of_one_width),) = Counter(map(len, rows)).most_common(1)
            scores[separator] = (separator == "\t", numbers, of_one_width)
    return max(scores, key=scores.__getitem__, default=" ")


def _stand_in(quoted: re.Match[str]) -> str:
    return "0" if quoted[0][1].isdigit() else "x"


def has_stray_quote(source: Source, separator: str) -> bool:
    """Lists of words hold lone quotation marks, which must not swallow the lines after them."""
    if len(_QUOTED_CELL.findall("".join(_first_lines(source)[:1]))) > 2:
        return False  # whatever quoted the header knows the rules
    # A quoted cell may hold separators or line breaks. With both, it has swallowed other rows.
    rest = "|".join(
        rf'(?:[^"{absent}]++|"")*+"(?![^{separator}\n])' for absent in (separator, "\n")
    )
    return bool(re.search(rf'"(?<![^{separator}\n]")(?!{rest})', source.text))
