"""The first paper's claims about beta_cl, the beta at which the evidence peaks."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

import math
from functools import partial

import pandas as pd

from undersampled.studies import printed
from undersampled.studies.claims.conditions import NotApplicableError, every, pick, within
from undersampled.studies.claims.judging import Claims, Finding
from undersampled.studies.claims.wording import (
    BETA_CL_TABLE,
    ESTIMATORS,
    LABELS,
    TYPICAL,
    by_distribution,
    each,
)

claims = Claims("nemenman2002")
add = partial(claims.add, evidence=ESTIMATORS)

EVIDENCE_FIGURE = "extensions/figures/evidence"
ALL_FROM_30 = {"distribution": tuple(LABELS), "n": printed.SAMPLE_SIZES[1:]}
# With fewer values, a median has no confidence limits at three standard errors.
FEWEST_PEAKS = 10


def _in_range(
    table: pd.DataFrame, words: str, form: str, least: float = -math.inf, most: float = math.inf
) -> Finding:
    """Each distribution is a case, which holds if all its values lie in the range."""
    cases = by_distribution(table)
    holds = {label: within(rows, least, most) for label, rows in cases.items()}
    return Finding(f"{words} {each(cases, form)}", holds)


@add(
    "The evidence generically has a peak, at neither β = 0 nor ∞",
    section="After Eq. 13",
    published="“generically the evidence is well-behaved”",
    criterion="From N = 30 on, it has in 90% of samples, on each of the six distributions",
    figure=EVIDENCE_FIGURE,
    rows=ALL_FROM_30 | {"statistic": "has_peak"},
)
def evidence_has_peak(table: pd.DataFrame) -> Finding:
    return _in_range(table, "a peak in", ".0%", least=0.9)


@add(
    "Where the evidence has a pronounced peak, the estimate is close to the prior mean ξ at β_cl",
    section="After Eq. 13",
    published="“close to” it, given “a pronounced peak”",
    criterion="A peak is pronounced if the evidence is e² times lower at half and at twice β_cl. "
    "In such samples, from N = 30 on, the median difference is within 10% on each typical "
    f"distribution. An N with fewer than {FEWEST_PEAKS} such samples is excluded",
    rows=ALL_FROM_30 | {"distribution": TYPICAL, "statistic": "xi_gap"},
)
def estimate_near_xi(table: pd.DataFrame) -> Finding:
    if (peaked := table[table["used"] >= FEWEST_PEAKS]).empty:
        raise NotApplicableError("too few samples have a pronounced peak")
    return _in_range(peaked, "median relative difference", ".1%", most=0.1)


@add(
    "The mean at β_cl can stand in for the estimate, but the error bar needs the integral over β",
    section="Caption of Fig. 4",
    published="“may be safely calculated”, but “one has to do an honest integration”",
    criterion="On each of the six distributions, in the samples with a peak: from N = 30 on, the "
    "mean at β_cl is within half of NSB's σ in RMS, and at N = 30 its ±2σ holds the truth in under "
    "90%. The hit rates at larger N are excluded, as the integral matters less there",
    rows=ALL_FROM_30 | {"estimator": "at_beta_cl", "statistic": ("rms_shift", "hit_rate")},
)
def mean_at_beta_cl(table: pd.DataFrame) -> Finding:
    shifts = by_distribution(pick(table, statistic="rms_shift"))
    hits = by_distribution(pick(table, statistic="hit_rate", n=30))
    ours = f"RMS difference over σ: {each(shifts, '.2f')}; ±2σ at β_cl holds in {each(hits, '.0%')}"
    cases = {at: every(within(shifts[at], most=0.5), within(hits[at], most=0.9)) for at in shifts}
    return Finding(ours, cases)


add_drift = partial(add, section="Text on Table 1", figure=BETA_CL_TABLE)
GROWTH = "From N = 100 to 10,000, the median factor by which β_cl changes is "


@add_drift(
    "β_cl does not drift with N on the three typical distributions",
    published="a drift is “unlike in the cases of learning data that are typical”",
    criterion=GROWTH + "between 0.8 and 1.25",
    figure=EVIDENCE_FIGURE,
    rows={"distribution": TYPICAL, "statistic": "beta_cl_growth"},
)
def beta_cl_stays_typical(table: pd.DataFrame) -> Finding:
    return _in_range(table, "factor", ".2f", least=0.8, most=1.25)


@add_drift(
    "β_cl does not drift when empty categories are added",
    published="“does not drift”",
    criterion=GROWTH + "between 0.8 and 1.25",
    rows={"distribution": "dirichlet_0.02_padding_1", "statistic": "beta_cl_growth"},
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
