"""How much of the simplex a prior with a uniform mean dominates on (Section 3)."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import chdtrc, chdtri

from undersampled.dominance import checks, epsilon_set, exact
from undersampled.dominance.checks import Criterion, Region
from undersampled.dominance.criteria import bound, strength_at, unwrapped
from undersampled.numerics.arrays import Floats

_REGIONS = {"epsilon": epsilon_set, "exact": exact}


def coverage(
    strength: ArrayLike,
    k: ArrayLike,
    n: ArrayLike = math.inf,
    *,
    region: Region = "epsilon",
    criterion: Criterion = "matrix",
) -> Any:
    """The share of the simplex's volume on which the prior dominates the MLE.

    ``region="epsilon"`` measures the largest epsilon-set inside the dominance region, as the paper
    does: (1 - eps)^(k - 1), Eq. 12. ``"exact"`` measures the region itself.

    >>> round(coverage(strength=1.0, k=3), 3), round(coverage(1.0, 3, region="exact"), 3)
    (0.589, 0.725)
    """
    checks.choice(region, "region", Region)
    checks.choice(criterion, "criterion", Criterion)
    c, size = bound(strength, n), checks.categories(k)
    return unwrapped(_REGIONS[region].coverage(c, size, criterion))


def max_strength(
    k: ArrayLike,
    coverage: ArrayLike = 0.5,
    n: ArrayLike = math.inf,
    *,
    region: Region = "epsilon",
    criterion: Criterion = "matrix",
) -> Any:
    """The largest strength that reaches a `coverage` (Eq. 15). It is inf if every strength does.

    >>> round(max_strength(k=2), 9), round(max_strength(k=2, n=4), 9)
    (6.0, 24.0)
    """
    checks.choice(region, "region", Region)
    checks.choice(criterion, "criterion", Criterion)
    share, size = checks.share(coverage, "coverage"), checks.categories(k)
    return unwrapped(strength_at(_REGIONS[region].bound_for_coverage(share, size, criterion), n))


def fitness(strength: ArrayLike, k: ArrayLike, n: ArrayLike = math.inf) -> Any:
    """The chi-square tail, with k - 1 degrees of freedom, at the region's edge (Eqs. 10, 11).

    The epsilon-set touches the edge of the exact region, so both have this fitness.

    >>> round(fitness(strength=6.0, k=2), 4)
    0.5637
    """
    return unwrapped(chdtrc(checks.categories(k) - 1, bound(strength, n)))


def strength_for_fitness(k: ArrayLike, fitness: ArrayLike, n: ArrayLike = math.inf) -> Any:
    """The strength that has a given `fitness`: the dashed curve of Fig. 5."""
    c = chdtri(checks.categories(k) - 1, checks.share(fitness, "fitness"))
    return unwrapped(strength_at(c, n))


def fitness_for_coverage(k: ArrayLike, coverage: ArrayLike) -> Any:
    """The fitness of the epsilon-set that has a given coverage: Fig. 3."""
    return fitness(max_strength(k, coverage), k)


def epsilon(
    strength: ArrayLike, k: ArrayLike, n: ArrayLike = math.inf, *, criterion: Criterion = "matrix"
) -> Any:
    """The smallest eps on whose set the prior dominates the MLE (Eq. 13).

    For k = 2 the set is the interval [eps / 2, 1 - eps / 2] of Eq. 9.
    """
    checks.choice(criterion, "criterion", Criterion)
    shrinkage = epsilon_set.shrinkage_for_bound(bound(strength, n), checks.categories(k), criterion)
    return unwrapped(-np.expm1(-shrinkage))


def epsilon_for_coverage(k: ArrayLike, coverage: ArrayLike = 0.5) -> Any:
    """The eps whose set has a given coverage (Eq. 14): the solid curve of Fig. 2."""
    share, size = checks.share(coverage, "coverage"), checks.categories(k)
    return unwrapped(-np.expm1(-epsilon_set.shrinkage_for_coverage(share, size)))


def epsilon_vertices(k: int, epsilon: ArrayLike) -> Floats:
    """The vertices (1 - eps) e_i + eps / k of the epsilon-set, one a row."""
    if np.ndim(k):
        raise ValueError(f"k is {k!r}: vertices are for one k at a time")
    size, eps = int(checks.categories(k)), checks.share(epsilon, "epsilon")[..., None, None]
    return (1 - eps) * np.eye(size) + eps / size
