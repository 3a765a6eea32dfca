"""The settings of the first paper."""

import math
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from undersampled.dominance import USUAL_PRIORS
from undersampled.pipeline.config.distributions import AlphabetSize, Distributions
from undersampled.pipeline.config.fields import Ascending, NotEmpty, Nullable, Number, Section
from undersampled.pipeline.simulation.plan import Estimator

# The first paper's names for the usual priors. Their beta is the strength over K.
NAMED_PRIORS = {
    "Laplace": USUAL_PRIORS["laplace"],
    "Jeffreys": USUAL_PRIORS["jeffreys"],
    "Schurmann-Grassberger": USUAL_PRIORS["perks"],
    "MLE": USUAL_PRIORS["haldane"],
}
_WITHOUT_REPEATS = AfterValidator(lambda values: list(dict.fromkeys(values)))


def _prior(value: Any) -> float | str:
    spelling = str(value).lower().replace("ü", "u").replace("_", "-")
    for name in NAMED_PRIORS:
        if spelling == name.lower():
            return name
    try:
        if 0 <= float(spelling) <= 1e100:
            return float(spelling)
    except ValueError:
        pass
    raise ValueError(f"{value!r} is neither a beta of at least 0 nor {', '.join(NAMED_PRIORS)}")


def _range(limits: tuple[float, float]) -> tuple[float, float]:
    if not 0 <= limits[0] < limits[1]:
        raise ValueError(f"{list(limits)} must be [low, high], with 0 <= low < high")
    return limits


class Nemenman2002(Section):
    """Entropy and Inference, Revisited."""

    distributions: Distributions
    """What NSB is tested on, in Fig. 4 and Table 1. The unpadded Dirichlet ones are typical in the
    prior: they make up Fig. 1 and Fig. 4(a). If there are none, Fig. 1 shows them all."""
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
    `Schurmann-Grassberger` (1/K) or `MLE` (0)."""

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
        for population in tested.values():
            most = math.log2(population.k)
            if self.entropy_range_bits and self.entropy_range_bits[0] >= most:
                raise ValueError(
                    f"nemenman2002.entropy_range_bits: {population.label!r} has "
                    f"{population.k} bins, which hold at most {most:.3g} bits"
                )

    def nsb(self) -> Estimator:
        """The estimator of Fig. 4."""
        if self.entropy_range_bits is None:
            return Estimator("nsb", "NSB", {"method": "nsb"})
        low, high = self.entropy_range_bits
        arguments = {"method": "nsb", "entropy_range": [low, high]}
        return Estimator("nsb", f"NSB ({low:g} to {high:g} bits)", arguments)

    def fixed_beta(self, k: int) -> list[Estimator]:
        """The estimators of Fig. 3, for a distribution with k bins."""
        estimators = []
        for prior in self.fixed_beta_priors:
            if isinstance(prior, str):
                beta, id_, label = NAMED_PRIORS[prior].strength(k) / k, prior.lower(), prior
            else:
                beta, id_, label = prior, f"beta_{prior:.15g}", f"β = {prior:.15g}"
            estimators.append(Estimator(id_, label, {"method": "dirichlet", "beta": beta}))
        return estimators
