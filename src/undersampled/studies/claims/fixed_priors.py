"""The first paper's claims about fixed Dirichlet priors: Figs. 1 to 3 and Eqs. 8 to 10, 14, 15."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

import math

import numpy as np
import pandas as pd

from undersampled.studies.claims.judging import (
    ESTIMATORS,
    TYPICAL,
    Claims,
    Finding,
    case_by_case,
    each,
    every,
    one,
    pick,
    slope,
    span,
    within,
)

claims = Claims("nemenman2002")

MOMENTS, BIAS, RANKS = "audit/prior_moments.csv", "audit/mle_bias.csv", "audit/ranks.csv"
UNDERSAMPLED = (10, 30, 100, 300)  # the paper's N below K
WRONG_PRIORS = {"beta_0.001": "β = 0.001", "beta_1": "β = 1"}


@claims.add(
    "Fixing β all but fixes the entropy",
    published="σ is negligible beside log₂ K",
    criterion="At K = 1000, the largest σ over all β is under a tenth of log₂ K",
    evidence=MOMENTS,
    kind="headline",
)
def beta_fixes_entropy(table: pd.DataFrame) -> Finding:
    peak = one(table, case="peak")
    share = peak.sigma_bits / math.log2(peak.k)
    return Finding(f"σ is at most {share:.1%} of log₂ K", share < 0.1)


@claims.add(
    "Eqs. 8 and 9 give the mean ξ and the deviation σ of the entropy under the prior",
    published="Eqs. 8 and 9",
    criterion="For each β of Fig. 1, (S - ξ)/σ of drawn distributions has a mean within 0.2 of 0 "
    "and an RMS within 0.2 of 1, with natural logarithms in ψ",
    evidence=ESTIMATORS,
)
def prior_moments(table: pd.DataFrame) -> Finding:
    mean, rms = (
        pick(table, distribution=TYPICAL, estimator="prior", statistic=name)
        for name in ("mean_z", "rms_z")
    )
    ours = f"mean {span(mean, '.2f')}, RMS {span(rms, '.2f')}"
    return Finding(ours, every([within(mean, -0.2, 0.2), within(rms, 0.8, 1.2)]))


@claims.add(
    "The prior deviation σ of the entropy peaks at about 0.61 bits",
    published="0.61 bits",
    criterion="At K = 1000 the peak rounds to the printed value",
    evidence=MOMENTS,
)
def sigma_peak(table: pd.DataFrame) -> Finding:
    sigma = one(table, case="peak").sigma_bits
    return Finding(f"{sigma:.3f} bits", round(sigma, 2) == 0.61)


@claims.add(
    "Eq. 9 gives σ in bits when ψ is defined through log₂ Γ",
    published="a peak of 0.61 bits",
    criterion="Read literally, Eq. 9 gives the printed peak. Qualified if it does only in nats, "
    "converted afterwards",
    evidence=MOMENTS,
)
def eq9_units(table: pd.DataFrame) -> Finding:
    peak = one(table, case="peak")
    literal, converted = peak.literal_sigma_bits, peak.sigma_bits
    ours = f"{literal:.3f} bits read literally, {converted:.3f} converted from nats"
    return Finding(ours, round(literal, 2) == 0.61, round(converted, 2) == 0.61)


@claims.add(
    "σ peaks near β = 1/K, where ξ is about 1/ln 2 bits",
    published="κ ≈ 1, ξ ≈ 1.44 bits",
    criterion="At K = 1000, both are within 10% of that",
    evidence=MOMENTS,
)
def sigma_peak_position(table: pd.DataFrame) -> Finding:
    peak = one(table, case="peak")
    is_near = np.allclose([peak.kappa, peak.xi_bits], [1, 1 / math.log(2)], rtol=0.1)
    return Finding(f"κ = {peak.kappa:.2f}, ξ = {peak.xi_bits:.2f} bits", is_near)


@claims.add(
    "The Schürmann-Grassberger prior, β = 1/K, pulls towards about 1/ln 2 bits",
    published="1.44 bits",
    criterion="At K = 1000, ξ is within 10% of that",
    evidence=MOMENTS,
)
def schurmann_grassberger(table: pd.DataFrame) -> Finding:
    xi = one(table, case="schurmann_grassberger").xi_bits
    return Finding(f"{xi:.2f} bits", abs(xi * math.log(2) - 1) <= 0.1)


@claims.add(
    "As β goes from 0 to ∞, ξ goes from 0 to log₂ K",
    published="0 to 9.97 bits at K = 1000",
    criterion="At β = 1e-12 and 1e12, ξ is within 1e-6 bits of those ends",
    evidence=MOMENTS,
)
def xi_range(table: pd.DataFrame) -> Finding:
    ends = pick(table, case="ends")
    low, high = ends["xi_bits"]
    reaches = max(abs(low), abs(high - math.log2(ends["k"].max()))) <= 1e-6
    return Finding(f"{low:.2f} to {high:.2f} bits", reaches)


@claims.add(
    "At fixed β and large K, ξ stays a constant below log₂ K and σ falls as 1/√κ",
    published="powers 0 and -1/2",
    criterion="At β = 0.02, from K = 1e6 to 1e7, the powers of κ in log₂ K - ξ and in σ are within "
    "0.01 of those",
    evidence=MOMENTS,
)
def large_k_limit(table: pd.DataFrame) -> Finding:
    rows = pick(table, case="large_k")
    rows = rows.assign(gap=np.log2(rows["k"]) - rows["xi_bits"])
    return _powers(rows, gap=0, sigma_bits=-0.5)


@claims.add(
    "At large K and small κ, ξ grows as κ and σ as √κ",
    published="powers 1 and 1/2",
    criterion="At K = 1e6, from κ = 1e-4 to 1e-3, the powers are within 0.01 of those",
    evidence=MOMENTS,
)
def small_kappa_limit(table: pd.DataFrame) -> Finding:
    return _powers(pick(table, case="small_kappa"), xi_bits=1, sigma_bits=0.5)


@claims.add(
    "Under Laplace's prior, σ falls as 1/√K",
    published="power -1/2",
    criterion="From K = 1e6 to 1e7, the power is within 0.01 of that",
    evidence=MOMENTS,
)
def laplace_limit(table: pd.DataFrame) -> Finding:
    return _powers(pick(table, case="laplace"), sigma_bits=-0.5)


def _powers(rows: pd.DataFrame, **claimed: float) -> Finding:
    powers = [slope(rows, column, "kappa") for column in claimed]
    ours = " and ".join(f"power {power:z.3f}" for power in powers)
    return Finding(ours, np.allclose(powers, list(claimed.values()), rtol=0, atol=0.01))


@claims.add(
    "A wrong fixed β is very certain, and wrong",
    published="Fig. 3",
    criterion="On β = 0.02 distributions, at each N from 10 to 300, ±2σ holds the truth in under "
    "half of the draws for both wrong priors. Qualified if for one",
    evidence=ESTIMATORS,
    kind="headline",
)
def wrong_priors(table: pd.DataFrame) -> Finding:
    hits = _for_wrong_priors(table, "hit_rate")
    ours = f"±2σ holds the truth in {each(hits, '.0%')}"
    return case_by_case(ours, (within(rows, most=0.5) for rows in hits.values()))


@claims.add(
    "Until the distribution is well sampled, a fixed prior dominates the estimate",
    published="Fig. 3",
    criterion="On β = 0.02 distributions, at each N from 10 to 300, over half of the prior's error "
    "remains for both wrong priors. Qualified if for one",
    evidence=ESTIMATORS,
)
def prior_dominates(table: pd.DataFrame) -> Finding:
    pulls = _for_wrong_priors(table, "prior_pull")
    ours = f"of the prior's error there remains {each(pulls, '.0%')}"
    return case_by_case(ours, (within(rows, least=0.5) for rows in pulls.values()))


def _for_wrong_priors(table: pd.DataFrame, statistic: str) -> dict[str, pd.DataFrame]:
    rows = pick(table, distribution="dirichlet_0.02", statistic=statistic)
    return {label: pick(rows, estimator=id_, n=UNDERSAMPLED) for id_, label in WRONG_PRIORS.items()}


@claims.add(
    "The MLE underestimates the entropy, and gives zero at N = 1",
    published="always",
    criterion="On 1000 equal bins its exact mean is zero at N = 1, and too low up to N = 1e6",
    evidence=BIAS,
)
def mle_is_low(table: pd.DataFrame) -> Finding:
    bias = table["bias_bits"]
    holds = one(table, n=1).mle_bits == 0 and (bias < 0).all()
    return Finding(f"bias from {bias.min():.3g} to {bias.max():.2g} bits", holds)


@claims.add(
    "The correction (K - 1)/2N of Eq. 10 is right for large N, and a disaster for N ≪ K",
    published="Eq. 10",
    criterion="On 1000 equal bins, taken in nats, it is within 1% of the exact bias at N = 1e6, "
    "and at N = 10 over twice the bias, so that it does more harm than good",
    evidence=BIAS,
)
def eq10_correction(table: pd.DataFrame) -> Finding:
    rows = pick(table, n=(10, 10**6))
    few, many = -rows["correction_bits"] / rows["bias_bits"]
    ours = f"{many:.3f} times the bias at N = 1e6, {few:.1f} times at N = 10"
    return Finding(ours, abs(many - 1) <= 0.01 and few > 2)


@claims.add(
    "Eq. 14 gives the largest probabilities of a typical distribution",
    published="Eq. 14, for ranks i ≪ K",
    criterion="For each β of Fig. 1, ranks 1 to 10 lie in the central 95% of 1000 drawn "
    "distributions. Qualified if for some β",
    evidence=RANKS,
)
def eq14_ranks(table: pd.DataFrame) -> Finding:
    return _ranks(table, "eq14", (0.0007, 0.02, 1))


@claims.add(
    "Eq. 15 gives the smallest probabilities of a typical distribution",
    published="Eq. 15, for ranks near K",
    criterion="For β = 0.02 and 1, the last 10 ranks lie in the central 95% of 1000 drawn "
    "distributions. At β = 0.0007 they underflow. Qualified if for one β",
    evidence=RANKS,
)
def eq15_ranks(table: pd.DataFrame) -> Finding:
    return _ranks(table, "eq15", (0.02, 1))


@claims.add(
    "The expected number of bins below q is K times the incomplete Beta function",
    published="ν(q) = K B(q, β, κ - β)",
    criterion="For each β of Fig. 1, its inverse at ranks 1 to 10 lies in the central 95% of 1000 "
    "drawn distributions. Qualified if for some β",
    evidence=RANKS,
)
def rank_law(table: pd.DataFrame) -> Finding:
    return _ranks(table, "exact", (0.0007, 0.02, 1))


def _ranks(table: pd.DataFrame, law: str, betas: tuple[float, ...]) -> Finding:
    cases, texts = [], []
    for beta in betas:
        rows = pick(table, law=law, beta=beta)
        cases.append(within(rows, least=0.025))
        texts.append(f"{(rows['value'] >= 0.025).sum()} of {len(rows)} ranks at β = {beta:g}")
        if len(negative := rows[rows["probability"] < 0]):
            texts[-1] += f" (negative from rank {negative['rank'].min()})"
    return case_by_case("; ".join(texts), cases)
