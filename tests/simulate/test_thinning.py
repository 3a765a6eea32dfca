import numpy as np
import pytest
from scipy import stats

from undersampled import Fingerprint
from undersampled.simulate.thinning import thin


@pytest.mark.parametrize("bins", [[30, 20, 5], [10**10, 10**9, 10**6]], ids=["few", "billions"])
@pytest.mark.parametrize("share", [0.001, 0.3, 0.97])
def test_the_mean_fingerprint_is_the_binomial_one(bins, share):
    counts, rng, repeats = [1, 7, 400], np.random.default_rng(0), 200
    found = np.zeros(401)
    for _ in range(repeats):
        kept = thin(Fingerprint(counts, bins), share, rng)
        found[kept.counts.astype(int)] += kept.bins
    expected = repeats * stats.binom.pmf(np.arange(401)[:, None], counts, share) @ bins
    assert (abs(found - expected) < 5 * np.sqrt(expected) + 2)[1:].all()


def test_one_huge_count_costs_no_more_than_a_small_one():
    kept = thin(Fingerprint([10**12], [3]), 0.25, np.random.default_rng(0))
    assert kept.seen == 3
    assert kept.n == pytest.approx(0.75e12, rel=1e-5)
