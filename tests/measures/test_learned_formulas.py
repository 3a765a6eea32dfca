"""Each term of the learned strength against a plain formula or a simulation."""

import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import logsumexp, psi

from undersampled.measures.joint import joint_of_labels, joint_of_table
from undersampled.measures.learned_strength import (
    choices,
    divergence,
    information,
    prior,
    remainder,
    thinning,
    walk,
)
from undersampled.measures.learned_strength.entropies import noise_of_entropy
from undersampled.measures.learned_strength.lean import leans
from undersampled.measures.learned_strength.posterior import DEVIATES, Mixture

STATE = int(np.flatnonzero(prior.LOG_STRENGTHS == 1)[0])  # the strength e


def expected_of(size, t, series=prior.REMAINDER):
    """One draw's cells and remainder, under each form and strength."""
    draws = prior.Draws(np.array([0]), np.ones(1), np.array([size], float), np.array([t]))
    cells, left = prior.expected(draws, prior.class_of(draws.size), series[None])
    return cells[0], left[0]


@pytest.mark.parametrize(("size", "t"), [(1, 0.5), (3, 0.5), (12, 0.01), (50, 0.002), (50, 0.1)])
def test_the_table_holds_the_beta_binomial_and_what_the_counts_miss(size, t):
    a, b = math.e * t + 1, math.e * (1 - t)
    others = stats.betabinom(size - 1, a, b)
    cells, left = (values[..., 0, STATE] for values in expected_of(size, t))
    assert cells == pytest.approx(others.pmf(range(4)) / [1, 2, 3, 4], rel=0.04)
    measured = others.pmf(range(size)) @ psi(np.arange(size) + 1) - psi(size)
    assert left == pytest.approx(measured - (psi(a) - psi(a + b)), rel=0.06)


def test_the_forms_share_their_mean_and_differ_in_their_variance():
    """Two other draws both join a draw's cell with the chance E p^2."""
    of_two, of_three = (expected_of(size, 0.5)[0][size - 1, :, STATE] * size for size in (2, 3))
    law, favoured = stats.beta(math.e / 2 + 1, math.e / 2), (math.e + 1) ** -0.5
    assert of_two == pytest.approx(law.mean())
    favourite = stats.bernoulli((1 + favoured) / 2).var() * favoured**2
    assert of_three - of_two**2 == pytest.approx([law.var(), law.var() / 2, 0, favourite], abs=3e-3)


def test_under_independence_the_cells_are_exact_between_the_points_of_the_table():
    """A blur of a few percent there would hide a weak dependence in a large table."""
    expected = stats.binom.pmf(range(4), 159, 0.0088) / [1, 2, 3, 4]
    assert expected_of(160, 0.0088)[0][:, 0, -1] == pytest.approx(expected)


@pytest.mark.parametrize(("size", "r"), [(1, 1.0), (3, 1.0), (2, 0.1), (8, 0.05)])
def test_the_divergence_series_is_what_the_counts_miss(size, r):
    """For one category under the Dirichlet, in units of a draw of the first sample."""
    t, a = r / (1 + r), np.arange(size + 1.0)
    law, counts = (math.e * t, math.e * (1 - t)), np.array([a, size - a])
    seen = psi(np.maximum(counts, 1)) - thinning.mean_psi_of_sum(
        *counts, np.array([r]), np.zeros(size + 1, int)
    )
    # The counts would miss a little of a private category too, which is no doubt of the prior's.
    seen[1] -= seen[1, 0]
    measured = stats.betabinom(size, *law).pmf(a) @ ([1, r] @ (counts * seen)) / size
    p = stats.beta.ppf((np.arange(20_000) + 0.5) / 20_000, *law).clip(1e-300, 1 - 1e-16)
    w = p + r * (1 - p)
    truth = np.mean(p * np.log(p / w) + r * (1 - p) * np.log(r * (1 - p) / w))
    series = divergence._series(np.array([r]))
    first, second = (expected_of(size, x, series[i])[1][0, STATE] for i, x in enumerate((t, 1 - t)))
    assert t * first + (1 - t) * second == pytest.approx(measured - truth, rel=0.05)


@pytest.mark.parametrize(("a", "b", "r"), [(1, 3, 1), (2, 70, 0.5), (1, 400, 0.1), (9, 900, 0.001)])
def test_thinning_is_a_sum_over_the_binomial(a, b, r):
    kept, counts = np.arange(b + 1), np.array([[a], [b]], float)
    all_, others = stats.binom.pmf(kept, b, r), stats.binom.pmf(kept, b - 1, r)
    expected = [all_ @ psi(a + kept), others @ psi(1 + a + kept)]
    found = thinning.mean_psi_of_sum(*counts, np.array([0.3, r]), np.array([1]))
    assert found[:, 0] == pytest.approx(expected, abs=1e-5)
    found = thinning.mean_psi(counts[1], np.array([r], float))
    assert found == pytest.approx(others @ psi(1 + kept), abs=1e-8)


def test_the_forward_pass_equals_the_sum_over_all_paths():
    """Two classes, with made-up likelihoods and values."""
    rng, points = np.random.default_rng(0), len(prior.LOG_STRENGTHS)
    log_likelihood, value = rng.normal(size=(2, 2, len(choices.FORMS), points))
    left, jump = rng.random(points), choices.CHANCE_OF_A_JUMP
    found = walk.average(log_likelihood, value[None], left, np.array(1))

    start = np.kron(choices.FORMS, walk._start(left))
    forms = (1 - jump) * np.eye(len(choices.FORMS)) + jump * np.array(choices.FORMS)
    paths = start[:, None] * np.kron(forms, walk._step(2 * choices.STEP_SPREAD, jump))
    log_weights = np.log(paths) + np.add.outer(*log_likelihood[::-1].reshape(2, -1))
    assert found.log_evidence == pytest.approx(logsumexp(log_weights))
    weights = np.exp(log_weights - found.log_evidence)
    total = np.add.outer(*value[::-1].reshape(2, -1))
    assert found.weights @ found.sums[0] == pytest.approx((weights * total).sum())
    square = found.weights @ (found.variance + found.sums[0] ** 2)
    assert square == pytest.approx((weights * total**2).sum())


def test_the_likelihood_is_poisson_and_is_tempered_by_the_best_states_misfit():
    observed = np.array([[30.0, 12, 5, 1]])
    for scales, is_tempered in (([1, 1.3], False), ([2, 1.6], True)):
        expected = observed[..., None, None] * scales
        groups = remainder.Groups(np.array([0]), observed, expected, None)
        found = remainder._log_likelihood(np.ones((1, 1)), groups)[0, 0]
        logs = stats.poisson.logpmf(observed.T, observed.T * [1, *scales]).sum(axis=0)
        plain = logs[1:] - logs[0]
        assert found == pytest.approx(plain / (1 - is_tempered * 2 * plain.max() / 4), abs=1e-6)


def test_the_linear_parts_are_the_log_ratios_of_a_full_table():
    counts = np.array([[90.0, 10, 20], [20, 30, 10]]) * 1000
    p = counts / counts.sum()
    ratios = np.log(p / np.outer(p.sum(axis=1), p.sum(axis=0)))
    found = information.information(joint_of_table(counts))
    assert found.pointwise == pytest.approx(ratios.ravel(), abs=1e-4)


@pytest.mark.parametrize("totals", [(1, 4, 9), (3, 3, 5), (20, 50, 1000), (300, 400, 2000)])
def test_the_remainder_under_independence_is_a_sum_over_shuffles(totals):
    rarer, commoner, n = totals
    others = stats.hypergeom.pmf(np.arange(rarer), n - 1, rarer - 1, commoner - 1)
    expected = others @ psi(np.arange(rarer) + 1) - (psi(rarer) + psi(commoner) - psi(n))
    found = information._remainder_if_independent(*np.array(totals, float)[:, None])
    assert found == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize("rate", [1, 2, 30])
def test_the_sampling_variance_of_an_independent_table_is_that_of_its_coincidences(rate):
    """Each cell adds the variance of n psi(n), less the part that is linear in n."""
    n = np.arange(1, 100)
    chances, term = stats.poisson.pmf(n, rate), n * psi(n)
    linear = (chances @ (term * (n - rate))) ** 2 / rate
    each = chances @ term**2 - (chances @ term) ** 2 - linear
    table = np.random.default_rng(0).poisson(rate, (100, 100))
    found = information.information(joint_of_table(table)).sampling_variance
    assert found * table.sum() ** 2 == pytest.approx(99**2 * each, rel=0.15)


@pytest.mark.parametrize("p", [np.full(50, 0.02), np.array([0.7, 0.2, 0.1])])
def test_the_noise_of_an_entropy_is_of_the_size_that_samples_show(p):
    """For an even population the first order is all noise, so it is then counted thrice."""
    samples = np.random.default_rng(0).multinomial(5000, p, 1000)
    found = np.mean([noise_of_entropy(counts) for counts in samples[:50]])
    times = 1 if np.ptp(p) else 3
    assert found == pytest.approx(times * stats.entropy(samples, axis=1).var(), rel=0.15)


def test_leans_are_the_true_ratios_and_vanish_within_independent_strata():
    """Half the draws have one of 4,000 rare rows. Those favour column 0."""
    rng = np.random.default_rng(0)
    z, is_rare = rng.integers(2, size=(2, 4000))
    x = is_rare * rng.integers(1, 4001, size=4000)
    y = rng.random(4000) < np.where(is_rare, 0.2, 0.8)
    joint = joint_of_labels({"x": x, "y": y})
    block, lean = leans(joint)
    error = lean[block] - np.where(joint.columns, 0.4, 1.6)
    assert np.abs(error[joint.rows > 0]).mean() < 0.06
    block, lean = leans(joint_of_labels({"x": x, "y": y, "given": 2 * is_rare + z}))
    assert lean[block] == pytest.approx(1, abs=0.05)


def test_labels_that_each_keep_to_one_column_are_no_lean_of_their_class():
    """Of 20 rows with 30 draws, 12 lie in one column. That is chance, though 360 of 600 is not."""
    table = np.r_[30 * np.eye(2).repeat([12, 8], 0), 10 * np.eye(2).repeat([30, 30], 0)]
    block, lean = leans(joint_of_table(table))
    assert lean[block] == pytest.approx(1, abs=0.06)  # the plain ratios lie from 0.89 to 1.11


def test_equally_rare_labels_leave_no_room_for_a_hidden_tail():
    even = 1000 * stats.poisson.pmf([1, 2, 3], 0.8)
    assert remainder.hidden_share(even) == pytest.approx(0, abs=1e-9)
    share = remainder.hidden_share(even + np.array([100, 0, 0])) / (100 / (even[0] + 100))
    assert 1 <= share <= 2


def test_quantiles_invert_the_distribution_of_each_mixture():
    mixture = Mixture(np.ones((2, 1)), np.array([[5.0], [8]]), np.array([[1], [0.25]]))
    mixture = mixture.or_else(0.3, mixture.moved(np.array([[3], [-3]])))
    found = mixture.quantiles(np.zeros(2), -math.inf, math.inf)[:, 12:29]
    below = 0.7 * stats.norm.cdf(found, [[5], [8]], [[1], [0.5]])
    below += 0.3 * stats.norm.cdf(found, [[8], [5]], np.sqrt([[2], [1.25]]))
    assert stats.norm.ppf(below) == pytest.approx(np.tile(DEVIATES[12:29], (2, 1)), abs=0.04)
