# The estimator study in full: snakemake study --configfile config/long_study.yaml
pathvars:
  results: results/long_study
study:
  distributions:
    # The headline figure shows the first four.
    - {family: dirichlet, beta: 0.02}
    - {family: zipf}
    - {family: file, path: alice_histogram.csv, layout: histogram, name: Alice}
    - {family: repertoire, alphabet_size: 1e6, name: Repertoire}
    # Other populations of one smooth shape.
    - {family: dirichlet, beta: 1}
    - {family: dirichlet, beta: 0.02, padding: 1}
    - {family: uniform}
    - {family: zipf, exponent: 0.6}
    - {family: zipf, exponent: 1.5}
    - {family: lognormal, sigma: 2}
    - {family: rough}
    # Large ones.
    - {family: zipf, alphabet_size: 1e5, name: Large Zipf}
    - {family: zipf, exponent: 0.8, alphabet_size: 1e5, name: Large Zipf 0.8}
    - {family: zipf, exponent: 1.3, alphabet_size: 1e6, name: Large Zipf 1.3}
    - {family: dirichlet, beta: 1, alphabet_size: 1e5, name: Large Dirichlet 1}
    - {family: lognormal, sigma: 3, alphabet_size: 1e5, name: Large log-normal 3}
    # Mixed ones.
    - {family: levels, name: Two levels}
    - {family: levels, head: 0.1, alphabet_size: 1e4, name: Overlapping levels}
    - {family: levels, head: 0.001, head_mass: 0.9, alphabet_size: 1e6, name: Hidden tail}
    - family: levels
      head: 1e-5
      head_mass: 0.4
      tail: 0.999
      tail_mass: 0.3
      alphabet_size: 1e6
      name: Three levels
    - {family: spike_words, alphabet_size: 1048576, name: Spike words}
    # Your own counts as a population:
    # - {family: file, path: plots.csv, layout: samples-in-rows}
  estimators:
    - {method: mixture, k: known}
    - {method: mixture, k: unknown}
    - {method: nsb, k: known}
    - chao_wang_jost
    - plugin
    - pym
    - chao_shen
    - grassberger
    - miller_madow
    - james_stein
  sample_sizes: [30, 100, 300, 1000, 3000, 10000, 30000]
  replicates: 400
