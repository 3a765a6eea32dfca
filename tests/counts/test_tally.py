from collections import Counter

import numpy as np
import pytest

import undersampled as us
from undersampled.counts.containers import as_table


@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize("dtype", [np.int64, np.uint64, float])
@pytest.mark.parametrize("largest", [2, 2**31 - 1, 2**31, 2**32 + 1, 10**12])
def test_counts_of_any_size_and_type_are_tallied(largest, dtype, rows):
    row = [1, 0, largest, 1, 5, 0]
    expected = us.Fingerprint(*zip(*Counter(row).items(), strict=True))
    assert list(as_table(np.array([row] * rows, dtype))) == [expected] * rows


def test_rows_that_are_tallied_one_at_a_time_keep_their_places():
    wide = np.zeros((3, 2**17), np.uint8)
    wide[0, :2], wide[2, :3] = 7, 255
    assert as_table(wide).n.tolist() == [14, 0, 765]


@pytest.mark.parametrize("rows", [1, 3])
@pytest.mark.parametrize("bad", [-1, -(2**32), 2**62])
def test_a_bad_integer_is_not_narrowed_into_a_good_one(bad, rows):
    with pytest.raises(ValueError, match=str(bad)):
        as_table(np.array([[1, bad, 2]] * rows))
