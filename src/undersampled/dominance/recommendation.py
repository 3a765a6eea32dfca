"""Which strength to choose, and what the usual choices do."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import entr, psi

from undersampled.counts.validation import nats_per_unit
from undersampled.dominance import checks, regions
from undersampled.dominance.checks import Criterion
from undersampled.dominance.usual_priors import USUAL_PRIORS
from undersampled.measures.prior_entropy import prior_entropy
from undersampled.measures.result import unit_name
from undersampled.numerics.arrays import Floats
from undersampled.numerics.special import trigamma_excess


def advice(
    k: float,
    n: float = math.inf,
    coverage: float = 0.5,
    *,
    criterion: Criterion = "matrix",
    prior_mean: ArrayLike | None = None,
    base: float | None = None,
) -> dict[str, Any]:
    """A table, as columns by name: the two largest safe priors, then the usual ones.

    A prior is safe if it dominates the MLE on the share ``coverage`` of the simplex, measured by
    the paper's epsilon-set or by the exact region. ``mass_share`` is the prior's weight s / (N + s)
    in the estimate, or NaN for N infinite. ``entropy`` is what the prior presumes before any data.
    Every row has the ``prior_mean``. The absolute and KL criteria have no epsilon-set.

    >>> table = advice(k=10_000, n=50)
    >>> print(table["prior"][-1], f"{table['mass_share'][-1]:.1%}")
    Bayes/Laplace 99.5%
    """
    for name, value in {"k": k, "n": n, "coverage": coverage}.items():
        if np.ndim(value):
            raise ValueError(f"{name} is {value!r}: advice is for one value at a time")
    mean = checks.prior_mean(prior_mean, checks.categories(k))
    test: dict[str, Any] = {"n": n, "criterion": criterion, "prior_mean": mean}
    strengths = {}
    if has_epsilon_set := checks.is_squared(criterion):
        strengths["Largest safe (paper's rule)"] = regions.max_strength(k, coverage, **test)
    strengths["Largest safe (exact region)"] = regions.max_strength(
        k, coverage, region="exact", **test
    )
    strengths |= {prior.label: prior.strength(k) for prior in USUAL_PRIORS.values()}
    s = np.array(list(strengths.values()))
    blank, unit = np.full(len(s), np.nan), nats_per_unit(base)
    entropy, entropy_std = _presumed_entropy(s, k, mean)
    with np.errstate(divide="ignore", over="ignore"):
        mass_share = 1 / (1 + float(n) / s) if n < math.inf else blank
    return {
        "prior": list(strengths),
        "strength": s,
        "pseudocount": s / float(k),
        "coverage_paper": regions.coverage(s, k, **test) if has_epsilon_set else blank,
        "coverage_exact": regions.coverage(s, k, region="exact", **test),
        "mass_share": mass_share,
        "entropy": entropy / unit,
        "entropy_std": entropy_std / unit,
        "unit": [unit_name(unit)] * len(s),
    }


def _presumed_entropy(strength: Floats, k: float, mean: Floats | None) -> tuple[Floats, Floats]:
    """The prior's mean entropy and its spread, in nats. An infinite strength presumes its mean.

    These are Wolpert and Wolf's moments, as in `entropy_moments`, with a_i = s t_i.
    """
    is_finite = np.isfinite(strength)
    s = np.where(is_finite, strength, 0)
    if mean is None:
        presumed = prior_entropy(k, s / float(k))
        return np.where(is_finite, presumed.estimate, math.log(k)), presumed.std
    shifted = np.outer(s, mean) + 1
    terms = psi(s + 1)[:, None] - psi(shifted)
    entropy = terms @ mean
    spread = ((terms - entropy[:, None]) ** 2 + trigamma_excess(shifted)) @ mean
    variance = abs(spread - trigamma_excess(s + 1)) * (s > 0) / (s + 1)
    return np.where(is_finite, entropy, entr(mean).sum()), np.sqrt(variance)
