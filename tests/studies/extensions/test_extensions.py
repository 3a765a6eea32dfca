import math
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from figure_checks import LONG_NAME, assert_nothing_overlaps_or_is_clipped
from scipy.special import gammaln
from scipy.stats import binom
from workflow_runs import population, settings

import undersampled as us
from undersampled.dominance import Prior
from undersampled.pipeline.simulation import estimates, samples
from undersampled.pipeline.simulation.plan import Estimator
from undersampled.simulate.prior_means import FamilyMean
from undersampled.studies.extensions import (
    auto_strength,
    beta_evidence,
    criteria,
    estimator_comparison,
    exact_coverage,
    prior_means,
    prior_strength,
    rank_laws,
    simplex_regions,
)
from undersampled.studies.nemenman2002 import beta_cl

PAPER1 = settings().nemenman2002
PRIORS = [prior.resolve() for prior in settings().decampos2011.priors]
PLUGIN = Estimator("plugin", "MLE", {"method": "plugin"})


def simulated(k, sizes, replicates, **entry):
    """What the first paper's rules store for one distribution."""
    run = SimpleNamespace(population=population(k, **entry))
    source, k = run.population, run.population.k
    run.distribution = pd.DataFrame(samples.tabulate(source, seed=0))
    drawn = samples.draw(
        run.distribution["probability"].to_numpy(),
        f"1-{replicates}",
        population=source,
        sample_sizes=sizes,
        seed=0,
        redraw=run.population.is_random,
    )
    run.samples, run.truths = map(pd.DataFrame, drawn)
    run.nsb = estimates.estimate(
        run.samples, run.truths, distribution=run.population.id, k=k, estimators=[PAPER1.nsb()]
    )
    run.beta_cl = beta_cl.tabulate(run.nsb, [run.population])
    return run


def compared(run):
    chunks = [(run.samples, run.truths)]
    return estimator_comparison.tabulate(run.nsb, chunks, run.population, [PAPER1.nsb(), PLUGIN])


def weighed(run):
    return beta_evidence.tabulate(run.samples, run.truths, run.beta_cl, run.population)


def bridged(run):
    stored = run.distribution, run.samples, run.beta_cl
    return prior_strength.tabulate(*stored, run.population, priors=PRIORS, coverage=0.5)


def ranked(run):
    return rank_laws.tabulate(run.distribution, run.population)


@pytest.fixture(scope="module")
def typical():
    return simulated(1000, [30, 1000], 100, family="dirichlet", beta=0.02)


def test_the_mles_error_on_a_fair_coin_is_the_binomial_one():
    data = compared(simulated(2, [10], 1000, family="uniform"))
    heads = np.arange(11)
    errors = us.entropy(np.c_[heads, 10 - heads], method="plugin", base=2).estimate - 1
    exact = math.sqrt(binom.pmf(heads, 10, 0.5) @ errors**2)
    row = data.set_index("estimator").loc["plugin"]
    assert row["rms_relative"] == pytest.approx(exact, rel=0.2)  # four standard errors


def test_the_comparison_leaves_out_the_redrawn_distributions(typical):
    own = typical.nsb.query("not redrawn and n == 30")
    rms = math.sqrt(((own["estimate_bits"] / own["true_bits"] - 1) ** 2).mean())
    data = compared(typical)
    assert data.query("estimator == 'nsb' and n == 30")["rms_relative"].item() == pytest.approx(rms)
    assert set(data["replicates"]) == {100}


def test_the_evidence_is_eq13_and_peaks_at_beta_cl(typical):
    curve = weighed(typical).query("panel == 'evidence' and n == 30")
    sample = typical.samples.query("not redrawn and replicate == 1 and n == 30")
    beta, counts = curve["beta"].to_numpy(), np.repeat(sample["count"], sample["bins"]).to_numpy()
    of_categories = (gammaln(counts[:, None] + beta) - gammaln(beta)).sum(axis=0)
    eq13 = np.exp(gammaln(1000 * beta) - gammaln(30 + 1000 * beta) + of_categories)
    assert curve["evidence_relative"].to_numpy() == pytest.approx(eq13 / eq13.max(), rel=1e-4)
    assert beta[eq13.argmax()] == pytest.approx(typical.beta_cl["our_draw"][0])


def test_the_error_of_the_probabilities_is_the_trace_of_eq5():
    theta, strength = np.array([0.6, 0.3, 0.1, 0]), np.array([0, 0.5, 40])
    trace = np.trace(us.dominance.mse(theta, strength, 7), axis1=1, axis2=2)
    assert prior_strength.probability_rms(theta, strength, 7) ** 2 == pytest.approx(trace)


def test_both_errors_are_least_near_the_true_strength_where_beta_cl_is_marked(typical):
    data = bridged(typical)
    curve = data[data["n"] == 30].set_index("strength")
    marked = curve.index[curve["is_beta_cl"].astype(bool)].item()
    assert marked == 1000 * typical.beta_cl["median"][0]
    for column in ("probability_rms", "entropy_rms_bits"):
        assert 20 / 1.5 < curve[column].idxmin() < 20 * 1.5
    marks = data.dropna(subset="prior")["strength"].tolist()
    assert marks == pytest.approx([0.00139, 500, 1, 1000, 2], rel=0.002)


def test_a_distribution_of_another_family_gets_the_beta_that_expects_its_entropy():
    data = ranked(simulated(1000, [10], 1, family="zipf"))
    expected = us.prior_entropy(1000, data["beta"][0], base=2).estimate
    assert expected == pytest.approx(data["true_bits"][0], abs=1e-4)
    assert (data["probability"] * data["rank"]).to_numpy() == pytest.approx(data["probability"][0])


def test_each_outline_on_the_simplex_encloses_its_coverage():
    informed = Prior("Informed", 4, 0, FamilyMean("Zipf", "zipf"))
    data = simplex_regions.tabulate([*PRIORS, informed])
    assert data["strength"].unique().tolist() == [1, 1.5, 2, 3, 4]
    for _, outline in data.groupby(["prior", "region"]):
        x, y = outline["theta_1"].to_numpy(), outline["theta_2"].to_numpy()
        share = abs(x @ np.roll(y, 1) - y @ np.roll(x, 1))  # the shoelace area, over 1/2
        assert share == pytest.approx(outline["coverage"].iloc[0], abs=5e-4)


@pytest.mark.parametrize("coverage", [0.1, 0.5, 0.9])
def test_the_largest_strengths_reach_their_laws_for_large_k(coverage):
    data = exact_coverage.tabulate(PRIORS, [10**6], coverage).query("panel == 'strength'")
    assert data["region"].tolist() == ["exact", "epsilon"]
    assert data["strength"].to_numpy() == pytest.approx(data["large_k_strength"], rel=0.002)


@pytest.mark.parametrize(
    "run",
    [
        (10, [1, 2, 1000], 1, {"family": "dirichlet", "beta": 1e-9}),
        (2, [1], 3, {"family": "uniform", "name": LONG_NAME}),
    ],
    ids=["no entropy", "one draw"],
)
def test_the_figures_of_a_degenerate_run_are_still_tidy(run):
    stored = simulated(*run[:3], **run[3])
    tables = {estimator_comparison: compared, beta_evidence: weighed, prior_strength: bridged}
    for module, tabulate in (tables | {rank_laws: ranked}).items():
        assert_nothing_overlaps_or_is_clipped(module.draw(tabulate(stored)))


@pytest.mark.parametrize("coefficients", [[0], [0, 1e-9, 0.1, 1, 5, 1e12]])
def test_any_priors_fit_in_the_second_papers_extensions(coefficients):
    priors = [Prior(f"{LONG_NAME} {c}", c, 0) for c in coefficients]
    assert_nothing_overlaps_or_is_clipped(simplex_regions.draw(simplex_regions.tabulate(priors)))
    data = exact_coverage.tabulate(priors, [2, 30, 1000], 1e-6)
    assert_nothing_overlaps_or_is_clipped(exact_coverage.draw(data))


@pytest.mark.parametrize("n", [5, 200])
def test_the_sampled_error_of_a_fixed_prior_is_the_trace_of_eq5(n):
    run, mean = simulated(40, [n], 1, family="zipf"), FamilyMean("Steep", "zipf", {"exponent": 2})
    priors = [Prior("A", 0, 0), Prior("B", 30, 0), Prior("C", 30, 0, mean)]
    data = pd.concat(
        auto_strength.tabulate(
            run.distribution,
            run.population,
            priors=priors,
            sample_sizes=[n],
            replicates=100,
            seed=seed,
        )
        for seed in range(10)
    )
    squares = (data["probability_rms"] ** 2).groupby(data["prior"], sort=False)
    theta = run.distribution["probability"].to_numpy()
    exact = [
        np.trace(
            us.dominance.mse(theta, prior.coefficient, n, prior_mean=dict(prior.means([40]))[40])
        )
        for prior in priors
    ]
    assert (abs(squares.mean()[1:] - exact) < 5 * squares.sem()[1:]).all()


def test_the_error_of_auto_on_one_sample_is_that_of_the_librarys_estimate():
    run, n = simulated(3, [1], 1, family="zipf", exponent=2), 8
    samples = [(a, b, n - a - b) for a in range(n + 1) for b in range(n + 1 - a)]
    theta = run.distribution["probability"].to_numpy()
    possible = np.linalg.norm(us.probabilities(samples, "auto") - theta, axis=1)
    for seed in range(10):
        how = {"priors": [], "sample_sizes": [n], "replicates": 1, "seed": seed}
        found = auto_strength.tabulate(run.distribution, run.population, **how)["probability_rms"]
        assert abs(possible - found.item()).min() < 1e-9


@pytest.mark.parametrize(("categories", "coverage"), [([2], 1e-6), ([3, 50], 0.99)])
def test_the_safe_strengths_at_an_odd_coverage_are_tidy(categories, coverage):
    data = criteria.tabulate(categories, [1, 2, 3, 4], coverage)
    assert data.query("criterion == 'kl'")["strength"].isna().all() == (coverage < 0.005)
    assert len(criteria.show(data)[0]) == 4 * len(categories)
    assert_nothing_overlaps_or_is_clipped(criteria.draw(data))
    assert_nothing_overlaps_or_is_clipped(
        prior_means.draw(prior_means.tabulate(categories[:1], coverage))
    )
