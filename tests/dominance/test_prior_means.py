import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import entr

import undersampled as us
from undersampled import dominance
from undersampled.dominance import exact_matrix
from undersampled.simulate.families import zipf

MEANS = [[0.9, 0.1], [1, 0], [0.7, 0.3, 0], zipf(5), zipf(40, exponent=2), zipf(200)]


@pytest.mark.parametrize("criterion", ["matrix", "total"])
@pytest.mark.parametrize("mean", MEANS, ids=len)
def test_the_exact_region_against_monte_carlo(criterion, mean):
    k, draws, shares = len(mean), 20_000, np.array([0.02, 0.5, 0.9])
    test = {"n": 10_000, "criterion": criterion, "prior_mean": mean}
    theta = np.random.default_rng(k).dirichlet(np.ones(k), draws)
    strengths = dominance.max_strength(k, shares, region="exact", **test)
    found = (dominance.max_strength_on(theta[:, None], **test)[:, None] >= strengths).mean(axis=0)
    assert (abs(found - shares) < 4 * np.sqrt(shares * (1 - shares) / draws)).all()
    assert dominance.coverage(strengths, k, region="exact", **test) == pytest.approx(shares, 0.01)


@pytest.mark.parametrize("criterion", ["matrix", "total"])
@pytest.mark.parametrize("mean", MEANS, ids=len)
def test_the_epsilon_set_is_the_largest_whose_vertices_are_safe(criterion, mean):
    k, test = len(mean), {"criterion": criterion, "prior_mean": mean}
    strength = dominance.max_strength(k, 0.3, **test)
    epsilon = dominance.epsilon(strength, k, **test)
    assert (1 - epsilon) ** (k - 1) == pytest.approx(0.3)
    vertices = dominance.epsilon_vertices(k, epsilon, prior_mean=mean)
    assert dominance.max_strength_on(vertices, **test) == pytest.approx(strength)


def test_a_summarised_mean_gives_the_coverage_of_the_whole_one():
    mean = zipf(300)
    few, whole = (
        exact_matrix.summarised(300, mean),
        exact_matrix.Mean(300, 300 * mean, np.ones(300)),
    )
    assert len(few.scales) < 50
    for log_c in (1, 3, 12):
        assert exact_matrix.log_odds(log_c, few) == pytest.approx(
            exact_matrix.log_odds(log_c, whole), rel=1e-5
        )


def test_advice_presumes_the_entropy_of_its_own_prior():
    mean = np.array([0.6, 0.3, 0.1])
    table = pd.DataFrame(dominance.advice(3, 20, prior_mean=mean)).set_index("prior")
    entropies = entr(np.random.default_rng(0).dirichlet(3 * mean, 200_000)).sum(axis=1)
    found = table.loc["Bayes/Laplace", ["entropy", "entropy_std"]].tolist()
    assert found == pytest.approx([entropies.mean(), entropies.std()], abs=4 * stats.sem(entropies))


def test_probabilities_match_a_mean_by_label():
    mean = pd.Series({"a": 0.5, "b": 0.25, "c": 0.25})
    assert us.probabilities({"c": 3, "a": 1}, 4, prior_mean=mean) == {
        "a": 3 / 8,
        "b": 1 / 8,
        "c": 0.5,
    }
    frame = pd.DataFrame({"x": [3, 1], "y": [0, 4]}, index=["c", "a"])
    found = us.probabilities(frame, 4, prior_mean=mean.to_dict(), axis=0)
    assert found["y"].to_dict() == {"a": 6 / 8, "b": 1 / 8, "c": 1 / 8}
    assert us.probabilities([3, 1], 4, prior_mean=[0, 1]).tolist() == [3 / 8, 5 / 8]


@pytest.mark.parametrize("mean", [np.full(12, 1 / 12), zipf(12), zipf(12, exponent=6)])
def test_auto_takes_the_peak_of_the_evidence(mean):
    rng = np.random.default_rng(0)
    counts = rng.multinomial(60, rng.dirichlet(np.ones(12), 6))
    grid = np.geomspace(0.01, 1e5, 4000)[:, None]
    for row, found in zip(counts, us.probabilities(counts, "auto", prior_mean=mean), strict=True):
        best = grid[stats.dirichlet_multinomial.logpmf(row, grid * mean, 60).argmax()]
        assert found == pytest.approx((row + best * mean) / (60 + best), rel=0.004)


@pytest.mark.parametrize("mean", [[0.5, 0.5], [0.75, 0.25]])
def test_auto_where_the_evidence_has_no_peak(mean):
    t = np.array(mean)
    found = us.probabilities([[0, 0], [1, 0], [9, 0], 40 * t + [1, -1]], "auto", prior_mean=mean)
    np.testing.assert_allclose(found, [t, (t + [1, 0]) / 2, [1, 0], t])  # noqa: RUF005


def test_auto_counts_the_categories_that_are_not_listed():
    counts = [5, 3, 1, 1]
    assert us.probabilities(counts, "auto", k=50) == pytest.approx(
        us.probabilities(counts + [0] * 46, "auto")[:4]
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: us.probabilities([1, 1], "best"), '"auto"'),
        (lambda: us.probabilities([1, 1], prior_mean=[5, 3]), r"prior_mean\[0\] is 5"),
        (lambda: us.probabilities([1, 1], prior_mean=zipf(3)), "3 categories, but k is 2"),
        (lambda: us.probabilities([1, 1], k=3, prior_mean=zipf(3)), "there are 2 counts"),
        (lambda: us.probabilities({"z": 1}, prior_mean={"a": 0.5, "b": 0.5}), "no category 'z'"),
        (lambda: us.probabilities([1, 1], "auto", prior_mean=[1, 0]), "was seen"),
        (lambda: dominance.coverage(1, [3, 4], prior_mean=zipf(3)), "but k is 4"),
        (lambda: dominance.max_strength(2, prior_mean=[0.5, math.nan]), "prior_mean"),
    ],
)
def test_a_mean_that_does_not_fit_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
