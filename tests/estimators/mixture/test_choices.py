"""Each statistical choice is needed: without it, some population is estimated much worse."""

import math
from functools import cache

import numpy as np
import pytest
from scipy.special import entr
from scipy.stats import poisson

import undersampled as us
from undersampled.estimators.mixture import choices, moments, shapes
from undersampled.simulate import families


def even(*groups):
    return np.concatenate([np.full(size, mass / size) for size, mass in groups])


def gamma(k, beta):
    return families.dirichlet(k, beta=beta, rng=np.random.default_rng(0))


# Probabilities, and the size of an even tail that holds the rest of the mass.
POPULATIONS = {
    "hidden tail": lambda: (even((1000, 0.9)), 10**6),
    "three levels": lambda: (even((10, 0.4), (1000, 0.3)), 10**6),
    "close levels": lambda: (even((27, 0.42), (225, 0.2)), 700_000),
    "Dirichlet 1": lambda: (gamma(10**5, 1), 0),
    "vast tail": lambda: (0.1 * families.zipf(10**4, exponent=1.5), 10**12),
    "large uniform": lambda: (families.uniform(10**5), 0),
    "large Zipf": lambda: (families.zipf(10**6, exponent=0.6), 0),
    "large Dirichlet": lambda: (gamma(10**6, 0.1), 0),
    "large log-normal": lambda: (families.lognormal(10**6, sigma=2), 0),
    "k-mers": lambda: (np.r_[0.85 * gamma(10**5, 20), 0.15 * families.lognormal(10**6)], 0),
    "spike words": lambda: (families.spike_words(2**20), 0),
    "mostly empty": lambda: (np.pad(families.uniform(300), (0, 9700)), 0),
    "small uniform": lambda: (families.uniform(30), 0),
    "Zipf": lambda: (families.zipf(1000), 0),
}


@cache
def draw(name, n):
    """Samples with Poisson counts, the true entropy and the true k."""
    (q, tail), rng = POPULATIONS[name](), np.random.default_rng(0)
    each, low_counts = max(1 - q.sum(), 0) / max(tail, 1), np.arange(1, 10)
    samples = []
    for _ in range(6 if len(q) > 10**5 else 40):
        counts, bins = np.unique(rng.poisson(n * q), return_counts=True)
        in_tail = rng.poisson(tail * poisson.pmf(low_counts, n * each))
        samples.append(us.Fingerprint(np.r_[counts, low_counts], np.r_[bins, in_tail]))
    return samples, entr(q).sum() + tail * entr(each), len(q) + tail


def scores(name, n, knows_k):
    samples, truth, k = draw(name, n)
    result = us.entropy(samples, k if knows_k else None)
    low, high = result.interval()
    return {
        "hit rate": np.mean((low <= truth) & (truth <= high + 1e-12)),
        "error": math.sqrt(np.mean((result.estimate - truth) ** 2)),
        "width": np.mean(high - low),
    }


@pytest.fixture
def change(monkeypatch):
    def forget():
        shapes.library.cache_clear()
        moments._errors_of_rates.cache_clear()
        moments.errors_of_y.cache_clear()

    def change(values):
        for name, value in values.items():
            monkeypatch.setattr(choices, name, value)
        forget()

    yield change
    forget()


def kinds_but(*left_out):
    kept = {kind: share for kind, share in choices.KINDS.items() if kind not in left_out}
    return {"KINDS": {kind: share / sum(kept.values()) for kind, share in kept.items()}}


NO_HEADS = {"HEAD_ON_A_SUM": 0, "HEAD_ON_A_SINGLE_SHAPE": 0}
CASES = [
    ({"ODDS_OF_A_SUM": 1e-30}, "hidden tail", 3000, False, "hit rate"),
    ({"SPIKE_AS_MAIN_PART": 0}, "hidden tail", 1000, False, "hit rate"),
    (NO_HEADS, "three levels", 1000, True, "hit rate"),
    ({"FADING": 1e9}, "Zipf", 100, False, "width"),
    ({"TILT": 0}, "three levels", 30, False, "hit rate"),
    ({"ODDS_OF_A_SUM_GIVEN_K": 0.01}, "three levels", 1000, True, "hit rate"),
    ({"LOOSE_K_DECAY": 0}, "three levels", 1000, True, "hit rate"),
    ({"LOOSE_K_RANGE": (0.8, 99)}, "mostly empty", 300, True, "error"),
    (kinds_but("power law", "sharp power law"), "large Zipf", 10**6, False, "error"),
    (kinds_but("sharp power law"), "large Zipf", 10**5, False, "error"),
    (kinds_but("gamma"), "large Dirichlet", 10**5, False, "width"),
    (kinds_but("log-normal"), "large log-normal", 10**6, False, "width"),
    (kinds_but("spike"), "large uniform", 10**5, True, "width"),
    ({"MODEL_ERROR": 0}, "three levels", 1000, True, "hit rate"),
    ({"UNSEEN_MODEL_ERROR": 0}, "large Zipf", 10**5, True, "width"),
    ({"SHALLOW": 32}, "vast tail", 10**5, True, "hit rate"),
    ({"ODDS_OF_A_LOOSE_K": 1e-30}, "mostly empty", 300, True, "error"),
    ({"RIVALS": 1}, "vast tail", 10**5, False, "hit rate"),
    ({"RIDGE": 0}, "k-mers", 5 * 10**6, False, "width"),
    ({"RIDGE": 1e9}, "large Zipf", 10**5, True, "width"),  # no regression at all
    ({"EXTRAPOLATION_ERROR": 0}, "k-mers", 5 * 10**6, False, "hit rate"),
    ({"WINSORISED_AT": math.inf}, "spike words", 10**5, False, "error"),
    ({"TRUSTED_REPEATS": 1e30}, "large uniform", 3 * 10**6, False, "error"),
    ({"TRUSTED_REPEATS": 1e-9}, "small uniform", 200, False, "error"),
]


@pytest.mark.parametrize(
    ("values", "name", "n", "knows_k", "score"), CASES, ids=[next(iter(c[0])) for c in CASES]
)
def test_without_it(change, values, name, n, knows_k, score):
    with_it = scores(name, n, knows_k)
    change(values)
    without = scores(name, n, knows_k)
    assert with_it["hit rate"] >= 0.8
    if score == "hit rate":
        assert without[score] < with_it[score] - 0.2
    else:
        assert without[score] > 1.15 * with_it[score]


@pytest.mark.parametrize(
    ("values", "k"), [({"PRIOR_CATEGORIES": 1e-9}, None), ({"UNSEEN_OFFSET": 0}, 2)]
)
def test_without_it_a_biased_coin_is_missed(change, values, k):
    p = 0.0018  # gives 1,000 heads in a row in 17% of samples
    assert us.entropy([1000], k).interval()[1] > entr(p) + entr(1 - p)
    change(values)
    assert us.entropy([1000], k).interval()[1] < entr(p) + entr(1 - p)


def test_without_a_second_spike_three_levels_that_overlap_are_mostly_missed(change):
    with_it = scores("close levels", 500, knows_k=False)["hit rate"]
    change({"SECOND_SPIKE": 0})
    assert scores("close levels", 500, knows_k=False)["hit rate"] < with_it - 0.2


def test_without_the_odds_of_a_loose_k_twice_the_true_k_is_taken_at_its_word(change):
    samples, truth, k = draw("large uniform", 30_000)
    assert np.mean(us.entropy(samples, 2 * k).interval()[0] < truth) >= 0.8
    change({"ODDS_OF_A_LOOSE_K": 1e-3})
    assert np.mean(us.entropy(samples, 2 * k).interval()[0] < truth) < 0.5
