"""What made a folder of results: how that is written, and how it is read back."""

import json
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any

from undersampled.pipeline.config.settings import Settings
from undersampled.pipeline.digests import file_digest, versions
from undersampled.pipeline.records import recorded_files
from undersampled.pipeline.storage import files_named_in

# Format 1 does not state its number. It has the study inside extensions/, and no records of jobs.
FORMAT = 2


def describe_run(settings: Settings, root: Path) -> dict[str, Any]:
    """The facts about a run of the workflow that lies in ``root``.

    Results get passed on, so an absolute path is cut down to its last part.
    """
    config = json.dumps(settings.model_dump(mode="json"))
    for path in [*files_named_in(settings), Path(settings.pathvars.results)]:
        for spelling in (str(path), path.as_posix()) if path.is_absolute() else ():
            config = config.replace(json.dumps(spelling), json.dumps(path.name))
    made_by = {"format": FORMAT, "commit": _commit(root)}
    return made_by | {"config": json.loads(config), "versions": versions()}


def record(folder: Path, outputs: Iterable[str], **facts: Any) -> dict[str, Any]:
    """The given facts, and the SHA-256 of each output under its path from the results folder."""
    checksums = {Path(file).relative_to(folder).as_posix(): file_digest(file) for file in outputs}
    return {**facts, "sha256": dict(sorted(checksums.items()))}


def _commit(root: Path) -> str | None:
    """Of the checkout, ending in -dirty if that has edits; or of the git URL that was installed."""
    if (root / ".git").exists():
        command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
        with suppress(OSError, subprocess.CalledProcessError):
            return subprocess.check_output(
                command, cwd=root, text=True, stderr=subprocess.DEVNULL
            ).strip()
    origin = json.loads(metadata.distribution("undersampled").read_text("direct_url.json") or "{}")
    commit: str | None = origin.get("vcs_info", {}).get("commit_id")
    return commit


@dataclass
class Results:
    """A results folder. For each file it has the recorded checksum, and the run that made it."""

    folder: Path
    sha256: dict[str, str]
    runs: dict[str, dict[str, Any]]
    is_whole: bool  # whether a full run has written provenance.json

    @property
    def latest_run(self) -> dict[str, Any]:
        """The config and the versions that were used last."""
        return next(reversed(self.runs.values()))


def open_results(folder: Path) -> Results:
    """From provenance.json, or after a partial run from the records of its jobs."""
    provenance = folder / "provenance.json"
    try:
        if is_whole := provenance.exists():
            run = {"format": 1, "commit": None} | json.loads(provenance.read_bytes())
            files = [(name, checksum, run) for name, checksum in run.pop("sha256").items()]
        else:
            files = list(recorded_files(folder))
        formats = {int(run["format"]) for _, _, run in files if run["config"] and run["versions"]}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"the provenance in {folder} is damaged ({error!r})") from None
    if not formats:
        raise ValueError(f"{folder} holds no provenance.json: name a folder that a run has written")
    if max(formats) > FORMAT:
        raise ValueError(f"{folder} has format {max(formats)}: it needs a newer undersampled")
    sha256, runs = {name: s for name, s, _ in files}, {name: run for name, _, run in files}
    return Results(folder, sha256, runs, is_whole)
