import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import entr
from scipy.stats import binom

import undersampled as us
from undersampled.simulate import families
from undersampled.simulate.sampling import sampler

TWO_LEVELS = np.array([1 / 40] * 20 + [1 / 1960] * 980)
HALF_EMPTY = np.array([1 / 500] * 500 + [0] * 500)


def draw(probabilities, n, samples):
    return np.random.default_rng(0).multinomial(n, probabilities, samples)


def name(status):
    return status.partition(":")[0]


def test_is_the_default_and_takes_infinite_k_as_unknown():
    result = us.entropy([1, 2, 2, 4])
    assert result.method == "mixture"
    assert result.estimate == us.entropy([1, 2, 2, 4], math.inf).estimate


@pytest.mark.parametrize("k", [1, 10, None])
def test_a_sample_without_data_gets_nan_and_leaves_the_others(k):
    result = us.entropy([[0, 0], [70, 0]], k)
    assert np.isnan([result.estimate[0], result.std[0], result.interval()[1][0]]).all()
    assert list(result.status) == ["no data", "ok"]
    assert 0 <= result.estimate[1] < 3 * math.log(70) / 70 / 2  # three unseen draws at most
    assert math.isnan(us.entropy([0, 0], k).estimate)


@pytest.mark.parametrize("k", [10_000, None])
def test_many_empty_columns_add_no_entropy(k):
    result = us.entropy([10] * 5 + [0] * 9995, k)
    assert result.estimate == pytest.approx(math.log(5), abs=0.03)
    assert result.status == "ok"


@pytest.mark.parametrize("k", [1000, 2**1000, None])
def test_without_coincidences_there_is_only_a_lower_bound(k):
    result = us.entropy([1] * 20, k)
    assert "only a lower bound" in result.status
    assert math.log(20) < result.interval()[0] < result.estimate < math.inf


def test_a_single_coincidence_is_too_few():
    assert name(us.entropy([2] + [1] * 20).status) == "few coincidences"


@pytest.mark.parametrize("k", [10, None])
def test_counts_beyond_32_bits_give_the_plugin_value_and_its_sampling_error(k):
    result = us.entropy([5e9, 1e9], k)
    assert result.estimate == pytest.approx(0.4505612, abs=1e-7)
    assert result.std == pytest.approx(math.log(5) * math.sqrt(5 / 36 / 6e9), rel=1e-3)


@pytest.mark.parametrize("k", [2**64, None])
@pytest.mark.parametrize(("singletons", "pairs"), [(999_900, 50), (10**11, 1000)])
def test_rare_pairs_bound_the_entropy_by_the_collision_entropy(singletons, pairs, k):
    collision_entropy = math.log((singletons + 2 * pairs) ** 2 / (2 * pairs))
    result = us.entropy(us.Fingerprint([1, 2], [singletons, pairs]), k)
    assert collision_entropy < result.estimate < collision_entropy + 2 * result.std + 0.7
    # The pairs fix the collision entropy, but not how far above it the entropy lies.
    assert result.std > 3 / math.sqrt(pairs)


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize(
    ("probabilities", "n"),
    [
        (families.zipf(1000), 100),
        (families.uniform(1000), 1000),
        (TWO_LEVELS, 1000),
        (HALF_EMPTY, 1000),
    ],
    ids=["zipf", "uniform", "two levels", "half empty"],
)
def test_intervals_hold_where_nsb_misses(probabilities, n, known):
    result = us.entropy(draw(probabilities, n, 60), 1000 if known else None)
    truth, (low, high) = entr(probabilities).sum(), result.interval()
    assert np.mean((low <= truth) & (truth <= high + 1e-12)) >= 0.85
    assert np.mean(result.status == "ok") >= 0.9


@pytest.mark.parametrize(("full", "empty", "n"), [(1200, 1, 300_000), (1000, 10, 25_000)])
def test_a_few_empty_categories_among_full_ones_add_no_entropy(full, empty, n):
    result = us.entropy(draw(families.uniform(full), n, 20), full + empty)
    assert abs(np.mean((result.estimate - math.log(full)) / result.std)) < 1.5


def test_the_prior_leans_toward_vast_tails_only_in_small_samples_with_singletons_and_repeats():
    def errors(q, n, **options):
        result = us.entropy(draw(q, n, 30), **options)
        return np.array([result.estimate, *result.interval()]) - entr(q).sum()

    _, low, _ = errors(families.uniform(1000), 30)  # hardly any repeats
    assert np.mean(low < 0) >= 0.9
    error, low, high = errors(families.uniform(10_000), 1000)  # not small
    assert np.mean(high - low) < 2 * (2 * 1.96 * np.sqrt(np.mean(error**2)))
    steep = families.zipf(100, exponent=1.5)  # few singletons
    own, peer = (errors(steep, 30, method=each)[0] for each in ("mixture", "chao_wang_jost"))
    assert np.linalg.norm(own) < 2 * np.linalg.norm(peer)


@pytest.mark.parametrize("n", [30, 300, 30_000])
def test_the_estimate_is_the_median_of_the_posterior(n):
    posterior = us.entropy(draw(families.zipf(1000), n, 10)).posterior
    lower, upper = posterior.quantiles(np.array([0.497, 0.503]))
    assert np.all((lower < posterior.estimate) & (posterior.estimate < upper))


def test_the_interval_of_an_even_sample_ends_at_ln_k_exactly():
    assert us.entropy([50] * 6, 6).interval()[1] == math.log(6)


@pytest.mark.parametrize("k", [2**64, 2**238, None])
@pytest.mark.parametrize(("singletons", "giant"), [(1000, 8), (31_747, 8), (309_194_575, 35)])
def test_one_common_category_does_not_settle_a_tail_of_singletons(singletons, giant, k):
    result = us.entropy(us.Fingerprint([1, giant], [singletons, 1]), k)
    low, high = result.interval()
    assert name(result.status) == "few coincidences"
    assert low <= result.estimate <= high


def test_a_few_stray_singletons_in_a_deep_sample_get_no_status():
    assert us.entropy([10**6, 10**5] + [1] * 30).status == "ok"


def test_billions_of_categories_that_were_all_seen_once_keep_a_finite_interval():
    seen = 58_665_896_049
    result = us.entropy(us.Fingerprint([1, 2], [seen - 1, 1]), seen)
    assert result.interval() == pytest.approx((math.log(seen),) * 2, abs=1e-8)
    assert 0 <= result.std < 1e-8


@pytest.mark.parametrize("k", [1000, None])
def test_a_long_table_gives_each_row_exactly_what_it_gets_alone(k):
    counts = draw(families.zipf(1000), 500, 300)
    counts[[3, 40]] = 0
    together = us.entropy(counts, k)
    for row in (0, 3, 17, 41, 299):
        alone = us.entropy(counts[row], k)
        found = [together.estimate, together.std, *together.interval()]
        np.testing.assert_equal(
            np.array(found)[:, row], [alone.estimate, alone.std, *alone.interval()]
        )


def test_counts_that_no_population_gives_are_a_poor_fit():
    no_pairs_but_many_triples = us.Fingerprint([1, 3, 6, 9], [200, 200, 60, 20])
    assert name(us.entropy(no_pairs_but_many_triples).status) == "poor fit"


def test_a_huge_impossible_sample_overflows_nothing():
    result = us.entropy(us.Fingerprint([1, 2], [35_051_460, 153_304_227]))
    assert result.status != "ok"
    assert result.interval()[1] < 100


fingerprints = st.dictionaries(
    st.integers(1, 12) | st.integers(1, 10**7),
    st.integers(1, 30) | st.integers(1, 10**4),
    min_size=1,
    max_size=6,
).map(lambda bins: us.Fingerprint(list(bins), list(bins.values())))


@given(fingerprints, st.sampled_from([1, 2, 10**6, 2**900, None]))
def test_any_sample_gets_a_possible_entropy(sample, factor):
    k = factor and sample.seen * factor
    result = us.entropy(sample, k)
    low, high = result.interval(0.99)
    assert 0 <= low <= result.estimate <= high <= math.log(k or 1e40)
    assert 0 <= result.std < math.inf


@settings(max_examples=15)
@given(st.lists(fingerprints, min_size=2, max_size=4), st.sampled_from([10**5, None]))
def test_a_sample_depends_on_its_own_counts_alone(samples, k):
    together = us.entropy(samples, k)
    low, _ = together.interval()
    for row, sample in enumerate(samples):
        alone = us.entropy(sample, k)
        expected = alone.estimate, alone.std, alone.interval()[0]
        assert (together.estimate[row], together.std[row], low[row]) == expected


def test_a_loose_k_leads_smoothly_to_the_estimate_without_k():
    (counts,) = draw(families.zipf(500), 1000, 1)
    unknown = us.entropy(counts)
    estimates = np.array([us.entropy(counts, round(500 * 1.25**i)).estimate for i in range(24)])
    assert np.abs(np.diff(estimates)).max() < unknown.std
    assert estimates[-1] == pytest.approx(unknown.estimate, abs=unknown.std)


@pytest.mark.parametrize("k", [2, None])
@pytest.mark.parametrize("n", [10, 100, 1000])
def test_a_coin_is_covered_whatever_its_bias(n, k):
    heads, p = np.arange(n + 1), np.geomspace(1e-4, 0.5, 1000)[:, None]
    low, high = us.entropy(np.c_[heads, n - heads], k).interval()
    truth = entr(p) + entr(1 - p)
    holds = (low <= truth) & (truth <= high + 1e-12)
    assert np.sum(binom.pmf(heads, n, p) * holds, axis=1).min() >= 0.85


def test_a_tail_of_very_rare_categories_is_inside_the_interval():
    q = np.repeat([0.9 / 1000, 0.1 / 10**6], [1000, 10**6])
    sample, rng = sampler(q), np.random.default_rng(0)
    samples = [us.Fingerprint(*np.unique(sample(3000, rng), return_counts=True)) for _ in range(40)]
    low, high = us.entropy(samples).interval()
    assert np.mean((low <= 7.924) & (high >= 7.924)) >= 0.85


def test_a_stray_category_is_not_as_common_as_the_rest():
    assert us.entropy([25] * 20 + [1]).estimate == pytest.approx(3.0, abs=0.015)


def test_one_more_pair_causes_no_jump_under_a_vast_k():
    before, after = (us.entropy([1000] + [1] * 10 + more, 2**256) for more in ([], [2]))
    assert after.estimate == pytest.approx(before.estimate, abs=0.03)


def test_the_largest_counts_get_an_estimate():
    deep = us.entropy([10**12] * 100)
    assert deep.estimate == pytest.approx(math.log(100), abs=1e-11)
    assert 0 < deep.std < 1e-11
    # With no pair among 1e12 draws, pairs are rarer than about one in 1e23.
    assert 52 < us.entropy(us.Fingerprint([1], [10**12])).interval()[0] < 56
