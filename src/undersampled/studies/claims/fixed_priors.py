"""The first paper's claims about the usual estimators: Fig. 3, Eq. 10 and the text around them."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

from functools import partial

import pandas as pd

from undersampled.studies import printed
from undersampled.studies.claims.conditions import exactly, pick, within
from undersampled.studies.claims.judging import Claims, Finding
from undersampled.studies.claims.wording import ESTIMATORS, by_distribution, each, with_error

claims = Claims("nemenman2002")
add_on_fig3 = partial(
    claims.add, figure="nemenman2002/figures/fig3_fixed_beta_error", evidence=ESTIMATORS
)

WRONG_PRIORS = {"beta_0.001": "β = 0.001", "beta_1": "β = 1"}
IN_FIG3 = {
    "distribution": "dirichlet_0.02",
    "estimator": tuple(WRONG_PRIORS),
    "n": (10, 30, 100, 300),  # the paper's N below K
}
EFFECTIVE_CATEGORIES = 2 ** printed.DISTRIBUTIONS["dirichlet_0.02"].entropy_bits
PROPER_PRIORS = {"schurmann-grassberger": "β = 1/K", "jeffreys": "β = 1/2", "laplace": "β = 1"}


@add_on_fig3(
    "A wrong fixed β is very certain, and wrong",
    section="Caption of Fig. 3",
    published="“very certain but nonetheless incorrect”",
    criterion="For each wrong prior, on β = 0.02 distributions at each N from 10 to 300, ±2σ holds "
    "the truth in under half of the samples",
    rows=IN_FIG3 | {"statistic": "hit_rate"},
)
def wrong_priors(table: pd.DataFrame) -> Finding:
    hits = _by_prior(table)
    cases = {label: within(rows, most=0.5) for label, rows in hits.items()}
    return Finding(f"±2σ holds the truth in {each(hits, '.0%')}", cases)


@add_on_fig3(
    "Until the distribution is well sampled, a fixed prior dominates the estimate",
    section="After Eq. 9",
    published="“until the distribution is well sampled, our estimate of the entropy is dominated "
    "by the prior”",
    criterion="For each wrong prior of Fig. 3, on β = 0.02 distributions, over half of the prior's "
    f"error remains. These have about {EFFECTIVE_CATEGORIES:.0f} effective categories, so a larger "
    "N counts as well sampled and is excluded",
    rows=IN_FIG3 | {"statistic": "prior_pull"},
)
def prior_dominates(table: pd.DataFrame) -> Finding:
    undersampled = table[table["n"] < EFFECTIVE_CATEGORIES]
    pulls, least = _by_prior(undersampled), undersampled.nsmallest(1, "value")
    n, prior = least["n"].item(), WRONG_PRIORS[least["estimator"].item()]
    failure = (
        f"A weak prior loses its hold before the distribution is well sampled: at N = {n}, only "
        f"{with_error(least, '.0%')} of the error of {prior} remains"
    )
    cases = {label: within(rows, least=0.5) for label, rows in pulls.items()}
    ours = f"of the prior's error there remains {each(pulls, '.0%')}"
    return Finding(ours, cases, failure=failure)


def _by_prior(table: pd.DataFrame) -> dict[str, pd.DataFrame]:
    return {label: pick(table, estimator=name) for name, label in WRONG_PRIORS.items()}


@claims.add(
    "The MLE underestimates the entropy",
    section="Before Eq. 10",
    published="“always underestimates”",
    criterion="On 1000 equal categories its exact mean is too low, from N = 1 to 1e6",
    evidence="audit/mle_bias.csv",
)
def mle_is_low(table: pd.DataFrame) -> Finding:
    bias = table["bias_bits"]
    return Finding(f"bias from {bias.min():.3g} to {bias.max():.2g} bits", exactly(table, bias < 0))


@claims.add(
    "The correction (K - 1)/2N of Eq. 10 is right for large N, and a disaster for N ≪ K",
    section="Eq. 10",
    published="“asymptotically correct”, “a disaster”",
    criterion="On 1000 equal categories, taken in nats, it is within 1% of the exact bias at N = "
    "1e6, and at N = 10 over twice the bias, so that it does more harm than good",
    evidence="audit/mle_bias.csv",
    rows={"n": (10, 10**6)},
)
def eq10_correction(table: pd.DataFrame) -> Finding:
    few, many = -table["correction_bits"] / table["bias_bits"]
    ours = f"{many:.3f} times the bias at N = 1e6, {few:.1f} times at N = 10"
    return Finding(ours, exactly(table, [few > 2, abs(many - 1) <= 0.01]))


@claims.add(
    "Of the usual priors, Schürmann-Grassberger's (β = 1/K) has the least bias",
    section="After Eq. 10",
    published="“the most uniform a priori expectation of S possible for the power-law priors, and "
    "consequently in the least bias”",
    criterion="On each of the paper's six distributions, at each N from 10 to 300, its exact bias "
    "is smaller than that of β = 1/2 and β = 1. The MLE is excluded, as β = 0 is no proper prior",
    evidence="audit/usual_bias.csv",
)
def schurmann_grassberger_least_bias(table: pd.DataFrame) -> Finding:
    cases, texts = {}, []
    for label, rows in by_distribution(pick(table, estimator=tuple(PROPER_PRIORS))).items():
        size = rows["bias_bits"].abs()
        is_least = size == size.groupby(rows["n"]).transform("min")
        cases[label] = exactly(rows, is_least | (rows["estimator"] != "schurmann-grassberger"))
        winners = rows.loc[is_least, "estimator"].map(PROPER_PRIORS).unique()
        texts.append(f"{' then '.join(winners)} (on {label})")
    return Finding(f"least biased: {', '.join(texts)}", cases)
