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
    arguments = {key: 0.5 for key, default in family.parameters.items() if default is None}
    probabilities = family.function(k, **arguments, **{"rng": seeded()} if family.is_random else {})
    assert probabilities.shape == (k,)
    assert probabilities.min() >= 0
    assert probabilities.sum() == pytest.approx(1)


@pytest.mark.parametrize("beta", [0.05, 1.0])
@pytest.mark.parametrize("position", [0, -1])
def test_a_dirichlet_category_follows_the_beta_law_of_eq_5(beta, position):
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


def test_spike_words_have_the_entropy_of_their_independent_digits():
    digit = stats.entropy([0.15, 0.85], base=2)
    assert entropy_bits(families.spike_words(2**12)) == pytest.approx(12 * digit)


def test_a_repertoire_gives_its_clones_their_mass():
    probabilities = families.repertoire(1000, clones=3, clone_mass=0.22)
    assert probabilities[:3] == pytest.approx([0.12, 0.06, 0.04])


@pytest.mark.parametrize(
    "arguments", [{"head": 0}, {"head": 0.6, "tail": 0.6}, {"tail_mass": 0.1}, {"head_mass": -1}]
)
def test_levels_that_cannot_exist_are_refused(arguments):
    with pytest.raises(ValueError, match="shares of the categories"):
        families.levels(100, **arguments)


def test_the_typical_draw_has_the_median_entropy():
    sizes = [7, 2, 30, 5, 11]
    assert len(families.typical(lambda i: families.uniform(sizes[i]), draws=5)) == 7
