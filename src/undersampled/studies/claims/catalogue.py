"""Every claim, in the order of claims.csv."""

from undersampled.studies.claims import (
    fixed_priors,
    mle_dominance,
    nsb,
    printed_numbers,
    prior_strength,
)

CLAIMS = [
    *fixed_priors.claims,
    *nsb.claims,
    *printed_numbers.claims,
    *mle_dominance.claims,
    *prior_strength.claims,
]
