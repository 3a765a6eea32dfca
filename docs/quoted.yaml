# What the README and these pages take from results/. tools/sync_docs.py explains the markup.

pictures:  # name in images/: source
  nsb_error.png: nemenman2002/figures/fig4_nsb_error.png
  estimators.png: study/figures/estimators_headline.png
  exact_coverage.png: extensions/figures/exact_coverage.png
  simplex_regions.png: extensions/figures/simplex_regions.png

numbers:  # name: [file, pandas query for one row, column or expression, format]
  sigma_peak: [audit/prior_moments.csv, case == "peak", sigma_bits, .3f]
  sigma_peak_literal: [audit/prior_moments.csv, case == "peak", literal_sigma_bits, .3f]
  rough_entropy: [audit/rough_law.csv, k == 1000, true_bits, .3f]
  eq14_rank_2: [audit/ranks.csv, law == "eq14" and beta == 0.02 and rank == 2, probability, .3f]
  exact_rank_2: [audit/ranks.csv, law == "exact" and beta == 0.02 and rank == 2, probability, .3f]
  drawn_rank_2: [audit/ranks.csv, law == "exact" and beta == 0.02 and rank == 2, median, .3f]
  zipf_hit_rate_100: [audit/estimators.csv, distribution == "zipf" and n == 100 and statistic == "hit_rate", value, .0%]
  zipf_hit_rate_300: [audit/estimators.csv, distribution == "zipf" and n == 300 and statistic == "hit_rate", value, .0%]
  zipf_low_by_100: [audit/estimators.csv, distribution == "zipf" and n == 100 and statistic == "bias", 0 - value, .0%]
  sparse_within_10_percent: [audit/estimators.csv, distribution == "dirichlet_0.0007" and n == 30 and statistic == "within_10_percent", value, .0%]
  sparse_mle_times_nsb: [audit/estimators.csv, distribution == "dirichlet_0.0007" and n == 30 and estimator == "mle" and statistic == "times_nsb", value, .2f]
  flat_mle_times_nsb: [audit/estimators.csv, distribution == "dirichlet_1" and n == 30 and estimator == "mle" and statistic == "times_nsb", value, .1f]
  flat_without_peak: [audit/estimators.csv, distribution == "dirichlet_1" and n == 30 and statistic == "has_peak", 1 - value, .0%]
  zipf_without_peak: [audit/printed_draws.csv, distribution == "zipf" and n == 10, value, .0%]
  last_step_low: [audit/printed_draws.csv, distribution == "dirichlet_0.0007" and quantity == "last_step", range_low, .2f]
  last_step_high: [audit/printed_draws.csv, distribution == "dirichlet_0.0007" and quantity == "last_step", range_high, .2f]
  perks_epsilon_3: [decampos2011/data/priors.csv, formula == "s = 1" and not weakened and k == 3, coverage, .3f]
  perks_exact_3: [audit/exact_region.csv, k == 3, perks, .3f]
  perks_exact_8: [audit/exact_region.csv, k == 8, perks, .3f]
  paper_strength_1000: [audit/exact_region.csv, k == 1000, paper_strength, .5f]
  exact_strength_1000: [audit/exact_region.csv, k == 1000, strength, .3f]
  exact_over_paper_1000: [audit/exact_region.csv, k == 1000, strength / paper_strength, .0f]
  log_law_1000: [audit/exact_region.csv, k == 1000, 2 / (log(k) + 0.2013), .3f]
  log_law_low_by_100: [audit/exact_region.csv, k == 100, 1 - 2 / (log(k) + 0.2013) / strength, .1%]
