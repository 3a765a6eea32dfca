"""Families of distributions to test estimators on.

A family is a function ``(k, *, parameters) -> probabilities`` with an entry in `FAMILIES`. Its
keyword arguments become its keys in the workflow's config. A random family also takes ``rng``.
"""

import inspect
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import entr, ndtri, softmax

from undersampled.numerics.arrays import Floats, Indices
from undersampled.simulate.sampling import polya_counts


def dirichlet(k: int, *, beta: float, rng: np.random.Generator) -> Floats:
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
    if sigma < 0:
        raise ValueError(f"sigma is {sigma:g}: it must be at least 0")
    return _normalised(softmax(-sigma * ndtri((np.arange(k) + 0.5) / k)))


def _normalised(weights: Floats) -> Floats:
    return weights / float(weights.sum())


def entropy_bits(probabilities: Floats) -> float:
    """S = -sum q_i log2 q_i."""
    return float(entr(probabilities).sum() / np.log(2))


def typical(draw: Callable[[int], Floats], draws: int = 101) -> Floats:
    """The one with the median entropy among ``draw(0)``, ..., ``draw(draws - 1)``.

    ``draw`` must be repeatable: the winner is drawn again, so that only one is held at a time.
    """
    entropies = [entropy_bits(draw(index)) for index in range(draws)]
    return draw(int(np.argsort(entropies, kind="stable")[draws // 2]))


class Family(NamedTuple):
    """A family of distributions, and what the workflow needs to know about it."""

    function: Callable[..., Floats]
    label: str  # for titles and tables
    # For a random family, optionally ``(k, n, rng, **parameters) -> counts``: a sample from a fresh
    # distribution that never forms the distribution.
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
}
