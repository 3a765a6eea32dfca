# A small run, to try things out: snakemake --configfile config/quick.yaml
pathvars:
  results: results/quick
sample_sizes: [10, 100, 1000]
replicates: 100
nemenman2002:
  distributions:
    - {family: dirichlet, beta: 0.02}
    - {family: zipf}
study:
  distributions:
    - {family: zipf}
  estimators: [mixture, nsb, plugin]
  sample_sizes: [100, 1000]
  replicates: 20
measures:
  sample_sizes: [100, 1000]
  replicates: 5
  trials: [10, 100]
  experiments: 1
datasets:
  - name: example
    description: >-
      Simulated counts. The true entropies are 6.851 bits for zipf and zipf_few, 7.426 for
      lognormal and 8.966 for uniform.
    base: 2
    path: example_counts.csv
    layout: samples-in-columns
    show: [zipf]
