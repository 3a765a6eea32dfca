"""The second paper's claims about when a prior dominates the MLE: Sections 1 to 3.3."""

import math
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import factorial

from undersampled.numerics.arrays import Floats
from undersampled.studies.claims.judging import Claims, Finding, one, pick
from undersampled.studies.claims.wording import REGIONS_FIGURE

claims = Claims("decampos2011")
add = partial(claims.add, figure=REGIONS_FIGURE)

ENUMERATION, SETS = "audit/enumeration.csv", "audit/epsilon_sets.csv"
FIG1 = "decampos2011/figures/fig1_coverage_and_fitness"
ROUNDOFF = 1e-10


@add(
    "The MLE's matrix of squared errors is (diag θ - θθ')/N, and Eq. 5 is the Bayesian estimator's",
    section="Section 2",
    published="Eq. 5, as reconstructed",
    criterion="Both agree to 1e-10 with a sum over every possible sample, in 300 random settings",
    evidence=ENUMERATION,
)
def mse_formulas(table: pd.DataFrame) -> Finding:
    agree = (table[["mle_error", "eq5_error"]] <= ROUNDOFF).all(axis="columns")
    return Finding(f"they agree in {agree.sum()} of {len(table)} settings", [agree.all()])


@add(
    "The Bayesian estimator dominates the MLE exactly where Eq. 7 holds",
    section="Section 2",
    published="“if and only if”",
    criterion="In the same settings, Eq. 7 holds just when the summed error is smaller in all "
    "k - 1 directions",
    evidence=ENUMERATION,
)
def eq7_is_exact(table: pd.DataFrame) -> Finding:
    agree = table["eq7_holds"] == (table["directions_won"] == table["k"] - 1)
    return Finding(f"they agree in {agree.sum()} of {len(table)} settings", [agree.all()])


@add(
    "Dominance of the matrix is stronger than dominance of its trace",
    section="Section 2",
    published="“stronger than a trace domination”",
    criterion="The total error is smaller in every setting where Eq. 7 holds, and in some others",
    evidence=ENUMERATION,
)
def matrix_implies_trace(table: pd.DataFrame) -> Finding:
    inside, outside = (pick(table, eq7_holds=holds)["total_gain"] > 0 for holds in (True, False))
    ours = f"smaller in {inside.mean():.0%} of them inside the region, {outside.mean():.0%} outside"
    return Finding(ours, [inside.all() and outside.any()])


@add(
    "With three or more categories, the MLE is the better estimator outside the dominance region",
    section="Sections 1 and 3.4",
    published="“the region where MLE is preferable”, “in the sense of better MSE”",
    criterion="By the paper's own matrix MSE, the MLE dominates in the random settings at k = 3 "
    "and 4 where Eq. 7 fails",
    evidence=ENUMERATION,
    rows={"eq7_holds": False, "k": (3, 4)},
    kind="headline",
)
def mle_wins_outside(table: pd.DataFrame) -> Finding:
    dominates, in_total = table["directions_won"] == 0, table["total_gain"] < 0
    ours = (
        f"of {len(table)} random settings outside it, the MLE dominates in {dominates.sum()} "
        f"and has the smaller total error in {in_total.sum()}"
    )
    failure = (
        "Where a prior fails to beat the MLE, the MLE need not win: by the paper's own measure, "
        f"it is better in {dominates.sum()} of {len(table)} such settings"
    )
    return Finding(ours, [dominates.all()], failure=failure)


def binomial_interval(printed: float, table: pd.DataFrame) -> Finding:
    low = one(table).theta_low
    return Finding(f"{low:.3f} to {1 - low:.3f}", [abs(low - printed) < 0.025])


for strength, low in {0: 0, 0.5: 0.05, 1: 0.1, 2: 0.15, 6: 0.25}.items():
    add(
        f"For k = 2 and infinite N, s = {strength} dominates the MLE on the printed interval of θ",
        section="Section 2",
        published=f"{low} to {1 - low}",
        criterion="Ours rounds to it, in the paper's steps of 0.05",
        figure=FIG1,
        evidence="audit/binomial_intervals.csv",
        rows={"strength": strength},
        id=f"binomial_interval_{strength}",
    )(partial(binomial_interval, low))


@add(
    "At k = 2, Jeffreys' prior has the strength 0.5",
    section="Section 2",
    published="“Jeffreys (s = 0.5)”",
    criterion="That is what s = k/2, the definition in Section 1, gives. Slip: each category's "
    "pseudocount s/k is meant",
    figure=FIG1,
    evidence="audit/priors.csv",
    rows={"formula": "s = 0.5 k", "k": 2},
)
def jeffreys_strength(table: pd.DataFrame) -> Finding:
    s = one(table).strength
    return Finding(f"s = {s:g}, or {s / 2:g} a category", [s == 0.5], corrected=[s / 2 == 0.5])


@add(
    "The whole simplex has fitness 0, and the prior mean alone has fitness 1",
    section="Section 3.1",
    published="0 and 1",
    criterion="Both are exact, at k = 2, 3, 4, 5 and 10",
    figure="decampos2011/figures/fig3_fitness_by_coverage",
    evidence="audit/fitness_by_coverage.csv",
    rows={"coverage": (0, 1)},
)
def fitness_ends(table: pd.DataFrame) -> Finding:
    whole, point = (pick(table, coverage=share)["fitness"] for share in (1, 0))
    return Finding(f"{whole.max():g} and {point.min():g}", [whole.max() == 0 and point.min() == 1])


@add(
    "The simplex has the volume √k/(k - 1)!, and the ε-set has the side √2 (1 - ε) and the "
    "coverage (1 - ε)^(k - 1)",
    section="Sections 3.2 and 3.3",
    published="those formulas; Eq. 12 as reconstructed",
    criterion="All agree to 1e-10 with lengths and determinants of the vertices, for k up to 10",
    evidence=SETS,
)
def volumes(table: pd.DataFrame) -> Finding:
    k, shrunk = table["k"], 1 - table["epsilon"]
    ratios = [
        table["simplex_volume"] * factorial(k - 1) / np.sqrt(k),
        table["side"] / (math.sqrt(2) * shrunk),
        table["volume"] / table["simplex_volume"] / shrunk ** (k - 1),
    ]
    return _all_one(np.concatenate(ratios))


@add(
    "On the ε-set, the conditions of Eq. 8 on the vertices reduce to Eq. 13",
    section="Section 3.3",
    published="Eq. 13, as reconstructed",
    criterion="Both give the same strength to 1e-10, for k up to 10",
    evidence=SETS,
)
def eq13_from_vertices(table: pd.DataFrame) -> Finding:
    return _all_one((table["strength_on_vertices"] / table["strength"]).to_numpy())


def _all_one(ratios: Floats) -> Finding:
    agree = abs(ratios - 1) <= ROUNDOFF
    return Finding(f"{agree.sum()} of {len(ratios)} values agree", [agree.all()])


@add(
    "At any k, a stronger prior has a larger ε",
    section="Section 3.3",
    published="“directly correlated”",
    criterion="At k = 2 to 20, ε rises from s = 0 to 1 to 2",
    evidence="audit/priors.csv",
    rows={"formula": ("s = 0", "s = 1", "s = 2"), "weakened": False},
)
def epsilon_rises_with_strength(table: pd.DataFrame) -> Finding:
    epsilon = table.pivot(index="k", columns="formula", values="epsilon")
    rises = (np.diff(epsilon) > 0).all(axis=1)
    return Finding(f"it rises at {rises.sum()} of {len(epsilon)} values of k", [rises.all()])
