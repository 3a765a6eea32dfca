"""What must hold for every sample."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import undersampled as us

count = st.integers(0, 6) | st.integers(0, 2000) | st.integers(0, 10**12)
samples = st.lists(count, max_size=12)
spare_categories = st.integers(0, 20) | st.integers(1, 999).map(lambda power: 2**power)
methods = st.just({"method": "nsb"}) | st.floats(1e-6, 1e3).map(
    lambda beta: {"method": "dirichlet", "beta": beta}
)


@given(samples, spare_categories, methods)
def test_bounds(counts, spare, options):
    k = max(2, len(counts) + spare)
    result = us.entropy(counts, k, **options)
    low, high = result.interval()
    assert 0 <= result.estimate <= math.log(k)
    assert 0 < result.std <= math.log(k) / 2
    assert 0 <= low <= high <= math.log(k)


@given(samples, spare_categories, methods, st.randoms())
def test_order_and_zeros_do_not_matter(counts, spare, options, random):
    k = max(2, len(counts) + spare)
    shuffled = random.sample([*counts, 0, 0, 0], len(counts) + 3)
    first, second = us.entropy(counts, k, **options), us.entropy(shuffled, k, **options)
    assert (first.estimate, first.std) == (second.estimate, second.std)


@given(st.lists(samples, min_size=1, max_size=6), spare_categories, methods)
def test_a_batch_equals_its_single_samples(rows, spare, options):
    table = np.array([row + [0] * (12 - len(row)) for row in rows])
    batch = us.entropy(table, 12 + spare, **options)
    singles = [us.entropy(row, 12 + spare, **options) for row in rows]
    assert batch.estimate == pytest.approx([s.estimate for s in singles], rel=1e-9, abs=1e-9)
    assert batch.std == pytest.approx([s.std for s in singles], rel=1e-6, abs=1e-9)
    assert batch.beta_cl == pytest.approx([s.beta_cl for s in singles], rel=1e-6, nan_ok=True)


@given(st.sampled_from([[], [0, 0], [1]]), spare_categories)
def test_without_two_draws_the_estimate_is_half_the_range(counts, spare):
    result = us.entropy(counts, 2 + spare, method="nsb")
    assert result.estimate == pytest.approx(math.log(2 + spare) / 2, rel=1e-9)
    assert math.isnan(result.beta_cl)


def test_a_table_of_several_blocks_equals_its_rows():
    rng = np.random.default_rng(0)
    depths, betas = 10 ** rng.uniform(0, 5, 1500), 10 ** rng.uniform(-2, 1, 1500)
    table = np.array(
        [rng.multinomial(n, rng.dirichlet([b] * 200)) for n, b in zip(depths, betas, strict=True)]
    )
    batch = us.entropy(table, 200, method="nsb")
    singles = [us.entropy(row, 200, method="nsb") for row in table[::7]]
    assert batch.estimate[::7] == pytest.approx([s.estimate for s in singles], rel=1e-10)
    assert batch.std[::7] == pytest.approx([s.std for s in singles], rel=1e-7)
    intervals = np.transpose(us.entropy(table[:210:7], 200, method="nsb").interval())
    assert intervals == pytest.approx(np.array([s.interval() for s in singles[:30]]), abs=1e-5)
