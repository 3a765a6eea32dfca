"""Read counts from the files that people have.

source.py turns a file into text. separators.py, grid.py and columns.py find the table in it, and
body.py reads its cells. wide.py, lists.py and long.py give them the meaning of a layout.
"""

import os
from collections.abc import Callable
from dataclasses import fields
from typing import Any, BinaryIO

from undersampled.counts.table import CountTable
from undersampled.io import lists, long, wide
from undersampled.io.detection import detect_layout
from undersampled.io.grid import Grid, cut
from undersampled.io.options import Layout, Progress, ReadOptions, flag
from undersampled.io.source import load
from undersampled.io.wording import counted

_OF_ANY_FILE = ("pool", "header", "sheet", "encoding")
_OF_CELLS = ("separator", "decimal")
_OF_LINES = (*_OF_CELLS, "ignore", "keep", "repeats")
# Each layout's reader, and the options that it obeys besides those of any file.
_LAYOUTS: dict[Layout, tuple[Callable[[Grid], CountTable], tuple[str, ...]]] = {
    "samples-in-rows": (wide.read_rows, (*_OF_LINES, "sample_column", "otu_level")),
    "samples-in-columns": (wide.read_columns, (*_OF_LINES, "category_column")),
    "counts": (lists.read_list, (*_OF_LINES, "category_column", "count_column")),
    "long": (
        long.read_long,
        (*_OF_CELLS, "keep", "category_column", "sample_column", "count_column"),
    ),
    "histogram": (lists.read_histogram, (*_OF_CELLS, "count_column")),
    "symbols": (lambda grid: lists.read_symbols(grid.source), ()),
}


def read_counts(
    file: str | os.PathLike[str] | BinaryIO,
    layout: Layout | None = None,
    *,
    progress: Progress = lambda share: None,
    **options: Any,
) -> CountTable:
    """Read the samples in a text file, a gzip file or a workbook.

    A file that is faulty, or could mean two things, raises a ValueError that names the place and
    the option that settles it. ``--count-column`` in such a message is ``count_column=`` here.

    Parameters
    ----------
    file
        A path, or a stream of bytes.
    layout
        "samples-in-rows", "samples-in-columns", "counts", "long", "histogram" or "symbols".
        It can be left out where the file leaves no doubt.
    progress
        Is told, now and then, what share of the file has been read.
    options
        The fields of `ReadOptions`, such as ``category_column="junction_aa"``.

    Examples
    --------
    >>> import io
    >>> import undersampled as us
    >>> file = io.BytesIO(b"site,oak,ash\\nnorth,5,5\\nsouth,9,0\\n")
    >>> samples = us.read_counts(file, "samples-in-rows")
    >>> samples.names
    ['north', 'south']
    >>> us.entropy(samples, method="plugin", base=2).estimate
    array([1., 0.])
    """
    if layout is not None and layout not in _LAYOUTS:
        raise ValueError(f"layout is {layout!r}: choose from {', '.join(_LAYOUTS)}")
    given = ReadOptions(**options)
    source = load(file, given, progress)
    grid = cut(source)
    layout = layout or detect_layout(grid)
    read, obeyed = _LAYOUTS[layout]
    for option in fields(given):
        if getattr(given, option.name) and option.name not in obeyed + _OF_ANY_FILE:
            raise source.error(f"{flag(option.name)} does not apply to --layout {layout}")
    samples = read(grid)
    if not samples.names:
        raise source.error("the file has no rows with data")
    size = f"{counted(len(samples), 'sample')}, {counted(round(samples.n.sum()), 'observation')}"
    samples.summary = "; ".join([f"Read {source.name} as {layout}: {size}", *source.notes])
    return samples
