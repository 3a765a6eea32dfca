"""What the workflow's scripts share: a log, and several figures or tables from one job.

Starting a job costs as much as drawing a figure.
"""

import re
import sys
from collections.abc import Mapping
from pathlib import Path
from types import SimpleNamespace
from typing import Any


def start(snakemake: Any) -> dict[str, Any]:
    """Send all that the job prints to its log, take up its style, and return its settings."""
    sys.stdout = sys.stderr = Path(snakemake.log[0]).open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
    settings: dict[str, Any] = snakemake.params.get("settings", {})
    print(f"Rule {snakemake.rule}", *snakemake.wildcards)
    print("Reads", *snakemake.input, sep="\n  ")
    print("Writes", *snakemake.output, sep="\n  ")
    print("Settings", *(f"{name}: {value}" for name, value in settings.items()), "", sep="\n  ")
    if chosen := snakemake.params.get("style"):
        from undersampled.plotting import style  # only a job that draws imports Matplotlib

        style.choose(chosen)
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


def target_name(stem: str) -> str:
    """The target of a figure or table. A paper's goes by its number, and stands for every K.

    >>> target_name("nemenman2002/figures/fig4_nsb_error"), target_name("datasets/a-1/ranks")
    ('nemenman2002_fig4', 'datasets_a_1_ranks')
    >>> target_name("by_alphabet_size/k_100/tables/table1_beta_cl")
    'nemenman2002_table1'
    """
    stem = re.sub(r"^by_alphabet_size/k_\d+/", "nemenman2002/", stem)
    stem = re.sub(r"/((?:fig|table)\d+)_\w+$", r"/\1", stem)
    return re.sub(r"/(figures|tables)/(?=\w+$)|\W", "_", stem)
