"""The first paper's claims about the usual estimators: Fig. 3, Eq. 10 and the text around them."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

from functools import partial

import pandas as pd

from undersampled.studies.claims.judging import Claims, Finding, one, pick, within
from undersampled.studies.claims.wording import (
    COMPARISON_FIGURE,
    ESTIMATORS,
    by_distribution,
    each,
)

claims = Claims("nemenman2002")
add = partial(claims.add, figure="nemenman2002/figures/fig3_fixed_beta_error")

WRONG_PRIORS = {"beta_0.001": "β = 0.001", "beta_1": "β = 1"}
IN_FIG3 = {
    "distribution": "dirichlet_0.02",
    "estimator": tuple(WRONG_PRIORS),
    "n": (10, 30, 100, 300),  # the paper's N below K
}
USUAL = {
    "schurmann_grassberger": "β = 1/K",
    "mle": "MLE",
    "jeffreys": "β = 1/2",
    "laplace": "β = 1",
}


@add(
    "A wrong fixed β is very certain, and wrong",
    section="Caption of Fig. 3",
    published="“very certain but nonetheless incorrect”",
    criterion="For each wrong prior, on β = 0.02 distributions at each N from 10 to 300, ±2σ holds "
    "the truth in under half of the samples",
    evidence=ESTIMATORS,
    rows=IN_FIG3 | {"statistic": "hit_rate"},
    kind="headline",
)
def wrong_priors(table: pd.DataFrame) -> Finding:
    hits = _by_prior(table)
    ours = f"±2σ holds the truth in {each(hits, '.0%')}"
    return Finding(ours, [within(rows, most=0.5) for rows in hits.values()])


@add(
    "Until the distribution is well sampled, a fixed prior dominates the estimate",
    section="After Eq. 9",
    published="“dominated by the prior”",
    criterion="For each wrong prior of Fig. 3, on β = 0.02 distributions at each N from 10 to 300, "
    "over half of the prior's error remains",
    evidence=ESTIMATORS,
    rows=IN_FIG3 | {"statistic": "prior_pull"},
)
def prior_dominates(table: pd.DataFrame) -> Finding:
    pulls = _by_prior(table)
    ours = f"of the prior's error there remains {each(pulls, '.0%')}"
    least = table.sort_values("value").iloc[0]
    failure = (
        "A wrong fixed prior does not always dominate the estimate while N is below K: by "
        f"N = {least['n']}, only {least['value']:.0%} of the error of "
        f"{WRONG_PRIORS[least['estimator']]} remains"
    )
    return Finding(ours, [within(rows, least=0.5) for rows in pulls.values()], failure=failure)


def _by_prior(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {label: pick(table, estimator=name) for name, label in WRONG_PRIORS.items()}


@add(
    "The MLE underestimates the entropy, and gives zero at N = 1",
    section="Before Eq. 10",
    published="“always underestimates”",
    criterion="On 1000 equal bins its exact mean is zero at N = 1, and too low up to N = 1e6",
    figure=COMPARISON_FIGURE,
    evidence="audit/mle_bias.csv",
)
def mle_is_low(table: pd.DataFrame) -> Finding:
    bias = table["bias_bits"]
    holds = one(table, n=1).mle_bits == 0 and (bias < 0).all()
    return Finding(f"bias from {bias.min():.3g} to {bias.max():.2g} bits", [holds])


@add(
    "The correction (K - 1)/2N of Eq. 10 is right for large N, and a disaster for N ≪ K",
    section="Eq. 10",
    published="“asymptotically correct”, “a disaster”",
    criterion="On 1000 equal bins, taken in nats, it is within 1% of the exact bias at N = 1e6, "
    "and at N = 10 over twice the bias, so that it does more harm than good",
    figure=COMPARISON_FIGURE,
    evidence="audit/mle_bias.csv",
    rows={"n": (10, 10**6)},
)
def eq10_correction(table: pd.DataFrame) -> Finding:
    few, many = -table["correction_bits"] / table["bias_bits"]
    ours = f"{many:.3f} times the bias at N = 1e6, {few:.1f} times at N = 10"
    return Finding(ours, [abs(many - 1) <= 0.01 and few > 2])


@add(
    "Of the usual estimators, Schürmann-Grassberger (β = 1/K) has the least bias",
    section="After Eq. 10",
    published="“the least bias”",
    criterion="On each of the paper's six distributions, at each N from 10 to 300, its exact bias "
    "is smaller than that of the others that the paper names: the MLE, β = 1/2 and β = 1",
    evidence="audit/usual_bias.csv",
)
def schurmann_grassberger_least_bias(table: pd.DataFrame) -> Finding:
    least = {}
    for label, rows in by_distribution(table).items():
        bias = rows.pivot(index="n", columns="estimator", values="bias_bits").abs()
        least[label] = [USUAL[name] for name in bias.idxmin(axis="columns").unique()]
    cases = [winners == [USUAL["schurmann_grassberger"]] for winners in least.values()]
    ours = ", ".join(f"{' then '.join(winners)} (on {label})" for label, winners in least.items())
    failure = (
        "Schürmann-Grassberger is not in general the least biased of the usual estimators: it is "
        f"so on only {sum(cases)} of the paper's {len(cases)} distributions"
    )
    return Finding(f"least biased: {ours}", cases, failure=failure)
