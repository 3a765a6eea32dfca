# Heavy tails, under other priors: snakemake --configfile config/other_priors.yaml
pathvars:
  results: results/other_priors
nemenman2002:
  distributions:
    - {family: zipf, exponent: 0.8}
    - {family: zipf, exponent: 1}
    - {family: lognormal, sigma: 2}
  entropy_range_bits: [7, 9]
  fixed_beta_distributions:
    - {family: zipf, exponent: 1}
    - {family: lognormal, sigma: 2}
  fixed_beta_priors: [MLE, Schurmann-Grassberger, Jeffreys, Laplace]
decampos2011:
  priors:
    - {name: Perks, coefficient: 1}
    - {name: Square root, coefficient: 1, power: -0.5}
    - {name: Weakened, coefficient: 1, power: -1}
    - {name: Informed, coefficient: 1, mean: zipf}
  category_range: [2, 1000]
  target_coverage: 0.9
