"""An entry in a list of distributions."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, model_validator

from undersampled.pipeline.config.count_files import FilePath, Reading, worded_for_config
from undersampled.pipeline.config.fields import Name, NotEmpty, Number, Whole, distinct, file_name
from undersampled.pipeline.config.sweeps import Sweepable, every_combination, symbol
from undersampled.pipeline.simulation.plan import Population
from undersampled.pipeline.simulation.weights import MOST_CATEGORIES, read_probabilities
from undersampled.simulate.families import FAMILIES
from undersampled.simulate.sampling import seeded

AlphabetSize = Annotated[Whole, Field(ge=2, le=MOST_CATEGORIES)]
_PARAMETERS = [name for family in FAMILIES.values() for name in family.parameters]
_NUMBERS = frozenset(["alphabet_size", "padding", "kappa", *_PARAMETERS])


class Distribution(Reading, Sweepable):
    """A distribution to sample from. The parameters of its family are further keys. Any number
    may be a list, which gives a distribution for each value."""

    model_config = ConfigDict(extra="allow")  # type: ignore[misc]
    __pydantic_extra__: dict[str, Number] = Field(init=False)
    numbers = _NUMBERS

    family: str
    """One of the families below, or `file`."""
    name: Name | None = None
    """Its title in figures and tables. By default, the family and the parameters."""
    alphabet_size: AlphabetSize | None = None
    """Its number of categories, before padding. By default this is the top-level `alphabet_size`.
    For a file, it is the number of categories that are counted at least once, or the number of
    weights."""
    padding: Annotated[Number, Field(ge=0, le=100)] = 0
    """Empty categories to add, as a multiple of its own categories: 1 makes it half empty."""
    path: FilePath | None = None
    """For `file`: counts, which are pooled over the samples, or probabilities. A relative path
    starts from the working directory or from the config file."""

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, entry: Any) -> Any:
        if not isinstance(entry, dict):
            return entry
        if (family := entry.get("family")) not in (*FAMILIES, "file"):
            raise ValueError(f"family is {family!r}: choose from {', '.join(FAMILIES)}, file")
        parameters = [] if family == "file" else list(FAMILIES[family].parameters)
        own = [k for k in cls.model_fields if family == "file" or k not in Reading.model_fields]
        own = [key for key in own if not key.startswith("pool")]  # it is always pooled
        allowed = [*parameters, *(["kappa"] if "beta" in parameters else []), *own]
        for key in entry:
            if key not in allowed:
                raise ValueError(f"{key} is not a key of {family}, which has {', '.join(allowed)}")
        return entry

    @model_validator(mode="after")
    def _check_values(self) -> Self:
        if (self.family == "file") != (self.path is not None):
            raise ValueError("path goes with family: file, and that family needs it")
        if {"beta", "kappa"} <= self._given.keys():
            raise ValueError("give beta or kappa, not both")
        if self._given.get("kappa", 1) <= 0:
            raise ValueError(f"kappa is {self._given['kappa']:g}: it must be positive")
        if self.path:
            self._file  # noqa: B018 - read it now, so that a bad file stops the run at once
        else:
            # The family's function knows which values it can take: try it on two categories.
            family = FAMILIES[self.family]
            rng = {"rng": seeded()} if family.is_random else {}
            family.function(2, **self._parameters(categories=2), **rng)
        return self

    @property
    def _given(self) -> dict[str, float]:
        return dict(sorted(self.__pydantic_extra__.items()))

    @property
    def _defaults(self) -> dict[str, float | None]:
        return {} if self.path else FAMILIES[self.family].parameters

    @cached_property
    def _file(self) -> dict[str, Any]:
        path = Path(self.path or "")
        with worded_for_config():
            categories = len(read_probabilities(path, **self.reading))
        if self.alphabet_size and self.alphabet_size < categories:
            raise ValueError(
                f"alphabet_size is {self.alphabet_size}, but {path} has {categories} categories"
            )
        return {
            "categories": self.alphabet_size or categories,
            "path": str(path),
            "reading": self.reading,
            "sha256": self.digest(path),
        }

    def _parameters(self, categories: int) -> dict[str, float]:
        given = self._given
        if "kappa" in given:
            given["beta"] = given.pop("kappa") / categories
        parameters = {}
        for name, default in self._defaults.items():
            if (value := given.get(name, default)) is None:
                raise ValueError(f"{name} is missing, and {self.family} needs it")
            parameters[name] = float(value)
        return parameters

    @property
    def _traits(self) -> dict[str, float]:
        """What sets it apart from others of its family, padding aside."""
        return self._given | ({"alphabet_size": self.alphabet_size} if self.alphabet_size else {})

    @property
    def id(self) -> str:
        """Its name in paths and in data files."""
        traits = self._traits | ({"padding": self.padding} if self.padding else {})
        parts = (f"{key}_{value:.12g}".removeprefix("beta_") for key, value in traits.items())
        kind = self.path.name.removesuffix(".csv") if self.path else self.family
        return file_name(self.name or "_".join([kind, *parts]).replace("alphabet_size_", "k_"))

    @property
    def label(self) -> str:
        """Its name for people."""
        return self.label_without(())

    def label_without(self, keys: Collection[str]) -> str:
        """That name, for a figure that has these settings on its axes."""
        traits = self._traits.items()
        parts = [f"{symbol(key)} = {value:.12g}" for key, value in traits if key not in keys]
        if self.padding and "padding" not in keys:
            empty = self.padding / (1 + self.padding)
            parts.append("half empty" if empty == 0.5 else f"{100 * empty:.3g}% empty")
        kind = self.path.name if self.path else FAMILIES[self.family].label
        return self._name_without(keys) or ", ".join([kind, *parts])

    def settings(self, alphabet_size: int) -> dict[str, float]:
        """All its numbers, with the defaults filled in."""
        population = self.resolve(alphabet_size)
        sizes = {"alphabet_size": population.categories, "padding": self.padding}
        return sizes | population.parameters | self._given

    def resolve(self, alphabet_size: int) -> Population:
        """The population that this entry describes."""
        source = self._file if self.path else {"categories": self.alphabet_size or alphabet_size}
        size = source["categories"]
        parameters, empty = self._parameters(size), round(self.padding * size)
        if size + empty > 2 * MOST_CATEGORIES:  # the largest alphabet may still be half empty
            raise ValueError(
                f"{self.label!r} has {size + empty:,} categories with its padding, and a "
                f"distribution may have {2 * MOST_CATEGORIES:,}: lower alphabet_size or padding"
            )
        return Population(
            self.id, self.label, self.family, parameters, empty_categories=empty, **source
        )


Distributions = Annotated[
    list[Distribution], NotEmpty, every_combination(Distribution), distinct(lambda entry: entry.id)
]
