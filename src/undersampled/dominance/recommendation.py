"""Which strength to choose, and what the usual choices do."""

import math
from typing import Any

import numpy as np

from undersampled.counts.validation import nats_per_unit
from undersampled.dominance import regions
from undersampled.dominance.checks import Criterion
from undersampled.dominance.usual_priors import USUAL_PRIORS
from undersampled.measures.prior_entropy import prior_entropy
from undersampled.measures.result import unit_name


def advice(
    k: float,
    n: float = math.inf,
    coverage: float = 0.5,
    *,
    criterion: Criterion = "matrix",
    base: float | None = None,
) -> dict[str, Any]:
    """A table, as columns by name: the two largest safe priors, then the usual ones.

    A prior is safe if it dominates the MLE on the share ``coverage`` of the simplex, measured by
    the paper's epsilon-set or by the exact region. ``mass_share`` is the prior's weight s / (N + s)
    in the estimate, or NaN for N infinite. ``entropy`` is what the prior presumes before any data.

    >>> table = advice(k=10_000, n=50)
    >>> print(table["prior"][-1], f"{table['mass_share'][-1]:.1%}")
    Bayes/Laplace 99.5%
    """
    for name, value in {"k": k, "n": n, "coverage": coverage}.items():
        if np.ndim(value):
            raise ValueError(f"{name} is {value!r}: advice is for one value at a time")
    strengths = {
        "Largest safe (paper's rule)": regions.max_strength(k, coverage, n, criterion=criterion),
        "Largest safe (exact region)": regions.max_strength(
            k, coverage, n, region="exact", criterion=criterion
        ),
        **{prior.label: prior.strength(k) for prior in USUAL_PRIORS.values()},
    }
    s = np.array(list(strengths.values()))
    pseudocount, finite = s / float(k), np.isfinite(s)
    presumed = prior_entropy(k, np.where(finite, pseudocount, 0), base=base)
    with np.errstate(divide="ignore", over="ignore"):
        mass_share = 1 / (1 + float(n) / s) if n < math.inf else np.full(len(s), np.nan)
    return {
        "prior": list(strengths),
        "strength": s,
        "pseudocount": pseudocount,
        "coverage_paper": regions.coverage(s, k, n, criterion=criterion),
        "coverage_exact": regions.coverage(s, k, n, region="exact", criterion=criterion),
        "mass_share": mass_share,
        # An infinite strength presumes the uniform distribution.
        "entropy": np.where(finite, presumed.estimate, math.log(k) / nats_per_unit(base)),
        "entropy_std": presumed.std,
        "unit": [unit_name(nats_per_unit(base))] * len(s),
    }
