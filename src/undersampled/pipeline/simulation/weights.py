"""Read a user's distribution from a file of counts or of weights."""

import math
from pathlib import Path
from typing import Any

import numpy as np

from undersampled.io.options import ReadOptions
from undersampled.io.read import read_counts, read_files
from undersampled.io.wording import Refusal, Setting
from undersampled.numerics.arrays import Floats
from undersampled.pipeline.simulation.plan import Population
from undersampled.pipeline.user_files import require_unchanged

MOST_CATEGORIES = 10**7


def read_probabilities(path: Path, layout: str | None = None, **options: Any) -> Floats:
    """The file's pooled counts, largest first, or its weights in their order, scaled to sum 1."""
    if layout == "weights":  # each row is a category, whatever its label
        weights = _numbers(path, "counts", {"repeats": "separate"} | options)
    else:
        weights = _counts_or_probabilities(path, layout, options)
    _check_size(path, len(weights))
    if len(weights) < 2 or weights.max() == 0:
        raise Refusal(f"{path}: a distribution needs at least two categories, and one above zero")
    scaled: Floats = weights / weights.max()
    return scaled / float(scaled.sum())


def read_unchanged(population: Population) -> Floats:
    """The probabilities of a population of the family `file`, as the run found it at its start."""
    probabilities = read_probabilities(Path(population.path), **population.reading)
    require_unchanged(population.path, population.reading, population.sha256)
    return probabilities


def _counts_or_probabilities(path: Path, layout: str | None, options: dict[str, Any]) -> Floats:
    try:
        (pooled,) = read_counts(path, layout, pool=True, **options)
    except Refusal as refusal:
        if layout or "totals" in options:
            raise
        weights = _numbers(path, None, options)  # a fault other than a fraction is refused here
        if math.isclose(weights.sum(), 1, abs_tol=0.01):  # probabilities leave no doubt
            return weights
        remedy = ". For weights that are not counts, say ", Setting("layout", "weights")
        raise Refusal(*refusal.args, *remedy) from None
    _check_size(path, pooled.seen)
    return np.repeat(pooled.counts, pooled.bins.astype(np.intp))[::-1]


def _numbers(path: Path, layout: str | None, options: dict[str, Any]) -> Floats:
    given = ReadOptions(layout=layout, **options)
    _, (samples,) = read_files([path], given, lambda share: None, allows_fractions=True)
    return np.asarray(samples.sums(0))


def _check_size(path: Path, size: int) -> None:
    if size > MOST_CATEGORIES:
        problem = f"it has {size:,} categories, and a distribution may have {MOST_CATEGORIES:,}"
        raise Refusal(f"{path}: {problem}")
