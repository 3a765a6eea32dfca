"""Read a user's distribution from a file of counts or of weights."""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from undersampled.io.body import read_body
from undersampled.io.columns import Columns
from undersampled.io.grid import cut
from undersampled.io.lists import list_columns
from undersampled.io.options import ReadOptions
from undersampled.io.read import read_counts
from undersampled.io.source import load
from undersampled.io.wording import quoted
from undersampled.numerics.arrays import Floats

MOST_BINS = 10**7
_HEADING = re.compile(r"probabilit(y|ies)|weights?", re.IGNORECASE)


def read_probabilities(path: Path, layout: Any = None, **options: Any) -> Floats:
    """The probability of each bin: the file's pooled counts, or its weights, scaled to sum to 1."""
    weights = _weights(path, options) if layout == "weights" else _counts(path, layout, options)
    if len(weights) < 2 or weights.max() == 0:
        raise ValueError(f"{path}: a distribution needs at least two bins, and one above zero")
    scaled: Floats = weights / weights.max()
    return scaled / float(scaled.sum())


def _counts(path: Path, layout: Any, options: dict[str, Any]) -> Floats:
    """The pooled counts of the categories that were seen, largest first."""
    try:
        (pooled,) = read_counts(path, layout, pool=True, **options)
    except ValueError as refusal:
        with suppress(ValueError):
            weights = _weights(path, options)
            if layout is None and math.isclose(weights.sum(), 1, abs_tol=0.01):
                return weights  # probabilities leave no doubt
            refusal = ValueError(
                f"{refusal}. For weights that are not counts, say --layout weights"
            )
        raise refusal from None
    _check_size(path, pooled.seen)
    return np.repeat(pooled.counts, pooled.bins.astype(np.intp))[::-1]


def _weights(path: Path, options: dict[str, Any]) -> Floats:
    """A column that `read_counts` would refuse only because its numbers are not whole."""
    source = load(path, ReadOptions(**options), progress=lambda share: None)
    if unused := options.keys() & {"sample_column", "otu_level", "ignore", "keep", "repeats"}:
        raise source.error(f"{min(unused)} does not apply to weights, where each row is a bin")
    columns = list_columns(cut(source))
    column = _weight_column(columns)
    body = read_body(columns, [], [column])
    _check_size(path, len(body.rows))
    codes, cells = body.labels[column]
    # Where commas separate the cells, a comma within one is not the decimal mark.
    decimal = source.options.decimal or ("." if columns.grid.separator == "," else ",")
    weights = np.array([_number(cell.replace(decimal, ".")) for cell in cells])[codes]
    is_filled = np.array(list(map(bool, cells)))[codes]
    for line in np.flatnonzero(is_filled & ~(np.isfinite(weights) & (weights >= 0)))[:1]:
        problem = f"{quoted(cells[codes[line]])} is not a finite weight of at least 0"
        raise source.error(problem, f"row {body.rows[line]}", columns.place(column))
    return np.asarray(weights[is_filled], dtype=float)


def _weight_column(columns: Columns) -> int:
    source = columns.grid.source
    if source.options.count_column:
        return columns.find(source.options.count_column)
    numeric = np.flatnonzero(columns.numbers > 0).tolist()
    candidates = [i for i in numeric if _HEADING.fullmatch(columns.headings[i])] or numeric
    if len(candidates) != 1:
        raise source.error(
            f"{len(numeric)} columns hold numbers: name the weights with --count-column, "
            "or if the commas are decimal marks, say --separator 'semicolon'"
        )
    return int(candidates[0])


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return math.nan


def _check_size(path: Path, bins: int) -> None:
    if bins > MOST_BINS:
        raise ValueError(f"{path}: it has {bins:,} bins, and a distribution may have {MOST_BINS:,}")
