"""Digests of files, and of the code that a job runs.

Snakemake watches a script but not what it imports. These digests cover whole folders and the
version of every dependency, so they may rerun too much, but cannot miss a change.
"""

import hashlib
import platform
from functools import cache
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_PACKAGE = Path(__file__).parents[1]


def file_digest(path: str | Path) -> str:
    """The SHA-256 of a file."""
    with Path(path).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def digest_of(value: object) -> str:
    """The SHA-256 of plain values and dataclasses."""
    return hashlib.sha256(repr(value).encode()).hexdigest()


@cache
def versions() -> dict[str, str]:
    """The versions of Python, of this package and of all that it requires, however indirectly."""
    found: dict[str, str] = {}
    pending = ["undersampled"]
    while pending:
        if (name := canonicalize_name(pending.pop())) not in found:
            about = metadata.metadata(name)
            found[name] = about["Version"]
            needs = map(Requirement, about.get_all("Requires-Dist", []))
            pending += [need.name for need in needs if not need.marker or need.marker.evaluate()]
    return {"python": platform.python_version(), **dict(sorted(found.items()))}


@cache
def code_digest(script: Path, *, draws: bool) -> str:
    """Of a script, the package and the `versions`.

    Imports run one way, so the package's `studies` count only if the script names them. Its
    `plotting` counts only if the job ``draws``, and its `cli` never.
    """
    text = script.read_text(encoding="utf-8")
    counts = {"cli": False, "_workflow": False, "studies": "studies" in text, "plotting": draws}
    parts = [part for part in sorted(_PACKAGE.iterdir()) if counts.get(part.name, True)]
    return digest_of([text, versions(), *map(_source_digests, parts)])


@cache
def _source_digests(part: Path) -> list[str]:
    files = (file for file in [part, *sorted(part.rglob("[!.]*"))] if file.is_file())
    return [file_digest(file) for file in files if "__pycache__" not in file.parts]
