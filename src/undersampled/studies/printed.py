"""Numbers printed in the papers. They are for comparison only: no result is computed from them.

The first paper's entropies stand only in the labels of its Figs. 1 and 4. They are from the text
layer of the published paper (Advances in Neural Information Processing Systems 14, paper LT22), as
extracted in the repository hannawallach/nips-data. Its Table 1 is from its LaTeX source.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from undersampled.pipeline.simulation.plan import Population

# Nemenman, Shafee & Bialek (2002)

ALPHABET_SIZE = 1000
SAMPLE_SIZES = (10, 30, 100, 300, 1000, 3000, 10000)


class Distribution(NamedTuple):
    """One of the paper's six test distributions."""

    family: str
    parameters: dict[str, float]
    empty_categories: int
    entropy_bits: float  # from the labels of Figs. 1 and 4
    beta_cl: dict[int, float]  # by sample size

    @property
    def k(self) -> int:
        """All its categories, the empty ones included."""
        return ALPHABET_SIZE + self.empty_categories

    @property
    def is_in_table(self) -> bool:
        """Whether Table 1 has its column. Those of Fig. 4(a) are only comments in the source."""
        return self.family != "dirichlet" or self.empty_categories > 0


def _column(unit: str, cells: str) -> dict[int, float]:
    return {n: float(cell + unit) for n, cell in zip(SAMPLE_SIZES, cells.split(), strict=True)}


DISTRIBUTIONS = {
    "dirichlet_0.0007": Distribution(
        "dirichlet", {"beta": 0.0007}, 0, 1.05, _column("e-4", "4.3 6.1 4.3 3.4 5.9 6.3 1.0")
    ),
    "dirichlet_0.02": Distribution(
        "dirichlet", {"beta": 0.02}, 0, 5.16, _column("e-2", "4.1 1.9 2.3 2.0 2.0 1.9 1.8")
    ),
    "dirichlet_1": Distribution(
        "dirichlet", {"beta": 1}, 0, 9.35, _column("e0", "2773 0.74 0.80 1.12 0.96 0.99 0.99")
    ),
    "dirichlet_0.02_padding_1": Distribution(
        "dirichlet", {"beta": 0.02}, 1000, 5.16, _column("e-2", "1.7 2.2 2.4 2.2 2.1 1.9 2.0")
    ),
    "zipf": Distribution(
        "zipf", {"exponent": 1}, 0, 7.49, _column("e-1", "1907 0.99 0.86 1.36 2.24 3.36 4.89")
    ),
    "rough": Distribution("rough", {}, 0, 4.68, _column("e-3", "16.8 11.5 12.9 8.3 6.4 5.4 4.5")),
}


def counterpart(population: Population) -> Distribution | None:
    """The paper's distribution that a configured one equals, whatever its name."""
    given = population.family, population.parameters, population.empty_categories
    matches = (printed for printed in DISTRIBUTIONS.values() if printed[:3] == given)
    return next(matches, None) if population.categories == ALPHABET_SIZE else None


def in_paper(populations: Sequence[Population]) -> dict[str, str]:
    """The id of each configured distribution that the paper uses, by its default id."""
    return {
        name: population.id
        for name, distribution in DISTRIBUTIONS.items()
        for population in populations
        if counterpart(population) is distribution
    }


# de Campos & Benavoli (2011), from the prose

MAX_STRENGTH = {(2, math.inf, 0.5): 6.0}  # by (k, N, coverage)
