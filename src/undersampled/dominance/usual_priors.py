"""The usual non-informative priors."""

from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from undersampled.dominance import checks
from undersampled.dominance.criteria import unwrapped


class Prior(NamedTuple):
    """A Dirichlet prior with a uniform mean and the strength s = coefficient * k^power."""

    label: str
    coefficient: float
    power: float

    def strength(self, k: ArrayLike) -> Any:
        """The total of the pseudocounts over k categories."""
        return unwrapped(self.coefficient * checks.categories(k) ** self.power)


USUAL_PRIORS = {
    "haldane": Prior("Haldane", 0.0, 0.0),
    "perks": Prior("Perks", 1.0, 0.0),
    "jeffreys": Prior("Jeffreys", 0.5, 1.0),
    "laplace": Prior("Bayes/Laplace", 1.0, 1.0),
}
