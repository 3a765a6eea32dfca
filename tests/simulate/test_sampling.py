import itertools
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from undersampled.simulate.sampling import multinomials, polya_counts, sampler, seeded


def assert_follows(draw, pmf, k, n):
    """Compare the sorted counts of many samples with an enumeration of every outcome."""
    exact = Counter()
    for counts in itertools.product(range(n + 1), repeat=k):
        if sum(counts) == n and pmf(counts) > 0:
            exact[tuple(sorted(filter(None, counts)))] += pmf(counts)
    seen = Counter(tuple(sorted(draw())) for _ in range(5000))
    assert seen.keys() <= exact.keys()
    expected = 5000 * np.array(list(exact.values()))
    assert stats.chisquare([seen[outcome] for outcome in exact], expected).pvalue > 1e-3


@pytest.mark.parametrize("n", [3, 6])  # fewer and more draws than categories take different paths
def test_samples_are_multinomial(n):
    probabilities, rng = np.array([0.1, 0.0, 0.5, 0.15, 0.25]), seeded()
    draw = sampler(probabilities)
    assert_follows(lambda: draw(n, rng), stats.multinomial(n, probabilities).pmf, 5, n)


@pytest.mark.parametrize("beta", [0.1, 2.0])
def test_the_urn_is_dirichlet_multinomial(beta):
    rng, law = seeded(), stats.dirichlet_multinomial([beta] * 4, 6)
    assert_follows(lambda: polya_counts(4, 6, rng, beta=beta), law.pmf, 4, 6)


def test_the_urn_needs_no_array_of_categories():
    assert polya_counts(10**15, 100, seeded(), beta=1.0).tolist() == [1] * 100


def test_rows_of_multinomials_are_multinomial():
    weights = np.array([1, 0, 5, 4, 0.0])
    rows = iter(multinomials(np.full(5000, 4), np.tile(weights, (5000, 1)), seeded()))
    assert_follows(lambda: filter(None, next(rows)), stats.multinomial(4, weights / 10).pmf, 5, 4)


def test_the_stream_is_the_frozen_one():
    assert type(seeded()) is np.random.RandomState


def test_a_seed_depends_on_values_and_not_on_the_order_of_keys():
    first = seeded(0, {"a": 1, "b": 2}).random()
    assert seeded(0, {"b": 2, "a": 1}).random() == first
    assert seeded(0, {"a": 2, "b": 1}).random() != first
