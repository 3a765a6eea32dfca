"""Intervals and moments against plain Monte Carlo from the posterior."""

import numpy as np
import pytest
from scipy.special import entr, gammaln, polygamma
from scipy.stats import skew

import undersampled as us
from undersampled.counts.containers import as_table
from undersampled.counts.fingerprint_matrix import matrices
from undersampled.estimators.dirichlet_interval import _draw_entropies
from undersampled.estimators.nsb.estimator import evidence
from undersampled.estimators.wolpert_wolf import entropy_shape

DRAWS = 20_000


def draw_betas(counts, k, rng):
    beta = np.exp(np.linspace(-20, 18, 20_000))
    log_weight = gammaln(k * beta) - gammaln(sum(counts) + k * beta)
    log_weight += sum(gammaln(n + beta) - gammaln(beta) for n in counts)
    weight = np.exp(log_weight - log_weight.max())
    weight *= beta * (k * polygamma(1, k * beta + 1) - polygamma(1, beta + 1))
    return rng.choice(beta, DRAWS, p=weight / weight.sum())


def draw_entropies(counts, k, betas, rng):
    shape = np.pad(counts, (0, k - len(counts))) + betas[:, None]
    # In logs, since a gamma variate of small shape underflows.
    log_weights = np.log(rng.standard_gamma(shape + 1)) - rng.exponential(1 / shape)
    weights = np.exp(log_weights - log_weights.max(axis=1, keepdims=True))
    return entr(weights / weights.sum(axis=1, keepdims=True)).sum(axis=1)


@pytest.mark.parametrize("beta", [None, 0.1, 3], ids=["nsb", "weak", "strong"])
@pytest.mark.parametrize(
    ("counts", "k"),
    [
        ([], 50),
        ([10], 2),
        ([100], 60),
        ([40, 60], 2),
        ([5000, 5000], 10),
        ([1] * 10, 10),
        ([1] * 20, 100),
        ([10] * 50, 50),
        ([10**6] * 12, 13),
        ([1000] + [1] * 12, 60),
        ([3] + [2] * 14, 16),
        ([30, 14, 9, 5, 5, 3, 2, 2, 1, 1, 1, 1, 1, 1], 100),
    ],
)
def test_both_tails_hold_their_share(counts, k, beta):
    rng = np.random.default_rng(1)
    options = {"method": "nsb"} if beta is None else {"method": "dirichlet", "beta": beta}
    betas = draw_betas(counts, k, rng) if beta is None else np.full(DRAWS, beta)
    entropies = draw_entropies(counts, k, betas, rng)
    result = us.entropy(counts, k, **options)
    low, high = result.interval(0.95)
    assert np.mean(entropies < low) == pytest.approx(0.025, abs=0.01)
    assert np.mean(entropies > high) == pytest.approx(0.025, abs=0.01)
    assert result.estimate == pytest.approx(entropies.mean(), abs=4 * result.std / DRAWS**0.5)
    assert result.std == pytest.approx(entropies.std(), rel=0.1)


def test_a_plateau_gives_the_quantiles_of_a_uniform():
    # With one draw xi is uniform on [0, ln K], and the entropy stays close to xi.
    found = us.entropy([1], 2**1000, method="nsb", base=2)
    for level in (0.2, 0.5, 0.9):
        assert found.interval(level) == pytest.approx((500 - 500 * level, 500 + 500 * level), abs=3)


def test_a_continuum_of_betas_has_no_steps_between_its_nodes():
    # Without coincidences the posterior is flat, so its quantiles are evenly spaced.
    found = us.entropy([1] * 20, 2**1000, method="nsb")
    ends = [found.interval(level)[1] for level in np.linspace(0.2, 0.6, 21)]
    assert np.diff(ends) == pytest.approx(np.full(20, np.diff(ends).mean()), rel=0.2)


@pytest.mark.parametrize(
    ("counts", "k", "beta"), [([1] * 4, 4, 0.1), ([50, 2], 6, 0.3), ([], 9, 2)]
)
def test_skewness(counts, k, beta):
    entropies = draw_entropies(counts, k, np.full(400_000, beta), np.random.default_rng(2))
    samples = next(matrices(as_table(counts).fingerprints, k))
    assert entropy_shape(samples, np.array([beta]))[2].item() == pytest.approx(
        skew(entropies), abs=0.03
    )


def test_categories_that_are_drawn_as_a_group_give_the_entropies_of_single_draws():
    found = _draw_entropies(np.array([2.0]), np.array([15.0]), np.array([0.5]), np.ones(1))
    expected = draw_entropies([2] * 15, 15, np.full(DRAWS, 0.5), np.random.default_rng(3))
    assert found.mean() == pytest.approx(
        expected.mean(), abs=4 * expected.std() * (2 / DRAWS) ** 0.5
    )


def test_the_evidence_sums_every_one_of_many_distinct_counts():
    counts, beta = np.arange(1, 601), np.array([0.1, 2])
    expected = gammaln(1000 * beta) - gammaln(counts.sum() + 1000 * beta)
    expected += (gammaln(counts[:, None] + beta) - gammaln(beta)).sum(axis=0)
    assert evidence(as_table(counts).fingerprints, 1000, beta)[0] == pytest.approx(expected)
