"""What the workflow's scripts share: a log, and several figures or tables from one job.

Starting a job costs as much as drawing a figure.
"""

import sys
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any


def start(snakemake: Any) -> dict[str, Any]:
    """Send all that the job prints to its log, and return its settings."""
    sys.stdout = sys.stderr = Path(snakemake.log[0]).open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
    settings: dict[str, Any] = snakemake.params.get("settings", {})
    print(f"Rule {snakemake.rule}", *snakemake.wildcards)
    print("Reads", *snakemake.input, sep="\n  ")
    print("Writes", *snakemake.output, sep="\n  ")
    print("Settings", *(f"{name}: {value}" for name, value in settings.items()), "", sep="\n  ")
    return settings


def together(**items: Mapping[str, Any]) -> dict[str, Any]:
    """A rule's outputs, from what `figure` or `table` returns for each item.

    >>> together(bias={"png": "b.png"}, summary={"csv": "s.csv"})
    {'bias_png': 'b.png', 'summary_csv': 's.csv'}
    """
    return {f"{name}_{kind}": file for name, files in items.items() for kind, file in files.items()}


def files_of(output: Any, name: str) -> SimpleNamespace:
    """One item's files, as `save_figure` and `save_table` take them.

    >>> files_of({'bias_png': 'b.png', 'summary_csv': 's.csv'}, "bias").png
    'b.png'
    """
    parts = ((*key.rpartition("_"), file) for key, file in output.items())
    return SimpleNamespace(**{kind: file for item, _, kind, file in parts if item == name})
