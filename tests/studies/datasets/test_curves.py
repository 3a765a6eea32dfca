import math

import pandas as pd
import pytest

import undersampled as us
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.table import CountTable
from undersampled.measures.tables import spanning
from undersampled.studies.datasets import curves

FINGERPRINTS = {
    "007": us.Fingerprint([1, 2, 9], [3, 2, 1]),
    "empty": us.Fingerprint([], []),
    "even": us.Fingerprint([10_000], [1000]),
}
SAMPLES = CountTable.of_fingerprints(
    FingerprintTable.of(list(FINGERPRINTS.values())), list(FINGERPRINTS)
)
NSB = {"method": "nsb", "k": 2000, "base": 2, "level": 0.9}


def test_subsamples_of_a_uniform_sample_give_its_entropy_and_end_at_the_whole():
    curve = curves.by_subsample(SAMPLES, ["even"], NSB | {"k": 1000}, seed=0)
    assert curve["n"].tolist()[::6] == [10**4, 10**7]
    assert curve["estimate"].tolist() == pytest.approx([math.log2(1000)] * 7, abs=0.01)
    shortfall = math.log2(1000) - curve["plugin"][0]
    assert shortfall == pytest.approx(999 / (2 * 10**4) / math.log(2), rel=0.1)  # Miller's bias


def test_a_samples_curve_does_not_depend_on_the_others():
    alone, among = (curves.by_subsample(SAMPLES, n, NSB, 0) for n in (["007"], ["even", "007"]))
    pd.testing.assert_frame_equal(among[among["sample"] == "007"].reset_index(drop=True), alone)


def test_the_curve_against_k_passes_through_the_configured_estimate():
    rows = curves.by_alphabet_size(SAMPLES, ["007"], NSB)
    expected = us.entropy(SAMPLES["007"], 2000, method="nsb", base=2)
    point = rows[(rows["method"] == "nsb") & (rows["k"] == 2000)]
    assert point[["estimate", "low", "high"]].to_numpy()[0] == pytest.approx(
        [expected.estimate, *expected.interval(0.9)]
    )
    assert rows["k"].dropna().min() == 6
    assert rows[rows["k"].isna()]["method"].tolist() == ["mixture"]


def test_a_known_range_of_entropy_leaves_out_the_k_that_cannot_hold_it():
    rows = curves.by_alphabet_size(SAMPLES, ["007"], NSB | {"entropy_range": [5, 8]})
    assert rows[rows["method"] == "nsb"]["k"].min() == 60


def test_ranks_are_those_of_the_sorted_counts():
    rows = curves.ranked(SAMPLES).to_numpy().tolist()
    assert rows == [
        ["007", 1, 1, 9, 9 / 16],
        ["007", 2, 3, 2, 2 / 16],
        ["007", 4, 6, 1, 1 / 16],
        ["even", 1, 1000, 10_000, 0.001],
    ]


def test_the_samples_shown_span_the_estimates_in_the_files_order():
    table = pd.DataFrame({"sample": list("abcdef"), "estimate": [5, 1, math.nan, 2, 4, 3]})
    assert spanning(table, 3) == ["a", "b", "f"]
    assert spanning(table, 12) == list("abdef")
