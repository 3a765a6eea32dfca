"""The settings of the first paper."""

import math
from dataclasses import replace
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from undersampled.dominance import USUAL_PRIORS
from undersampled.pipeline.config.distributions import AlphabetSize, Distributions
from undersampled.pipeline.config.estimators import Estimators, check_options
from undersampled.pipeline.config.fields import Ascending, NotEmpty, Nullable, Number, Section
from undersampled.pipeline.simulation.plan import Estimator, Population

# The first paper's names for the usual priors. Their beta is the strength over K.
NAMED_PRIORS = {
    "Laplace": USUAL_PRIORS["laplace"],
    "Jeffreys": USUAL_PRIORS["jeffreys"],
    "Schurmann-Grassberger": USUAL_PRIORS["perks"],
}
# The paper's S_ML. It is not the posterior mean as beta goes to 0, which is lower.
_MLE = Estimator("plugin", "MLE", {"method": "plugin"})
_WITHOUT_REPEATS = AfterValidator(lambda values: list(dict.fromkeys(values)))


def _prior(value: Any) -> float | str:
    spelling = str(value).lower().replace("ü", "u").replace("_", "-")
    names = (*NAMED_PRIORS, "MLE", "NSB")
    for name in names:
        if spelling == name.lower():
            return name
    try:
        if 0 <= float(spelling) <= 1e100:
            return float(spelling)
    except ValueError:
        pass
    raise ValueError(f"{value!r} is neither a beta of at least 0 nor {', '.join(names)}")


def _range(limits: tuple[float, float]) -> tuple[float, float]:
    if not 0 <= limits[0] < limits[1]:
        raise ValueError(f"{list(limits)} must be [low, high], with 0 <= low < high")
    return limits


class Nemenman2002(Section):
    """Entropy and Inference, Revisited."""

    distributions: Distributions
    """The distributions on which NSB is tested, in Fig. 4 and Table 1. The Dirichlet ones without
    padding are those that the paper calls typical, and make up Fig. 1 and Fig. 4(a). If there are
    none of these, Fig. 1 shows all the distributions."""
    estimators: Estimators
    """The curves of Fig. 4, from any method. Table 1 and the verdicts are always NSB's."""
    entropy_range_bits: Annotated[
        Annotated[tuple[Number, Number], AfterValidator(_range)] | None, Nullable
    ]
    """NSB's hyperprior P(β): `null` for flat, or `[low, high]` for a known range of entropy."""
    prior_alphabet_sizes: Annotated[list[AlphabetSize], Ascending]
    """The values of K in Fig. 2, besides `alphabet_size`."""
    fixed_beta_distributions: Distributions
    """What the fixed-β estimators are tested on, one panel of Fig. 3 each."""
    fixed_beta_priors: Annotated[
        list[Annotated[float | str, BeforeValidator(_prior)]], NotEmpty, _WITHOUT_REPEATS
    ]
    """The priors of Fig. 3. Each is a β, or `Laplace` (1), `Jeffreys` (1/2),
    `Schurmann-Grassberger` (1/K), `MLE` (the entropy of the observed frequencies) or `nsb`."""

    def check(self, alphabet_size: int) -> None:
        """Refuse settings that do not fit together, naming the key."""
        tested = {entry.id: entry.resolve(alphabet_size) for entry in self.distributions}
        for entry in self.fixed_beta_distributions:
            population = entry.resolve(alphabet_size)
            if tested.get(entry.id, population) != population:
                raise ValueError(
                    f"nemenman2002.fixed_beta_distributions: {entry.label!r} differs from "
                    "the entry of that name in distributions"
                )
        smallest_k = min(population.k for population in tested.values())
        check_options("nemenman2002.estimators", self.estimators, smallest_k)
        for population in tested.values():
            most = math.log2(population.k)
            if self.entropy_range_bits and self.entropy_range_bits[0] >= most:
                raise ValueError(
                    f"nemenman2002.entropy_range_bits: {population.label!r} has "
                    f"{population.k} categories, which hold at most {most:.3g} bits"
                )

    @property
    def simulations(self) -> list[str]:
        """NSB's, that of Fig. 3, and one for any other estimators of Fig. 4."""
        return ["nsb", "fixed_beta", *self.simulations_of_fig4[1:]]

    @property
    def simulations_of_fig4(self) -> list[str]:
        """Those whose estimates Fig. 4 may show."""
        return ["nsb", "other_estimators"] if self.labels("other_estimators") else ["nsb"]

    def populations(self, simulation: str, k: int) -> list[Population]:
        """What a simulation samples, if ``alphabet_size`` is k."""
        entries = (
            self.fixed_beta_distributions if simulation == "fixed_beta" else self.distributions
        )
        return [entry.resolve(k) for entry in entries]

    def estimators_of(self, simulation: str, k: int) -> list[Estimator]:
        """What a simulation runs on a distribution with k categories."""
        if simulation == "other_estimators":
            others = (entry for entry in self.estimators if entry.id != "nsb")
            return [Estimator(entry.id, entry.label, entry.arguments_for(k)) for entry in others]
        return self.fixed_beta(k) if simulation == "fixed_beta" else [self.nsb()]

    def labels(self, simulation: str) -> dict[str, str]:
        """The title of each of a simulation's estimators, by its id. Neither depends on k."""
        return {each.id: each.label for each in self.estimators_of(simulation, k=2)}

    @property
    def labels_of_fig4(self) -> dict[str, str]:
        """The same for the curves of Fig. 4, in their order."""
        titles = self.labels("nsb") | self.labels("other_estimators")
        return {entry.id: entry.name or titles[entry.id] for entry in self.estimators}

    def nsb(self) -> Estimator:
        """The paper's estimator, with its hyperprior."""
        if self.entropy_range_bits is None:
            return Estimator("nsb", "NSB", {"method": "nsb"})
        low, high = self.entropy_range_bits
        arguments = {"method": "nsb", "entropy_range": [low, high]}
        return Estimator("nsb", f"NSB ({low:g} to {high:g} bits)", arguments)

    def fixed_beta(self, k: int) -> list[Estimator]:
        """The estimators of Fig. 3, for a distribution with k categories."""
        return [self._with_prior(prior, k) for prior in self.fixed_beta_priors]

    def _with_prior(self, prior: float | str, k: int) -> Estimator:
        if prior in ("NSB", "MLE"):
            return self.nsb() if prior == "NSB" else _MLE
        if isinstance(prior, str):
            beta, id_, label = NAMED_PRIORS[prior].strength(k) / k, prior.lower(), prior
        else:
            beta, id_, label = prior, f"beta_{prior:.15g}", f"β = {prior:.15g}"
        return Estimator(id_, label, {"method": "dirichlet", "beta": beta})

    def compared(self, k: int) -> list[Estimator]:
        """NSB, followed by the estimators that the paper compares it with or names as rivals."""
        rivals = [
            _MLE,
            Estimator("corrected_mle", "Corrected MLE", {"method": "corrected_mle"}),
            Estimator("strong", "Strong et al.", {"method": "strong"}),
            Estimator("panzeri_treves", "Panzeri and Treves", {"method": "panzeri_treves"}),
        ]
        priors = (each for each in self.fixed_beta(k) if "beta" in each.arguments)
        return [self.nsb(), *rivals, *(replace(p, label=f"{p.label} prior") for p in priors)]
