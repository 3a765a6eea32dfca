"""Each step of the default estimator against a plain or a simulated version of it."""

import math

import numpy as np
import pytest
from scipy import stats
from scipy.special import entr, exp1

import undersampled as us
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import adjustment, choices, moments, selection, shapes


def density(number):
    library = shapes.library()
    return library.amounts[number] @ library.parts[library.part_numbers[number]]


def renyi_moments(table, kept, order):
    errors = {each: moments.errors_of_y(each) for each in (1.0, order)}
    return (values[-1] for values in moments.renyi_moments(table, kept, errors))


@pytest.mark.parametrize("number", [0, 5000, 20_000, 32_000])
def test_shares_are_poisson_probabilities_summed_over_the_shape(number):
    below = stats.poisson.cdf(np.array(choices.CLASS_EDGES)[:, None] - 1, shapes.RATES)
    shares = shapes.library().shares[:, number]
    assert shares == pytest.approx(np.diff(below, axis=0) @ density(number), rel=1e-5, abs=1e-7)
    assert shares[1:].sum() == pytest.approx(1)


@pytest.mark.parametrize("rate", [0.1, 2.0, 30.0])
def test_the_plain_estimates_have_their_known_means(rate):
    n = np.arange(200.0)
    chances = stats.poisson.pmf(n, rate)
    assert chances @ moments.plain_y(n, 1) == pytest.approx(rate * (math.log(rate) + exp1(rate)))
    assert chances @ moments.plain_y(n, 0) == pytest.approx(1 - math.exp(-rate))
    assert chances @ moments.plain_y(n, 3) == pytest.approx(rate**3)


@pytest.mark.parametrize("steepness", [1, 500])
def test_the_kept_shapes_are_quantiles_of_the_tempered_posterior(steepness):
    log_posterior = -steepness * np.abs(np.arange(-2000, 2001, dtype=np.float32)) / 100
    kept, power = selection._middles_of_slices(log_posterior)
    # The 40th best is 20 places from the peak, and must be left at most 3 below it.
    assert power == pytest.approx(min(3 / (steepness * 20 / 100), 1))
    middles = selection.WEIGHTS.cumsum() - selection.WEIGHTS / 2
    expected = stats.laplace.ppf(middles, 2000, 100 / steepness / power)
    assert kept == pytest.approx(expected, abs=0.03 * 100 / steepness / power + 0.5)


def test_an_exact_k_has_a_normal_likelihood_and_a_bound_cannot_be_exceeded():
    excess = np.array([-1, 0.5], np.float32)
    odds = [np.subtract(*selection._log_likelihoods_of_k(excess, each)) for each in (0.3, 2)]
    densities = stats.norm.logpdf(-1, scale=[0.3, 2])
    assert odds[0][0] - odds[1][0] == pytest.approx(densities[0] - densities[1], rel=1e-5)
    assert odds[0][1] > 1000


def test_the_regression_gets_only_what_the_likelihood_left_unused(monkeypatch):
    table = FingerprintTable.of([us.Fingerprint([1, 2, 3, 4], [30, 12, 5, 2])])
    kept = selection.select(table, 100)
    # The unseen class has a model error, so the shapes' misfit to k is left to the regression.
    misfit = (kept.scale * shapes.library().shares[0, kept.shapes] - 51)[kept.unseen_known > 0]
    assert np.all(kept.residuals[kept.unseen_known > 0, -1] * misfit > 0)
    # Its weight is the part of its variance that is sampling noise.
    assert kept.unseen_known.max() == pytest.approx(51 / (51 + (0.2 * 51) ** 2))
    monkeypatch.setattr(choices, "MODEL_ERROR", 0)
    kept = selection.select(table, math.inf)
    assert kept.power == 1
    assert not kept.residuals.any()


def test_without_model_error_the_deviance_is_that_of_a_g_test(monkeypatch):
    monkeypatch.setattr(choices, "MODEL_ERROR", 0)
    monkeypatch.setattr(choices, "PRIOR_CATEGORIES", 0)
    table = FingerprintTable.of([us.Fingerprint(choices.CLASS_EDGES[1:-1], [30, 5] * 4 + [30])])
    kept = selection.select(table, math.inf)
    shares = shapes.library().shares[1:, kept.shapes[0]].astype(float)
    expected = table.seen * shares / shares.sum(axis=0)
    g = stats.power_divergence(table.bins[:, None], expected, lambda_="log-likelihood").statistic
    assert kept.deviance == pytest.approx(g.min(), rel=1e-4)


def test_the_adjustment_is_bayes_rule_for_a_normal_prior(monkeypatch):
    monkeypatch.setattr(choices, "RIDGE", 0)
    monkeypatch.setattr(choices, "WINSORISED_AT", math.inf)
    monkeypatch.setattr(choices, "EXTRAPOLATION_ERROR", 0)
    weights = selection.WEIGHTS
    prior = stats.norm.ppf(weights.cumsum() - weights / 2)
    # The prior is N(0, 1), and 2 x is observed to be 3 +- 1: the posterior is N(6/5, 1/5).
    residuals = (2 * prior - 3)[None, :, None]
    (mean,), (variance,) = adjustment.adjusted(prior[None], np.zeros((1, len(prior))), residuals)
    assert weights @ mean == pytest.approx(6 / 5, abs=0.002)
    assert weights @ (variance + (mean - 6 / 5) ** 2) == pytest.approx(1 / 5, abs=0.002)


@pytest.mark.parametrize("order", [0.5, 1.0, 2.0])
@pytest.mark.parametrize(("power", "is_known"), [(1, False), (1, True), (0, False)])
def test_the_moments_are_those_of_populations_drawn_from_the_shape(order, power, is_known):
    rng, library, size = np.random.default_rng(0), shapes.library(), 600
    # A shape with many unseen categories, and with rates that are both low and high.
    wanted = np.array([1.5, 0.45, 0.17, 0.1, 0.06, 0.07, 0.05, 0.04, 0.03, 0.02])
    number = np.abs(np.log(library.shares.T) - np.log(wanted)).max(axis=1).argmin()
    truths, samples, unseen = [], [], []
    for _ in range(size):
        rates = np.append(shapes.RATES.repeat(rng.poisson(250 * density(number))), [200, 300])
        q, counts = rates / rates.sum(), rng.poisson(rates)
        truths.append(entr(q).sum() if order == 1 else np.log(np.sum(q**order)) / (1 - order))
        samples.append(us.Fingerprint(*np.unique(counts, return_counts=True)))
        unseen.append(np.sum(counts == 0))
    table, ones = FingerprintTable.of(samples), np.ones((size, 1))
    kept = selection.select(table, math.inf)
    scale = kept.observed.sum(axis=2)
    kept = kept._replace(
        shapes=np.full((size, 1), number),
        scale=scale,
        unseen=np.c_[unseen] if is_known else scale * library.shares[0, number],
        unseen_known=is_known * ones,
        power=power * ones,
    )
    mean, variance = renyi_moments(table, kept, order)
    errors = (truths - mean[:, 0]) / np.sqrt(variance[:, 0])
    assert abs(errors.mean()) < 0.2
    assert errors.std() == pytest.approx(1, abs=0.15)


def test_under_a_gamma_shape_the_moments_are_those_of_the_dirichlet_posterior(monkeypatch):
    counts, k, beta = [4, 4, 3, 3, 3, 2, 2, 2, 1, 1, 1, 1], 40, 0.1
    rates = shapes.RATES * k * beta / sum(counts)  # in units that make them add up to N
    gamma = rates**beta * np.exp(-rates) * np.gradient(shapes.LOG_RATES)
    gamma[0] += rates[0] ** beta / beta  # the categories below the grid
    one = np.ones((1, 1))
    library = shapes.library()._replace(
        parts=gamma[None], part_numbers=0 * one.astype(int), amounts=one
    )
    monkeypatch.setattr(moments, "library", lambda: library)
    for name in ("_errors_of_rates", "errors_of_y"):
        monkeypatch.setattr(moments, name, getattr(moments, name).__wrapped__)
    monkeypatch.setattr(choices, "TRUSTED_REPEATS", math.inf)
    exact = us.entropy(counts, k, method="dirichlet", beta=beta)
    table = exact.posterior.table
    kept = selection.select(table, k)._replace(
        shapes=library.part_numbers, scale=one, unseen=28 * one, unseen_known=one, power=one
    )
    mean, variance = renyi_moments(table, kept, 1)
    assert mean.item() == pytest.approx(exact.estimate, abs=0.005)
    assert math.sqrt(variance.item()) == pytest.approx(exact.std, rel=0.1)


def test_a_kept_shape_reads_k_as_exact_with_the_probability_of_that_reading(monkeypatch):
    def three_to_one(excess, spread):
        return np.full_like(excess, math.log(3)), np.zeros_like(excess)

    monkeypatch.setattr(selection, "_log_likelihoods_of_k", three_to_one)
    f = np.array([30.0, 10, 4, 2, 1, 0, 0, 0, 0])
    _, _, k_is_exact, _ = selection._resample(f, np.ones_like(f), 0, 100, 0.1)
    assert selection.WEIGHTS @ k_is_exact == pytest.approx(3 / 4, abs=0.03)
