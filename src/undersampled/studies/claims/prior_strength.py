"""The second paper's claims about how strong a prior may be: Section 3.4 and the conclusion."""

import math
from typing import Any

import numpy as np
import pandas as pd

from undersampled.studies.claims.judging import Claims, Finding, case_by_case, one, pick, slope

claims = Claims("decampos2011")

PRIORS, LIMITS = "decampos2011/data/priors.csv", "decampos2011/data/limits.csv"
FIG3 = "decampos2011/figures/fig3_fitness_by_coverage.csv"
FIG4 = "decampos2011/figures/fig4_strength_by_sample_size.csv"
TABLE1, EXACT = "decampos2011/tables/table1_max_strength.csv", "audit/exact_region.csv"

AXIS, CURVES = tuple(range(2, 21)), (2, 3, 4, 5, 10)  # the values of k
FORMULAS = {"Perks": "s = 1", "Jeffreys": "s = 0.5 k", "Laplace": "s = k", "s = 2": "s = 2"}
EXACT_COLUMNS = dict(zip(["perks", "jeffreys", "laplace", "constant"], FORMULAS, strict=True))


def _curves(
    table: pd.DataFrame,
    measure: str,
    formulas: dict[str, str],
    k: tuple[int, ...] = AXIS,
    weakened: bool = False,
) -> pd.DataFrame:
    """A measure against k, with a column for each prior. A prior is known by its formula."""
    rows = pick(table, weakened=weakened)
    return pd.DataFrame(
        {
            name: pick(rows, formula=formula, k=k).groupby("k")[measure].first()
            for name, formula in formulas.items()
        }
    )


def _exact_curves(table: pd.DataFrame) -> pd.DataFrame:
    return table.set_index("k")[list(EXACT_COLUMNS)].rename(columns=EXACT_COLUMNS)


def _listed(values: Any, form: str = ".3f", label: str = "") -> str:
    return ", ".join(f"{value:{form}} ({label}{name})" for name, value in values.items())


COLLAPSE = (
    "For each prior of Fig. 1 but Haldane's, it falls with k and is under 0.05 by k = 20. "
    "Qualified if it only falls"
)


@claims.add(
    "The coverage of the usual priors' ε-sets collapses as k grows",
    published="quickly approaches zero",
    criterion=COLLAPSE,
    evidence=PRIORS,
    kind="headline",
)
def coverage_collapses(table: pd.DataFrame) -> Finding:
    return _collapse(_curves(table, "coverage", FORMULAS))


@claims.add(
    "The coverage of the whole region where the usual priors dominate the MLE collapses too",
    published="quickly approaches zero",
    criterion=COLLAPSE,
    evidence=EXACT,
)
def exact_coverage_collapses(table: pd.DataFrame) -> Finding:
    return _collapse(_exact_curves(table).loc[:20])


def _collapse(coverage: pd.DataFrame) -> Finding:
    falls, last = (np.diff(coverage, axis=0) < 0).all(), coverage.iloc[-1]
    return Finding(f"at k = 20: {_listed(last, '.2g')}", falls and last.max() < 0.05, falls)


@claims.add(
    "The usual priors' fitness rises as their coverage falls",
    published="Fig. 1",
    criterion="From k = 2 to 20 it never falls, and ends higher, for each prior but Haldane's",
    evidence=PRIORS,
)
def fitness_rises(table: pd.DataFrame) -> Finding:
    fitness = _curves(table, "fitness", FORMULAS)
    first, last = fitness.iloc[0], fitness.iloc[-1]
    rises = (np.diff(fitness, axis=0) >= 0).all() and (last > first).all()
    return Finding(f"from at most {first.max():.2f} to at least {last.min():.2f}", rises)


@claims.add(
    "Haldane's prior, which gives the MLE, keeps its coverage",
    published="Fig. 1",
    criterion="It is 1 from k = 2 to 20",
    evidence=PRIORS,
)
def haldane_coverage(table: pd.DataFrame) -> Finding:
    least = _curves(table, "coverage", {"Haldane": "s = 0"})["Haldane"].min()
    return Finding(f"at least {least:g}", least == 1)


UNDER_HALF = "Each prior of Fig. 1 but Haldane's covers under half. Qualified if some do"


@claims.add(
    "Already at k = 3, the usual priors' ε-sets cover less than half of the simplex",
    published="MLE preferred from k = 3",
    criterion=UNDER_HALF,
    evidence=PRIORS,
)
def under_half_at_3(table: pd.DataFrame) -> Finding:
    return _under_half(_curves(table, "coverage", FORMULAS, k=(3,)).iloc[0])


@claims.add(
    "Already at k = 3, the usual priors dominate the MLE on less than half of the simplex",
    published="MLE preferred from k = 3",
    criterion=UNDER_HALF,
    evidence=EXACT,
)
def exact_under_half_at_3(table: pd.DataFrame) -> Finding:
    return _under_half(_exact_curves(pick(table, k=3)).iloc[0])


@claims.add(
    "At k = 4, the usual priors' ε-sets are already small",
    published="Fig. 1",
    criterion=UNDER_HALF,
    evidence=PRIORS,
)
def under_half_at_4(table: pd.DataFrame) -> Finding:
    return _under_half(_curves(table, "coverage", FORMULAS, k=(4,)).iloc[0])


def _under_half(coverage: "pd.Series[float]") -> Finding:
    return case_by_case(_listed(coverage), coverage < 0.5)


@claims.add(
    "Holding coverage constant and holding fitness constant call for the same weakening",
    published="similar slopes in Figs. 2 and 5",
    criterion="From k = 10 to 20, the powers of k differ by under 0.25, in ε and in s",
    evidence=LIMITS,
    kind="headline",
)
def coverage_and_fitness_agree(table: pd.DataFrame) -> Finding:
    held = pick(table, constant="coverage", at=0.5), pick(table, constant="fitness")
    powers = np.array(
        [[slope(pick(rows, k=(10, 20)), y, "k") for rows in held] for y in ("epsilon", "strength")]
    )
    ours = "powers {:.2f} and {:.2f} in ε, {:.2f} and {:.2f} in s".format(*powers.flat)
    return Finding(ours, (abs(np.diff(powers)) < 0.25).all())


@claims.add(
    "Fitness is almost linear in coverage for small k, and less so as k grows",
    published="Fig. 3",
    criterion="Over evenly spaced coverages, r² is over 0.95 at k = 2 and 3, and lower at k = 10 "
    "than at both. Qualified if one of these holds",
    evidence=FIG3,
)
def fitness_linear_in_coverage(table: pd.DataFrame) -> Finding:
    even, r2 = np.linspace(0, 1, 101), pd.Series(dtype=float)
    for k in (2, 3, 10):
        curve = pick(table, k=k)
        r2[k] = np.corrcoef(even, np.interp(even, curve["coverage"], curve["fitness"]))[0, 1] ** 2
    small = min(r2[2], r2[3])
    return case_by_case(f"r² = {_listed(r2, '.2f', 'k = ')}", [small > 0.95, r2[10] < small])


@claims.add(
    "With more categories, fitness goes to zero faster as coverage grows",
    published="Fig. 3",
    criterion="At a coverage of one half, fitness falls from k = 2 to 3, 4, 5 and 10",
    evidence=FIG3,
)
def fitness_falls_faster(table: pd.DataFrame) -> Finding:
    curves = {k: pick(table, k=k) for k in CURVES}
    fitness = pd.Series({k: np.interp(0.5, c["coverage"], c["fitness"]) for k, c in curves.items()})
    return Finding(_listed(fitness, ".2f", "k = "), (np.diff(fitness) < 0).all())


@claims.add(
    "For k = 2 and large N, s = 6 is the most that covers half of the simplex",
    published="6",
    criterion="Table 1 agrees to 1e-10",
    evidence=TABLE1,
)
def strength_six(table: pd.DataFrame) -> Finding:
    s = one(table, coverage=0.5, k=2, n=math.inf).strength
    return Finding(f"{s:.6g}", abs(s - 6) <= 1e-10)


@claims.add(
    "For k = 2 and very small N, s can be as high as 24",
    published="24",
    criterion="That is the highest for N = 1 to 30. Qualified if it is the highest finite one",
    evidence=FIG4,
)
def strength_twenty_four(table: pd.DataFrame) -> Finding:
    s = pick(table, coverage=0.5, k=2, n=tuple(range(1, 31))).set_index("n")["strength"]
    finite = s[np.isfinite(s)]
    unlimited = len(s) - len(finite)
    ours = f"{finite.max():.6g} at N = {finite.idxmax():g}, and no limit at {unlimited} smaller N"
    return Finding(ours, math.isclose(s.max(), 24), math.isclose(finite.max(), 24))


@claims.add(
    "A finite N only helps: the strength for infinite N is safe at any N",
    published="can only increase the bound",
    criterion="No strength in Fig. 4 is below its limit at infinite N",
    evidence=FIG4,
    kind="headline",
)
def finite_n_helps(table: pd.DataFrame) -> Finding:
    s = pick(table, coverage=0.5).pivot(index="k", columns="n", values="strength")
    least = s.drop(columns=math.inf).div(s[math.inf], axis="index").to_numpy().min()
    return Finding(f"at finite N, s is at least {least:.3f} times its limit", least >= 1)


@claims.add(
    "For more than two categories, N matters only when it is very small",
    published="Fig. 4 and Table 1",
    criterion="At N = 10 the excess over the limit falls with k, and is under 10% from k = 3",
    evidence=FIG4,
)
def n_matters_little(table: pd.DataFrame) -> Finding:
    rows = pick(table, coverage=0.5, k=CURVES, n=(10, math.inf))
    s = rows.pivot(index="k", columns="n", values="strength")
    excess = s[10] / s[math.inf] - 1
    return Finding(_listed(excess, ".0%", "k = "), (np.diff(excess) < 0).all() and excess[3] < 0.1)


@claims.add(
    "The numerator of Eq. 15, (k - 1) s, tends to 2 ln(1/λ)",
    published="1.386 at λ = 1/2",
    criterion="At k = 1000 it is within 1% of that",
    evidence=TABLE1,
)
def eq15_numerator(table: pd.DataFrame) -> Finding:
    numerator = 999 * one(table, coverage=0.5, k=1000, n=math.inf).strength
    return Finding(f"{numerator:.3f}", math.isclose(numerator, 2 * math.log(2), rel_tol=0.01))


ONE_OVER_K = "From k = 100 to 1000, the largest such s follows a power of k within 0.1 of -1"


@claims.add(
    "To dominate the MLE on an ε-set that fills half of the simplex, s must fall as 1/k",
    published="power -1",
    criterion=ONE_OVER_K,
    evidence=TABLE1,
    kind="headline",
)
def one_over_k(table: pd.DataFrame) -> Finding:
    power = slope(pick(table, coverage=0.5, n=math.inf, k=(100, 1000)), "strength", "k")
    return Finding(f"power {power:.2f}", abs(power + 1) <= 0.1)


@claims.add(
    "To dominate the MLE on half of the simplex, whatever its shape, s must fall as 1/k",
    published="power -1",
    criterion=ONE_OVER_K,
    evidence=EXACT,
    kind="headline",
)
def exact_one_over_k(table: pd.DataFrame) -> Finding:
    power, last = slope(pick(table, k=(100, 1000)), "strength", "k"), one(table, k=1000)
    times = last.strength / last.paper_strength
    ours = (
        f"power {power:.2f}; at k = 1000, s = {last.strength:.3f} is {times:.0f} times the paper's"
    )
    return Finding(ours, abs(power + 1) <= 0.1)


@claims.add(
    "The suggested s = 1/k dominates the MLE on at least half of the simplex",
    published="at least half",
    criterion="The whole dominance region covers half, from k = 2 to 1000",
    evidence=EXACT,
)
def one_over_k_is_safe(table: pd.DataFrame) -> Finding:
    coverage = table["weakened"]
    return Finding(f"{coverage.min():.3f} to {coverage.max():.3f}", coverage.min() >= 0.5)


@claims.add(
    "As k grows, s = c/k keeps the ε-set's coverage constant",
    published="constant, for any c",
    criterion="For c = 1 and 2, it changes by under 1% of itself from k = 1000 to 1e6",
    evidence="audit/weakened_coverage.csv",
    kind="headline",
)
def weakening_keeps_coverage(table: pd.DataFrame) -> Finding:
    coverage = table.pivot(index="k", columns="c", values="coverage")
    ours = f"from {_listed(coverage.loc[2], '.2f', 'c = ')} at k = 2, it settles at "
    ours += _listed(coverage.loc[10**6], ".2f", "c = ")
    return Finding(ours, np.allclose(coverage.loc[1000], coverage.loc[10**6], rtol=0.01, atol=0))


@claims.add(
    "For Perks and s = 2 divided by k, coverage is almost constant at small k too",
    published="Fig. 6, whose axis we take as k = 2 to 20",
    criterion="For both, it changes by under a tenth of itself from k = 2 to 20. Qualified if it "
    "does from k = 10 to 20",
    evidence=PRIORS,
)
def fig6_is_flat(table: pd.DataFrame) -> Finding:
    coverage = _curves(table, "coverage", {"1/k": "s = 1/k", "2/k": "s = 2/k"}, weakened=True)
    ours = "; ".join(
        f"{curve[2]:.2f}, {curve[10]:.2f}, {curve[20]:.2f} (s = {name})"
        for name, curve in coverage.items()
    )
    whole, late = ((part.min() > 0.9 * part.max()).all() for part in (coverage, coverage.loc[10:]))
    return Finding(f"at k = 2, 10, 20: {ours}", whole, late)


@claims.add(
    "One division by k is not enough for Jeffreys and Bayes/Laplace",
    published="Fig. 6",
    criterion="For both, coverage at k = 20 is under half of that at k = 2",
    evidence=PRIORS,
)
def one_division_is_too_little(table: pd.DataFrame) -> Finding:
    formulas = {"Jeffreys": "s = 0.5", "Laplace": "s = 1"}
    coverage = _curves(table, "coverage", formulas, k=(2, 20), weakened=True)
    kept = coverage.iloc[1] / coverage.iloc[0]
    return Finding(f"they keep {_listed(kept, '.2%')}", (kept < 0.5).all())


@claims.add(
    "By k = 15 or so, the weakened estimator is almost the MLE",
    published="almost no practical difference",
    criterion="With s = 1/k and N = 10, no estimate moves by 0.01: the prior's weight s/(N + s) is "
    "below that",
    evidence=PRIORS,
)
def weakened_is_almost_mle(table: pd.DataFrame) -> Finding:
    s = one(table, formula="s = 1/k", k=15).strength
    return Finding(f"weight {s / (10 + s):.4f}", s / (10 + s) < 0.01)
