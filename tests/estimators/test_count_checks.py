import numpy as np
import pytest

import undersampled as us
from undersampled.simulate import families

ZIPF = np.random.default_rng(0).multinomial(3000, families.zipf(2000), 5)


def statuses(counts, k, method):
    options = {"beta": 1} if method == "dirichlet" else {}
    result = us.entropy(counts, k, method=method, **options)
    return {status.partition(":")[0] for status in result.status}


@pytest.mark.parametrize("method", us.METHODS)
@pytest.mark.parametrize("smallest_kept", [2, 3, 5])
def test_filtered_rare_categories_are_noticed(smallest_kept, method):
    filtered = np.where(smallest_kept <= ZIPF, ZIPF, 0)
    assert statuses(filtered, 2000, method) == {"singletons missing"}


@pytest.mark.parametrize("method", us.METHODS)
def test_intact_samples_raise_no_doubt(method):
    assert statuses(ZIPF, 2000, method) == {"ok"}


@pytest.mark.parametrize("method", us.METHODS)
def test_singletons_alone_give_only_a_lower_bound(method):
    assert statuses([[1] * 20], 1000, method) == {"no coincidences"}


@pytest.mark.parametrize("method", ["mixture", "nsb", "plugin"])
def test_nothing_is_missing_when_every_bin_was_seen(method):
    counts = [[2] * 8 + [3]]
    assert statuses(counts, 100, method) == {"singletons missing"}
    assert "singletons missing" not in statuses(counts, 9, method)
