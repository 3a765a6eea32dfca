"""The FILE argument and the reader's options, for every command that reads counts."""

import sys
from collections.abc import Callable
from dataclasses import Field, dataclass, fields
from functools import wraps
from pathlib import Path
from typing import Any

import click

from undersampled.cli.output import check_destinations, progress_bar
from undersampled.counts.table import CountTable
from undersampled.io.options import ReadOptions
from undersampled.io.read import files_read_with, read_counts
from undersampled.io.wording import Setting


@dataclass
class CountFiles:
    """The files that the user named, and the keywords of `read_counts` to read them with."""

    files: tuple[str, ...]
    options: dict[str, Any]

    def read(self, output: Path | None = None, plot: Path | None = None) -> CountTable:
        """Check the command's outputs first, and afterwards say how the files were read."""
        if not self.files and (sys.stdin is None or sys.stdin.isatty()):
            raise ValueError("name a FILE, or pipe one in")
        if "-" in self.files and sys.stdin is None:
            raise ValueError("standard input is closed")
        paths = [Path(file).expanduser() for file in self.files if file != "-"]
        others = [other for path in paths for other in files_read_with(path)]
        others += [Path(name).expanduser() for name in [self.options["metadata"]] if name]
        files = [sys.stdin.buffer if file == "-" else file for file in self.files or "-"]
        check_destinations(output, plot, inputs=[*files, *others])
        with progress_bar("Reading") as progress:
            table = read_counts(files, progress=progress, **self.options)
        click.echo(table.summary, err=True)
        return table


def reader_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command FILE... and the reader's options, which it receives as ``counts``.

    As the decorator nearest to the function, it puts them last in the help.
    """

    @wraps(command)
    def with_counts(files: tuple[str, ...], **given: Any) -> None:
        options = {option.name: given.pop(option.name) for option in fields(ReadOptions)}
        command(counts=CountFiles(files, options), **given)

    decorated: Callable[..., None] = with_counts
    for option in reversed(fields(ReadOptions)):
        decorated = _click_option(option)(decorated)
    file = click.Path(dir_okay=False, allow_dash=True)
    return click.argument("files", nargs=-1, type=file, metavar="[FILE]...")(decorated)


def _click_option(option: Field[Any]) -> Any:
    takes, choices = option.metadata["takes"], option.metadata["choices"]
    flag, meaning = Setting(option.name).on_command_line(), option.metadata["meaning"]
    if takes or choices:
        kind = click.Choice(choices) if choices else None
        is_list = option.default == ()
        return click.option(flag, type=kind, metavar=takes or None, multiple=is_list, help=meaning)
    if option.default is None:
        flag += "/" + Setting(option.name, False).on_command_line()
    return click.option(flag, is_flag=True, default=option.default, help=meaning)
