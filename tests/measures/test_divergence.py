import math

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.spatial.distance import jensenshannon

import undersampled as us

RNG = np.random.default_rng(0)
TABLE = RNG.multinomial([60, 300, 2000], RNG.dirichlet(np.full(80, 0.3), 3))
A, B = TABLE[:2]


def numbers(found):
    return [found.estimate, found.std, *found.interval()]


def test_plugin_is_the_square_of_scipys_distance():
    found = us.jensen_shannon(TABLE, method="plugin", base=2)
    expected = [[jensenshannon(a, b, base=2) ** 2 for b in TABLE] for a in TABLE]
    assert found.estimate == pytest.approx(np.array(expected))


def labelled(counts):
    return {f"c{i}": count for i, count in enumerate(counts) if count}


@pytest.mark.parametrize(
    "samples",
    [
        (B, A),
        (A.tolist(), sparse.coo_array(B)),
        (labelled(A), pd.Series(labelled(B))[::-1]),
        (pd.Series(A), B),
        (np.pad(A, 3)[::-1], np.pad(B, 3)[::-1]),
    ],
)
def test_every_container_and_order_gives_one_result(samples):
    expected = numbers(us.jensen_shannon(A, B))
    assert numbers(us.jensen_shannon(*samples)) == pytest.approx(expected, rel=1e-8)


def test_a_table_gives_every_pair_as_if_alone():
    frame = pd.DataFrame([*TABLE, 0 * A], index=list("abcd"))
    shares = []
    found = us.jensen_shannon(frame.T, axis=0, progress=shares.append)
    low, high = found.interval()
    for first, second in ("ab", "ca", "bc"):
        cell = [each.loc[first, second] for each in (found.estimate, found.std, low, high)]
        assert cell == pytest.approx(numbers(us.jensen_shannon(*frame.loc[[first, second]].values)))
    assert (found.estimate.loc["a", "a"], found.status.loc["a", "a"]) == (0, "ok")
    assert found.estimate["d"].isna().all()
    assert (found.status["d"] == "no data").all()
    rows = found.to_frame().set_index(["sample", "other"])
    assert len(rows) == 6
    assert rows.loc[("b", "c"), "high"] == high.loc["b", "c"]
    assert shares == sorted(shares) != []


@pytest.mark.parametrize(
    ("samples", "message"),
    [
        (([1, 2], [1, 2, 3]), "a has 2 categories and b has 3"),
        (({"x": 1}, pd.Series([1, 2], ["x", "x"])), "b has the label 'x' twice"),
        (([1, 2], [0.5, 0.5]), "proportions"),
        ((A,), "two samples"),
        ((A, TABLE), "b holds 3 samples"),
        ((us.Fingerprint([1], [5]), [1]), "histogram"),
        ((sparse.eye_array(2001),), "the limit is 2000"),
    ],
)
def test_bad_input_is_refused_by_name(samples, message):
    with pytest.raises(ValueError, match=message):
        us.jensen_shannon(*samples)


def test_pairs_in_later_batches_are_as_if_alone():
    table = RNG.multinomial(10 ** RNG.integers(1, 6, 8), RNG.dirichlet(np.full(300, 0.2), 8))
    found = us.jensen_shannon(table)
    for first, second in ((0, 7), (3, 4), (6, 7)):
        alone = us.jensen_shannon(table[first], table[second])
        assert [each[first, second] for each in numbers(found)] == pytest.approx(numbers(alone))


def test_samples_without_coincidences_say_so():
    assert us.jensen_shannon([1] * 20 + [0] * 20, [0] * 20 + [1] * 20).status.startswith("few")


def test_random_pairs_stay_in_range():
    rng = np.random.default_rng(1)
    for _ in range(100):
        size = (2, rng.integers(1, 7))
        a, b = rng.integers(10 ** rng.integers(13, size=(2, 1)), size=size) * (
            rng.random(size) < 0.6
        )
        a[0], b[-1] = a[0] + 1, b[-1] + 1
        found = us.jensen_shannon(a, b)
        low, high = found.interval(0.999)
        assert 0 <= low <= found.estimate <= high <= math.log(2) + 1e-12
        assert high > low


@pytest.mark.parametrize("scale", [100, 10**8])
def test_deep_samples_give_the_plugin_value_and_the_delta_method(scale):
    counts = np.random.default_rng(2).integers(100, 300, size=(2, 200)) * [[scale], [30 * scale]]
    p = counts / counts.sum(axis=1, keepdims=True)
    terms = np.log(p / p.mean(axis=0)) / 2
    means = (p * terms).sum(axis=1, keepdims=True)
    std = math.sqrt((p * (terms - means) ** 2).sum(axis=1) @ (1 / counts.sum(axis=1)))
    found = us.jensen_shannon(*counts)
    assert found.estimate == pytest.approx(means.sum(), abs=0.3 * std)
    assert found.std == pytest.approx(std, rel=0.06)
