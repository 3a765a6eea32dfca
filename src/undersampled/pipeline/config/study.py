"""The settings of the study that compares estimators."""

from collections.abc import Collection
from dataclasses import replace
from itertools import permutations
from typing import Annotated

from pydantic import AfterValidator

from undersampled.pipeline.config.distributions import Distributions
from undersampled.pipeline.config.estimators import Estimators, check_options
from undersampled.pipeline.config.fields import Level, Replicates, SampleSizes, Section
from undersampled.pipeline.simulation.plan import Cell, Estimator, Sweep, View, batches, chunks

MOST_ESTIMATES = 20_000_000  # scoring them takes about 4 GB
MOST_PANELS, MOST_CURVES = 120, 40
_SPELLINGS = {"N": "n", "sample_sizes": "n", "K": "alphabet_size", "k": "alphabet_size"}


class Study(Section):
    """The bias, RMS error and hit rate of estimators, against N or against any other setting. Any
    number in an entry may be a list, and several lists give every combination."""

    distributions: Distributions
    """What the estimators are tested on. The first four make up the headline figure."""
    estimators: Estimators
    """What is tested, all on the same samples. The first five are in the headline figure."""
    sample_sizes: SampleSizes
    """The values of N, from 1 to 1e12."""
    against: Annotated[str, AfterValidator(lambda name: _SPELLINGS.get(name, name))] = "n"
    """The x axis: `N`, `K`, `padding`, a family's parameter such as `exponent`, or the estimators'
    `beta`. If the distributions have a list for `beta`, the estimators' is called `prior_beta`."""
    replicates: Replicates
    """Samples of each distribution at each N, up to 100,000."""
    level: Level
    """The probability of the credible intervals whose hit rate is measured."""

    def check(self, alphabet_size: int) -> None:
        """Refuse settings that do not fit together, naming the key."""
        smallest_k = min(entry.resolve(alphabet_size).k for entry in self.distributions)
        check_options("study.estimators", self.estimators, smallest_k)
        if self.against == self._prior_column:
            if all(entry.beta is None for entry in self.estimators):
                raise ValueError(f"study.against: no estimator has a value for {self.against}")
        elif self.against != "n":
            for entry in self.distributions:
                if self.against not in (own := entry.settings(alphabet_size)):
                    choices = ", ".join(["N", "K", *list(own)[1:]])
                    problem = f"{entry.label!r} has no {self.against}: choose from {choices}"
                    raise ValueError(f"study.against: {problem}")
        if self._columns:
            self._check_size()

    def _check_size(self) -> None:
        counts = len(self.distributions), len(self.estimators), len(self.sample_sizes)
        if (size := counts[0] * counts[1] * counts[2] * self.replicates) > MOST_ESTIMATES:
            factors = "{:,} distributions, {:,} estimators, {:,} sample sizes".format(*counts)
            raise ValueError(
                f"study: {factors} and {self.replicates:,} replicates give {size:,} estimates, "
                f"and a sweep may have {MOST_ESTIMATES:,}"
            )
        view = self._view(self.against)
        panels = len({*view.distributions.values()}) * (1 if self.against == "n" else counts[2])
        if panels > MOST_PANELS or (curves := len({*view.estimators.values()})) > MOST_CURVES:
            size_of = f"{panels:,} panels" if panels > MOST_PANELS else f"{curves:,} curves"
            raise ValueError(
                f"study: against {self.against}, a figure would have {size_of}, and it may have "
                f"{MOST_PANELS} panels of {MOST_CURVES} curves: shorten a list or change against"
            )

    @property
    def _prior_column(self) -> str:
        """The column of the estimators' beta.

        It is `beta` if that varies among the estimators and no distribution sweeps a beta of its
        own. Otherwise, or if `against` asks for it by that name, it is `prior_beta`.
        """
        is_taken = any("beta" in entry.swept for entry in self.distributions)
        betas = {entry.beta for entry in self.estimators} - {None}
        is_used = len(betas) > 1 or any(entry.swept for entry in self.estimators)
        return "beta" if is_used and not is_taken and self.against != "prior_beta" else "prior_beta"

    @property
    def _columns(self) -> list[str]:
        """The settings that become columns: that of the x axis, and all that have lists."""
        names = [self.against, *(key for entry in self.distributions for key in entry.swept)]
        names += [self._prior_column for entry in self.estimators if entry.swept]
        return [name for name in dict.fromkeys(names) if name != "n"]

    def _view(self, *axes: str) -> View:
        of_truth: Collection[str] = set(axes) - {self._prior_column}
        of_prior = {"beta"} if self._prior_column in axes else set()
        return View(
            axes,
            {entry.id: entry.label_without(of_truth) for entry in self.distributions},
            {entry.id: entry.label_without(of_prior) for entry in self.estimators},
        )

    def sweep(self, alphabet_size: int) -> Sweep:
        """The values of the swept settings, and how the figures arrange them."""
        prior, settings = self._prior_column, {}
        own = {entry.id: entry.settings(alphabet_size) for entry in self.distributions}
        for name in self._columns:
            if name == prior:
                settings[name] = "estimator", {entry.id: entry.beta for entry in self.estimators}
            else:
                settings[name] = "distribution", {id_: own[id_].get(name) for id_ in own}
        # A map needs two settings that vary together.
        of_prior = [prior] if any(entry.swept for entry in self.estimators) else []
        together = [{*entry.swept, *of_prior} for entry in self.distributions]
        pairs = (p for p in permutations(self._columns, 2) if any({*p} <= s for s in together))
        mapped = next(pairs, None)
        return Sweep(settings, self._view(self.against), mapped and self._view(*mapped))

    def estimators_for(self, k: int) -> list[Estimator]:
        """What to run on a distribution with k categories."""
        return [Estimator(e.id, "", e.arguments_for(k), self.level) for e in self.estimators]

    def batches(self, alphabet_size: int, chunk_size: int) -> list[list[Cell]]:
        """What to run, packed into jobs. It has no titles, so that a new one recomputes nothing."""
        cells = []
        for entry in self.distributions:
            population = replace(entry.resolve(alphabet_size), label="")
            estimators = self.estimators_for(population.k)
            for chunk in chunks(self.replicates, chunk_size):
                cells.append(Cell(population, chunk, estimators))
        return batches(cells, self.sample_sizes)


class StudyOfErrorBars(Study):
    """It tests the first paper's own error bars, the estimate ± 2 std, and computes no interval."""

    def estimators_for(self, k: int) -> list[Estimator]:
        return [replace(each, level=None) for each in super().estimators_for(k)]
