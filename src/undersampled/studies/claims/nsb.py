"""The first paper's claims about the NSB estimator: Fig. 4 and the drift of beta_cl."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

from functools import partial
from typing import Any

import pandas as pd

from undersampled.studies import printed
from undersampled.studies.claims.judging import (
    ATYPICAL,
    ESTIMATORS,
    LABELS,
    TYPICAL,
    Claims,
    Finding,
    case_by_case,
    each,
    every,
    pick,
    some,
    span,
    within,
)

claims = Claims("nemenman2002")
add = partial(claims.add, evidence=ESTIMATORS)

FROM_30 = printed.SAMPLE_SIZES[1:]  # the text claims nothing for N = 10
SOME = ". Qualified if on some"


def _cases(
    table: pd.DataFrame,
    names: tuple[str, ...],
    statistic: str,
    n: Any = FROM_30,
    estimator: str = "nsb",
) -> dict[str, pd.DataFrame]:
    """One statistic on each of these distributions, by label."""
    return {
        LABELS[name]: pick(table, distribution=name, estimator=estimator, statistic=statistic, n=n)
        for name in names
    }


@add(
    "With 1000 bins, NSB's error is down to the 10% level by N = 30 on all three typical "
    "distributions",
    published="10%",
    criterion="The RMS error rounds to 10% of the entropy or less (under 15%) on each" + SOME,
    kind="headline",
)
def ten_percent_at_30(table: pd.DataFrame) -> Finding:
    errors = _cases(table, TYPICAL, "rms_error", n=30)
    ours = f"RMS error {each(errors, '.0%')}"
    return case_by_case(ours, (within(rows, most=0.15) for rows in errors.values()))


@add(
    "The MLE, its correction by Eq. 10 and a fixed β are far worse than NSB until N > 100",
    published="off the axes",
    criterion="At N = 10, 30 and 100, each has at least twice NSB's RMS error, on each typical "
    "distribution. The fixed β are those of Fig. 3, but for the one that fits" + SOME,
    kind="headline",
)
def simple_estimators(table: pd.DataFrame) -> Finding:
    fitting = ("beta_0.001", "beta_0.02", "beta_1")
    ratios = {}
    for name, fits in zip(TYPICAL, fitting, strict=True):
        rivals = ("mle", "corrected_mle", *(prior for prior in fitting if prior != fits))
        ratios[LABELS[name]] = pick(
            table, distribution=name, estimator=rivals, statistic="times_nsb", n=(10, 30, 100)
        )
    ours = f"RMS error over NSB's: {each(ratios, '.1f')}"
    return case_by_case(ours, (within(rows, least=2) for rows in ratios.values()))


@add(
    "NSB is nearly unbiased on typical distributions",
    published="almost completely unbiased",
    criterion="From N = 30 on, the mean error is within 5% of the entropy, half the claimed error, "
    "on each" + SOME,
    kind="headline",
)
def nearly_unbiased(table: pd.DataFrame) -> Finding:
    biases = _cases(table, TYPICAL, "bias")
    ours = f"mean error {each(biases, '.1%')}"
    return case_by_case(ours, (within(rows, -0.05, 0.05) for rows in biases.values()))


HIT_RATE = "From N = 30 on, ±2σ holds the truth in 90% of draws, twice the nominal misses, on each"


@add(
    "NSB knows its error on typical distributions",
    published="pretty well",
    criterion=HIT_RATE + SOME,
    kind="headline",
)
def knows_error_typical(table: pd.DataFrame) -> Finding:
    return _knows_error(_cases(table, TYPICAL, "hit_rate"))


@add(
    "NSB knows its error on atypical distributions too",
    published="for a very large class, with Zipf as a possible exception",
    criterion=HIT_RATE + SOME,
    kind="headline",
)
def knows_error_atypical(table: pd.DataFrame) -> Finding:
    return _knows_error(_cases(table, ATYPICAL, "hit_rate"))


def _knows_error(hits: dict[str, pd.DataFrame]) -> Finding:
    ours = f"±2σ holds the truth in {each(hits, '.0%')}"
    return case_by_case(ours, (within(rows, least=0.9) for rows in hits.values()))


@add(
    "On Zipf, NSB is about two standard deviations off from N = 100 to 1000",
    published="about 2σ",
    criterion="At N = 100, 300 and 1000 the median error is 1σ to 3σ in size. Qualified if at some",
)
def zipf_two_sigma(table: pd.DataFrame) -> Finding:
    rows = pick(table, distribution="zipf", estimator="nsb", statistic="median_z")
    errors = {f"N = {n}": pick(rows, n=n) for n in (100, 300, 1000)}
    is_off = (some([within(z, -3, -1), within(z, 1, 3)]) for z in errors.values())
    return case_by_case(f"median error over σ: {each(errors, '.1f')}", is_off)


@add(
    "NSB is almost as accurate on atypical distributions as on typical ones",
    published="almost as good",
    criterion="From N = 30 on, the RMS error stays at the 10% level claimed for typical ones "
    "(under 15%) on each" + SOME,
)
def atypical_accuracy(table: pd.DataFrame) -> Finding:
    errors = _cases(table, ATYPICAL, "rms_error")
    ours = f"RMS error {each(errors, '.1%')}"
    return case_by_case(ours, (within(rows, most=0.15) for rows in errors.values()))


@add(
    "The posterior mean at β_cl can stand in for the integral over β",
    published="may be safely calculated so",
    criterion="From N = 30 on, the RMS difference is under half of NSB's σ on each typical "
    "distribution" + SOME,
)
def mean_at_beta_cl(table: pd.DataFrame) -> Finding:
    shifts = _cases(table, TYPICAL, "rms_shift", estimator="at_beta_cl")
    ours = f"RMS difference over σ: {each(shifts, '.2f')}"
    return case_by_case(ours, (within(rows, most=0.5) for rows in shifts.values()))


@add(
    "The error bar at β_cl cannot: it needs the integral",
    published="very small at any fixed β",
    criterion="At N = 30, ±2σ at β_cl holds the truth in under 90% of draws on some typical "
    "distribution, which is enough to make the integral necessary",
)
def error_bar_at_beta_cl(table: pd.DataFrame) -> Finding:
    hits = _cases(table, TYPICAL, "hit_rate", n=30, estimator="at_beta_cl")
    ours = f"±2σ at β_cl holds the truth in {each(hits, '.0%')}"
    return Finding(ours, some(within(rows, most=0.9) for rows in hits.values()))


@add(
    "The estimate is close to the prior mean ξ at β_cl",
    published="close",
    criterion="From N = 30 on, the RMS difference is at the 10% level of the entropy (under 15%) "
    "on each typical distribution" + SOME,
)
def estimate_near_xi(table: pd.DataFrame) -> Finding:
    gaps = _cases(table, TYPICAL, "xi_gap", estimator="at_beta_cl")
    ours = f"RMS difference {each(gaps, '.0%')}"
    return case_by_case(ours, (within(rows, most=0.15) for rows in gaps.values()))


@add(
    "The evidence generically has a peak, at neither β = 0 nor ∞",
    published="generically",
    criterion="From N = 30 on, it has in 90% of samples, on each of the six distributions" + SOME,
)
def evidence_has_peak(table: pd.DataFrame) -> Finding:
    peaks = _cases(table, TYPICAL + ATYPICAL, "has_peak")
    ours = f"a peak in {each(peaks, '.0%')}"
    return case_by_case(ours, (within(rows, least=0.9) for rows in peaks.values()))


GROWTH = "From N = 100 to 10,000, the median factor by which β_cl changes is "
STEADY = 0.8, 1.25


def _printed_growth(*names: str) -> str:
    columns = (printed.DISTRIBUTIONS[name].beta_cl for name in names)
    return "factor " + ", ".join(f"{column[10_000] / column[100]:.2f}" for column in columns)


def _growth(table: pd.DataFrame, names: tuple[str, ...], *limits: float) -> Finding:
    factors = _cases(table, names, "beta_cl_growth", n=10_000)
    ours = ", ".join(span(rows, ".2f") for rows in factors.values())
    return Finding(f"factor {ours}", every(within(rows, *limits) for rows in factors.values()))


@add(
    "β_cl does not drift with N on the three typical distributions",
    published=_printed_growth(*TYPICAL),
    criterion=GROWTH + "between 0.8 and 1.25",
)
def beta_cl_stays_typical(table: pd.DataFrame) -> Finding:
    return _growth(table, TYPICAL, *STEADY)


@add(
    "β_cl does not drift when empty bins are added",
    published=_printed_growth("half_empty"),
    criterion=GROWTH + "between 0.8 and 1.25",
)
def beta_cl_stays_half_empty(table: pd.DataFrame) -> Finding:
    return _growth(table, ("half_empty",), *STEADY)


@add(
    "β_cl rises with N on Zipf's smooth tail",
    published=_printed_growth("zipf"),
    criterion=GROWTH + "over 1.25",
)
def beta_cl_rises(table: pd.DataFrame) -> Finding:
    return _growth(table, ("zipf",), STEADY[1])


@add(
    "β_cl falls with N on the rough tail",
    published=_printed_growth("rough"),
    criterion=GROWTH + "under 0.8",
)
def beta_cl_falls(table: pd.DataFrame) -> Finding:
    return _growth(table, ("rough",), 0, STEADY[0])
