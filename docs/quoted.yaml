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
  weak_prior_pull_300: [audit/estimators.csv, estimator == "beta_0.001" and n == 300 and statistic == "prior_pull", value, .0%]
  sparse_error_fixed: [audit/estimators.csv, distribution == "dirichlet_0.0007" and estimator == "nsb" and not redrawn and n == 30 and statistic == "rms_error", value, .0%]
  sparse_error_redrawn: [audit/estimators.csv, distribution == "dirichlet_0.0007" and estimator == "nsb" and redrawn and n == 30 and statistic == "rms_error", value, .0%]
  sparse_hit_rate_fixed: [audit/estimators.csv, distribution == "dirichlet_0.0007" and estimator == "nsb" and not redrawn and n >= 30 and statistic == "hit_rate", value.min(), .1%]
  flat_bias_30: [audit/estimators.csv, distribution == "dirichlet_1" and not redrawn and n == 30 and statistic == "bias", value, .1%]
  zipf_hit_rate_100: [audit/estimators.csv, distribution == "zipf" and estimator == "nsb" and n == 100 and statistic == "hit_rate", value, .0%]
  zipf_low_by_100: [audit/estimators.csv, distribution == "zipf" and estimator == "nsb" and n == 100 and statistic == "bias", 0 - value, .0%]
  zipf_hit_rate_10000: [audit/estimators.csv, distribution == "zipf" and estimator == "nsb" and n == 10000 and statistic == "hit_rate", value, .0%]
  zipf_too_high_10000: [audit/estimators.csv, distribution == "zipf" and estimator == "nsb" and n == 10000 and statistic == "too_high", value, .0%]
  zipf_bias_10000: [audit/estimators.csv, distribution == "zipf" and estimator == "nsb" and n == 10000 and statistic == "bias", value, .1%]
  zipf_without_peak: [audit/printed_draws.csv, distribution == "zipf" and n == 10, value, .0%]
  perks_exact_3: [audit/exact_region.csv, k == 3, perks, .0%]
  perks_exact_8: [audit/exact_region.csv, k == 8, perks, .0%]
  exact_strength_1000: [audit/exact_region.csv, k == 1000, strength, .3f]
  exact_over_paper_1000: [audit/exact_region.csv, k == 1000, strength / paper_strength, .0f]
  log_law_1000: [audit/exact_region.csv, k == 1000, 2 / (log(k) + 0.2013), .3f]
  safe_matrix: [extensions/tables/safe_strengths.csv, criterion == "matrix" and region == "exact" and n == 100 and k == 30, strength, .2f]
  safe_absolute: [extensions/tables/safe_strengths.csv, criterion == "absolute" and region == "exact" and n == 100 and k == 30, strength, .0f]
  safe_kl: [extensions/tables/safe_strengths.csv, criterion == "kl" and region == "exact" and n == 100 and k == 30, strength, .0f]
  safe_total: [extensions/tables/safe_strengths.csv, criterion == "total" and region == "exact" and n == 100 and k == 30, strength, .0f]
