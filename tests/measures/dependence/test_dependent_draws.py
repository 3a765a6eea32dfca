"""Dependent draws against exact answers, and against what independent draws give."""

import math
import pickle
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon
from scipy.stats import entropy, t

import undersampled as us
from undersampled.measures.dependence import independence
from undersampled.measures.dependence.draws import FALSE_ALARMS, Draws
from undersampled.measures.dependence.entropies import of_renyi
from undersampled.measures.dependence.grouped import Grouped
from undersampled.measures.dependence.samples import _records

ZIPF = (weights := 1 / np.arange(1, 41)) / weights.sum()


@pytest.fixture
def rng():
    return np.random.RandomState(np.random.PCG64(0))


def slow(rng, probabilities, n, stay):
    """A Markov chain that draws afresh with the chance 1 / stay."""
    fresh = np.arange(n) * (rng.random_sample(n) < 1 / stay)
    return rng.choice(len(probabilities), n, p=probabilities)[np.maximum.accumulate(fresh)]


def plots(rng, size, mean=ZIPF):
    return np.array([rng.multinomial(500, rng.dirichlet(30 * mean)) for _ in range(size)])


def numbers(result):
    return np.array([result.estimate, result.std, *result.interval()])


def hit_rate(results, truth):
    return np.mean([low <= truth <= high for low, high in (r.interval() for r in results)])


def as_counts(x, y):
    return Counter(zip(x.tolist(), y.tolist(), strict=True))


def test_the_error_of_a_slow_chain_is_the_known_one(rng):
    # Its autocorrelation is 0.9^lag, which multiplies the variance of a mean by 19.
    p, n = np.array([0.8, 0.2]), 20_000
    exact = math.sqrt(19 * 0.16 / n) * math.log(4)
    found = [us.block_entropy(slow(rng, p, n, 10), 1).std for _ in range(20)]
    assert math.sqrt(np.mean(np.square(found))) == pytest.approx(exact, rel=0.15)


def test_repeating_each_draw_tells_nothing_new(rng):
    samples = [rng.choice(40, 100, p=ZIPF) for _ in range(30)]
    once = np.mean([us.entropy(np.bincount(x)).estimate for x in samples])
    as_if_new = np.mean([us.entropy(10 * np.bincount(x)).estimate for x in samples])
    repeated = np.mean([us.block_entropy(x.repeat(10), 1).estimate for x in samples])
    assert abs(repeated - once) < abs(as_if_new - once) / 3


def test_unrelated_slow_signals_raise_few_alarms(rng):
    pairs = [[slow(rng, np.full(4, 0.25), 3000, 15) for _ in "xy"] for _ in range(40)]
    found = [us.mutual_information(x, y) for x, y in pairs]
    assert hit_rate(found, 0) >= 0.85
    assert np.mean([result.p_value < 0.05 for result in found]) <= 0.15
    assert us.mutual_information(table=as_counts(*pairs[0])).p_value < 1e-4


def test_signals_with_only_a_few_runs_raise_few_alarms(rng):
    pairs = [[slow(rng, np.full(3, 1 / 3), 2000, 100) for _ in "xy"] for _ in range(40)]
    found = [us.mutual_information(x, y) for x, y in pairs]
    assert np.mean([result.p_value < 0.05 for result in found]) <= 0.15
    assert all(result.status.startswith("few stretches") for result in found)


def test_related_slow_signals_are_found(rng):
    x = slow(rng, [0.5, 0.5], 6000, 15)
    found = us.mutual_information(x, x ^ slow(rng, [0.8, 0.2], 6000, 15))
    assert hit_rate([found], math.log(2) - entropy([0.8, 0.2]))
    assert found.interval()[0] > 0
    assert found.p_value < 0.001


def test_a_sort_by_one_variable_does_not_hide_dependence_in_the_other(rng):
    x = np.arange(2).repeat(2000)
    found = [us.mutual_information(x, slow(rng, np.full(5, 0.2), 4000, 10)) for _ in range(30)]
    assert np.mean([result.p_value < 0.05 for result in found]) <= 0.2


def test_independent_and_sorted_observations_keep_the_numbers_of_their_counts(rng):
    x = rng.choice(40, 600, p=ZIPF)
    y = (x + rng.poisson(1, 600)) % 4
    plain = us.mutual_information(table=as_counts(x, y))
    for order in (slice(None), *(v.argsort(kind="stable") for v in (x, y)), np.lexsort((x, y))):
        found = us.mutual_information(x[order], y[order])
        assert numbers(found) == pytest.approx(numbers(plain))
        assert found.status == plain.status


def test_a_sort_is_no_dependence_where_a_third_variable_is_given(rng):
    x, z = rng.randint(3, size=(2, 900))
    y = (x + z + rng.poisson(1, 900)) % 4
    plain = numbers(us.mutual_information(x, y, given=z))
    for keys in ([z], [x, z], [y, x], [y]):
        i = np.lexsort(keys)
        assert numbers(us.mutual_information(x[i], y[i], given=z[i])) == pytest.approx(plain)


@pytest.mark.parametrize(
    "p", [ZIPF, [0.98, 0.02], np.full(10_000, 1e-4), np.r_[0.3, 0.2, np.full(10**5, 5e-6)]]
)
def test_independent_draws_are_rarely_taken_for_dependent_ones(rng, p):
    samples = (np.unique(x, return_inverse=True)[1] for x in rng.choice(len(p), (300, 200), p=p))
    assert np.mean([Draws.in_order(x).chance() < FALSE_ALARMS for x in samples]) <= 0.03


def test_a_few_long_runs_get_a_status():
    x = np.array([0, 1, 0, 2, 1, 0]).repeat([900, 300, 700, 200, 400, 500])
    assert us.block_entropy(x, 1).status.startswith("few stretches")


def test_groups_may_be_interleaved_and_have_any_names(rng):
    subjects = np.arange(12).repeat(50)
    x, y = (rng.random_sample(600) < rng.random_sample(12)[subjects] for _ in "xy")
    order = rng.permutation(600)
    found = us.mutual_information(x[order], y[order], groups=[f"s{i}" for i in subjects[order]])
    assert numbers(found) == pytest.approx(numbers(us.mutual_information(x, y, groups=subjects)))
    assert found.std > 2 * us.mutual_information(x[order], y[order]).std


def test_groups_need_a_label_for_each_observation():
    with pytest.raises(ValueError, match="groups has 2"):
        us.mutual_information([0, 1, 0], [0, 1, 1], groups=[1, 2])
    with pytest.raises(ValueError, match="not counts"):
        us.mutual_information(table=[[1, 2], [3, 4]], groups=[1, 2])


@pytest.mark.parametrize("order", [0.5, 2, 4])
def test_the_jackknife_is_that_of_leaving_out_each_sample(rng, order):
    table = plots(rng, 6) + 2  # without singletons, the stand-in is the plug-in value
    groups, cells = table.nonzero()
    found = of_renyi(Grouped.of(groups, cells, table[groups, cells]), order).between
    left = [us.diversity(table.sum(0) - row, order, method="plugin").estimate for row in table]
    assert found == pytest.approx(5 * np.var(np.log(left)))


def test_a_deep_pool_gets_students_interval():
    shares = np.array([0.19, 0.2, 0.21, 0.195, 0.205])
    table = (np.c_[shares, 1 - shares] * 10**9).round()
    low, high = us.entropy(table, pool=True).interval()
    expected = t.ppf(0.975, 4) * math.log(4) * shares.std(ddof=1) / math.sqrt(5)
    assert (high - low) / 2 == pytest.approx(expected, rel=0.02)


def test_pools_hold_the_mean_population(rng):
    tables = [plots(rng, 10) for _ in range(40)]
    assert hit_rate([us.entropy(x, pool=True) for x in tables], entropy(ZIPF)) >= 0.85
    assert hit_rate([us.entropy(x.sum(0)) for x in tables], entropy(ZIPF)) <= 0.6
    assert hit_rate([us.diversity(x, 2, pool=True) for x in tables], 1 / (ZIPF @ ZIPF)) >= 0.8


def test_lanes_keep_the_interval_of_their_sum(rng):
    a, b = (np.array([rng.multinomial(n, ZIPF) for n in (300, 900, 5000)]) for _ in "ab")
    for measure, tables in (
        (us.entropy, [a]),
        (us.diversity, [a]),
        (us.entropy_difference, [a, b]),
        (us.jensen_shannon, [a, b]),
    ):
        found, plain = measure(*tables, pool=True), measure(*(x.sum(0) for x in tables))
        assert numbers(found) == pytest.approx(numbers(plain))
        assert found.status == plain.status


@pytest.mark.parametrize("measure", [us.entropy_difference, us.jensen_shannon])
def test_pools_differ_only_if_their_populations_do(rng, measure):
    alike = [measure(plots(rng, 6), plots(rng, 6), pool=True) for _ in range(30)]
    assert hit_rate(alike, 0) >= 0.85
    assert np.mean([result.p_value < 0.05 for result in alike]) <= 0.15
    unlike = measure(plots(rng, 8, np.full(40, 1 / 40)), plots(rng, 8), pool=True)
    assert unlike.interval()[0] > 0
    assert pickle.loads(pickle.dumps(unlike)).p_value < 0.01


def test_the_divergence_of_small_pools_loses_most_of_its_bias(rng):
    pairs = [(plots(rng, 4), plots(rng, 4, ZIPF[::-1])) for _ in range(40)]
    pooled = np.mean([us.jensen_shannon(a, b, pool=True).estimate for a, b in pairs])
    summed = np.mean([us.jensen_shannon(a.sum(0), b.sum(0)).estimate for a, b in pairs])
    truth = jensenshannon(ZIPF, ZIPF[::-1]) ** 2
    assert abs(pooled - truth) < (summed - truth) / 2


def test_samples_of_unequal_depth_do_not_hide_a_difference(rng):
    depths = [100, 300, 1000, 3000, 10_000, 200, 600]
    a, b = (
        np.array([rng.multinomial(n, rng.dirichlet(300 * mean)) for n in depths])
        for mean in (ZIPF, 0.7 * ZIPF + 0.3 / 40)
    )
    assert us.jensen_shannon(a, b, pool=True).p_value < 0.02


def test_a_pool_may_be_compared_with_one_sample(rng):
    single = rng.multinomial(3000, ZIPF[::-1])
    found = us.jensen_shannon(plots(rng, 8), single[None], pool=True)
    assert hit_rate([found], jensenshannon(ZIPF, ZIPF[::-1]) ** 2)
    groups, _, dealt = _records(None, np.arange(40), single.astype(float), rng)
    assert np.bincount(groups, dealt) == pytest.approx(np.full(20, 150), abs=4 * 150**0.5)


def test_the_p_value_does_not_depend_on_the_size_of_a_block(rng, monkeypatch):
    x, y = (slow(rng, ZIPF, 3000, 5) for _ in "xy")
    expected = us.mutual_information(x, y).p_value
    monkeypatch.setattr(independence, "_CELLS_PER_BLOCK", 7)
    assert us.mutual_information(x, y).p_value == pytest.approx(expected)


def test_the_p_value_of_a_difference_is_where_its_interval_reaches_zero(rng):
    found = us.entropy_difference(plots(rng, 6), plots(rng, 6), pool=True)
    assert np.abs(found.interval(1 - found.p_value)).min() < 0.02 * found.std


def test_no_relabelling_of_three_and_three_is_significant(rng):
    table = np.vstack([plots(rng, 3), plots(rng, 3, ZIPF[::-1])])
    found = [
        us.jensen_shannon(table[list(a)], np.delete(table, a, 0), pool=True)
        for a in combinations(range(6), 3)
    ]
    assert min(result.p_value for result in found) == pytest.approx(2 / 20, abs=0.03)
    assert found[0].status.startswith("few groups")
    assert found[0].interval()[0] == 0 < found[0].interval(0.5)[0]


def test_pools_are_matched_by_label(rng):
    a, b = plots(rng, 5), plots(rng, 5, ZIPF[::-1])
    labelled = [dict(enumerate(row)) for row in a], [dict([*enumerate(row)][::-1]) for row in b]
    expected = us.jensen_shannon(a, b, pool=True)
    assert numbers(us.jensen_shannon(*labelled, pool=True)) == pytest.approx(numbers(expected))


def test_a_method_without_an_interval_keeps_its_textbook_value(rng):
    table = plots(rng, 5)
    found = us.entropy(table, pool=True, method="plugin")
    assert found.estimate == pytest.approx(entropy(table.sum(0)))
