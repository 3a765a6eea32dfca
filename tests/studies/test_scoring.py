import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from undersampled.pipeline.simulation.plan import Population
from undersampled.studies.comparison import score_tables
from undersampled.studies.scoring import score, score_entropies


def scored(errors, half_width=math.nan, n=10):
    estimates = pd.DataFrame({"estimate_bits": 5 + np.asarray(errors, dtype=float), "n": n})
    estimates = estimates.assign(
        distribution="d",
        estimator="e",
        true_bits=5.0,
        redrawn=False,
        std_bits=math.nan,
        low_bits=estimates["estimate_bits"] - half_width,
        high_bits=estimates["estimate_bits"] + half_width,
        status=np.where(np.isinf(errors), "no coincidences", "ok"),
    )
    return score_entropies(estimates, [Population("d", "D", "zipf", {}, 99)], {"e": "E"})


def test_an_infinite_estimate_is_a_miss_and_is_left_out_of_the_errors():
    scores = scored([1, -1, 3, math.inf], half_width=1)
    row = scores.iloc[0]
    assert (row["replicates"], row["finite"], row["doubted"]) == (4, 3, 0.25)
    assert (row["bias_bits"], row["hit_rate"]) == (1, 0.5)
    assert row["rms_error_bits"] == pytest.approx(math.sqrt(11 / 3))
    shown, caption = score_tables.show_by_size(scores)
    assert shown["N = 10"].tolist() == ["", "1.9* (50%)"]
    assert "±35 points" in caption


def test_a_method_without_intervals_has_no_hit_rate():
    scores = scored([1, 2])
    assert scores.filter(like="hit_rate").isna().all(axis=None)
    assert score_tables.show_summary(score_tables.summarise(scores))["Mean hit rate"].item() == ""


def test_a_measure_without_a_unit_is_scored_alike():
    cell = pd.DataFrame({"estimate": [9, 13], "low": [8, 11], "high": [11, 14], "true": 10})
    found = score(cell.assign(std=1, n=5), ["n"]).iloc[0]
    assert (found["bias"], found["hit_rate"]) == (1, 0.5)
    assert found["rms_error"] == pytest.approx(math.sqrt(5))


@pytest.mark.parametrize("hits", [0, 3, 10])
def test_the_hit_rates_interval_is_wilsons(hits):
    row = scored([0] * hits + [9] * (10 - hits), half_width=1).iloc[0]
    known = stats.binomtest(hits, 10).proportion_ci(method="wilson")
    assert (row["hit_rate_low"], row["hit_rate_high"]) == pytest.approx(tuple(known))


def test_standard_errors_match_the_scatter_between_studies():
    errors = np.random.default_rng(0).normal(0.5, 1, 400 * 100)
    scores = scored(errors, half_width=1.5, n=np.arange(400).repeat(100))
    for measure in ("bias", "rms_error"):
        scatter = scores[f"{measure}_bits"].std()
        assert scores[f"{measure}_se_bits"].mean() == pytest.approx(scatter, rel=0.15)
    summary = score_tables.summarise(scores).iloc[0]
    assert summary["hit_rate_se"] == pytest.approx(scores["hit_rate"].sem(), rel=0.15)
    truth = stats.norm.cdf(1) - stats.norm.cdf(-2)
    assert summary["hit_rate"] == pytest.approx(truth, abs=4 * summary["hit_rate_se"])


def test_without_an_interval_a_hit_lies_within_two_standard_deviations():
    cell = pd.DataFrame({"estimate": [7.9, 8.1, 11.9, 12.1], "std": 1, "true": 10, "n": range(4)})
    assert score(cell, ["n"])["hit_rate"].tolist() == [0, 1, 1, 0]


def test_an_interval_that_ends_at_ln_k_holds_the_entropy_of_a_uniform_distribution():
    cell = {"estimate": [1], "std": 1, "low": 0, "high": math.log(5), "n": 1}
    truth = np.nextafter(math.log(5), 2)
    assert score(pd.DataFrame(cell).assign(true=truth), ["n"])["hit_rate"].item() == 1
