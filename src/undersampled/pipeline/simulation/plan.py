"""What a simulation is to do, and how that is split into jobs.

Replicates are seeded and estimated in blocks of a fixed size, because matrix products change their
last bits with the shape of a batch. A job takes a chunk of whole blocks, so no result depends on
the size of the chunks.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from undersampled.simulate.families import FAMILIES

BLOCK_SIZE = 100
BATCH_SECONDS = 2  # three times what it takes to start a job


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
    categories: int
    empty_categories: int = 0
    # For the family "file". The digest shows that the file was replaced, even by an older one.
    path: str = ""
    reading: dict[str, Any] = field(default_factory=dict)
    sha256: str = ""

    @property
    def k(self) -> int:
        """All its categories, the empty ones included."""
        return self.categories + self.empty_categories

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


class View(NamedTuple):
    """The settings on a figure's axes, and each entry's title without those, by its id."""

    axes: tuple[str, ...]
    distributions: dict[str, str]
    estimators: dict[str, str]


class Sweep(NamedTuple):
    """The settings that vary in a study, and the views of its curves and of its map."""

    # For each setting: whether it is a "distribution"'s or an "estimator"'s, and its values by id.
    settings: dict[str, tuple[str, dict[str, float | None]]]
    curves: View
    map: View | None

    def columns(self, table: Any) -> dict[str, Any]:
        """For each swept setting, its value in each row of a table, found by the row's id."""
        return {
            name: table[owner].map(values)
            for name, (owner, values) in self.settings.items()
            if owner in table
        }


class Cell(NamedTuple):
    """Estimators to run on one chunk of a population's replicates."""

    population: Population
    chunk: str
    estimators: Sequence[Estimator]


def batches(cells: Iterable[Cell], sample_sizes: Sequence[int]) -> list[list[Cell]]:
    """The cells in their order, packed into jobs of about `BATCH_SECONDS`."""
    packed: list[list[Cell]] = []
    room = 0.0
    for cell in cells:
        # Roughly: 0.1 microseconds for each draw or category, and 0.1 ms for each estimate.
        a_replicate = sum(
            1e-7 * min(n, cell.population.k) + 1e-4 * len(cell.estimators) for n in sample_sizes
        )
        seconds = a_replicate * sum(map(len, blocks(cell.chunk))) + 3e-6 * cell.population.k
        if seconds > room:
            packed.append([])
            room = BATCH_SECONDS
        packed[-1].append(cell)
        room -= seconds
    return packed
