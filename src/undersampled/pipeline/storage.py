"""Guard the folders of a run: that there is room, that no input is lost, and what is left over."""

import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from pydantic import BaseModel


def require_room(folder: str, megabytes: int = 1) -> None:
    """Exit unless this much can be written. Snakemake would bury the cause in tracebacks."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as trial:  # this also finds quotas and permissions
            trial.write(bytes(megabytes * 10**6))
    except OSError as error:
        sys.exit(
            f"Cannot write {megabytes} MB to {Path(folder).absolute()}: {error.strerror}. "
            "Mend that and run again, or work elsewhere with --directory."
        )


def files_named_in(settings: object) -> Iterator[Path]:
    """Every file that the config, or a part of it, names."""
    if isinstance(settings, Path):
        yield settings
    elif isinstance(settings, BaseModel | dict):
        yield from files_named_in(list(dict(settings).values()))
    elif isinstance(settings, list | tuple):
        for part in settings:
            yield from files_named_in(part)


def refuse_to_overwrite(inputs: Iterable[str | Path], outputs: Iterable[str | Path]) -> None:
    """Exit if an input is an output too, since Snakemake deletes an output before it is made."""
    existing = [Path(file) for file in outputs if Path(file).exists()]
    for given in map(Path, inputs):
        if any(map(given.samefile, existing)):
            sys.exit(
                f"Config error: {given} is an input, and a result would overwrite it. "
                "Move it out of the results folder, or change pathvars.results."
            )


def leftovers(folder: Path, outputs: Iterable[str]) -> list[Path]:
    """Files in the results folder that the current config does not produce.

    Hidden files, logs and the README do not count, nor does a subfolder with another run's results.
    """
    current = {Path(file) for file in outputs} | {folder / "README.md"}
    layout = {file.relative_to(folder).parts[0] for file in current} - {"README.md"}
    found: list[Path] = []
    for entry in set(folder.glob("[!.]*")) - {folder / "logs"}:
        if entry.is_file():
            found.append(entry)
        elif entry.name in layout or not any((entry / name).exists() for name in layout):
            found += filter(Path.is_file, entry.rglob("[!.]*"))
    return sorted(set(found) - current)
