import numpy as np
import pytest
from scipy import stats

from undersampled.simulate import families
from undersampled.simulate.families import FAMILIES, entropy_bits
from undersampled.simulate.sampling import seeded


def test_zipf_and_rough_have_the_printed_entropies():
    assert entropy_bits(families.zipf(1000)) == pytest.approx(7.49, abs=0.005)
    assert entropy_bits(families.rough(1000)) == pytest.approx(4.68, abs=0.005)
    assert np.count_nonzero(families.rough(1000)) == 34


@pytest.mark.parametrize("k", [2, 10, 1000])
@pytest.mark.parametrize("name", FAMILIES)
def test_every_family_gives_k_probabilities(name, k):
    family = FAMILIES[name]
    arguments = {key: default or 0.5 for key, default in family.parameters.items()}
    probabilities = family.function(k, **arguments, **{"rng": seeded()} if family.is_random else {})
    assert probabilities.shape == (k,)
    assert probabilities.min() >= 0
    assert probabilities.sum() == pytest.approx(1)


@pytest.mark.parametrize("beta", [0.05, 1.0])
@pytest.mark.parametrize("position", [0, -1])
def test_a_dirichlet_bin_follows_the_beta_law_of_eq_5(beta, position):
    rng = seeded()
    drawn = [families.dirichlet(20, beta=beta, rng=rng)[position] for _ in range(2000)]
    assert stats.kstest(drawn, stats.beta(beta, 19 * beta).cdf).pvalue > 1e-3


def test_a_tiny_beta_does_not_underflow():
    rng = seeded()
    draws = np.array([families.dirichlet(10, beta=1e-9, rng=rng) for _ in range(200)])
    assert draws.max(axis=1) == pytest.approx(1)
    assert set(draws.argmax(axis=1)) == set(range(10))


def test_lognormal_has_the_entropy_of_its_limit():
    expected = (np.log(100_000) - 1.5**2 / 2) / np.log(2)
    actual = entropy_bits(families.lognormal(100_000, sigma=1.5))
    assert actual == pytest.approx(expected, abs=0.01)


def test_the_typical_draw_has_the_median_entropy():
    sizes = [7, 2, 30, 5, 11]
    assert len(families.typical(lambda i: families.uniform(sizes[i]), draws=5)) == 7
