from collections import Counter

import numpy as np
import pandas as pd
import pytest

import undersampled as us

OBSERVATIONS = [0, 0, 1, 1, 1, 2]
PLUGIN = -sum(p * np.log(p) for p in (1 / 2, 1 / 3, 1 / 6))


def plugin(counts):
    return us.entropy(counts, method="plugin").estimate


@pytest.mark.parametrize("kind", [pd.Series, pd.DataFrame, lambda series: series.array])
def test_categorical_observations_are_not_counts(kind):
    series = pd.Series(OBSERVATIONS).astype("category")
    with pytest.raises(ValueError, match=r"value_counts\(\)"):
        plugin(kind(series))
    assert plugin(series.value_counts()) == pytest.approx(PLUGIN)


@pytest.mark.parametrize("observations", [OBSERVATIONS, "aabbbc"])
def test_the_pairs_of_most_common_are_not_samples(observations):
    pairs = Counter(observations).most_common()
    with pytest.raises(ValueError, match=r"dict\(counts\)"):
        plugin(pairs)
    assert plugin(dict(pairs)) == pytest.approx(PLUGIN)


@pytest.mark.parametrize(
    "samples", [[[5, 5], [9, 0]], [(5, 5), (0, 9)], np.array([(5, 5), (9, 0)])]
)
def test_samples_of_two_categories_are_still_samples(samples):
    assert plugin(samples) == pytest.approx([np.log(2), 0])
