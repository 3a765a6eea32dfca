"""The second paper's claims about how strong a prior may be: Figs. 4-6 and the conclusion."""

import math
from functools import partial

import numpy as np
import pandas as pd

from undersampled.studies.claims.judging import Claims, Finding, one, slope
from undersampled.studies.claims.wording import listed

claims = Claims("decampos2011")
add = partial(claims.add, section="Section 3.4", evidence="audit/max_strength.csv")
add_on_fig4 = partial(add, figure="decampos2011/figures/fig4_strength_by_sample_size")
add_on_fig5 = partial(add, figure="decampos2011/figures/fig5_strength")
add_on_fig6 = partial(add, figure="decampos2011/figures/fig6_weakened_priors")
add_on_region = partial(
    add, figure="extensions/figures/exact_coverage", evidence="audit/exact_region.csv"
)

CURVES = (2, 3, 4, 5, 10)  # the values of k


@add(
    "For k = 2 and large N, s = 6 is the most that covers half of the simplex",
    section="Sections 2 and 3.4",
    published="“converges to 6”",
    criterion="Ours agrees to 1e-10",
    figure="decampos2011/tables/table1_max_strength",
    rows={"k": 2, "n": math.inf},
)
def strength_six(table: pd.DataFrame) -> Finding:
    s = one(table).strength
    return Finding(f"{s:.6g}", [abs(s - 6) <= 1e-10])


@add_on_fig4(
    "For k = 2 and very small N, s can be as high as 24",
    published="“as high as 24 if the sample size is very small”",
    criterion="That is the highest finite limit on s for N = 1 to 30",
    rows={"k": 2, "n": tuple(range(1, 31))},
)
def strength_twenty_four(table: pd.DataFrame) -> Finding:
    s = table.set_index("n")["strength"]
    finite = s[np.isfinite(s)]
    unlimited = len(s) - len(finite)
    ours = f"{finite.max():.6g} at N = {finite.idxmax():g}, and no limit at {unlimited} smaller N"
    return Finding(ours, [math.isclose(finite.max(), 24)])


@add_on_fig4(
    "A finite N only helps: the strength for infinite N is safe at any N",
    published="“finite values of N can only help”",
    criterion="At k = 2, 3, 4, 5 and 10, no strength for N = 1 to 30 is below that for infinite N",
    rows={"k": CURVES},
    kind="headline",
)
def finite_n_helps(table: pd.DataFrame) -> Finding:
    s = table.pivot(index="k", columns="n", values="strength")
    least = s.drop(columns=math.inf).div(s[math.inf], axis="index").to_numpy().min()
    return Finding(f"at finite N, s is at least {least:.3f} times its limit", [least >= 1])


@add_on_fig4(
    "For more than two categories, N matters only when it is very small",
    published="differences “only occur for very small values of N”",
    criterion="At N = 10 the excess over the limit falls with k, and is under 10% from k = 3",
    rows={"k": CURVES, "n": (10, math.inf)},
)
def n_matters_little(table: pd.DataFrame) -> Finding:
    s = table.pivot(index="k", columns="n", values="strength")
    excess = s[10] / s[math.inf] - 1
    holds = (np.diff(excess) < 0).all() and excess[3] < 0.1
    return Finding(listed(excess, ".0%", "k = "), [holds])


@add_on_fig5(
    "The numerator of Eq. 15, (k - 1) s, tends to 2 ln(1/λ)",
    published="2 ln(1/λ), which is 1.386 at λ = 1/2",
    criterion="At k = 1000 it is within 1% of that",
    rows={"k": 1000, "n": math.inf},
)
def eq15_numerator(table: pd.DataFrame) -> Finding:
    numerator = 999 * one(table).strength
    return Finding(f"{numerator:.3f}", [math.isclose(numerator, 2 * math.log(2), rel_tol=0.01)])


ONE_OVER_K = "From k = 100 to 1000, the largest such s follows a power of k within 0.1 of -1"


@add_on_fig5(
    "To dominate the MLE on an ε-set that fills half of the simplex, s must fall as 1/k",
    published="“the reduction of s by a magnitude of O(k)”",
    criterion=ONE_OVER_K,
    rows={"k": (100, 1000), "n": math.inf},
    kind="headline",
)
def one_over_k(table: pd.DataFrame) -> Finding:
    power = slope(table, "strength", "k")
    return Finding(f"power {power:.2f}", [abs(power + 1) <= 0.1])


@add_on_region(
    "To dominate the MLE on half of the simplex, s must fall as 1/k",
    section="Section 4",
    published="“must have their strength reduced by a factor proportional to the number of "
    "categories”",
    criterion=ONE_OVER_K,
    rows={"k": (100, 1000)},
    kind="headline",
)
def exact_one_over_k(table: pd.DataFrame) -> Finding:
    power, last = slope(table, "strength", "k"), one(table, k=1000)
    times = f"{last.strength / last.paper_strength:.0f} times"
    ours = f"power {power:.2f}; at k = 1000, s = {last.strength:.3f} is {times} the paper's"
    failure = (
        f"A prior need not be weakened as 1/k: with 1000 categories, one {times} as strong as the "
        "paper allows still beats the MLE on half of all distributions"
    )
    return Finding(ours, [abs(power + 1) <= 0.1], failure=failure)


@add_on_region(
    "Weakened to s = 1/k, Perks' prior dominates the MLE on at least half of the simplex",
    section="Sections 1 and 3.4",
    published="“still preferable to MLE”",
    criterion="The whole dominance region covers half, from k = 2 to 1000",
)
def one_over_k_is_safe(table: pd.DataFrame) -> Finding:
    coverage = table["weakened"]
    return Finding(f"{coverage.min():.3f} to {coverage.max():.3f}", [coverage.min() >= 0.5])


@add_on_fig6(
    "As k grows, s = c/k keeps the ε-set's coverage constant, for any c",
    published="“its coverage kept constant with the increase of k”",
    criterion="For c = 0.1, 1 and 10, it changes by under 1% of itself from k = 1e5 to 1e6",
    evidence="audit/weakened_coverage.csv",
    rows={"c": (0.1, 1, 10), "k": (10**5, 10**6)},
    kind="headline",
)
def weakening_keeps_coverage(table: pd.DataFrame) -> Finding:
    coverage = table.pivot(index="k", columns="c", values="coverage")
    before, last = coverage.loc[10**5], coverage.loc[10**6]
    is_level = np.isclose(before, last, rtol=0.01, atol=0)
    return Finding(
        f"it settles at {listed(last.rename('{:g}'.format), '.2g', 'c = ')}", [is_level.all()]
    )


@add_on_fig6(
    "Dividing s by k is enough to make the coverage of Perks and of s = 2 almost constant",
    published="“almost constant”",
    criterion="For each, it levels off: from k = 1000 to 1e6 it changes by under a tenth of "
    "itself. We lack the figure's axis and its exact divisor, so small k decides nothing",
    evidence="audit/weakened_coverage.csv",
    rows={"c": (1, 2), "k": (2, 20, 1000, 10**6)},
)
def fig6_is_flat(table: pd.DataFrame) -> Finding:
    coverage = table.pivot(index="k", columns="c", values="coverage")
    ours = "; ".join(
        f"{', '.join(map('{:.2f}'.format, curve))} (s = {c:g}/k)" for c, curve in coverage.items()
    )
    is_level = np.isclose(coverage.loc[1000], coverage.loc[10**6], rtol=0.1, atol=0)
    return Finding(f"at k = 2, 20, 1000 and 1e6: {ours}", list(is_level))


@add_on_fig6(
    "One division by k is not enough for Jeffreys and Bayes/Laplace",
    published="“still insufficient”",
    criterion="For each, the coverage at k = 20 is under half of that at k = 2",
    evidence="audit/priors.csv",
    rows={"weakened": True, "formula": ("s = 0.5", "s = 1"), "k": (2, 20)},
)
def one_division_is_too_little(table: pd.DataFrame) -> Finding:
    coverage = table.pivot(index="k", columns="prior", values="coverage")
    kept = coverage.iloc[1] / coverage.iloc[0]
    return Finding(f"they keep {listed(kept, '.2%')}", list(kept < 0.5))


@add_on_fig6(
    "By k = 15 or so, the weakened estimator is almost the MLE",
    section="Section 1",
    published="“almost no practical difference”",
    criterion="With s = 1/k and N = 10, no estimate moves by 0.01: the prior's weight s/(N + s) is "
    "below that",
    evidence="audit/priors.csv",
    rows={"formula": "s = 1/k", "k": 15},
)
def weakened_is_almost_mle(table: pd.DataFrame) -> Finding:
    s = one(table).strength
    return Finding(f"weight {s / (10 + s):.4f}", [s / (10 + s) < 0.01])
