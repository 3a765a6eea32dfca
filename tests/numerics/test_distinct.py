import numpy as np
import pytest

from undersampled.numerics.distinct import codes, distinct


@pytest.mark.parametrize(
    "values",
    [[3, 0, 3, 7], [-1, 5, -1], [0.5, 0.25, 1.0, 0.5], [2.0, 9.0], [2**62, 1], ["b", "a"], []],
)
def test_codes_are_ranks(values):
    assert codes(np.array(values)).tolist() == [sorted(set(values)).index(v) for v in values]


def test_rows_longer_than_an_integer_stay_apart():
    words = np.random.default_rng(0).integers(2, size=(50, 200))[np.arange(150) % 50]
    words[-1, 0] ^= 1  # the first letter is the one that an overflow would lose
    examples, which = distinct(*words.T)
    assert len(examples) == 51
    assert (words[examples][which] == words).all()
