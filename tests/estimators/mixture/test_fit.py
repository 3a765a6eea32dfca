import math

import numpy as np
import pytest
from mixture_samplers import from_a_grid, from_the_prior
from scipy.special import entr

import undersampled as us
from undersampled.counts.containers import as_table
from undersampled.estimators.mixture import fit, quadrature, split

ZIPF_100 = us.Fingerprint([1, 2, 3, 5, 7, 13], [53, 6, 3, 1, 1, 1])
FLAT_70 = us.Fingerprint([1, 2, 3, 4], [26, 14, 4, 1])


def fitted(counts, k):
    table = as_table(counts, -1).fingerprints
    return fit.fit(table, np.full(table.size, float(k or math.inf)), exact=k is not None)


@pytest.mark.parametrize(("counts", "k"), [([1], 2), ([2, 1], 3), ([3, 1, 1], 5)])
def test_matches_distributions_drawn_from_the_prior(counts, k):
    entropies, weights = from_the_prior(counts, k, np.random.default_rng(0))
    mean = np.average(entropies, weights=weights)
    std = math.sqrt(np.average((entropies - mean) ** 2, weights=weights))
    result = us.entropy(counts, k)
    assert (result.estimate, result.std) == pytest.approx((mean, std), abs=0.05 * std)
    evidence = math.log(weights.sum() * math.perm(k, len(counts)))
    assert fitted(counts, k).log_evidence[0] == pytest.approx(evidence, abs=0.03)


@pytest.mark.parametrize(
    ("sample", "k"), [(ZIPF_100, 1000), (ZIPF_100, None), (FLAT_70, 80), (FLAT_70, None)]
)
def test_matches_a_slow_sampler(sample, k):
    entropies = from_a_grid(sample, k, np.random.default_rng(0))
    result, std = us.entropy(sample, k), entropies.std()
    assert (result.estimate, result.std) == pytest.approx((entropies.mean(), std), abs=0.05 * std)
    low, high = result.interval(0.9)
    assert np.mean(entropies < low) == pytest.approx(0.05, abs=0.02)
    if k and np.quantile(entropies, 0.95) > math.log(k) - std / 2:
        assert high == pytest.approx(math.log(k))
    else:
        assert np.mean(entropies > high) == pytest.approx(0.05, abs=0.02)


@pytest.mark.parametrize("k", [4, 1000, 2**64, None])
def test_probabilities_of_all_partitions_of_four_draws_sum_to_one(k):
    partitions = [[4, 0, 0, 0], [3, 1, 0, 0], [2, 2, 0, 0], [2, 1, 1, 0], [1, 1, 1, 1]]
    total = np.exp(fitted(partitions, k).log_evidence) @ [1, 4, 3, 6, 1]
    assert total == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize("known", [True, False])
@pytest.mark.parametrize(
    ("exponent", "bins", "n"), [(0, 300, 10**6), (0, 10**5, 30), (0.7, 3000, 2000), (2, 50, 10**9)]
)
def test_many_more_nodes_change_little(exponent, bins, n, known, monkeypatch):
    weights = np.arange(1.0, bins + 1) ** -exponent
    counts = np.random.default_rng(0).multinomial(n, weights / weights.sum())
    usual = us.entropy(counts, bins if known else None)
    for name in ("_COARSE", "_FINE"):
        monkeypatch.setattr(fit, name, quadrature.rule(50, 100, 0.4, -20, 14))
    dense = us.entropy(counts, bins if known else None)
    assert usual.estimate == pytest.approx(dense.estimate, abs=0.03 * dense.std)
    assert usual.std == pytest.approx(dense.std, rel=0.03)


def test_joining_head_and_tail_matches_simulation():
    table = as_table([20, 1, 1, 2, 3], -1).fingerprints
    head, tail = split.head_and_tail(table, np.array([4.0]))
    one = np.ones((1, 1))
    joined = split.joined(head, tail, fit.Fit(one, 3 * one, 0.25 * one, 0 * one, one[0], one[0]))
    rng = np.random.default_rng(0)
    q = rng.beta(7 + 1, 20 + 1, 200_000)
    entropies = entr(q) + entr(1 - q) + q * rng.normal(3, 0.5, len(q))
    assert joined.mean[0, 0] == pytest.approx(entropies.mean(), abs=0.003)
    assert joined.variance[0, 0] == pytest.approx(entropies.var(), rel=0.01)
