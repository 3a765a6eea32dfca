"""What a simulation is to do, and which files its stages write.

Replicates are seeded and estimated in blocks of a fixed size, because matrix products change their
last bits with the shape of a batch. A job takes a chunk of whole blocks, so no result depends on
the size of the chunks.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from undersampled.simulate.families import FAMILIES

BLOCK_SIZE = 100


def chunks(replicates: int, chunk_size: int) -> list[str]:
    """Name each chunk by its first and last replicate, counting from 1.

    >>> chunks(450, chunk_size=150)
    ['1-200', '201-400', '401-450']
    """
    step = BLOCK_SIZE * math.ceil(chunk_size / BLOCK_SIZE)
    return [f"{done + 1}-{min(done + step, replicates)}" for done in range(0, replicates, step)]


def blocks(chunk: str) -> list[range]:
    """The replicates in each block of a chunk.

    >>> blocks("201-350")
    [range(201, 301), range(301, 351)]
    """
    first, last = map(int, chunk.split("-"))
    return [range(at, min(at + BLOCK_SIZE, last + 1)) for at in range(first, last + 1, BLOCK_SIZE)]


@dataclass(frozen=True)
class Population:
    """A distribution from the config, with everything filled in."""

    id: str  # its name in paths and in data files
    label: str  # its name for people
    family: str
    parameters: dict[str, float]
    bins: int
    empty_bins: int = 0
    # For the family "file". The digest catches a replacement that has an older date.
    path: str = ""
    reading: dict[str, Any] = field(default_factory=dict)
    sha256: str = ""

    @property
    def k(self) -> int:
        """All its bins, the empty ones included."""
        return self.bins + self.empty_bins

    @property
    def is_random(self) -> bool:
        """Whether it is itself one draw from its family."""
        return not self.path and FAMILIES[self.family].is_random

    def unnamed(self) -> "Population":
        """Without its names, which change none of its numbers."""
        return replace(self, id="", label="")


@dataclass(frozen=True)
class Estimator:
    """The ``arguments`` of `undersampled.entropy`. With a ``level``, its interval is stored."""

    id: str
    label: str
    arguments: dict[str, Any]
    level: float | None = None


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """Estimators on samples of populations. The simulations in one ``folder`` share their samples,
    so they must agree on the sizes, the replicates and ``redraw``."""

    folder: str
    name: str
    populations: Sequence[Population]
    estimators: Mapping[str, Sequence[Estimator]]  # by the population's id
    sample_sizes: Sequence[int]
    replicates: int
    chunk_size: int
    redraw: bool = False  # whether a second set of replicates draws a random population anew

    @property
    def gathered(self) -> str:
        """The file of all its estimates."""
        return f"{self.folder}/{self.name}.csv.gz"

    def distribution(self, population: Population) -> str:
        """The file of a population's probabilities."""
        return f"{self.folder}/distributions/{population.id}.csv.gz"

    def samples(self, population: Population) -> list[str]:
        """The files of a population's samples, a chunk in each."""
        return self._by_chunk(f"samples/{population.id}", ".csv.gz")

    def truths(self, population: Population) -> list[str]:
        """The files of those samples' true entropies."""
        return self._by_chunk(f"samples/{population.id}", ".truth.csv")

    def estimates(self) -> list[str]:
        """The files that are gathered."""
        folders = (f"estimates/{self.name}/{population.id}" for population in self.populations)
        return [file for folder in folders for file in self._by_chunk(folder, ".csv.gz")]

    def files(self) -> list[str]:
        """Every file of every stage."""
        found = [self.gathered, *self.estimates()]
        for each in self.populations:
            found += [self.distribution(each), *self.samples(each), *self.truths(each)]
        return found

    def _by_chunk(self, folder: str, suffix: str) -> list[str]:
        names = chunks(self.replicates, self.chunk_size)
        return [f"{self.folder}/{folder}/{name}{suffix}" for name in names]
