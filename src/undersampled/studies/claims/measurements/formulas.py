"""The evidence about formulas alone. It is at the papers' settings, whatever the config."""

import pandas as pd

from undersampled.studies.claims.measurements import dominance_formulas, entropy_formulas


def check(seed: int) -> dict[str, pd.DataFrame]:
    """Each table, by its name in the folder audit/."""
    return {
        "prior_moments": entropy_formulas.prior_moments(),
        "prior_draws": entropy_formulas.prior_draws(seed),
        "printed_entropies": entropy_formulas.printed_entropies(seed),
        "mle_bias": entropy_formulas.mle_bias(),
        "usual_bias": entropy_formulas.usual_bias(),
        "rough_law": entropy_formulas.rough_law(),
        "ranks": entropy_formulas.ranks(seed),
        "binomial_intervals": dominance_formulas.binomial_intervals(),
        "enumeration": dominance_formulas.enumeration(seed),
        "epsilon_sets": dominance_formulas.epsilon_sets(),
        "priors": dominance_formulas.priors(),
        "limits": dominance_formulas.constant_measures(),
        "fitness_by_coverage": dominance_formulas.fitness_by_coverage(),
        "max_strength": dominance_formulas.max_strength(),
        "weakened_coverage": dominance_formulas.weakened_coverage(),
        "exact_region": dominance_formulas.exact_region(),
    }
