"""Families of distributions to test estimators on.

A family is a function ``(k, *, parameters) -> probabilities`` with an entry in `FAMILIES`. Its
keyword arguments become its keys in the workflow's config. A random family also takes ``rng``.
Nearly every job imports this module, so SciPy is imported only by the families that need it.
"""

import inspect
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from undersampled.numerics.arrays import Floats, Indices
from undersampled.simulate.sampling import polya_counts


def dirichlet(k: int, *, beta: float, rng: np.random.RandomState) -> Floats:
    """One draw from the symmetric Dirichlet prior (Nemenman et al., Eq. 4).

    Normalised Gamma(beta) variates have the law of Eq. 5. They underflow for small beta, so their
    logarithms are drawn: Gamma(beta) = Gamma(beta + 1) U^(1 / beta).
    """
    if not 1e-100 <= beta <= 1e100:
        raise ValueError(f"beta is {beta:g}: it must be positive, from 1e-100 to 1e100")
    logs = np.log(rng.standard_gamma(beta + 1, k)) - rng.standard_exponential(k) / beta
    return _normalised(np.exp(logs - logs.max()))


def zipf(k: int, *, exponent: float = 1.0) -> Floats:
    """q_i proportional to i^(-exponent).

    >>> zipf(3) * 11
    array([6., 3., 2.])
    """
    if exponent < 0:
        raise ValueError(f"exponent is {exponent:g}: it must be at least 0, as in 1 / i^exponent")
    return _normalised(np.arange(1.0, k + 1) ** -exponent)


def rough(k: int) -> Floats:
    """q_i proportional to 50 - 4 (ln i)^2, and zero from i = 35, where that turns negative."""
    return _normalised(np.maximum(50 - 4 * np.log(np.arange(1, k + 1)) ** 2, 0))


def uniform(k: int) -> Floats:
    """q_i = 1 / k."""
    return np.full(k, 1 / k)


def lognormal(k: int, *, sigma: float = 1.0) -> Floats:
    """q_i proportional to the evenly spaced quantiles of a log-normal law, largest first."""
    from scipy.special import ndtri, softmax

    if sigma < 0:
        raise ValueError(f"sigma is {sigma:g}: it must be at least 0")
    return _normalised(softmax(-sigma * ndtri((np.arange(k) + 0.5) / k)))


def levels(
    k: int, *, head: float = 0.02, head_mass: float = 0.5, tail: float = 0.0, tail_mass: float = 0.0
) -> Floats:
    """Up to three uniform groups: the shares `head` and `tail` of the categories, and the rest.

    The head holds the probability `head_mass`, and the tail `tail_mass`. The categories between
    them hold the rest.

    >>> levels(5, head=0.2, head_mass=0.6, tail=0.4, tail_mass=0.1)
    array([0.6 , 0.15, 0.15, 0.05, 0.05])
    """
    shares, mass = [0, head, 1 - tail, 1], [0, head_mass, 1 - tail_mass, 1]
    steps = np.diff([shares, mass])
    if steps.min() < 0 or steps[1, steps[0] == 0].any():
        raise ValueError(
            "head and tail are shares of the categories, and head_mass and tail_mass of the "
            "probability: each pair may add up to 1 at most, and a group with mass needs categories"
        )
    return _normalised(np.diff(np.interp(np.linspace(0, 1, k + 1), shares, mass)))


def repertoire(k: int, *, clones: float = 50, clone_mass: float = 0.3) -> Floats:
    """Immune cells: a few expanded `clones` that follow Zipf's law, and a log-normal rest."""
    if clones < 1 or not 0 < clone_mass < 1:
        raise ValueError("clones must be at least 1, and clone_mass between 0 and 1")
    expanded = min(int(clones), k - 1)
    return np.append(clone_mass * zipf(expanded), (1 - clone_mass) * lognormal(k - expanded))


def spike_words(k: int, *, rate: float = 0.15) -> Floats:
    """The binary words 0 to k - 1, in which each digit is 1 with the probability `rate`.

    >>> spike_words(4, rate=0.1)
    array([0.81, 0.09, 0.09, 0.01])
    """
    from scipy.special import logit, softmax

    if not 0 < rate < 1:
        raise ValueError(f"rate is {rate:g}: it must lie between 0 and 1")
    return _normalised(softmax(np.bitwise_count(np.arange(k)).astype(float) * logit(rate)))


def _normalised(weights: Floats) -> Floats:
    return weights / float(weights.sum())


def entropy_bits(probabilities: Floats) -> float:
    """S = -sum q_i log2 q_i."""
    logs = np.log(np.where(probabilities > 0, probabilities, 1))
    return abs(float((probabilities * logs).sum() / np.log(2)))


def typical(draw: Callable[[int], Floats], draws: int = 101) -> Floats:
    """The one with the median entropy among ``draw(0)``, ..., ``draw(draws - 1)``.

    ``draw`` must be repeatable. Only the entropies are kept, to save memory, and the chosen
    distribution is then drawn again.
    """
    entropies = [entropy_bits(draw(index)) for index in range(draws)]
    return draw(int(np.argsort(entropies, kind="stable")[draws // 2]))


class Family(NamedTuple):
    """A family of distributions, and what the workflow needs to know about it."""

    function: Callable[..., Floats]
    label: str  # for titles and tables
    # A random family may also give a function ``(k, n, rng, **parameters) -> counts``. It draws a
    # sample from a new distribution of the family, without computing that distribution's k values.
    marginal: Callable[..., Indices] | None = None

    @property
    def is_random(self) -> bool:
        """Whether each call gives another distribution."""
        return "rng" in inspect.signature(self.function).parameters

    @property
    def parameters(self) -> dict[str, float | None]:
        """Each parameter's default, or None where it has none."""
        return {
            name: None if parameter.default is parameter.empty else parameter.default
            for name, parameter in inspect.signature(self.function).parameters.items()
            if name not in ("k", "rng")
        }


FAMILIES = {
    "dirichlet": Family(dirichlet, "Dirichlet", marginal=polya_counts),
    "zipf": Family(zipf, "Zipf"),
    "rough": Family(rough, "Rough"),
    "uniform": Family(uniform, "Uniform"),
    "lognormal": Family(lognormal, "Log-normal"),
    "levels": Family(levels, "Levels"),
    "repertoire": Family(repertoire, "Repertoire"),
    "spike_words": Family(spike_words, "Spike words"),
}
