"""NSB and the fixed-beta posterior against arbitrary-precision values."""

import math

import nsb_reference as reference
import numpy as np
import pytest
from nsb_known_values import KNOWN

import undersampled as us
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.fingerprint_matrix import matrices
from undersampled.estimators.nsb import estimator as nsb
from undersampled.estimators.nsb import quadrature
from undersampled.estimators.nsb.axis import Axis


def fingerprint(sample):
    return us.Fingerprint(list(sample), list(sample.values()))


def assert_exact(result, mean, std):
    assert result.estimate == pytest.approx(mean, rel=1e-9, abs=1e-9)
    assert result.std == pytest.approx(std, rel=1e-6, abs=1e-9)
    # A tiny std is never a false zero, and is about right down to the rounding of the mean itself.
    assert 0 < result.std == pytest.approx(std, rel=0.05, abs=1e-14)


@pytest.mark.parametrize("name", KNOWN)
def test_known_values(name):
    sample, k, mean, std, beta_cl, half_mean, half_std = KNOWN[name]
    result = us.entropy(fingerprint(sample), k, method="nsb")
    assert_exact(result, mean, std)
    assert result.beta_cl == pytest.approx(beta_cl, rel=1e-6, abs=0, nan_ok=True)
    fixed = us.entropy(fingerprint(sample), k, method="dirichlet", beta=0.5)
    assert_exact(fixed, half_mean, half_std)


def test_value_published_with_hongs_implementation():
    result = us.entropy([4, 2, 3, 0, 2, 4, 0, 0, 2], k=9, method="nsb")
    assert_exact(result, 1.940646728502697, 0.15602422515180786)


HARD = {
    "billions of categories": ({1: 2 * 10**9, 2: 5 * 10**7, 30: 6 * 10**8}, 4**21),
    "billions of categories, largest alphabet": (
        {1: 2 * 10**9, 2: 5 * 10**7, 30: 6 * 10**8},
        2**1000,
    ),
    "billions of singletons, three pairs": ({1: 7 * 10**9, 2: 3}, 10**19),
    "a giant among singletons": ({1: 10**9, 10**12: 1}, 10**11),
    "one giant": ({10**12: 1}, 5),
    "a fair coin, nearly": ({5 * 10**11 - 10**6: 1, 5 * 10**11 + 10**6: 1}, 2),
    "flat, with billions of giants": ({10**12: 10**9}, 10**9),
    "barely overdispersed": ({3095: 1, 3259: 1, 3160: 1}, 3),
    "a plateau": ({1: 10**6}, 10**30),
}


@pytest.mark.parametrize("name", HARD)
def test_hard_cases_against_the_slow_reference(name):
    sample, k = HARD[name]
    result = us.entropy(fingerprint(sample), k, method="nsb")
    assert_exact(result, *reference.nsb(sample, k))
    if 0 < result.beta_cl < math.inf:
        assert result.beta_cl == pytest.approx(reference.beta_cl(sample, k), rel=1e-6, abs=0)
    for beta in (1e-7, 3.0, 5e3):
        fixed = us.entropy(fingerprint(sample), k, method="dirichlet", beta=beta)
        assert_exact(fixed, *reference.fixed_beta(sample, k, beta))


def test_beta_cl_on_either_side_of_its_threshold():
    # K sum n (n - 1) - N (N - 1) is (n1 - n2)^2 - N for a coin.
    n = 10**12
    at, past = ([n // 2 - d, n // 2 + d] for d in (500_000, 500_001))
    assert us.entropy(at, 2, method="nsb").beta_cl == math.inf
    expected = reference.beta_cl(dict.fromkeys(past, 1), 2)
    assert us.entropy(past, 2, method="nsb").beta_cl == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize(("low", "high"), [(2.0, 5.0), (0.5, 1.0), (5.5, 6.5), (2.8, 2.801)])
def test_known_range_of_entropy(low, high):
    sample = {1: 6, 2: 2, 3: 1, 5: 1}
    bits = (low / math.log(2), high / math.log(2))
    result = us.entropy(fingerprint(sample), 1000, method="nsb", entropy_range=bits, base=2)
    mean, std = reference.nsb_in_range(sample, 1000, low, high)
    assert_exact(result, mean / math.log(2), std / math.log(2))


@pytest.mark.parametrize("k", [1000, 2**1000])
@pytest.mark.parametrize("counts", [[1] * 20, [100], [5, 3, 1, 1], [7] * 900])
def test_the_whole_range_is_no_restriction(counts, k):
    free = us.entropy(counts, k, method="nsb")
    whole = us.entropy(counts, k, method="nsb", entropy_range=(0, math.inf))
    assert_exact(whole, free.estimate, free.std)


def test_a_range_that_the_data_contradict_pins_beta_to_its_edge():
    sample, k, beta = {1: 10**8, 2: 10**8}, 10**12, 1e-6
    edge = us.prior_entropy(k, beta).estimate
    result = us.entropy(fingerprint(sample), k, method="nsb", entropy_range=(0, edge))
    assert_exact(result, *reference.fixed_beta(sample, k, beta))


def test_infinite_alphabet():
    sample, _, mean, std, *_ = KNOWN["18 draws, K=2^1000"]
    both = us.entropy([fingerprint(sample), fingerprint({1: 20})], math.inf, method="nsb")
    assert both.estimate.tolist() == [pytest.approx(mean, rel=1e-9), math.inf]
    assert both.std.tolist() == [pytest.approx(std, rel=1e-6), math.inf]
    assert both.beta_cl.tolist() == [0, math.inf]
    assert both.status[0] == "ok"
    assert "only a lower bound" in both.status[1]
    assert us.entropy([1] * 20, math.inf, method="nsb", entropy_range=(0, 9)).estimate < 9


@pytest.mark.parametrize("options", [{"method": "nsb"}, {"method": "dirichlet", "beta": 1}])
def test_one_possible_category_has_no_entropy(options):
    result = us.entropy([7], k=1, **options)
    assert (result.estimate, result.std, result.interval()) == (0, 0, (0, 0))
    assert math.isnan(result.beta_cl)


def test_the_mle_prior_presumes_no_entropy():
    result = us.entropy([], 100, method="dirichlet", beta=0)
    assert (result.estimate, result.std) == (0, 0)


def test_very_many_distinct_counts_need_no_more_nodes():
    table = FingerprintTable.of([us.Fingerprint(np.arange(1, 10**5) * 1000, np.ones(10**5 - 1))])
    (posterior,) = quadrature.integrands(next(matrices(table, 1e9)), Axis(1e9))
    assert len(posterior.nodes.beta) < 130


@pytest.mark.parametrize("k", [3, 2**200])
def test_evidence_is_a_probability_of_the_sequence(k):
    # Three draws are all alike, or two alike (three orders), or all different.
    table = FingerprintTable.of([fingerprint(s) for s in ({3: 1}, {1: 1, 2: 1}, {1: 3})])
    sequences = np.array([k, 3 * k * (k - 1), k * (k - 1) * (k - 2)], dtype=float)
    at_fixed_beta = nsb.evidence(table, float(k), np.array([0.01, 1e5]))
    assert sequences @ np.exp(at_fixed_beta) == pytest.approx([1, 1])


def test_an_integral_that_fails_its_own_check_raises(monkeypatch):
    monkeypatch.setattr(quadrature, "_RIPPLE_LIMIT", 0.0)
    with pytest.raises(ArithmeticError, match="did not converge"):
        us.entropy([5, 3, 1], 10, method="nsb")
