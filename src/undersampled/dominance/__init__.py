"""When does a Dirichlet prior beat the MLE? After de Campos & Benavoli (2011).

A prior of strength s and mean t estimates the chances theta of k categories from N draws as
(counts + s t) / (N + s). Numeric arguments broadcast, and scalars give scalars.
"""

from undersampled.dominance.criteria import dominates, max_strength_on, mse
from undersampled.dominance.recommendation import advice
from undersampled.dominance.regions import (
    coverage,
    epsilon,
    epsilon_for_coverage,
    epsilon_vertices,
    fitness,
    fitness_for_coverage,
    max_strength,
    strength_for_fitness,
)
from undersampled.dominance.usual_priors import USUAL_PRIORS, Prior

__all__ = [
    "USUAL_PRIORS",
    "Prior",
    "advice",
    "coverage",
    "dominates",
    "epsilon",
    "epsilon_for_coverage",
    "epsilon_vertices",
    "fitness",
    "fitness_for_coverage",
    "max_strength",
    "max_strength_on",
    "mse",
    "strength_for_fitness",
]
