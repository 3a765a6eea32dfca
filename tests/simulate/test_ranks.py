import mpmath
import numpy as np
import pytest

from undersampled.simulate import ranks


@pytest.mark.parametrize("beta", [0.02, 1])
def test_the_exact_law_follows_the_ranks_of_drawn_distributions(beta):
    draws = np.sort(np.random.default_rng(0).dirichlet(np.full(1000, beta), 400))[:, ::-1]
    rank = np.array([1, 2, 5, 10, 100, 500, 900])
    low, high = np.quantile(draws[:, rank - 1], [0.3, 0.7], axis=0)
    law = ranks.exact_law(rank, 1000, beta)
    assert ((low < law) & (law < high)).all()


@pytest.mark.parametrize(("k", "beta"), [(10, 3), (1000, 0.02), (10**6, 2e-5)])
def test_the_laws_are_the_printed_formulas(k, beta):
    rest, i = mpmath.mpf(k) * beta - beta, 7
    scale = beta * mpmath.beta(beta, rest) / k
    eq14, eq15 = 1 - (scale * (k - 1) * i) ** (1 / rest), (scale * (k - i + 1)) ** (1 / beta)
    assert ranks.head_law(i, k, beta) == pytest.approx(float(eq14), rel=1e-7)
    assert ranks.tail_law(i, k, beta) == pytest.approx(float(eq15), rel=1e-7)
    above = mpmath.betainc(beta, rest, float(ranks.exact_law(i, k, beta)), 1, regularized=True)
    assert float(k * above) == pytest.approx(i - 0.5)


def test_eq14_is_exact_at_beta_1_and_negative_from_rank_2_at_a_small_beta():
    rank = np.arange(1, 11)
    assert ranks.head_law(rank, 1000, 1) == pytest.approx(ranks.exact_law(rank + 0.5, 1000, 1))
    assert (ranks.head_law(rank, 1000, 0.02) > 0).tolist() == [True] + [False] * 9


def test_eq15_meets_the_exact_law_in_the_tail():
    rank = np.arange(500, 1000)
    ratio = ranks.tail_law(rank + 0.5, 1000, 0.02) / ranks.exact_law(rank, 1000, 0.02)
    assert ratio == pytest.approx(1)


def test_a_probability_too_small_for_a_float_is_zero():
    assert ranks.exact_law(1000, 1000, 0.0007) == ranks.tail_law(1000, 1000, 0.0007) == 0


@pytest.mark.parametrize("law", [ranks.exact_law, ranks.head_law, ranks.tail_law])
@pytest.mark.parametrize(
    ("arguments", "culprit"),
    [((0, 9, 1), "rank"), ((10, 9, 1), "rank"), ((1, 1, 1), "k"), ((1, 9, 0), "beta")],
)
def test_bad_arguments_are_named(law, arguments, culprit):
    with pytest.raises(ValueError, match=f"^{culprit} is"):
        law(*arguments)
