"""The `mean` of a prior: a family, a list of weights or a file."""

from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from undersampled.pipeline.config.distributions import Distribution
from undersampled.pipeline.config.fields import Nullable, Number, either
from undersampled.pipeline.simulation.weights import read_probabilities
from undersampled.simulate.families import FAMILIES
from undersampled.simulate.prior_means import MOST_CATEGORIES, FamilyMean, ListedMean


def _spelt_out(entry: Any) -> Any:
    """A word alone is a family, or else a file."""
    if not isinstance(entry, str):
        return entry
    if entry.lower() in FAMILIES:
        return {"family": entry.lower()}
    return {"family": "file", "path": entry}


def _definite(entry: Distribution) -> Distribution:
    if entry.alphabet_size or entry.padding:
        raise ValueError("a mean takes neither alphabet_size nor padding")
    population = entry.resolve(2)
    if population.is_random:
        raise ValueError(f"{entry.family} is drawn at random, and a mean must be definite")
    if population.k > MOST_CATEGORIES:
        raise ValueError(f"it has {population.k:,} categories, and may have {MOST_CATEGORIES:,}")
    return entry


def _not_all_zero(weights: list[float]) -> list[float]:
    if not 2 <= len(weights) <= MOST_CATEGORIES or not any(weights):
        raise ValueError(f"from 2 to {MOST_CATEGORIES:,} weights are needed, and one above zero")
    return weights


_Weights = Annotated[list[Annotated[Number, Field(ge=0)]], AfterValidator(_not_all_zero)]
_Named = Annotated[Distribution, BeforeValidator(_spelt_out), AfterValidator(_definite)]
MeanEntry = Annotated[
    list[float] | Distribution | None,
    either(_Weights, if_given=list, otherwise=Annotated[_Named | None, Nullable]),
]


def resolve_mean(entry: list[float] | Distribution | None) -> FamilyMean | ListedMean | None:
    """The mean that a checked entry describes. A file is read now, so that an edit is seen."""
    if entry is None:
        return None
    if isinstance(entry, list):
        return ListedMean("as listed", entry)
    if entry.path:
        return ListedMean(entry.label, read_probabilities(entry.path, **entry.reading).tolist())
    return FamilyMean(entry.label, entry.family, entry.resolve(2).parameters)
