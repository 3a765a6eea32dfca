"""The second paper's claims about the usual priors, and its two measures of a region: Figs. 1-3."""

from functools import partial

import numpy as np
import pandas as pd

from undersampled.studies.claims.judging import Claims, Finding, pick, slope
from undersampled.studies.claims.wording import listed

claims = Claims("decampos2011")
add = partial(claims.add, section="Section 3.4")
add_on_fig1 = partial(
    add, figure="decampos2011/figures/fig1_coverage_and_fitness", evidence="audit/priors.csv"
)
add_on_fig3 = partial(
    add,
    figure="decampos2011/figures/fig3_fitness_by_coverage",
    evidence="audit/fitness_by_coverage.csv",
)
add_on_region = partial(
    add, figure="extensions/figures/exact_coverage", evidence="audit/exact_region.csv"
)

NAMES = {"s = 1": "Perks", "s = 0.5 k": "Jeffreys", "s = k": "Laplace", "s = 2": "s = 2"}
EXACT_NAMES = dict(zip(["perks", "jeffreys", "laplace", "constant"], NAMES.values(), strict=True))
USUAL = {"formula": tuple(NAMES), "weakened": False}
EACH_PRIOR = "For each prior of Fig. 1 but Haldane's, "


def _curves(table: pd.DataFrame, measure: str) -> pd.DataFrame:
    """A measure against k, with a column for each prior."""
    curves = table.pivot(index="k", columns="formula", values=measure)
    return curves[list(NAMES)].rename(columns=NAMES)


def _steps(curves: pd.DataFrame) -> pd.DataFrame:
    return curves.diff().iloc[1:]


def _exact_curves(table: pd.DataFrame) -> pd.DataFrame:
    return table.set_index("k")[list(EXACT_NAMES)].rename(columns=EXACT_NAMES)


@add_on_fig1(
    "The coverage of the usual priors' ε-sets collapses as k grows",
    published="“quickly approaches zero”",
    criterion=EACH_PRIOR + "it falls with k and is under 0.05 by k = 20",
    rows=USUAL,
    kind="headline",
)
def coverage_collapses(table: pd.DataFrame) -> Finding:
    coverage = _curves(table, "coverage")
    falls, last = (_steps(coverage) < 0).all(), coverage.iloc[-1]
    return Finding(f"at k = 20: {listed(last, '.2g')}", list(falls & (last < 0.05)))


@add_on_region(
    "The whole region where the usual priors dominate the MLE shrinks as k grows",
    section="Section 4",
    published="“a region of MLE-dominance that shrinks”",
    criterion=EACH_PRIOR + "its coverage falls from k = 2 to 20",
    rows={"k": (*range(2, 11), 20)},
)
def exact_coverage_collapses(table: pd.DataFrame) -> Finding:
    coverage = _exact_curves(table)
    falls = (_steps(coverage) < 0).all()
    return Finding(f"at k = 20: {listed(coverage.iloc[-1], '.2g')}", list(falls))


@add_on_fig1(
    "The usual priors' fitness rises as their coverage falls",
    published="“their fitness increases”",
    criterion=EACH_PRIOR + "it never falls from k = 2 to 20, and ends higher",
    rows=USUAL,
)
def fitness_rises(table: pd.DataFrame) -> Finding:
    fitness = _curves(table, "fitness")
    first, last = fitness.iloc[0], fitness.iloc[-1]
    rises = (_steps(fitness) >= 0).all() & (last > first)
    return Finding(f"from at most {first.max():.2f} to at least {last.min():.2f}", list(rises))


@add_on_fig1(
    "Haldane's prior, which gives the MLE, keeps its coverage",
    published="all drop, “apart Haldane”",
    criterion="It is 1 from k = 2 to 20",
    rows={"formula": "s = 0", "weakened": False},
)
def haldane_coverage(table: pd.DataFrame) -> Finding:
    least = table["coverage"].min()
    return Finding(f"at least {least:g}", [least == 1])


UNDER_HALF = EACH_PRIOR + "the coverage is under one half"


@add_on_fig1(
    "Already at k = 3, the usual priors' ε-sets cover less than half of the simplex",
    published="“already with k = 3 and greater, because the coverage”",
    criterion=UNDER_HALF,
    rows=USUAL | {"k": 3},
)
def under_half_at_3(table: pd.DataFrame) -> Finding:
    return _under_half(_curves(table, "coverage").iloc[0])


@add_on_region(
    "Already at k = 3, the usual priors dominate the MLE on less than half of the simplex",
    published="the MLE has “better MSE on more than half of the parameter space”",
    criterion=EACH_PRIOR + "the whole dominance region covers under one half",
    rows={"k": 3},
)
def exact_under_half_at_3(table: pd.DataFrame) -> Finding:
    coverage = _exact_curves(table).iloc[0]
    failure = (
        f"The MLE is not yet preferred at three categories: {(coverage >= 0.5).sum()} of the "
        f"{len(coverage)} usual priors still beat it on more than half of all distributions"
    )
    return _under_half(coverage)._replace(failure=failure)


@add_on_fig1(
    "At k = 4, the usual priors' ε-sets are already small",
    published="“already small even for k = 4”",
    criterion=UNDER_HALF,
    rows=USUAL | {"k": 4},
)
def under_half_at_4(table: pd.DataFrame) -> Finding:
    return _under_half(_curves(table, "coverage").iloc[0])


def _under_half(coverage: "pd.Series[float]") -> Finding:
    return Finding(listed(coverage), list(coverage < 0.5))


@add(
    "Holding coverage constant and holding fitness constant call for the same weakening",
    published="“similar slopes”, “similar conclusions”",
    criterion="From k = 10 to 20, the powers of k differ by under 0.25, in ε and in s",
    figure="decampos2011/figures/fig2_epsilon",
    evidence="audit/limits.csv",
    kind="headline",
)
def coverage_and_fitness_agree(table: pd.DataFrame) -> Finding:
    held = pick(table, constant="coverage"), pick(table, constant="fitness")
    powers = np.array([[slope(rows, y, "k") for rows in held] for y in ("epsilon", "strength")])
    ours = "powers {:.2f} and {:.2f} in ε, {:.2f} and {:.2f} in s".format(*powers.flat)
    return Finding(ours, [(abs(np.diff(powers)) < 0.25).all()])


@add_on_fig3(
    "Fitness is almost linear in coverage for small k, and less so as k grows",
    published="“almost linear for small values of k”",
    criterion="Over evenly spaced coverages, r² is over 0.95 at k = 2 and 3, and lower at k = 10 "
    "than at both",
    rows={"k": (2, 3, 10)},
)
def fitness_linear_in_coverage(table: pd.DataFrame) -> Finding:
    r2 = {k: curve["coverage"].corr(curve["fitness"]) ** 2 for k, curve in table.groupby("k")}
    small = min(r2[2], r2[3])
    return Finding(f"r² = {listed(r2, '.2f', 'k = ')}", [small > 0.95 and r2[10] < small])


@add_on_fig3(
    "With more categories, fitness goes to zero faster as coverage grows",
    published="“faster and faster to zero”",
    criterion="At a coverage of one half, fitness falls from k = 2 to 3, 4, 5 and 10",
    rows={"coverage": 0.5},
)
def fitness_falls_faster(table: pd.DataFrame) -> Finding:
    fitness = table.set_index("k")["fitness"]
    return Finding(listed(fitness, ".2f", "k = "), [(np.diff(fitness) < 0).all()])
