import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from workflow_runs import population, settings

import undersampled as us
from undersampled.pipeline.simulation import samples
from undersampled.pipeline.simulation.estimates import estimate, spread
from undersampled.studies.nemenman2002 import beta_cl

NSB = settings().nemenman2002.nsb()


def drawn(entry, sizes, chunk="1-100"):
    probabilities = samples.tabulate(entry, seed=0)["probability"]
    options = {"population": entry, "sample_sizes": sizes, "seed": 0, "redraw": entry.is_random}
    return [pd.DataFrame(table) for table in samples.draw(probabilities, chunk, **options)]


def estimated(entry, sizes, chunk="1-100", estimator=NSB):
    stored = drawn(entry, sizes, chunk)
    return estimate(*stored, distribution=entry.id, k=entry.k, estimators=[estimator])


def test_half_empty_is_the_same_distribution_padded():
    whole, padded = (
        samples.tabulate(population(family="dirichlet", beta=0.02, padding=padding), seed=0)
        for padding in (0, 1)
    )
    assert padded["probability"].tolist() == whole["probability"].tolist() + [0] * 1000


def test_another_sample_size_or_more_replicates_change_no_sample():
    entry = population(family="dirichlet", beta=0.02)
    few, more = drawn(entry, [30], "1-20")[0], drawn(entry, [10, 30], "1-120")[0]
    assert more.query("n == 30 and replicate <= 20").reset_index(drop=True).equals(few)


def test_blocks_do_not_repeat_each_other():
    fingerprints = drawn(population(family="zipf"), [1000], "1-200")[0]
    by_replicate = fingerprints.groupby("replicate")[["count", "bins"]].agg(tuple)
    assert not by_replicate.duplicated().any()


def test_redrawn_entropies_have_the_moments_of_eqs_8_and_9():
    truths = drawn(population(family="dirichlet", beta=0.002), [10], "1-1000")[1]
    fixed, redrawn = (group["true_bits"] for _, group in truths.groupby("redrawn"))
    prior = us.prior_entropy(1000, 0.002, base=2)
    assert fixed.nunique() == 1
    assert redrawn.mean() == pytest.approx(prior.estimate, abs=4 * prior.std / math.sqrt(1000))
    assert redrawn.std() == pytest.approx(prior.std, rel=0.1)


def test_large_alphabets_are_redrawn_without_being_formed():
    estimates = estimated(population(k=30_000, family="dirichlet", kappa=50), [1000])
    redrawn = estimates[estimates["redrawn"]]
    assert redrawn["true_bits"].isna().all()
    assert redrawn["beta_cl"].median() * 30_000 == pytest.approx(50, rel=0.05)


def test_the_hyperprior_and_intervals_reach_the_estimator():
    known = settings(nemenman2002={"entropy_range_bits": [3, 4]}).nemenman2002.nsb()
    row = estimated(population(family="zipf"), [1], "1-1", replace(known, level=0.9)).iloc[0]
    assert row["estimate_bits"] == pytest.approx(3.5)  # one draw says nothing
    assert row["low_bits"] < 3.5 < row["high_bits"]


@pytest.mark.parametrize(
    "entry", [{"family": "dirichlet", "beta": 0.02}, {"family": "zipf"}, {"family": "rough"}]
)
def test_table1_comes_close_to_the_printed_beta_cl(entry):
    entry = population(**entry)
    table = beta_cl.tabulate(estimated(entry, [1000, 3000]), [entry])
    assert table["median"].tolist() == pytest.approx(table["printed"].tolist(), rel=0.1)


def test_table1s_range_includes_the_redrawing_of_a_dirichlet_distribution():
    entry = population(family="dirichlet", beta=0.02)
    estimates = estimated(entry, [10_000])
    row = beta_cl.tabulate(estimates, [entry]).iloc[0]
    fixed = spread(estimates.query("not redrawn")["beta_cl"])
    assert row["high"] - row["low"] > 1.5 * (fixed["high"] - fixed["low"])
    assert row["our_draw"] == estimates.query("not redrawn and replicate == 1")["beta_cl"].item()


def test_a_spread_may_reach_infinity():
    values = pd.Series([*range(1, 91), *[np.inf] * 10])
    assert spread(values) == {"median": 50, "low": 3, "high": np.inf}
