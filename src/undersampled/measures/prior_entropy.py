"""What a fixed Dirichlet prior presumes about the entropy."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from undersampled.counts import validation
from undersampled.estimators.nsb.axis import log_kappa_expecting
from undersampled.estimators.wolpert_wolf import MAX_KAPPA, prior_moments
from undersampled.numerics.arrays import Floats


class PriorEntropy(NamedTuple):
    """The mean and standard deviation of the entropy before any data: floats, or arrays."""

    estimate: Any
    std: Any


def prior_entropy(k: float, beta: ArrayLike, *, base: float | None = None) -> PriorEntropy:
    """xi(beta) and sigma(beta) of Nemenman, Shafee & Bialek, Eqs. 8 and 9, at one beta or many.

    >>> prior = prior_entropy(k=1000, beta=0.02, base=2)
    >>> print(f"{prior.estimate:.2f} +- {prior.std:.2f} bits")
    5.14 +- 0.25 bits
    """
    k = validation.alphabet_size(k, allow_infinite=False)
    nats_per_unit = validation.nats_per_unit(base)
    betas = np.asarray(beta, dtype=float)
    for bad in betas[~((betas >= 0) & (betas <= MAX_KAPPA / k))].tolist():
        raise ValueError(f"beta is {bad!r}: k * beta must lie between 0 and {MAX_KAPPA:.0e}")
    mean, variance = prior_moments(k, betas)
    return PriorEntropy(mean / nats_per_unit, np.sqrt(variance) / nats_per_unit)


def beta_expecting(bits: ArrayLike, k: int) -> Floats:
    """The beta whose prior expects so many bits, held between kappa = 1e-4 and beta = 1e4.

    >>> print(f"{beta_expecting(5.14, k=1000):.3f}")
    0.020
    """
    beta: Floats = np.exp(log_kappa_expecting(k, np.asarray(bits) * np.log(2))) / k
    return np.clip(beta, 1e-4 / k, 1e4)
