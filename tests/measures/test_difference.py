import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import undersampled as us
from undersampled.simulate import families

A, B = [12, 7, 3, 2, 1, 1, 1, 1], [90, 60, 30, 9, 4, 2, 1, 1]


@pytest.mark.parametrize("method", ["mixture", "nsb"])
@pytest.mark.parametrize("level", [0.5, 0.95, 0.99])
def test_the_interval_is_that_of_the_differences_of_two_posteriors(method, level):
    grid = (np.arange(1500) + 0.5) / 1500
    a, b = (us.entropy(x, 100, method=method).posterior.quantiles(grid) for x in (A, B))
    low, high = np.quantile(a - b.T, [(1 - level) / 2, (1 + level) / 2])
    result = us.entropy_difference(A, B, 100, method=method)
    assert result.interval(level) == pytest.approx((low, high), abs=0.02 * (high - low))
    assert result.std == pytest.approx(np.std(a - b.T), rel=0.05)


def test_deep_samples_give_the_normal_p_value_far_into_its_tail():
    counts = [[2 * 10**6 + step, 8 * 10**6 - step] for step in (1000, 4000, 10_000, 20_000)]
    result = us.entropy_difference(counts, [2 * 10**6, 8 * 10**6], k=2)
    expected = 2 * stats.norm.sf(result.estimate / result.std)
    assert np.log(result.p_value) == pytest.approx(np.log(expected), rel=0.05)


def test_the_quantiles_of_a_difference_have_no_steps():
    result = us.entropy_difference(*[[2 * 10**6, 8 * 10**6]] * 2, k=2)
    shares = np.linspace(0.05, 0.95, 37)
    found = (result.posterior.quantiles(shares).ravel() - result.estimate) / result.std
    assert found == pytest.approx(stats.norm.ppf(shares), abs=0.03)


def test_swapping_the_samples_changes_the_sign():
    forth, back = us.entropy_difference(A, B, base=2), us.entropy_difference(B, A, base=2)
    expected = us.entropy(A, base=2).estimate - us.entropy(B, base=2).estimate
    assert (forth.estimate, -back.estimate) == pytest.approx((expected, expected))
    assert forth.interval() == pytest.approx(-np.flip(back.interval()), abs=1e-5)
    assert forth.unit == "bits"


def test_intervals_hold_at_unequal_depths_where_the_plugin_value_has_the_wrong_sign():
    rng, p, q = np.random.default_rng(0), families.zipf(3000), families.zipf(3000, exponent=1.05)
    a, b = rng.multinomial(300, p, 100), rng.multinomial(10_000, q, 100)
    truth, (low, high) = stats.entropy(p) - stats.entropy(q), us.entropy_difference(a, b).interval()
    assert np.mean((low <= truth) & (truth <= high)) >= 0.92
    assert us.entropy_difference(a, b, method="plugin").estimate.max() < 0 < truth


def test_a_difference_of_deep_pools_has_the_variance_of_both():
    shares = np.array([[0.19, 0.2, 0.21, 0.195, 0.205], [0.28, 0.3, 0.32, 0.31, 0.29]])
    a, b = np.dstack([shares, 1 - shares])
    result = us.entropy_difference((a * 10**9).round(), (b * 10**9).round(), pool=True)
    expected = math.hypot(*(stats.sem(stats.entropy(side, axis=1)) for side in (a, b)))
    assert result.std == pytest.approx(expected, rel=0.02)


def test_tables_pair_by_row_or_by_name_and_one_sample_serves_every_row():
    expected = us.entropy_difference(A, B)
    a = pd.DataFrame([A, B], index=["x", "y"])
    by_name = us.entropy_difference(a, pd.DataFrame([A, B], index=["y", "x"]))
    by_row = us.entropy_difference(a, pd.DataFrame([B, A], index=["u", "v"]))
    for result in (by_name, by_row):
        assert result.estimate.to_dict() == {"x": expected.estimate, "y": -expected.estimate}
        assert result.interval()[1]["x"] == pytest.approx(expected.interval()[1])
    assert us.entropy_difference(B, a).estimate.to_dict() == {"x": -expected.estimate, "y": 0}


def test_tables_that_do_not_pair_up_are_refused():
    with pytest.raises(ValueError, match="a has 2 samples and b has 3"):
        us.entropy_difference([A, B], [A, B, B])
    a, b = (pd.DataFrame([A, B], index=list(names)) for names in ("xy", "yz"))
    with pytest.raises(ValueError, match="sample 'y' is in different rows"):
        us.entropy_difference(a, b)


def test_a_bad_sample_is_refused_with_its_side():
    with pytest.raises(ValueError, match=r"^b: counts\[1\] is -1"):
        us.entropy_difference(A, [3, -1])
    with pytest.raises(ValueError, match=r"^a: k is 3"):
        us.entropy_difference(A, [3, 1], k=3)


def test_a_caveat_about_either_sample_is_passed_on():
    result = us.entropy_difference([[1] * 8, [1] * 8, A], [B, [0] * 8, B])
    assert result.status[0].startswith("no coincidences")
    assert result.status[0].endswith("(in a)")
    assert list(result.status[1:]) == ["no data", "ok"]
    assert np.isnan(result.interval()[0]).tolist() == [False, True, False]


@pytest.mark.parametrize(("method", "k"), [("pym", None), ("nsb", math.inf)])
def test_two_infinite_entropies_have_no_difference(method, k):
    result = us.entropy_difference([1] * 5, [1] * 9, k, method=method)
    assert np.isnan([result.estimate, *result.interval()]).all()
