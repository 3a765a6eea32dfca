"""Each term of the bias, the variance and the interval, against a case whose answer is known."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np
import pytest
from scipy import special, stats

import undersampled as us
from undersampled.estimators.posterior import Posterior
from undersampled.measures.dependence.draws import Draws
from undersampled.measures.dependence.entropies import Moments, Term, of_renyi, of_shannon
from undersampled.measures.dependence.excess import Excess, excess_of
from undersampled.measures.dependence.grouped import Grouped
from undersampled.measures.dependence.widened import widened

ZIPF = (weights := 1 / np.arange(1, 11)) / weights.sum()


@pytest.fixture
def rng():
    return np.random.RandomState(np.random.PCG64(0))


def grouped(table):
    table = table[:, table.any(axis=0)]
    return Grouped.of(*table.nonzero(), table[table > 0].astype(float))


def renyi(p, order):
    return stats.entropy(p) if order == 1 else math.log((p**order).sum()) / (1 - order)


def within_three_errors(values, truth):
    return abs(np.mean(values) - truth) < 3 * stats.sem(values)


@pytest.mark.parametrize("order", [0.5, 1, 2])
def test_the_jackknife_over_draws_is_the_delta_method(rng, order):
    table = rng.multinomial(10**5, ZIPF, 5)
    p = table.sum(0) / table.sum()
    slopes = np.log(p) if order == 1 else order / (1 - order) * p ** (order - 1) / (p**order).sum()
    expected = p @ (slopes - p @ slopes) ** 2 / table.sum()
    assert of_renyi(grouped(table), order).within == pytest.approx(expected, rel=1e-3)


@pytest.mark.parametrize("order", [0.5, 1, 2])
def test_the_measured_bias_is_that_of_plots_that_vary(rng, order):
    found, biases = [], []
    for _ in range(150):
        shares = rng.dirichlet(50 * ZIPF, 6)
        p = shares.mean(axis=0)
        # The part of the error that is linear in p has the mean 0, and would only add noise.
        linear = (renyi(ZIPF + 1e-6 * (p - ZIPF), order) - renyi(ZIPF, order)) / 1e-6
        biases.append(renyi(ZIPF, order) + linear - renyi(p, order))
        found.append(of_renyi(grouped((shares * 10**7).round()), order).measured)
    assert within_three_errors(np.subtract(found, biases), 0)


@pytest.mark.parametrize("order", [0.5, 1, 2])
def test_independent_draws_have_no_bias_however_few_their_groups(rng, order):
    tables = (rng.multinomial(60, np.full(60, 1 / 60), 3) for _ in range(150))
    found = [of_renyi(grouped(table), order) for table in tables]
    plain_bias = 60 / (2 * 180)  # Miller's, for scale
    assert abs(np.mean([each.measured for each in found])) < 0.05 * plain_bias
    assert abs(np.mean([each.guessed for each in found])) < 0.05 * plain_bias


def test_categories_that_one_group_holds_stand_for_unseen_ones_as_singletons_do(rng):
    # Each group is one draw, repeated. The shift should undo the repeating.
    draws = rng.randint(150, size=300)
    table = np.zeros((300, 150))
    table[np.arange(300), draws] = 1000
    found, counts = of_renyi(grouped(table), 1), table.sum(axis=0)
    shifted = stats.entropy(counts) + found.measured + found.guessed
    expected = us.entropy(counts / 1000, method="chao_wang_jost").estimate
    assert shifted == pytest.approx(expected, abs=0.1 * (expected - stats.entropy(counts)))


def conditional(groups, conditions, outcomes, repeats):
    """The plug-in H(outcome | condition) of two possible outcomes, and that with its shift."""
    seen, cells = np.unique(2 * conditions + outcomes, return_inverse=True)
    table = Grouped.of(groups, cells, np.full(len(cells), float(repeats)))
    found = of_shannon(table, [Term(1, np.arange(len(seen)), seen // 2, 2)])
    plugin = stats.entropy(table.totals) - stats.entropy(np.bincount(conditions))
    return plugin, plugin + found.measured + found.guessed


@pytest.mark.parametrize("sharing", [2, 8])
def test_a_condition_that_one_group_holds_gets_the_entropy_of_shared_ones(rng, sharing):
    # A group shows one toss of a fair coin for each of its conditions, repeated 50 times.
    shared = np.arange(300).repeat(sharing)
    both = np.r_[shared, 300 + np.arange(len(shared))]
    groups, tosses = np.arange(len(both)) % 40, rng.randint(2, size=len(both))
    _, of_shared = conditional(groups[: len(shared)], shared, tosses[: len(shared)], 50)
    plugin, of_both = conditional(groups, both, tosses, 50)
    assert of_both == pytest.approx(of_shared, abs=0.02)
    assert of_both == pytest.approx(math.log(2), abs=0.25 * (math.log(2) - plugin))


def test_a_condition_that_shows_its_entropy_in_one_group_gets_no_more(rng):
    conditions = np.arange(40).repeat(400)
    groups = np.where(conditions < 20, conditions, rng.randint(20, size=len(conditions)))
    _, shifted = conditional(groups, conditions, rng.randint(2, size=len(conditions)), 1)
    assert shifted == pytest.approx(math.log(2), abs=0.01)


@pytest.mark.parametrize(
    ("sizes", "beta"), [([50] * 20, 0.05), ([25, 75] * 10, 0.002)], ids=["shared", "private"]
)
def test_the_variance_covers_the_spread_of_the_corrected_estimate(rng, sizes, beta):
    corrected, variances = [], []
    for _ in range(100):
        shares = rng.dirichlet(np.full(round(5 / beta), beta), 20)
        table = np.array(list(map(rng.multinomial, sizes, shares)))
        found = excess_of(Draws(grouped(table)), partial(of_renyi, order=1))
        corrected.append(stand_in(table.sum(axis=0), 0) + found.shift)
        variances.append(found.between + found.guessed)
    assert np.mean(variances) > 0.8 * np.var(corrected)


def stand_in(counts, unseen):
    """The simple estimator of docs/dependent-draws.md."""
    terms = counts * special.psi(np.maximum(counts, 1)) - unseen * (counts == 1)
    return special.psi(counts.sum()) - terms.sum() / counts.sum()


def chao_wang_jost_factor(times):
    a = 2 * (np.sum(np.round(times) == 2) + 1) / np.sum(np.round(times) == 1)
    return math.exp(a) * special.exp1(a)


def test_the_bias_and_both_jackknives_are_those_of_the_docs(rng):
    table = np.array([rng.multinomial(n, rng.dirichlet(np.full(60, 0.1))) for n in (9, 14, 31, 43)])
    table = table[:, table.any(axis=0)]
    counts, sizes, total = table.sum(axis=0), table.sum(axis=1), table.sum()
    pairs, rho = np.maximum(counts * (counts - 1), 1), sizes @ (sizes - 1) / (total * (total - 1))
    s = (table * (table - 1)).sum(axis=0) / pairs
    by_chance = rho**2 + 2 * rho * (1 - rho) / np.maximum(pairs, 2)
    u = (s**2 - by_chance) / (1 - by_chance) * (counts > 1)
    measured = (counts - 1) * (s - rho) / (2 * total * (1 - rho))
    guessed = counts / total * u * chao_wang_jost_factor(counts**2 / (table**2).sum(axis=0))
    found = of_renyi(grouped(table), 1)
    assert (found.measured, found.guessed) == pytest.approx((measured.sum(), guessed.sum()))

    unseen, of_draw = chao_wang_jost_factor(counts), total * (measured + guessed) / counts
    by_draw = [stand_in(counts - draw, unseen) for draw in np.eye(len(counts)).repeat(counts, 0)]
    by_group = [stand_in(left, unseen) + left @ of_draw / left.sum() for left in counts - table]
    assert found.within == pytest.approx((total - 1) * np.var(by_draw))
    assert found.between == pytest.approx(3 * np.var(by_group))


@pytest.mark.parametrize("order", [0.5, 1, 2])
def test_groups_of_one_draw_add_nothing(rng, order):
    found = of_renyi(grouped(rng.multinomial(1, ZIPF, 60)), order)
    assert (found.between, found.measured, found.guessed) == pytest.approx((found.within, 0, 0))


@pytest.mark.parametrize("part", ["between", "measured", "guessed"])
@pytest.mark.parametrize(("growth", "status"), [(1, ""), (4, "few stretches")])
def test_what_still_grows_with_the_stretches_gives_a_status(part, growth, status):
    def moments(table):
        size = growth if len(table.sizes) == 20 else 1
        return Moments(1e-4, 1e-4, 100, 0, 0)._replace(**{part: 0.1 * size})

    assert excess_of(Draws.in_order(np.arange(800) % 7), moments).caveat.split(":")[0] == status


def test_what_stretches_miss_at_their_ends_is_extrapolated():
    def moments(table):
        kept = 1 - len(table.sizes) / 800
        return Moments(2 * kept, 1, 100, 0.03 * kept, 0.01 * kept)

    found = excess_of(Draws.in_order(np.arange(800) % 7), moments)
    assert (found.between, found.shift) == pytest.approx((2, 0.04))


def test_the_extrapolated_variance_has_the_degrees_of_freedom_that_it_claims(rng):
    short = rng.standard_normal((20_000, 80))
    long = short.reshape(-1, 20, 4).mean(axis=2)
    variances = (4 * stats.sem(long, axis=1) ** 2 - stats.sem(short, axis=1) ** 2) / 3
    found = excess_of(Draws.in_order(np.arange(800) % 7), lambda _: Moments(1, 1, 100, 0, 0))
    assert found.freedom == pytest.approx(2 * variances.mean() ** 2 / variances.var(), rel=0.1)


def test_a_difference_has_welchs_degrees_of_freedom(rng):
    a, b = rng.normal(0, 3, 5), rng.normal(0, 2, 12)
    first, second = (
        Excess(shift, stats.sem(x) ** 2, within, guessed, len(x) - 1)
        for x, shift, within, guessed in [(a, 5, 1, 10), (b, 2, 3, 30)]
    )
    welch, found = stats.ttest_ind(a, b, equal_var=False), first.minus(second)
    assert found.freedom == pytest.approx(welch.df)
    assert found.between == pytest.approx(((a.mean() - b.mean()) / welch.statistic) ** 2)
    assert (found.shift, found.within, found.guessed) == (3, 4, 40)


@dataclass
class Normal(Posterior):
    def quantiles(self, probabilities):
        return stats.norm.ppf(probabilities[:, None], self.estimate, self.std)


def test_independent_normal_errors_add_their_variances():
    plain = Normal(np.array([20.0]), np.array([2.0]))
    found = widened(plain, [Excess(shift=1, between=4, within=1, guessed=2)])
    expected = stats.norm(21, 3)  # 9 = 4 + (4 - 1) + 2
    assert (found.estimate, found.std) == pytest.approx((21, 3))
    assert found.interval(0.9).ravel() == pytest.approx(expected.interval(0.9))
    assert found.quantiles(np.array([0.3])).item() == pytest.approx(expected.ppf(0.3))
    near_zero = widened(Normal(plain.estimate - 16, plain.std), found.excesses, least=-np.inf)
    assert near_zero.p_values(np.ones(1)).item() == pytest.approx(2 * stats.norm.cdf(-5 / 3), 1e-3)


@pytest.mark.parametrize("order", [0.5, 1, 2])
def test_groups_that_differ_only_in_size_add_no_variance(order):
    found = of_renyi(grouped(np.outer([1, 3, 10], 10**9 * ZIPF).round()), order)
    assert found.between == pytest.approx(0, abs=1e-12)
