"""What made the results, and which files in their folder are no longer among them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from undersampled.pipeline.digests import file_digest


def record(folder: Path, outputs: Iterable[str], **facts: Any) -> dict[str, Any]:
    """The given facts, and the SHA-256 of each output under its path from the results folder."""
    checksums = {Path(file).relative_to(folder).as_posix(): file_digest(file) for file in outputs}
    return {**facts, "sha256": dict(sorted(checksums.items()))}


def leftovers(folder: Path, outputs: Iterable[str]) -> list[Path]:
    """Files in the results folder that the current config does not produce.

    Hidden files and the README do not count, nor does a subfolder with another config's results.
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
