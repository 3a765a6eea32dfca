"""The whole config. Its defaults are in config/config.yaml and config/optional.yaml."""

from functools import cached_property
from pathlib import Path
from typing import Annotated, Self

from pydantic import AfterValidator, Field, PrivateAttr, model_validator

from undersampled.pipeline.config.datasets import Datasets
from undersampled.pipeline.config.decampos2011 import DeCampos2011
from undersampled.pipeline.config.distributions import AlphabetSize
from undersampled.pipeline.config.extensions import Extensions
from undersampled.pipeline.config.fields import (
    Ascending,
    NotEmpty,
    Replicates,
    SampleSizes,
    Section,
    Whole,
    either,
)
from undersampled.pipeline.config.figures import Figures
from undersampled.pipeline.config.measures import Measures
from undersampled.pipeline.config.nemenman2002 import Nemenman2002
from undersampled.pipeline.config.study import Study, StudyOfErrorBars

PAPERS_ALPHABET_SIZE = 1000
AlphabetSizes = Annotated[list[AlphabetSize], NotEmpty, Ascending]


def _folder(path: str) -> str:
    if not path.strip("/ ") or set(path) & set("{}<>"):
        raise ValueError(f"{path!r} must name a folder, without any of {{ }} < >")
    return Path(path).expanduser().as_posix()


class Paths(Section):
    """Where files go."""

    results: Annotated[str, AfterValidator(_folder)]
    """The folder for all outputs."""


class Settings(Section):
    """Every key of the config."""

    seed: Annotated[Whole, Field(ge=0)]
    """The master seed. Each distribution and sample derives its own seed from this one and from its
    settings, so adding a distribution changes no other."""
    alphabet_size: Annotated[
        int | list[int], either(AlphabetSizes, if_given=list, otherwise=AlphabetSize)
    ]
    """K, the number of categories, from 2 to 1e7. With a list, the values are compared in
    `results/by_alphabet_size/`, and all other results stay at the paper's K = 1000."""
    sample_sizes: SampleSizes
    """The values of N, from 1 to 1e12."""
    replicates: Replicates
    """Samples of each distribution at each N, up to 100,000."""
    chunk_size: Annotated[Whole, Field(ge=1)]
    """Replicates in one job, rounded up to a multiple of 100. No result depends on it."""
    pathvars: Paths
    figures: Figures = Figures()
    nemenman2002: Nemenman2002
    decampos2011: DeCampos2011
    extensions: Extensions = Extensions()
    study: Study
    measures: Measures = Measures()
    datasets: Datasets
    """Your own files of counts, each of which gets a folder in `results/datasets/`."""

    _unasked: list[str] = PrivateAttr([])

    @model_validator(mode="after")
    def _check(self) -> Self:
        for k in [self.main_alphabet_size, *self.compared_alphabet_sizes]:
            self.nemenman2002.check(k)
        self.study.check(self.main_alphabet_size)
        return self

    def leave_out(self, parts: list[str]) -> Self:
        """Note the optional parts that the config does not name."""
        self._unasked = parts
        return self

    def asks_for(self, part: str) -> bool:
        """Whether a run without a target builds this part."""
        return part not in self._unasked

    @cached_property
    def smoothness(self) -> Study:
        """The sweep behind the addition on Zipf's laws."""
        sweep = {
            "distributions": [{"family": "zipf", "exponent": self.extensions.zipf_exponents}],
            "estimators": ["nsb"],
            "sample_sizes": self.sample_sizes,
            "against": "exponent",
            "replicates": min(self.replicates, 200),
            "level": 0.95,
        }
        return StudyOfErrorBars.model_validate(sweep)

    @property
    def main_alphabet_size(self) -> int:
        """The K of the results that exist for one K only, such as the claims and the study.

        With a list it is the paper's K. If it were taken from the list, adding an entry could
        change results that are already there.
        """
        return self.alphabet_size if isinstance(self.alphabet_size, int) else PAPERS_ALPHABET_SIZE

    @property
    def compared_alphabet_sizes(self) -> list[int]:
        """The values of K that are set side by side."""
        return self.alphabet_size if isinstance(self.alphabet_size, list) else []
