# The papers' settings. README.md in this folder explains every key.
seed: 0
alphabet_size: 1000
sample_sizes: [10, 30, 100, 300, 1000, 3000, 10000]
replicates: 1000
chunk_size: 1000
pathvars:
  results: results
figures:
  formats: []  # besides PNG and PDF, such as [svg]
  style: null  # a Matplotlib style file, or settings such as {font.size: 11}

nemenman2002:
  distributions:
    - {family: dirichlet, beta: 0.0007}
    - {family: dirichlet, beta: 0.02}
    - {family: dirichlet, beta: 1}
    - {family: dirichlet, beta: 0.02, padding: 1}
    - {family: zipf}
    - {family: rough}
  entropy_range_bits: null
  prior_alphabet_sizes: [10, 100]
  fixed_beta_distributions:
    - {family: dirichlet, beta: 0.02}
  fixed_beta_priors: [0.001, 0.02, 1]

decampos2011:
  priors:  # s = coefficient * k^power
    - Haldane
    - Jeffreys
    - Perks
    - Bayes/Laplace
    - {name: Twice Perks, coefficient: 2}
  category_range: [2, 20]
  target_coverage: 0.5
  target_fitness: null
  curve_categories: [2, 3, 4, 5, 10]
  sample_size_range: [1, 30]
  table_categories: [2, 3, 4, 5, 10, 20, 100, 1000]
  table_sample_sizes: [1, 2, 4, 10, 30, 100]

# The rest is in neither paper.
study:
  distributions:
    - {family: dirichlet, beta: 0.02}
    - {family: zipf}
    - {family: file, path: alice_histogram.csv, layout: histogram, name: Alice}
    - {family: repertoire, alphabet_size: 1e5, name: Repertoire}
    - {family: dirichlet, beta: 1}
    - {family: lognormal, sigma: 2}
    - {family: levels, name: Two levels}
  estimators:
    - {method: mixture, k: known}
    - {method: mixture, k: unknown}
    - {method: nsb, k: known}
    - {method: chao_wang_jost}
    - {method: plugin}
    - {method: pym}
  sample_sizes: [30, 100, 300, 1000, 3000, 10000, 30000]
  replicates: 200
  level: 0.95

measures:
  sample_sizes: [100, 300, 1000, 3000, 10000]
  replicates: 40
  trials: [10, 30, 100, 300, 1000, 3000]
  experiments: 15

datasets:
  - name: example
    description: >-
      Simulated counts over 500 categories, so that the estimates can be held against the truth.
      zipf and zipf_few come from Zipf's law, whose true entropy is 6.851 bits; lognormal from a
      log-normal population, with 7.426 bits; and uniform from equal chances, with 8.966 bits.
      The plug-in value, which takes the observed frequencies for the truth, is too low on all four.
      Put your own file in its place.
    path: example_counts.csv
    layout: samples-in-columns
    base: 2
