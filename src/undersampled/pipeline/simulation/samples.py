"""Form a population, draw its replicates, and keep each sample as its fingerprint."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undersampled.numerics.arrays import Floats, Indices, run_lengths
from undersampled.pipeline.simulation.plan import Population, blocks
from undersampled.simulate.families import FAMILIES, entropy_bits, typical
from undersampled.simulate.sampling import sampler, seeded

# If there are more categories than both this and N, computing a new distribution for every
# replicate costs far more than sampling from it. The samples are then drawn with the distribution
# integrated out (`Family.marginal`), so their true entropy is unknown.
MOST_CATEGORIES_TO_FORM = 20_000

Columns = dict[str, NDArray[Any]]  # a table, without the time that it takes to import pandas
Source = tuple[Callable[[int, np.random.RandomState], Indices], float]  # a sampler, and its entropy


def draw(
    probabilities: Floats,
    chunk: str,
    *,
    population: Population,
    sample_sizes: Sequence[int],
    seed: int,
    redraw: bool,
) -> tuple[Columns, Columns]:
    """The fingerprints of a chunk of replicates, and each replicate's true entropy.

    With ``redraw``, a second set of replicates takes a fresh distribution from the family for each.
    """
    identity = (
        seed,
        population.family,
        population.parameters,
        population.categories,
        population.empty_categories,
    )
    fixed = sampler(probabilities), entropy_bits(probabilities)
    fingerprints, truths = [], []
    for redrawn in (False, True) if redraw else (False,):
        for block in blocks(chunk):
            stream = (*identity, redrawn, block.start)
            fresh = _fresh_sources(population, max(sample_sizes), seeded("distributions", *stream))
            generators = {n: seeded("samples", *stream, n) for n in sample_sizes}
            for replicate in block:
                sample, entropy = next(fresh) if redrawn else fixed
                truths.append((redrawn, replicate, entropy))
                for n, rng in generators.items():
                    counts, bins = _fingerprint(sample(n, rng))
                    fingerprints.append(((redrawn, replicate, n), counts, bins))
    keys, all_counts, all_bins = zip(*fingerprints, strict=True)
    lengths = list(map(len, all_counts))
    samples = _columns(keys, "redrawn", "replicate", "n")
    samples = {name: column.repeat(lengths) for name, column in samples.items()}
    samples |= {"count": np.concatenate(all_counts), "bins": np.concatenate(all_bins)}
    return samples, _columns(truths, "redrawn", "replicate", "true_bits")


def _columns(rows: Sequence[tuple[Any, ...]], *names: str) -> Columns:
    return dict(zip(names, map(np.array, zip(*rows, strict=True)), strict=True))


def _fingerprint(counts: Indices) -> tuple[Indices, Indices]:
    """Each distinct count, and how many categories have it. `np.unique` takes twice as long."""
    counts.sort()
    starts, bins = run_lengths(counts)
    return counts[starts], bins


def _fresh_sources(
    population: Population, largest_n: int, rng: np.random.RandomState
) -> Iterator[Source]:
    family, size, parameters = (
        FAMILIES[population.family],
        population.categories,
        population.parameters,
    )
    while True:
        if family.marginal and size > max(MOST_CATEGORIES_TO_FORM, largest_n):
            yield partial(family.marginal, size, **parameters), math.nan
        else:
            probabilities = family.function(size, rng=rng, **parameters)
            yield sampler(probabilities), entropy_bits(probabilities)


def tabulate(population: Population, seed: int) -> Columns:
    """The probability of each category. Of a random family, this is the typical draw."""
    size, parameters = population.categories, population.parameters
    if population.family == "file":
        # Imported here, so that an edit to a file reader leaves the other populations current.
        from undersampled.pipeline.simulation.weights import read_unchanged

        probabilities = read_unchanged(population)
    elif (family := FAMILIES[population.family]).is_random:
        # The seed leaves out the empty categories: a padded distribution is the same one, padded.
        identity = (seed, "typical", population.family, parameters, size)
        probabilities = typical(
            lambda index: family.function(size, rng=seeded(*identity, index), **parameters)
        )
    else:
        probabilities = family.function(size, **parameters)
    padded = np.pad(probabilities, (0, size + population.empty_categories - len(probabilities)))
    return {"bin": np.arange(1, len(padded) + 1), "probability": padded}
