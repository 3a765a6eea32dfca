"""The second paper's claims about when a prior dominates the MLE: Sections 2 to 3.3."""

import math
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import factorial

from undersampled.numerics.arrays import Floats
from undersampled.studies.claims.judging import Claims, Finding, one, pick

claims = Claims("decampos2011")

ENUMERATION, SETS = "audit/enumeration.csv", "audit/epsilon_sets.csv"
ROUNDOFF = 1e-10


@claims.add(
    "The MLE's matrix of squared errors is (diag θ - θθ')/N, and Eq. 5 is the Bayesian estimator's",
    published="Section 2 and Eq. 5, as reconstructed",
    criterion="Both agree to 1e-10 with a sum over every possible sample, in 300 random cases",
    evidence=ENUMERATION,
)
def mse_formulas(table: pd.DataFrame) -> Finding:
    agree = (table[["mle_error", "eq5_error"]] <= ROUNDOFF).all(axis="columns")
    return Finding(f"they agree in {agree.sum()} of {len(table)} cases", agree.all())


@claims.add(
    "The Bayesian estimator dominates the MLE exactly where Eq. 7 holds",
    published="if and only if",
    criterion="In the same cases, Eq. 7 holds just when the summed error is smaller in all k - 1 "
    "directions",
    evidence=ENUMERATION,
)
def eq7_is_exact(table: pd.DataFrame) -> Finding:
    agree = table["eq7_holds"] == (table["directions_won"] == table["k"] - 1)
    return Finding(f"they agree in {agree.sum()} of {len(table)} cases", agree.all())


@claims.add(
    "Dominance of the matrix is stronger than dominance of its trace",
    published="stronger",
    criterion="The total error is smaller in every case where Eq. 7 holds, and in some others",
    evidence=ENUMERATION,
)
def matrix_implies_trace(table: pd.DataFrame) -> Finding:
    inside, outside = (pick(table, eq7_holds=holds)["total_gain"] > 0 for holds in (True, False))
    ours = (
        f"smaller in {inside.mean():.0%} of cases inside the region, {outside.mean():.0%} outside"
    )
    return Finding(ours, inside.all() and outside.any())


@claims.add(
    "Outside the dominance region, the MLE is the better estimator",
    published="preferable, and soon the only admissible one",
    criterion="For k ≥ 3, the MLE dominates in every case where Eq. 7 fails. Qualified if it at "
    "least has the smaller total error in all of them",
    evidence=ENUMERATION,
    kind="headline",
)
def mle_wins_outside(table: pd.DataFrame) -> Finding:
    outside = pick(table, eq7_holds=False, k=(3, 4))
    dominates, in_total = outside["directions_won"] == 0, outside["total_gain"] < 0
    ours = (
        f"of {len(outside)} random cases outside it, the MLE dominates in {dominates.sum()} "
        f"and has the smaller total error in {in_total.sum()}"
    )
    return Finding(ours, dominates.all(), in_total.all())


def binomial_interval(strength: float, printed: float, table: pd.DataFrame) -> Finding:
    low = one(table, strength=strength).theta_low
    return Finding(f"{low:.3f} to {1 - low:.3f}", abs(low - printed) < 0.025)


for strength, low in {0: 0, 0.5: 0.05, 1: 0.1, 2: 0.15, 6: 0.25}.items():
    claims.add(
        f"For k = 2 and infinite N, s = {strength} dominates the MLE on an interval of θ",
        published=f"{low} to {1 - low}",
        criterion="Ours rounds to it, in the paper's steps of 0.05",
        evidence="audit/binomial_intervals.csv",
        id=f"binomial_interval_{strength}",
    )(partial(binomial_interval, strength, low))


@claims.add(
    "At k = 2, Jeffreys' prior has the strength 0.5",
    published="s = 0.5 in Section 2",
    criterion="That is what s = k/2, the definition in Section 1, gives. Qualified if it is each "
    "category's pseudocount s/k",
    evidence="decampos2011/data/priors.csv",
)
def jeffreys_strength(table: pd.DataFrame) -> Finding:
    s = one(table, formula="s = 0.5 k", k=2).strength
    return Finding(f"s = {s:g}, or {s / 2:g} a category", s == 0.5, s / 2 == 0.5)


@claims.add(
    "The simplex has the volume √k/(k - 1)!, and the ε-set has the side √2 (1 - ε) and the "
    "coverage (1 - ε)^(k - 1)",
    published="Sections 3.2 and 3.3, Eq. 12",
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


@claims.add(
    "On the ε-set, the conditions of Eq. 8 on the vertices reduce to Eq. 13",
    published="Eq. 13, as reconstructed",
    criterion="Both give the same strength to 1e-10, for k up to 10",
    evidence=SETS,
)
def eq13_from_vertices(table: pd.DataFrame) -> Finding:
    return _all_one((table["strength_on_vertices"] / table["strength"]).to_numpy())


def _all_one(ratios: Floats) -> Finding:
    agree = abs(ratios - 1) <= ROUNDOFF
    return Finding(f"{agree.sum()} of {len(ratios)} values agree", agree.all())


@claims.add(
    "The whole simplex has fitness 0, and the prior mean alone has fitness 1",
    published="0 and 1",
    criterion="Both are exact, for every k of Fig. 3",
    evidence="decampos2011/figures/fig3_fitness_by_coverage.csv",
)
def fitness_ends(table: pd.DataFrame) -> Finding:
    whole, point = (
        pick(table, coverage=1)["fitness"].max(),
        pick(table, coverage=0)["fitness"].min(),
    )
    return Finding(f"{whole:g} and {point:g}", whole == 0 and point == 1)


@claims.add(
    "At any k, a stronger prior has a larger ε",
    published="directly correlated",
    criterion="At k = 2 to 20, ε rises from s = 0 to 1 to 2",
    evidence="decampos2011/data/priors.csv",
)
def epsilon_rises_with_strength(table: pd.DataFrame) -> Finding:
    rows = pick(table, formula=("s = 0", "s = 1", "s = 2"), k=tuple(range(2, 21)))
    epsilon = rows.pivot_table(index="k", columns="strength", values="epsilon")
    rises = (np.diff(epsilon) > 0).all(axis=1)
    return Finding(f"it rises at {rises.sum()} of {len(epsilon)} values of k", rises.all())
