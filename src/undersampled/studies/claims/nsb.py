"""The first paper's claims about the errors of the NSB estimator: Fig. 4.

An error is each sample's own relative error, which is what the figure plots. A Dirichlet
distribution has two sets of replicates: from the fixed one of our Fig. 4, and each from a new draw.
"""
# ruff: noqa: RUF001 - the Greek letters are the paper's

from functools import partial

import pandas as pd

from undersampled.studies import printed
from undersampled.studies.claims.judging import Claims, Finding, pick, some, within
from undersampled.studies.claims.wording import (
    ATYPICAL,
    COMPARISON_FIGURE,
    ESTIMATORS,
    TYPICAL,
    by_distribution,
    each,
)

claims = Claims("nemenman2002")
add = partial(claims.add, figure="nemenman2002/figures/fig4_nsb_error", evidence=ESTIMATORS)

FROM_30 = {"estimator": "nsb", "n": printed.SAMPLE_SIZES[1:]}  # the text claims nothing for N = 10
ZIPF_EXCEPTION = (100, 300, 1000)
LEFT, RIGHT = "Text on Fig. 4(a)", "Text on Fig. 4(b)"
BOTH = "on each distribution, both fixed and redrawn"

SIMPLE = {"MLE": ["mle"], "corrected MLE": ["corrected_mle"]}
FIG3_PRIORS = ("beta_0.001", "beta_0.02", "beta_1")  # in the order of the distributions they fit


def _fixed_and_redrawn(table: pd.DataFrame) -> str:
    fixed, redrawn = (by_distribution(pick(table, redrawn=choice)) for choice in (False, True))
    return f"{each(fixed, '.1%')}; on redrawn distributions, {each(redrawn, '.1%')}"


def _accurate(table: pd.DataFrame) -> Finding:
    cases = [within(rows, most=0.15) for rows in by_distribution(table).values()]
    return Finding(f"RMS relative error {_fixed_and_redrawn(table)}", cases)


def _knows_error(table: pd.DataFrame) -> Finding:
    cases = [within(rows, least=0.9) for rows in by_distribution(table).values()]
    return Finding(f"±2σ holds the truth in {_fixed_and_redrawn(table)}", cases)


@add(
    "With 1000 bins, NSB's error is down to the 10% level by N = 30 on all three typical "
    "distributions",
    section=LEFT,
    published="“for all three cases, the actual relative error drops to the 10% level”",
    criterion=f"The RMS relative error rounds to 10% or less (under 15%) {BOTH}",
    rows={"distribution": TYPICAL, "estimator": "nsb", "n": 30, "statistic": "rms_error"},
    kind="headline",
)
def ten_percent_at_30(table: pd.DataFrame) -> Finding:
    return _accurate(table)


@add(
    "The MLE, its correction by Eq. 10 and a fixed β are far worse than NSB until N > 100",
    section=LEFT,
    published="“off the axes until N > 100”",
    criterion="For each of these three on each typical distribution, the RMS relative error is at "
    "least twice NSB's at N = 10, 30 and 100. The fixed β are the two of Fig. 3 that do not fit, "
    "and the distributions are redrawn",
    figure=COMPARISON_FIGURE,
    rows={"distribution": TYPICAL, "statistic": "times_nsb", "n": (10, 30, 100)},
    kind="headline",
)
def simple_estimators(table: pd.DataFrame) -> Finding:
    cases, texts = [], []
    for fits, (label, rows) in zip(FIG3_PRIORS, by_distribution(table).items(), strict=True):
        kinds = SIMPLE | {"fixed β": [prior for prior in FIG3_PRIORS if prior != fits]}
        ratios = {kind: pick(rows, estimator=tuple(names)) for kind, names in kinds.items()}
        cases += [within(ratio, least=2) for ratio in ratios.values()]
        least = ", ".join(f"{ratio['value'].min():.1f}" for ratio in ratios.values())
        texts.append(f"{least} ({label})")
    ours = f"in that order, their error over NSB's is at least {'; '.join(texts)}"
    failure = (
        "Simple estimators are not always far worse than NSB up to N = 100: their error stays over "
        f"twice NSB's in only {Finding(ours, cases).held()} cases"
    )
    return Finding(ours, cases, failure=failure)


@add(
    "NSB is nearly unbiased on typical distributions",
    section=LEFT,
    published="“almost completely unbiased”",
    criterion="From N = 30 on, the mean relative error is within 5%, half the claimed error, on "
    "each fixed distribution",
    rows={"distribution": TYPICAL, **FROM_30, "statistic": "bias", "redrawn": False},
    kind="headline",
)
def nearly_unbiased(table: pd.DataFrame) -> Finding:
    biases = by_distribution(table)
    cases = [within(rows, -0.05, 0.05) for rows in biases.values()]
    failure = (
        "NSB is not almost unbiased on typical distributions: from N = 30 on, its bias reaches "
        f"{table['value'].abs().max():.1%} of the entropy"
    )
    return Finding(f"mean relative error {each(biases, '.1%')}", cases, failure=failure)


HIT_RATE = f"From N = 30 on, ±2σ holds the truth in 90% of samples (twice the due misses) {BOTH}"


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
    "NSB knows its error on atypical distributions too, but for Zipf from N = 100 to 1000",
    section=f"{RIGHT}, and the summary",
    published="“knows its own error”, with that “possible exception”",
    criterion=f"{HIT_RATE}. The paper's exception is left out",
    rows={"distribution": ATYPICAL, **FROM_30, "statistic": "hit_rate"},
    kind="headline",
)
def knows_error_atypical(table: pd.DataFrame) -> Finding:
    is_excepted = (table["distribution"] == "zipf") & table["n"].isin(ZIPF_EXCEPTION)
    return _knows_error(table[~is_excepted])


@add(
    "On Zipf, NSB is about two standard deviations off from N = 100 to 1000",
    section=RIGHT,
    published="“about two standard deviations off”",
    criterion="For each of the three points, the median error is 1σ to 3σ in size",
    rows={"distribution": "zipf", "n": ZIPF_EXCEPTION, "statistic": "median_z"},
)
def zipf_two_sigma(table: pd.DataFrame) -> Finding:
    errors = {f"N = {n}": rows for n, rows in table.groupby("n")}
    is_off = [some([within(z, -3, -1), within(z, 1, 3)]) for z in errors.values()]
    return Finding(f"median error over σ: {each(errors, '.1f')}", is_off)


@add(
    "NSB is almost as accurate on atypical distributions as on typical ones",
    section=RIGHT,
    published="“almost as good as for typical ones”",
    criterion="From N = 30 on, the RMS relative error stays at the 10% level claimed for typical "
    f"ones (under 15%) {BOTH}",
    rows={"distribution": ATYPICAL, **FROM_30, "statistic": "rms_error"},
)
def atypical_accuracy(table: pd.DataFrame) -> Finding:
    return _accurate(table)
