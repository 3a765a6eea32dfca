"""Write a table as Markdown and LaTeX, with every cell kept as text."""

import json
import math
import re
from pathlib import Path
from typing import Any

import pandas as pd

from undersampled.io.csvfiles import write_csv
from undersampled.io.latex import latex


def number(value: float, digits: int = 3) -> str:
    """A number for a person to read: blank if missing, and with its significant zeros.

    >>> [number(value) for value in (0.02, 190.7, 2773, 0, math.inf, math.nan)]
    ['0.0200', '191', '2770', '0', '∞', '']
    """
    if not math.isfinite(value):
        return "" if math.isnan(value) else "∞"
    rounded = float(f"{value:.{digits}g}")
    if rounded == 0 or 10 ** (digits - 1) <= abs(rounded) < 1e6:
        return f"{rounded:.0f}"
    return f"{value:#.{digits}g}"


def markdown(shown: pd.DataFrame, caption: str) -> str:
    """The caption and a pipe table, with the first column flush left and the others flush right."""

    def escaped(text: object) -> str:
        return re.sub(r"([\\`*_\[\]<>|&$~])", r"\\\1", str(text))

    header, *body = (" | ".join(map(escaped, row)) for row in _rows(shown))
    rule = " | ".join([":--"] + ["--:"] * (shown.shape[1] - 1))
    return f"{escaped(caption)}\n\n" + "".join(f"| {row} |\n" for row in [header, rule, *body])


def _rows(shown: pd.DataFrame) -> list[list[Any]]:
    return [list(shown.columns), *shown.to_numpy().tolist()]


def save_table(data: pd.DataFrame, shown: pd.DataFrame, caption: str, output: Any) -> None:
    """Write the tidy ``data`` to ``output.csv``, and ``shown`` to ``output.md`` and ``.tex``.

    ``output.json`` gets the caption and the cells as they are, for the page.
    """
    rows = [list(map(str, row)) for row in _rows(shown)]
    write_csv(data, output.csv)
    Path(output.md).write_text(markdown(shown, caption), encoding="utf-8")
    Path(output.tex).write_text(latex(rows, caption), encoding="utf-8")
    Path(output.json).write_text(json.dumps({"caption": caption, "rows": rows}), encoding="utf-8")
