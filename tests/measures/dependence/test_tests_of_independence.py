"""The moments behind each test of independence, against those of real shuffles.

The formulas keep only leading terms, so a variance may be off by 15%, and a third moment by 35%.
"""

from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from undersampled.measures.dependence import draws, independence
from undersampled.measures.dependence.draws import Draws, gamma_tail
from undersampled.measures.dependence.grouped import Grouped
from undersampled.numerics.distinct import distinct

SHUFFLES = 10_000


@pytest.fixture
def rng():
    return np.random.RandomState(np.random.PCG64(0))


@pytest.fixture
def moments(monkeypatch):
    """Makes each test return its statistic's excess, variance and third moment."""
    for module in draws, independence:
        monkeypatch.setattr(module, "gamma_tail", lambda *moments: moments)


def labels(*sizes):
    return np.arange(len(sizes)).repeat(sizes)


def shuffles(rng, values):
    return values[rng.random_sample((SHUFFLES, len(values))).argsort()]


@pytest.mark.parametrize("excess", [-1, 0.5, 6])
def test_the_tail_is_that_of_pearsons_type_three(excess):
    expected = stats.pearson3.sf(excess, skew=5 / 2**3, scale=2)
    assert gamma_tail(excess, 4, 5) == pytest.approx(expected)


@pytest.mark.usefixtures("moments")
@pytest.mark.parametrize(
    ("groups", "cells"),
    [
        (labels(20, 30, 30), labels(15, 15, 20, 30)),
        (labels(*[2] * 40), labels(*[2] * 40)),
        (labels(54, *[1] * 6), labels(54, *[1] * 6)),
    ],
    ids=["full cells", "pairs", "one common label among singletons"],
)
def test_the_moments_of_association(rng, groups, cells):
    same = np.triu(groups[:, None] == groups, 1).nonzero()
    weights = 2 / (np.bincount(groups) - 1)[groups[same[0]]]
    shuffled = shuffles(rng, cells.astype(np.int8))
    first, second = shuffled[:, same[0]], shuffled[:, same[1]]
    values = ((first == second) / np.maximum(np.bincount(cells) - 1, 1)[first]) @ weights
    high = values.argsort()[SHUFFLES * 99 // 100]
    excess, variance, third = draws._chance_of_association(Grouped.of(groups, shuffled[high]))
    assert variance == pytest.approx(values.var(), rel=0.15)
    assert third == pytest.approx(stats.moment(values, 3), rel=0.35)
    expected = np.mean(values >= values[high] - 1e-12)
    assert expected / 2 < gamma_tail(excess, variance, third) < 2 * expected


@pytest.mark.usefixtures("moments")
@pytest.mark.parametrize(("sizes", "rare"), [([20] * 5, 50), ([5, 15, 30, 50], 3)])
def test_the_moments_of_the_groups_means(rng, sizes, rare):
    groups, cells = labels(*sizes), labels(100 - rare, rare)
    values = np.array([0, 1]) - rare / 100
    shuffled = shuffles(rng, cells)
    sums = values[shuffled] @ np.eye(len(sizes))[groups]
    chi_square = (sums**2 / sizes).sum(axis=1) / values[cells].var(ddof=1)
    excess, variance, _ = draws._chance_of_means(Grouped.of(groups, shuffled[0]), values)
    assert variance == pytest.approx(chi_square.var(), rel=0.15)
    assert excess == pytest.approx(chi_square[0] - chi_square.mean(), abs=0.1 * chi_square.std())


@pytest.mark.usefixtures("moments")
def test_the_moments_of_the_correlation_of_neighbours(rng):
    values = labels(180, 20) + 5.0
    shuffled = shuffles(rng, values - values.mean())
    products = np.vecdot(shuffled[:, 1:], shuffled[:, :-1])
    excess, variance, third = draws._chance_of_runs(shuffled[0] + values.mean())
    assert excess == pytest.approx(products[0])
    assert variance == pytest.approx(products.var(), rel=0.15)
    assert third == pytest.approx(stats.moment(products, 3), rel=0.35)


@pytest.mark.usefixtures("moments")
@pytest.mark.parametrize("strata", [1, 3])
def test_the_statistic_between_groups_has_the_mean_and_variance_that_it_claims(rng, strata):
    groups, found = labels(*[20] * 24), []
    z = groups % strata
    for _ in range(300):
        # Each group favours its own label of x, and independently its own label of y.
        x, y = ((rng.randint(4, size=24)[groups] + rng.poisson(0.5, 480)) % 4 for _ in "xy")
        examples, cells = distinct(x, y, z)
        within = [distinct(v[examples], z[examples])[1] for v in (x, y)]
        sample = Draws(Grouped.of(groups, cells))
        found.append(independence.p_value_between_groups(sample, *within, z[examples]))
    statistics, variances, _ = np.transpose(found)
    assert abs(statistics.mean()) < 3 * stats.sem(statistics)
    assert statistics.var() == pytest.approx(variances.mean(), rel=0.35)


def test_neighbours_that_the_stretches_do_not_show_are_noticed(rng):
    # Each label is followed by another, so all stretches hold nearly the same counts.
    cycle = rng.randint(1, 3, 600).cumsum() % 3
    assert Draws.in_order(cycle).chance() < 1e-6


def test_a_sort_into_short_runs_fills_the_stretches_evenly(rng):
    x, y = np.arange(2000).repeat(3), rng.randint(4, size=6000)
    examples, cells = distinct(x, y)
    sizes = Draws.unless_sorted(cells, [x[examples]]).grouped.sizes
    assert sizes == pytest.approx(np.full(20, 300), rel=0.2)


def test_the_statistic_between_groups_has_the_mean_zero_over_all_shuffles():
    groups, x = np.arange(6), np.array([0, 0, 0, 1, 1, 2])
    sums = []
    for y in set(permutations([0, 0, 0, 1, 1, 1])):
        examples, cells = distinct(x, np.array(y))
        variables = x[examples], np.array(y)[examples], 0 * examples
        sums.append(np.triu(independence._terms(Grouped.of(groups, cells), *variables), 1).sum())
    assert np.mean(sums) == pytest.approx(0, abs=1e-12)
