"""Show a table: aligned on a terminal, CSV in a pipe, and in a file as its name asks."""

import io
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from undersampled.io.options import Progress
from undersampled.io.writers import Table, as_csv, as_json, as_xlsx, plain

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_PATIENCE_SECONDS = 0.3
_FORMATS: dict[str, Callable[[Table], bytes]] = {
    ".json": as_json,
    ".tsv": partial(as_csv, separator="\t"),
    ".xlsx": as_xlsx,
}


def write_table(table: Table, output: Path | None = None) -> None:
    """Send the table, a mapping from column names to columns, to a file or standard output."""
    check_destinations(output)
    if output is not None and output != Path("-"):
        replace_file(output, _FORMATS.get(output.suffix.lower(), as_csv)(table))
    elif sys.stdout.isatty():
        print_aligned(table)
    else:
        click.echo(as_csv(table), nl=False)


def write_plot(figure: "Figure", path: Path) -> None:
    """Save the figure in the format that the name asks for."""
    image = io.BytesIO()
    figure.savefig(image, format=path.suffix[1:].lower())
    replace_file(path, image.getvalue())


def check_destinations(
    output: Path | None, plot: Path | None = None, inputs: Sequence[Any] = ()
) -> None:
    """Before any work, refuse paths that cannot be written or whose writing would lose data."""
    if output in (None, Path("-")) and sys.stdout is None:
        raise ValueError("standard output is closed: name a file with --output")
    if output and plot and output.resolve() == plot.resolve():
        raise ValueError(f"{output} is named for two outputs")
    for path in filter(None, (output, plot)):
        if not path.resolve().parent.is_dir():
            raise ValueError(f"{path} cannot be written: there is no folder {path.parent}")
        if path.is_file() and any(_are_same(path, file) for file in inputs):
            raise ValueError(f"{path} is the input: write to another file")


def replace_file(path: Path, content: bytes) -> None:
    """Write a file whole or not at all. A pipe, a device or an open descriptor is added to."""
    import safer

    folder = path.absolute().parent.resolve()
    if folder == Path("/dev") or folder.match("/dev/fd") or folder.match("/proc/*/fd"):
        for stream in (sys.stdout, sys.stderr):
            # If the stream goes to a log file, opening that anew could overwrite its start.
            if _are_same(path, stream):
                click.echo(content, stream, nl=False)
                return
    elif path.is_file() or not path.exists():
        # Under a name of our choice, the new file gets the usual permissions and not 0600.
        scratch = path.resolve().with_name(f".undersampled-{os.urandom(8).hex()}")
        with safer.open(path, "wb", temp_file=str(scratch)) as file:
            file.write(content)
        return
    with path.open("ab") as file:
        file.write(content)


def _are_same(path: Path, file: Any) -> bool:
    """Whether the path leads to a file that is given by its name, or is open."""
    with suppress(OSError, AttributeError):  # it is missing, in memory, or closed
        other = (
            Path(file).expanduser().stat()
            if isinstance(file, str | Path)
            else os.fstat(file.fileno())
        )
        return os.path.samestat(path.stat(), other)
    return False


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar that appears on the terminal once the work proves long, and vanishes after it."""
    if sys.stderr is None or not sys.stderr.isatty():
        yield lambda share: None
        return
    import rich.console
    import rich.progress

    bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
    task, start = bar.add_task(description, total=1), time.monotonic()

    def show(share: float) -> None:
        bar.update(task, completed=share)
        if time.monotonic() - start >= _PATIENCE_SECONDS:
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()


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
