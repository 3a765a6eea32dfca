"""The record of what made each result. It lives in the results folder, and so travels with it."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from undersampled.pipeline.digests import digest_of, file_digest

RECORDS = ".records"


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

    def record(self) -> None:
        """Note that the job has just made its outputs."""
        self._record.parent.mkdir(parents=True, exist_ok=True)
        self._record.write_text(json.dumps(dict(self._facts()), indent=2) + "\n", encoding="utf-8")

    def _facts(self) -> Iterator[tuple[str, Any]]:
        yield "settings", digest_of(self.settings)
        yield "code", self.code
        yield "inputs", digest_of(list(map(checksum, self.inputs)))
        yield "content", {self._name(file): checksum(file) for file in self.outputs}

    @property
    def _record(self) -> Path:
        return self.results / RECORDS / f"{self._name(self.outputs[0])}.json"

    def _name(self, file: str) -> str:
        return Path(file).relative_to(self.results).as_posix()
