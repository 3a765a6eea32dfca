"""Show a table: aligned on a terminal, CSV in a pipe, and in a file as its name asks."""

import io
import os
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import Any, BinaryIO

import click

from undersampled.io.writers import Table, as_csv, as_json, as_xlsx, plain

_FORMATS: dict[str, Callable[[Table], bytes]] = {
    ".json": as_json,
    ".tsv": partial(as_csv, separator="\t"),
    ".xlsx": as_xlsx,
}


def write_table(table: Table, output: Path | None = None) -> None:
    """Send the table, a mapping from column names to columns, to a file or standard output."""
    if output is not None and output != Path("-"):
        replace_file(output, _FORMATS.get(output.suffix.lower(), as_csv)(table))
    elif sys.stdout.isatty():
        print_aligned(table)
    else:
        click.echo(as_csv(table), nl=False)


def check_destinations(paths: Sequence[Path], source: BinaryIO) -> None:
    """Before any work, refuse paths that cannot be written or whose writing would lose data."""
    if len({path.resolve() for path in paths}) < len(paths):
        raise ValueError(f"{paths[0]} is named for two outputs")
    for path in paths:
        if not path.resolve().parent.is_dir():
            raise ValueError(f"{path} cannot be written: there is no folder {path.parent}")
        with suppress(io.UnsupportedOperation):  # a stream in memory is no file
            if path.is_file() and os.path.samestat(path.stat(), os.fstat(source.fileno())):
                raise ValueError(f"{path} is the input: write to another file")


def replace_file(path: Path, content: bytes) -> None:
    """Write the file whole or not at all."""
    import safer

    if path.exists() and not path.is_file():  # a named pipe or a device must not be replaced
        path.write_bytes(content)
        return
    with safer.open(path, "wb", temp_file=True) as file:
        file.write(content)


def print_aligned(table: Table) -> None:
    """Print the table for people to read. Columns that do not fit follow below, uncut."""
    from rich import box
    from rich.cells import cell_len
    from rich.console import Console
    from rich.table import Table as RichTable
    from rich.text import Text

    columns = {name: plain(column) for name, column in table.items()}
    cells = {name: _for_reading(column) for name, column in columns.items()}
    width = {name: max(map(cell_len, [name, *column])) + 2 for name, column in cells.items()}
    first, *others = table
    parts, room = [[first]], Console().width + 2
    for name in others:
        if len(parts[-1]) > 1 and sum(width[other] for other in [*parts[-1], name]) > room:
            parts.append([first])
        parts[-1].append(name)
    console, texts = Console(width=sum(width.values()), height=25), []
    for part in parts:
        shown = RichTable(
            box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False
        )
        for name in part:
            is_text = any(isinstance(value, str) for value in columns[name])
            shown.add_column(Text(name), justify="left" if is_text else "right", no_wrap=True)
        # One tall cell for each column is laid out many times faster than a cell for each value.
        shown.add_row(*(Text("\n".join(cells[name])) for name in part))
        with console.capture() as captured:
            console.print(shown)
        texts.append("\n".join(map(str.rstrip, captured.get().splitlines())))
    click.echo("\n\n".join(texts))


def _for_reading(column: list[Any]) -> list[str]:
    """Numbers of ordinary size get the same decimals all down the column."""
    sizes = [abs(value) for value in column if isinstance(value, float) and 0 < abs(value) < inf]
    smallest, largest = min(sizes, default=1), max(sizes, default=1)
    style = ".5g"
    if smallest >= 0.001 and largest < 100:
        style = ".4f"
    elif smallest >= 1 and largest < 1e9:
        style = ".1f"

    def as_text(value: object) -> str:
        if isinstance(value, float):
            return format(value, style)
        if isinstance(value, int) and value >= 10**15:
            return f"{value:.5g}"
        text = "" if value is None else str(value)
        return text if text.isprintable() else repr(text)[1:-1]

    return list(map(as_text, column))
