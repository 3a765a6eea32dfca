from undersampled.io.csvfiles import write_csv
from undersampled.pipeline.jobs import start
from undersampled.studies.claims.measurements import dominance_formulas, entropy_formulas

settings = start(snakemake)
output, seed = snakemake.output, settings["seed"]
write_csv(entropy_formulas.prior_moments(), output.prior_moments)
write_csv(entropy_formulas.mle_bias(), output.mle_bias)
write_csv(entropy_formulas.rough_law(), output.rough_law)
write_csv(entropy_formulas.ranks(seed), output.ranks)
write_csv(dominance_formulas.binomial_intervals(), output.binomial_intervals)
write_csv(dominance_formulas.enumeration(seed), output.enumeration)
write_csv(dominance_formulas.epsilon_sets(), output.epsilon_sets)
write_csv(dominance_formulas.weakened_coverage(), output.weakened_coverage)
write_csv(dominance_formulas.exact_region(), output.exact_region)
