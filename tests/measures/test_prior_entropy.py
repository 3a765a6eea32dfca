import math

import nsb_reference as reference
import numpy as np
import pandas as pd
import pytest
from scipy.special import entr

import undersampled as us


@pytest.mark.parametrize("k", [2, 1000, 2**1000])
@pytest.mark.parametrize("beta", [1e-7, 0.02, 1, 5000])
def test_prior_moments_against_arbitrary_precision(k, beta):
    mean, std = reference.fixed_beta({}, k, beta)
    assert us.prior_entropy(k, beta) == (
        pytest.approx(mean, rel=1e-9, abs=1e-12),
        pytest.approx(std, rel=1e-6, abs=0),
    )


def test_prior_moments_against_dirichlet_draws():
    bits = entr(np.random.default_rng(0).dirichlet([0.3] * 20, 50_000)).sum(axis=1) / math.log(2)
    assert us.prior_entropy(20, 0.3, base=2) == pytest.approx((bits.mean(), bits.std()), abs=0.01)


def test_the_widest_prior_has_the_papers_width():
    widths = us.prior_entropy(1000, np.geomspace(1e-5, 1, 500), base=2).std
    assert widths.max() == pytest.approx(0.61, abs=0.005)


def test_probabilities_follow_laplaces_rule_and_keep_labels():
    assert us.probabilities({"a": 3, "b": 1}, strength=2) == pytest.approx({"a": 4 / 6, "b": 2 / 6})
    assert us.probabilities([3, 1], strength=6, k=6) == pytest.approx([0.4, 0.2])
    frame = pd.DataFrame({"x": [3, 1], "y": [0, 2]}, index=["a", "b"])
    assert us.probabilities(frame, strength=0, axis=0).loc["a"].to_dict() == {"x": 0.75, "y": 0}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: us.prior_entropy(10, [1, -1]), "beta is -1"),
        (lambda: us.prior_entropy(math.inf, 1), "k is inf"),
        (lambda: us.probabilities([1, -1]), "is -1"),
        (lambda: us.probabilities([1, 1], strength=-1), "strength is -1"),
        (lambda: us.probabilities([1, 1, 1], k=2), "k is 2"),
        (lambda: us.probabilities(us.Fingerprint([1], [2])), "does not list every category"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(ValueError, match=message):
        call()
