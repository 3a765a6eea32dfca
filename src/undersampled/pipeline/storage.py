"""Say in one line that a folder is read-only or full, which Snakemake buries in tracebacks."""

import sys
import tempfile
from pathlib import Path


def require_room(folder: str, megabytes: int = 1) -> None:
    """Exit unless this much can be written. A trial write also finds quotas and permissions."""
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(megabytes * 10**6))
    except OSError as error:
        sys.exit(
            f"Cannot write {megabytes} MB to {Path(folder).absolute()}: {error.strerror}. "
            "Mend that and run again, or work elsewhere with --directory."
        )
