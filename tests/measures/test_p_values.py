"""Each p-value against real permutations, or against the textbook where that holds."""

import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.special import kl_div, xlogy

import undersampled as us
from undersampled.measures.independence import _moments
from undersampled.measures.joint import joint_of_table


def labels(rng, k, exponent, n):
    weights = np.arange(1.0, k + 1) ** -exponent
    return rng.choice(k, n, p=weights / weights.sum())


def p_value(*arguments, **keywords):
    return us.mutual_information(*arguments, **keywords, method="plugin").p_value


@pytest.mark.parametrize(
    ("x", "y", "n", "strata"),
    [
        ((3, 1), (4, 1), 40, 1),
        ((2, 6), (2, 6), 400, 1),
        ((30, 1), (10, 1), 300, 1),
        ((3000, 1), (2, 3), 300, 1),
        ((3000, 0), (100, 0), 1000, 1),
        ((300, 1), (300, 1), 500, 1),
        ((3, 0), (2, 0), 40, 3),
        ((2, 0), (2, 0), 400, 100),
        ((300, 1), (5, 1), 600, 6),
    ],
)
def test_it_is_the_share_of_shuffles_with_as_large_a_g(x, y, n, strata):
    rng = np.random.default_rng(0)
    x, y, z = labels(rng, *x, n), labels(rng, *y, n), np.sort(rng.integers(strata, size=n))
    shuffles = y[np.argsort(z + rng.random((2000, n)))]
    cells = (np.unique((z * 3000 + x) * 300 + each, return_counts=True)[1] for each in shuffles)
    g = np.round([xlogy(counts, counts).sum() for counts in cells], 8)  # up to a constant
    for index in np.argsort(g)[[1000, 1900]]:
        share = np.mean(g >= g[index])
        margin = 4 * math.sqrt(share * (1 - share) / 2000) + 1e-9
        assert p_value(x, shuffles[index], given=z) == pytest.approx(share, abs=margin)


@pytest.mark.parametrize(
    ("rows", "columns"),
    [([30, 10], [34, 6]), ([40, 12, 4, 2, 1, 1], [35, 15, 6, 4])],
)
def test_the_moments_are_those_of_random_tables_with_the_same_margins(rows, columns):
    tables = stats.random_table(rows, columns, seed=0).rvs(40_000)
    half_g = kl_div(tables, np.outer(rows, columns) / sum(rows)).sum(axis=(1, 2))
    mean, variance, third, _ = _moments(joint_of_table(tables[0]))
    assert mean == pytest.approx(half_g.mean(), rel=0.015)
    assert variance == pytest.approx(half_g.var(), rel=0.05)
    assert third == pytest.approx(stats.moment(half_g, 3), rel=0.25)


def test_the_mean_of_a_full_table_has_the_correction_for_its_size():
    corner = np.arange(161)
    tables = np.array([corner, 160 - corner, 170 - corner, 30 + corner]).T
    half_g = kl_div(tables, np.outer([160, 200], [170, 190]).ravel() / 360).sum(axis=1)
    expected = stats.hypergeom.pmf(corner, 360, 160, 170) @ half_g
    found = _moments(joint_of_table(tables[80].reshape(2, 2)))[0]
    assert found == pytest.approx(expected, rel=5e-4)


@pytest.mark.parametrize("scale", [10**3, 10**11])
def test_a_full_table_gives_the_textbook_g_test(scale):
    """With unequal margins the skewness is approximate, and so the p-value is, by a few percent."""
    table = np.outer([1, 2], [1, 2, 3]) * scale + np.array([[3, 0, 0], [0, 0, 4]]) * int(scale**0.5)
    expected = stats.chi2_contingency(table, lambda_="log-likelihood").pvalue
    assert p_value(table=table) == pytest.approx(expected, rel=0.05)


def test_it_repeats_exactly_whatever_the_order_of_the_labels():
    table = np.array([[5, 1, 0], [2, 3, 4]])
    assert p_value(table=table) == p_value(table=table.T[::-1]) == p_value(table=table[::-1]) < 0.1


def test_labels_that_never_repeat_or_never_vary_prove_nothing():
    y = np.arange(50) % 3
    assert p_value(np.arange(50), y) == p_value(0 * y, y) == 1
    assert math.isnan(p_value([], []))


def test_the_divergence_tests_each_pair_of_samples():
    table = pd.DataFrame([[30, 5, 1], [20, 12, 0], [0, 0, 0]], index=list("abc"))
    found = us.jensen_shannon(table).p_value
    alone = us.jensen_shannon(table.loc["a"], table.loc["b"]).p_value
    assert found.loc["a", "b"] == found.loc["b", "a"] == alone == p_value(table=table)
    assert found.loc["a", "a"] == 1
    assert found["c"].isna().all()


def test_a_difference_is_at_the_end_of_the_interval_that_its_p_value_names():
    a, b = [40, 30, 20, 5, 1, 1], [60, 20, 10, 3, 1]
    found = us.entropy_difference(a, b)
    assert found.interval(1 - found.p_value)[0] == pytest.approx(0, abs=1e-4)
    assert us.entropy_difference(a, a).p_value == pytest.approx(1)
    assert math.isnan(us.entropy_difference(a, b, method="plugin").p_value)


def test_a_clear_difference_has_a_normal_tail():
    found = us.entropy_difference([5000, 5000, 2000], [5500, 5000, 1500])
    assert found.p_value == pytest.approx(2 * stats.norm.sf(found.estimate / found.std), abs=0)
