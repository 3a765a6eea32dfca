"""Tables of results as the bytes of a CSV, JSON or Excel file."""

import csv
import io
import json
import math
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

Table: TypeAlias = Mapping[str, Collection[Any]]  # column name -> values

# Apostrophes are looked past, so that `inert` can be undone whatever the text.
_FORMULA = re.compile(r"['\s]*[=+\-@]")


def inert(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def as_typed(value: Any) -> Any:
    """Undo `inert`."""
    return value.removeprefix("'") if inert(value) is not value else value


def plain(column: Collection[Any]) -> list[Any]:
    """The values as Python objects, with None for NaN."""
    values = (value.item() if isinstance(value, np.generic) else value for value in column)
    return [None if value != value else value for value in values]


def as_csv(table: Table, separator: str = ",") -> bytes:
    """CSV with every digit, and a blank for a missing value. Text is made `inert`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(table)
    writer.writerows(map(inert, row) for row in _rows(table))
    return text.getvalue().encode(errors="backslashreplace")


def as_json(table: Table) -> bytes:
    """A list with an object for each row. A missing value is null, and infinity is "inf"."""
    rows = [dict(zip(table, map(_finite, row), strict=True)) for row in _rows(table)]
    return (json.dumps(rows, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def as_xlsx(table: Table) -> bytes:
    """A workbook whose text cells are typed as text, so that 007 and SEPT2 stay as they are."""
    import xlsxwriter

    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        sheet = workbook.add_worksheet()
        for i, row in enumerate([tuple(table), *_rows(table)]):
            for j, value in enumerate(map(_finite, row)):
                write = sheet.write_string if isinstance(value, str) else sheet.write
                if write(i, j, value):  # it reports a cell that it cannot hold by a status
                    raise ValueError(f"row {i + 1} does not fit into a workbook: write CSV")
    return content.getvalue()


def _rows(table: Table) -> Iterator[tuple[Any, ...]]:
    return zip(*map(plain, table.values()), strict=True)


def _finite(value: Any) -> Any:
    return str(value) if value in (math.inf, -math.inf) else value
