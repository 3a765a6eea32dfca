"""The first paper's claims about the errors of the NSB estimator: Fig. 4.

The paper shows one draw of each Dirichlet distribution. We judge the whole ensemble, with a new
distribution for each sample. A few of these have almost no entropy, and so a huge relative error.
No statistic here lets them dominate: it is a median, a share, or a ratio of sums in bits.
"""
# ruff: noqa: RUF001 - the Greek letters are the paper's

from functools import partial

import pandas as pd

from undersampled.studies import printed
from undersampled.studies.claims.conditions import every, exactly, pick, within
from undersampled.studies.claims.judging import Claims, Finding
from undersampled.studies.claims.wording import (
    ATYPICAL,
    ESTIMATORS,
    TYPICAL,
    by_distribution,
    each,
)

claims = Claims("nemenman2002")
add = partial(claims.add, figure="nemenman2002/figures/fig4_nsb_error", evidence=ESTIMATORS)

FROM_30 = {"estimator": "nsb", "n": printed.SAMPLE_SIZES[1:]}  # the text claims nothing for N = 10
ZIPF_EXCEPTION = (100, 300, 1000)
EXCEPTED = "Zipf from N = 100 to 1000 is excluded, as the paper's own “possible exception”"
LEFT, RIGHT = "Text on Fig. 4(a)", "Text on Fig. 4(b)"

SIMPLE = {"the MLE": ("plugin",), "the corrected MLE": ("corrected_mle",)}
FIG3_PRIORS = ("beta_0.001", "beta_0.02", "beta_1")  # in the order of the distributions they fit


def _without_the_exception(table: pd.DataFrame) -> pd.DataFrame:
    return table[(table["distribution"] != "zipf") | ~table["n"].isin(ZIPF_EXCEPTION)]


@add(
    "With 1000 categories, NSB's error is down to the 10% level by N = 30 on typical distributions",
    section=LEFT,
    published="“for all three cases, the actual relative error drops to the 10% level”",
    criterion="For each β of Fig. 1, the median size of the relative error is 10% or less",
    rows={"distribution": TYPICAL, "estimator": "nsb", "n": 30, "statistic": "median_error"},
    kind="headline",
)
def ten_percent_at_30(table: pd.DataFrame) -> Finding:
    errors = by_distribution(table)
    cases = {label: within(rows, most=0.1) for label, rows in errors.items()}
    return Finding(f"median relative error {each(errors, '.1%')}", cases)


@add(
    "The MLE, its correction by Eq. 10 and a fixed β are far worse than NSB until N > 100",
    section=LEFT,
    published="“off the axes until N > 100”",
    criterion="For each of these three and each β of Fig. 1, the RMS error in bits is at least "
    "twice NSB's at N = 30 and 100. The fixed β are the two of Fig. 3 that do not fit. The paper's "
    "comparison starts at N = 30, so N = 10 is excluded",
    figure="extensions/figures/estimator_comparison",
    rows={"distribution": TYPICAL, "statistic": "times_nsb", "n": (10, 30, 100)},
)
def simple_estimators(table: pd.DataFrame) -> Finding:
    cases, least = {}, {}
    distributions = by_distribution(pick(table, n=(30, 100)))
    for fits, (label, rows) in zip(FIG3_PRIORS, distributions.items(), strict=True):
        kinds = SIMPLE | {"a fixed β": tuple(prior for prior in FIG3_PRIORS if prior != fits)}
        for kind, names in kinds.items():
            ratios, case = pick(rows, estimator=names), f"{kind} on {label}"
            cases[case], least[case] = within(ratios, least=2), ratios.nsmallest(1, "value")
    return Finding(f"their error over NSB's is at least {each(least, '.1f')}", cases)


@add(
    "NSB is almost unbiased on typical distributions",
    section=LEFT,
    published="“almost completely unbiased”",
    criterion="For each β of Fig. 1, from N = 30 on, the mean error is within 5% of the mean "
    "entropy, which is half the claimed error. At N = 30 it is an exact sum over every sample",
    rows={"distribution": TYPICAL, **FROM_30, "statistic": "bias"},
)
def nearly_unbiased(table: pd.DataFrame) -> Finding:
    biases = by_distribution(table)
    cases = {label: within(rows, -0.05, 0.05) for label, rows in biases.items()}
    return Finding(f"mean error over mean entropy {each(biases, '.1%')}", cases)


HIT_RATE = (
    "From N = 30 on, ±2σ holds the truth in 90% of samples, which allows twice the due misses"
)


def _knows_error(table: pd.DataFrame) -> Finding:
    hits = by_distribution(table)
    cases = {label: within(rows, least=0.9) for label, rows in hits.items()}
    return Finding(f"±2σ holds the truth in {each(hits, '.0%')}", cases)


@add(
    "NSB knows its error on typical distributions",
    section=LEFT,
    published="“seems to know its error pretty well”",
    criterion=HIT_RATE,
    rows={"distribution": TYPICAL, **FROM_30, "statistic": "hit_rate"},
    kind="headline",
)
def knows_error_typical(table: pd.DataFrame) -> Finding:
    return _knows_error(table)


@add(
    "NSB knows its error on atypical distributions too",
    section="The summary",
    published="“knows its own error”, “for a very large class of distributions”",
    criterion=f"{HIT_RATE}. {EXCEPTED}",
    rows={"distribution": ATYPICAL, **FROM_30, "statistic": "hit_rate"},
    kind="headline",
)
def knows_error_atypical(table: pd.DataFrame) -> Finding:
    return _knows_error(_without_the_exception(table))


@add(
    "On Zipf's law, NSB is about two standard deviations off from N = 100 to 1000",
    section=RIGHT,
    published="“about two standard deviations off”",
    criterion="For each of the three points, the median error is 1σ to 3σ in size",
    rows={"distribution": "zipf", "n": ZIPF_EXCEPTION, "statistic": "median_z"},
)
def zipf_two_sigma(table: pd.DataFrame) -> Finding:
    errors = {f"Zipf at N = {n}": rows for n, rows in table.groupby("n")}
    cases = {
        label: within(z, -3, -1) if z["value"].item() < 0 else within(z, 1, 3)
        for label, z in errors.items()
    }
    return Finding(f"median error over σ: {each(errors, '.1f')}", cases)


@add(
    "NSB is almost as accurate on atypical distributions as on typical ones",
    section=RIGHT,
    published="“almost as good as for typical ones”",
    criterion="At each N from 30 on, the median size of the relative error is at most 1.5 times "
    f"that of the least accurate typical distribution. {EXCEPTED}",
    rows={"distribution": TYPICAL + ATYPICAL, **FROM_30, "statistic": "median_error"},
)
def atypical_accuracy(table: pd.DataFrame) -> Finding:
    typical = pick(table, distribution=TYPICAL)
    atypical = _without_the_exception(pick(table, distribution=ATYPICAL))
    worst = typical.groupby("n")[["value", "high", "low"]].max().loc[atypical["n"]].to_numpy()
    times = atypical.assign(**(atypical[["value", "low", "high"]] / worst))
    ratios, yardstick = by_distribution(times), exactly(typical, True)
    cases = {label: every(within(rows, most=1.5), yardstick) for label, rows in ratios.items()}
    return Finding(f"error over that of the typical one: {each(ratios, '.2f')}", cases)
