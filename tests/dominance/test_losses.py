import itertools
import math

import numpy as np
import pytest
from scipy import integrate, stats
from scipy.special import rel_entr

from undersampled import dominance
from undersampled.dominance import summed
from undersampled.dominance.losses import LOSSES
from undersampled.simulate.families import zipf

PLAIN = {"absolute": lambda p, theta: abs(p - theta), "kl": rel_entr}


def enumerated_gain(theta, strength, n, mean, criterion):
    """The MLE's risk less the prior's, over every possible sample."""
    samples = np.array(
        [c for c in itertools.product(range(n + 1), repeat=len(theta)) if sum(c) == n]
    )
    estimate = mean if strength == math.inf else (samples + strength * mean) / (n + strength)
    gains = PLAIN[criterion](samples / n, theta) - PLAIN[criterion](estimate, theta)
    return stats.multinomial.pmf(samples, n, theta) @ gains.sum(axis=1)


@pytest.mark.parametrize("criterion", PLAIN)
def test_the_gain_is_the_sum_over_every_sample(criterion):
    rng, outcomes = np.random.default_rng(0), set()
    for k, n, strength in itertools.product([2, 3, 4], [1, 2, 7], [0.01, 1, 20, math.inf]):
        theta, mean = rng.dirichlet(np.ones(k), 2)
        expected = enumerated_gain(theta, strength, n, mean, criterion)
        found = LOSSES[criterion](theta, n).gain(mean, strength).sum()
        assert found == pytest.approx(expected, rel=1e-8)
        wins = dominance.dominates(theta, strength, n, prior_mean=mean, criterion=criterion)
        assert wins == (expected >= 0)
        outcomes.add(wins)
    assert outcomes == {True, False}


@pytest.mark.parametrize("criterion", PLAIN)
def test_on_the_border_and_for_the_mle(criterion):
    thetas, strengths = [[1, 0], [0.5, 0.5]], [[0], [1]]
    found = dominance.dominates(thetas, strengths, 5, criterion=criterion)
    assert found.tolist() == [[True, True], [False, True]]
    assert dominance.dominates([1, 0], 1, 5, prior_mean=[1, 0], criterion=criterion)
    assert dominance.coverage(0, 50, 5, region="exact", criterion=criterion) == 1


@pytest.mark.parametrize("criterion", LOSSES)
@pytest.mark.parametrize(("k", "n"), [(13, 3), (200, 500)])
def test_the_mean_gain_against_quadrature(criterion, k, n):
    theta = np.geomspace(1e-12, min(1, 30 / k), 20_001)
    loss, t = LOSSES[criterion](theta, n), np.array([[0], [0.3 / k], [5 / k]])
    expected = integrate.simpson(loss.gain(t, 7.0) * stats.beta.pdf(theta, 1, k - 1), x=theta)
    assert loss.mean_gain(t, 7.0, k) == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("criterion", PLAIN)
@pytest.mark.parametrize(
    ("k", "n", "mean"),
    [(2, 30, None), (4, 9, zipf(4)), (12, 40, None), (13, 30, zipf(13)), (20, 5, np.eye(20)[0])],
)
def test_coverage_against_monte_carlo(criterion, k, n, mean):
    test, draws = {"n": n, "criterion": criterion, "prior_mean": mean}, 20_000
    theta = np.random.default_rng(k).dirichlet(np.ones(k), draws)
    strength = dominance.max_strength(k, 0.6, region="exact", **test)
    assert dominance.coverage(strength, k, region="exact", **test) == pytest.approx(0.6, abs=5e-4)
    found = dominance.dominates(theta, strength, **test).mean()
    assert found == pytest.approx(0.6, abs=4 * math.sqrt(0.24 / draws))


@pytest.mark.parametrize("criterion", PLAIN)
@pytest.mark.parametrize("strength", [0.02, 3, 40])
def test_two_categories_against_a_fine_grid(criterion, strength):
    first = (np.arange(9973) + 0.5) / 9973
    test = {"n": 77, "criterion": criterion, "prior_mean": [0.8, 0.2]}
    expected = dominance.dominates(np.c_[first, 1 - first], strength, **test).mean()
    found = dominance.coverage(strength, 2, region="exact", **test)
    assert found == pytest.approx(expected, abs=0.003)


@pytest.mark.parametrize("k", [3, 12, 13, 1000, 100_000])
def test_summing_agrees_with_the_exact_volume_in_total_error(k):
    shares = [0.01, 0.3, 0.5, 0.99]
    strengths = dominance.max_strength(k, shares, region="exact", criterion="total")
    by_summing = summed.Coverage("total", k, math.inf, None)
    assert list(map(by_summing.at, strengths)) == pytest.approx(shares, abs=0.002)


@pytest.mark.parametrize("criterion", PLAIN)
def test_the_safe_strength_grows_with_k_until_any_is_safe(criterion):
    found = dominance.max_strength([3, 30, 100, 1000], n=100, region="exact", criterion=criterion)
    assert (np.diff(found) > 0).all()
    assert found[-1] == math.inf


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda **c: dominance.coverage(1, 5, 30, **c), 'pass region="exact"'),
        (lambda **c: dominance.coverage(1, 5, region="exact", **c), "n is inf: it must be given"),
        (lambda **c: dominance.max_strength(5, n=10**5, region="exact", **c), "at most 10,000"),
        (lambda **c: dominance.coverage(1, 10**6, 9, region="exact", **c), "up to 100,000"),
        (lambda **c: dominance.coverage(1e-9, 5, 9, region="exact", **c), "strength is 1e-09"),
        (lambda **c: dominance.max_strength(5, 1, 9, region="exact", **c), "coverage is 1"),
        (lambda **c: dominance.max_strength_on([[0.5, 0.5]], 9, **c), "vertices"),
        (lambda **c: dominance.dominates([0.5, 0.5], 1, **c), "n is inf"),
    ],
)
def test_what_cannot_be_measured_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call(criterion="kl")
