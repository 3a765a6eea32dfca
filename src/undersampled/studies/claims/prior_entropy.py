"""The first paper's claims about the entropy that a Dirichlet prior expects: Eqs. 8 and 9."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

import math
from functools import partial

import numpy as np
import pandas as pd

from undersampled.studies.claims.judging import (
    Claims,
    Finding,
    Outcome,
    every,
    one,
    pick,
    slope,
    within,
)
from undersampled.studies.claims.wording import by_distribution, span

claims = Claims("nemenman2002")
add = partial(
    claims.add,
    section="After Eq. 9",
    figure="nemenman2002/figures/fig2_prior_entropy",
    evidence="audit/prior_moments.csv",
)


@add(
    "Fixing β all but fixes the entropy",
    published="“negligible relative to the possible range of entropies”",
    criterion="At K = 1000, the largest σ over all β is under a tenth of log₂ K",
    rows={"case": "peak"},
    kind="headline",
)
def beta_fixes_entropy(table: pd.DataFrame) -> Finding:
    peak = one(table)
    share = peak.sigma_bits / math.log2(peak.k)
    return Finding(f"σ is at most {share:.1%} of log₂ K", [share < 0.1])


@add(
    "Eqs. 8 and 9 give the mean ξ and the deviation σ of the entropy under the prior",
    section="Eqs. 8 and 9",
    published="ξ(β) and σ²(β)",
    criterion="For each β of Fig. 1, (S - ξ)/σ of 1000 drawn distributions has a mean within 0.2 "
    "of 0 and an RMS within 0.2 of 1, with natural logarithms in ψ",
    evidence="audit/prior_draws.csv",
)
def prior_moments(table: pd.DataFrame) -> Finding:
    def fits(rows: pd.DataFrame) -> Outcome:
        mean, rms = pick(rows, statistic="mean_z"), pick(rows, statistic="rms_z")
        return every([within(mean, -0.2, 0.2), within(rms, 0.8, 1.2)])

    mean, rms = (span(pick(table, statistic=name), ".2f") for name in ("mean_z", "rms_z"))
    return Finding(f"mean {mean}, RMS {rms}", list(map(fits, by_distribution(table).values())))


@add(
    "The prior deviation σ of the entropy peaks at about 0.61 bits",
    published="“approximately 0.61 bits”",
    criterion="At K = 1000 the peak rounds to the printed value",
    rows={"case": "peak"},
)
def sigma_peak(table: pd.DataFrame) -> Finding:
    sigma = one(table).sigma_bits
    return Finding(f"{sigma:.3f} bits", [round(sigma, 2) == 0.61])


@add(
    "Eq. 9 gives σ in bits when ψ is defined through log₂ Γ",
    section="Eq. 9",
    published="a peak of 0.61 bits",
    criterion="Eq. 9 gives the printed peak. Slip: it is meant in nats, and converted afterwards",
    rows={"case": "peak"},
)
def eq9_units(table: pd.DataFrame) -> Finding:
    literal, converted = one(table)[["literal_sigma_bits", "sigma_bits"]]
    ours = f"{literal:.3f} bits read literally, {converted:.3f} converted from nats"
    return Finding(ours, [round(literal, 2) == 0.61], corrected=[round(converted, 2) == 0.61])


@add(
    "σ peaks near β = 1/K, where ξ is about 1/ln 2 bits",
    published="κ ≈ 1, ξ ≈ 1.44 bits",
    criterion="At K = 1000, both are within 10% of that",
    rows={"case": "peak"},
)
def sigma_peak_position(table: pd.DataFrame) -> Finding:
    peak = one(table)
    is_near = np.allclose([peak.kappa, peak.xi_bits], [1, 1 / math.log(2)], rtol=0.1)
    return Finding(f"κ = {peak.kappa:.2f}, ξ = {peak.xi_bits:.2f} bits", [is_near])


@add(
    "The Schürmann-Grassberger prior, β = 1/K, pulls towards about 1/ln 2 bits",
    section="After Eq. 10",
    published="1.44 bits",
    criterion="At K = 1000, ξ is within 10% of that",
    rows={"case": "schurmann_grassberger"},
)
def schurmann_grassberger(table: pd.DataFrame) -> Finding:
    xi = one(table).xi_bits
    return Finding(f"{xi:.2f} bits", [abs(xi * math.log(2) - 1) <= 0.1])


@add(
    "As β goes from 0 to ∞, ξ goes from 0 to log₂ K",
    published="0 to log₂ K, which is 9.97 bits at K = 1000",
    criterion="At β = 1e-12 and 1e12, ξ is within 1e-6 bits of those ends",
    rows={"case": "ends"},
)
def xi_range(table: pd.DataFrame) -> Finding:
    low, high = table["xi_bits"]
    reaches = max(abs(low), abs(high - math.log2(table["k"].max()))) <= 1e-6
    return Finding(f"{low:.2f} to {high:.2f} bits", [reaches])


@add(
    "At fixed β and large K, ξ stays a constant below log₂ K and σ falls as 1/√κ",
    published="powers 0 and -1/2",
    criterion="At β = 0.02, from K = 1e6 to 1e7, the powers of κ in log₂ K - ξ and in σ are within "
    "0.01 of those",
    rows={"case": "large_k"},
)
def large_k_limit(table: pd.DataFrame) -> Finding:
    return _powers(table.assign(gap=np.log2(table["k"]) - table["xi_bits"]), gap=0, sigma_bits=-0.5)


@add(
    "At large K and small κ, ξ grows as κ and σ as √κ",
    published="powers 1 and 1/2",
    criterion="At K = 1e6, from κ = 1e-4 to 1e-3, the powers are within 0.01 of those",
    rows={"case": "small_kappa"},
)
def small_kappa_limit(table: pd.DataFrame) -> Finding:
    return _powers(table, xi_bits=1, sigma_bits=0.5)


@add(
    "Under Laplace's prior, σ falls as 1/√K",
    section="After Eq. 10",
    published="power -1/2",
    criterion="From K = 1e6 to 1e7, the power is within 0.01 of that",
    rows={"case": "laplace"},
)
def laplace_limit(table: pd.DataFrame) -> Finding:
    return _powers(table, sigma_bits=-0.5)


def _powers(rows: pd.DataFrame, **claimed: float) -> Finding:
    powers = [slope(rows, column, "kappa") for column in claimed]
    ours = " and ".join(f"power {power:z.3f}" for power in powers)
    return Finding(ours, [np.allclose(powers, list(claimed.values()), rtol=0, atol=0.01)])
