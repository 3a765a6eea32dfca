# A sweep over K and priors, sized for a cluster:
#   snakemake --workflow-profile slurm --configfile config/sweep.yaml
pathvars:
  results: results/sweep
alphabet_size: [100, 1000, 1e4, 1e6]
sample_sizes: [10, 30, 100, 300, 1000, 3000, 10000, 30000, 100000]
replicates: 10000
chunk_size: 2500
nemenman2002:
  distributions: &sweep
    - {family: dirichlet, kappa: 20}
    - {family: dirichlet, beta: 1}
    - {family: zipf}
    - {family: lognormal, sigma: 2}
  fixed_beta_distributions: *sweep
  fixed_beta_priors: [MLE, Schurmann-Grassberger, 0.02, Jeffreys, Laplace]
decampos2011:
  category_range: [2, 1e6]
  table_categories: [2, 10, 100, 1000, 1e4, 1e5, 1e6]
