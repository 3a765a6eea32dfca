# A million categories: snakemake --configfile config/large_alphabet.yaml
pathvars:
  results: results/large_alphabet
alphabet_size: 1e6
sample_sizes: [100, 300, 1000, 3000, 10000, 30000]
replicates: 200
nemenman2002:
  # Holding kappa = K beta at the paper's values keeps about the paper's entropies.
  distributions:
    - {family: dirichlet, kappa: 0.7}
    - {family: dirichlet, kappa: 20}
    - {family: dirichlet, beta: 1}
    - {family: zipf}
    - {family: lognormal, sigma: 2}
    - {family: uniform}
  prior_alphabet_sizes: [100, 10000]
  fixed_beta_distributions:
    - {family: dirichlet, kappa: 20}
  fixed_beta_priors: [MLE, Schurmann-Grassberger, 2e-5, Laplace]
decampos2011:
  category_range: [2, 1e6]
  table_categories: [10, 100, 1000, 1e4, 1e5, 1e6]
