"""Tables of results as the bytes of a CSV, JSON or Excel file."""

import csv
import io
import json
import math
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Table: TypeAlias = Mapping[str, Collection[Any]]  # column name -> values

_ROWS_AT_ONCE = 100_000  # as texts, they take far more memory than as bytes
# Apostrophes are looked past, so that `inert` can be undone whatever the text.
_FORMULA = re.compile(r"['\s]*[=+\-@]")


def inert(value: Any) -> Any:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def as_typed(value: Any) -> Any:
    """Undo `inert`."""
    return value.removeprefix("'") if inert(value) is not value else value


def plain(column: Collection[Any]) -> list[Any]:
    """The values as Python objects, with None for NaN and for pandas' NA."""
    values = (value.item() if isinstance(value, np.generic) else value for value in column)
    return [value if (value == value) is True else None for value in values]


def as_csv(table: Table, separator: str = ",") -> bytes:
    """CSV with every digit, and a blank for a missing value. Text is made `inert`."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n")
    writer.writerow(table)
    columns = list(map(_as_array, table.values()))
    for first in range(0, max(map(len, columns), default=0), _ROWS_AT_ONCE):
        cells = (_cells(column[first : first + _ROWS_AT_ONCE]) for column in columns)
        writer.writerows(zip(*cells, strict=True))
    return text.getvalue().encode(errors="backslashreplace")


def _as_array(column: Collection[Any]) -> NDArray[Any]:
    """An array of numbers where the column is one, and otherwise of its values as they are."""
    is_numpy = isinstance(getattr(column, "dtype", None), np.dtype)
    return np.asarray(column, None if is_numpy else object)


def _cells(column: NDArray[Any]) -> Iterable[Any]:
    """Most columns repeat a few values, so each distinct one is turned into text only once."""
    if column.dtype.kind not in "biuf":
        return map(lru_cache(None, typed=True)(lambda value: inert(*plain([value]))), column)
    # Compare the bits, to tell -0.0 from 0.0.
    bits, which = np.unique(column.view(f"u{column.itemsize}"), return_inverse=True)
    distinct = bits.view(column.dtype)
    texts = np.array(list(map(repr, distinct.tolist())), object)
    texts[distinct != distinct] = ""
    return list(texts[which].tolist())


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
