import math
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import undersampled as us
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture.profile import chao1
from undersampled.measures.diversity import diversities
from undersampled.simulate import families

COUNTS = [12, 7, 3, 2, 1, 1, 1, 1]
MIXED = families.levels(5000, head=0.01)


def hill(q, order):
    q = q[q > 0]
    return math.exp(stats.entropy(q)) if order == 1 else np.sum(q**order) ** (1 / (1 - order))


@pytest.mark.parametrize("order", [0, 0.5, 1, 1 + 1e-12, 2, 4])
def test_the_plugin_value_is_the_hill_number_of_the_frequencies(order):
    result = us.diversity([[*COUNTS, 0], [0] * 9], order, method="plugin")
    assert result.estimate[0] == pytest.approx(hill(np.array(COUNTS) / 28, round(order, 6)))
    assert np.isnan([result.estimate[1], *result.std, *result.interval()[0]]).all()
    assert result.status[1] == "no data"
    assert result.unit is None


@pytest.mark.parametrize("k", [None, 20])
@pytest.mark.parametrize("order", [0.999, 1, 1 + 1e-9, 1.001])
def test_order_1_is_the_exponential_of_the_entropy_and_joins_its_neighbours(order, k):
    result, entropy = us.diversity(COUNTS, order, k), us.entropy(COUNTS, k)
    expected = np.exp([entropy.estimate, *entropy.interval()])
    assert [result.estimate, *result.interval()] == pytest.approx(expected, rel=0.005)


@pytest.mark.parametrize("k", [None, 5000])
@pytest.mark.parametrize("order", [0.5, 1.5, 2, 3, 4])
@pytest.mark.parametrize("q", [families.zipf(5000), MIXED], ids=["zipf", "mixed"])
def test_intervals_hold_the_true_hill_number(q, order, k):
    result = us.diversity(np.random.default_rng(0).multinomial(3000, q, 100), order, k)
    low, high = result.interval()
    assert np.mean((low <= hill(q, order)) & (hill(q, order) <= high)) >= 0.87
    # At high orders the unseen do not matter, and the error bar is the sampling error. An exactly
    # even head has less of that than any sample can prove.
    if order >= 2 and q is not MIXED:
        assert result.std.mean() == pytest.approx(result.estimate.std(), rel=0.3)


def test_a_deep_sample_gives_the_inverse_of_the_unbiased_simpson_index():
    counts = np.array([5000, 3000, 700, 90])
    expected = 8790 * 8789 / np.sum(counts * (counts - 1))
    assert us.diversity(counts, 2).estimate == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("order", [2, 4])
def test_equal_counts_get_the_error_bar_that_samples_of_an_even_population_need(order):
    counts = np.random.RandomState(0).multinomial(50_000, np.full(50, 1 / 50), 1000)
    spread = us.diversity(counts, order, method="plugin").estimate.std()
    assert us.diversity([1000] * 50, order).std == pytest.approx(spread, rel=0.1)


@pytest.mark.parametrize("order", [0.5, 2])
def test_the_error_bar_of_a_deep_pool_is_that_of_the_mean_of_its_samples(order):
    shares = np.array([0.19, 0.2, 0.21, 0.195, 0.205])
    populations = np.c_[shares, 1 - shares]
    result = us.diversity((populations * 10**9).round(), order, k=2, pool=True)
    assert result.std == pytest.approx(stats.sem([hill(q, order) for q in populations]), rel=0.02)


def test_between_the_knots_a_falling_profile_is_not_a_straight_line():
    q = families.zipf(30)
    assert us.diversity((q * 10**6).round(), 3).estimate == pytest.approx(hill(q, 3), rel=1e-3)


def test_between_two_knots_a_nearly_flat_profile_does_not_dip_and_rise_again():
    counts = np.vstack([even_samples(30, n) for n in (10, 30, 100, 300)])
    results = diversities(counts, np.linspace(0, 4, 41))
    assert np.all(np.diff([result.estimate for result in results], axis=0) <= 0)


def test_the_error_bar_of_a_pool_grows_with_its_estimate():
    """If ln D has a small error s, then D has the error D s, however far the pool has moved D."""
    rng = np.random.default_rng(0)
    table = np.array([rng.multinomial(2000, q) for q in rng.dirichlet(np.full(200, 0.02), 150)])
    hill, entropy = us.diversity(table, 1, 400, pool=True), us.entropy(table, 400, pool=True)
    assert hill.estimate > 1.1 * us.diversity(table.sum(axis=0), 1, 400).estimate
    assert hill.std == pytest.approx(hill.estimate * entropy.std, rel=0.03)


def test_without_pairs_chaos_bound_takes_its_corrected_form():
    assert chao1(FingerprintTable.of([us.Fingerprint([1, 5], [4, 3])])) == 7 + 4 * 3 / 2


def test_richness_is_only_a_lower_bound_until_all_categories_are_seen():
    result = us.diversity(COUNTS, 0)
    assert result.status.startswith("lower bound")
    assert 8 <= result.interval()[0] < result.estimate
    complete = us.diversity(COUNTS, 0, k=8)
    assert (complete.estimate, complete.interval(), complete.status) == (8, (8, 8), "ok")
    assert us.diversity(COUNTS, 0.5).status == "ok"


def even_samples(k, n):
    return np.random.RandomState(0).multinomial(n, np.full(k, 1 / k), 30)


@pytest.mark.parametrize(("k", "n"), [(1000, 1000), (1000, 3000), (10_000, 10_000)])
def test_the_richness_of_an_even_population_is_close_and_at_least_chaos_bound(k, n):
    counts = even_samples(k, n)
    richness = us.diversity(counts, 0).estimate
    assert np.all(richness >= chao(counts))
    assert np.sqrt(np.mean((richness / k - 1) ** 2)) < 0.1
    assert us.diversity(counts, 0, k).estimate.max() == k


def chao(counts):
    seen, f1, f2 = (np.sum(x, axis=1) for x in (counts > 0, counts == 1, counts == 2))
    return seen + f1**2 / (2 * f2)


@pytest.mark.parametrize(
    ("q", "n", "most"),
    [(families.uniform(300), 300, 1.1), (families.zipf(3000), 1000, 0.8)],
    ids=["even", "uneven"],
)
def test_the_richness_matches_chaos_where_that_is_unbiased_and_beats_it_elsewhere(q, n, most):
    counts = np.random.RandomState(0).multinomial(n, q, 60)
    errors = np.log(np.array([us.diversity(counts, 0).estimate, chao(counts)]) / len(q))
    own, chaos = np.sqrt(np.mean(errors**2, axis=1))
    assert own < most * chaos


def test_several_orders_at_once_give_exactly_what_each_does_alone():
    orders, counts = [2.5, 0, 1, 0.3, 4], [COUNTS, [0] * 8, [40, 41, 39, 1, 0, 0, 0, 0]]
    for order, together in zip(orders, diversities(counts, orders), strict=True):
        np.testing.assert_equal(together.columns(), us.diversity(counts, order).columns())


@pytest.mark.parametrize("k", [None, 100])
def test_a_profile_never_rises_and_stays_inside_its_intervals(k):
    counts = np.vstack([even_samples(100, n) for n in (300, 3000, 30_000)])
    results = diversities(counts, (0, 0.3, 0.5, 1, 2, 2.5, 3, 4), k)
    assert np.all(np.diff([result.estimate for result in results], axis=0) <= 0)
    for result in results:
        low, high = result.interval(0.5)
        assert np.all((low <= result.estimate) & (result.estimate <= high))


@pytest.mark.parametrize("order", [0, 0.3, 2, 2.5, 4])
@pytest.mark.parametrize("factor", [None, 1, 2.0**900])
@pytest.mark.parametrize(
    "sample", [([1], [1]), ([1], [10**12]), ([10**12], [100]), ([25], [3]), ([1, 2], [10**6, 5])]
)
def test_any_sample_gets_a_possible_diversity(sample, factor, order):
    k = factor and factor * sum(sample[1])
    result = us.diversity(us.Fingerprint(*sample), order, k)
    low, high = result.interval()
    assert 1 <= low <= result.estimate <= high <= (k or 1e40)
    assert 0 <= result.std < math.inf


def test_tables_keep_their_labels_and_results_can_be_pickled():
    frame = pd.DataFrame([COUNTS, [5] * 8], index=["north", "south"])
    result = pickle.loads(pickle.dumps(us.diversity(frame, 2)))
    assert result.interval()[0]["north"] == us.diversity(COUNTS, 2).interval()[0]
    assert list(us.diversity(sparse.csc_array(frame.T), 2, axis=0).estimate) == list(
        result.estimate
    )


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"order": -1}, "order is -1"),
        ({"order": 4.5}, "from 0 to 4"),
        ({"order": math.nan}, "order is nan"),
        ({"order": "2"}, "order is '2'"),
        ({"method": "nsb"}, "choose from mixture, plugin"),
        ({"k": 3}, "k is 3, but the sample has 8"),
    ],
)
def test_bad_arguments_are_refused_by_name(arguments, message):
    with pytest.raises(ValueError, match=message):
        us.diversity(COUNTS, **arguments)
