"""The first paper's claims about beta_cl, the beta at which the evidence peaks."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

import math
from functools import partial

import pandas as pd

from undersampled.studies import printed
from undersampled.studies.claims.judging import Claims, Finding, within
from undersampled.studies.claims.wording import (
    BETA_CL_TABLE,
    ESTIMATORS,
    LABELS,
    TYPICAL,
    by_distribution,
    each,
)

claims = Claims("nemenman2002")
add = partial(claims.add, figure="extensions/figures/evidence", evidence=ESTIMATORS)

ALL_FROM_30 = {"distribution": tuple(LABELS), "n": printed.SAMPLE_SIZES[1:]}
ON_EACH = "on each of the six distributions"


def _in_range(
    table: pd.DataFrame, words: str, form: str, least: float = -math.inf, most: float = math.inf
) -> Finding:
    """Each distribution is a case, which holds if all its values lie in the range."""
    cases = by_distribution(table)
    holds = [within(rows, least, most) for rows in cases.values()]
    return Finding(f"{words} {each(cases, form)}", holds)


@add(
    "The evidence generically has a peak, at neither β = 0 nor ∞",
    section="After Eq. 13",
    published="“generically the evidence is well-behaved”",
    criterion=f"From N = 30 on, it has in 90% of samples, {ON_EACH}",
    rows=ALL_FROM_30 | {"statistic": "has_peak"},
)
def evidence_has_peak(table: pd.DataFrame) -> Finding:
    return _in_range(table, "a peak in", ".0%", least=0.9)


@add(
    "Where the evidence has a peak, the estimate is close to the prior mean ξ at β_cl",
    section="After Eq. 13",
    published="“close to” it, given “a pronounced peak”",
    criterion="From N = 30 on, in the samples with a peak, the RMS relative difference is at the "
    "10% level (under 15%) on each typical distribution. The paper expects no fit on the others",
    rows=ALL_FROM_30 | {"distribution": TYPICAL, "statistic": "xi_gap"},
)
def estimate_near_xi(table: pd.DataFrame) -> Finding:
    return _in_range(table, "RMS relative difference", ".0%", most=0.15)


@add(
    "The posterior mean at β_cl can stand in for the integral over β",
    section="Caption of Fig. 4",
    published="“may be safely calculated”",
    criterion=f"From N = 30 on, the RMS difference is under half of NSB's σ {ON_EACH}",
    rows=ALL_FROM_30 | {"statistic": "rms_shift"},
)
def mean_at_beta_cl(table: pd.DataFrame) -> Finding:
    return _in_range(table, "RMS difference over σ:", ".2f", most=0.5)


@add(
    "The error bar at β_cl is too small, so the error bar needs the integral over β",
    section="Caption of Fig. 4",
    published="“one has to do an honest integration”",
    criterion=f"At N = 30, ±2σ at β_cl holds the truth in under 90% of samples {ON_EACH}",
    rows=ALL_FROM_30 | {"n": 30, "estimator": "at_beta_cl", "statistic": "hit_rate"},
)
def error_bar_at_beta_cl(table: pd.DataFrame) -> Finding:
    return _in_range(table, "±2σ at β_cl holds the truth in", ".0%", most=0.9)


add_drift = partial(add, section="Text on Table 1", figure=BETA_CL_TABLE)
GROWTH = "From N = 100 to 10,000, the median factor by which β_cl changes is "


@add_drift(
    "β_cl does not drift with N on the three typical distributions",
    published="a drift is “unlike in the cases of learning data that are typical”",
    criterion=GROWTH + "between 0.8 and 1.25",
    rows={"distribution": TYPICAL, "statistic": "beta_cl_growth"},
)
def beta_cl_stays_typical(table: pd.DataFrame) -> Finding:
    return _in_range(table, "factor", ".2f", least=0.8, most=1.25)


@add_drift(
    "β_cl does not drift when empty bins are added",
    published="“does not drift”",
    criterion=GROWTH + "between 0.8 and 1.25",
    rows={"distribution": "half_empty", "statistic": "beta_cl_growth"},
)
def beta_cl_stays_half_empty(table: pd.DataFrame) -> Finding:
    return _in_range(table, "factor", ".2f", least=0.8, most=1.25)


@add_drift(
    "β_cl rises with N on Zipf's smooth tail",
    published="“an upwards drift”",
    criterion=GROWTH + "over 1.25",
    rows={"distribution": "zipf", "statistic": "beta_cl_growth"},
)
def beta_cl_rises(table: pd.DataFrame) -> Finding:
    return _in_range(table, "factor", ".2f", least=1.25)


@add_drift(
    "β_cl falls with N on the rough tail",
    published="“drifts downwards”",
    criterion=GROWTH + "under 0.8",
    rows={"distribution": "rough", "statistic": "beta_cl_growth"},
)
def beta_cl_falls(table: pd.DataFrame) -> Finding:
    return _in_range(table, "factor", ".2f", most=0.8)
