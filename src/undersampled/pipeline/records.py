"""The record of what made each result. It lives in the results folder, and so travels with it.

``.records/jobs/`` has a file for each job. It names a file in ``.records/runs/``, which has the
config and the versions of the run that the job was part of.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from undersampled.pipeline.digests import digest_of, file_digest

RECORDS = ".records"
# The pages, which one job writes, describe all the other results. The last describes them too.
SUMMARIES = ("index.html", "evidence.html", "README.html", "provenance.json")


def checksum(file: str | Path) -> str | None:
    """The SHA-256 of a file, or None if there is no such file."""
    return file_digest(file) if Path(file).is_file() else None


@dataclass
class Job:
    """All that a job's outputs depend on. ``code`` is a `code_digest`."""

    results: Path
    inputs: Sequence[str]
    outputs: Sequence[str]
    settings: Any
    code: str

    def why_stale(self) -> str | None:
        """Why the outputs must be made again, or None if this very job made them."""
        try:
            recorded = json.loads(self._record.read_bytes())
        except (OSError, ValueError):
            return "nothing records how it was made"
        for name, value in self._facts():
            if recorded.get(name) != value:
                return f"its {name} changed"
        return None

    def withdraw_summaries(self) -> None:
        """Move the page and the provenance aside, since they describe what this job replaces."""
        name = self._name(self.outputs[0])
        for summary in SUMMARIES[SUMMARIES.index(name) + 1 :] if name in SUMMARIES else SUMMARIES:
            (self.results / RECORDS).mkdir(parents=True, exist_ok=True)
            with suppress(FileNotFoundError):
                (self.results / summary).replace(self.results / RECORDS / f"previous-{summary}")

    def record(self, run: Mapping[str, Any]) -> None:
        """Note that the job has just made its outputs, as part of this run."""
        name = digest_of(run)[:16]
        _write(self.results / RECORDS / "runs" / f"{name}.json", run)
        _write(self._record, dict(self._facts(), run=name))

    def _facts(self) -> Iterator[tuple[str, Any]]:
        yield "settings", digest_of(self.settings)
        yield "code", self.code
        yield "inputs", digest_of(list(map(checksum, self.inputs)))
        yield "content", {self._name(file): checksum(file) for file in self.outputs}

    @property
    def _record(self) -> Path:
        return self.results / RECORDS / "jobs" / f"{self._name(self.outputs[0])}.json"

    def _name(self, file: str) -> str:
        return Path(file).relative_to(self.results).as_posix()


def recorded_files(results: Path) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """Each file that a job has made, with its checksum and its run. The newest come last."""
    folder = results / RECORDS
    runs = {file.stem: json.loads(file.read_bytes()) for file in folder.glob("runs/*.json")}
    for file in sorted(folder.glob("jobs/**/*.json"), key=lambda file: file.stat().st_mtime):
        record = json.loads(file.read_bytes())
        yield from ((*entry, runs[record["run"]]) for entry in record["content"].items())


def forget_deleted(results: Path) -> None:
    """Drop the record of any job whose outputs have all been deleted."""
    for file in (results / RECORDS).glob("jobs/**/*.json"):
        if not any((results / name).exists() for name in json.loads(file.read_bytes())["content"]):
            file.unlink()


def _write(file: Path, content: Mapping[str, Any]) -> None:
    """Whole or not at all, since jobs run side by side and may be killed."""
    file.parent.mkdir(parents=True, exist_ok=True)
    draft = file.with_suffix(f".{uuid4().hex}")
    draft.write_text(json.dumps(content, indent=2) + "\n", encoding="utf-8")
    draft.replace(file)
