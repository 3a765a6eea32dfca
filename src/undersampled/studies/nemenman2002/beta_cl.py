"""Table 1: the beta that maximises the evidence, against sample size."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from undersampled.io.typeset import number
from undersampled.pipeline.simulation.estimates import over_all_draws, spread
from undersampled.pipeline.simulation.plan import Population
from undersampled.studies import printed

CAPTION = "β_cl, the β that maximises the evidence, for the samples shown in Fig. 4(b)."
SPREAD_CAPTION = (
    "The β that maximises the evidence. Our draw is the sample shown in Fig. 4. The median and the "
    "range are over all replicates, with a Dirichlet distribution drawn anew for each. "
    "A value in brackets was never published: it is a comment in the paper's LaTeX source."
)
MOST_SIDE_BY_SIDE = 4  # distributions that fit across a page

# By the family of each published column: its printed heading, and what a reader must be told.
_HEADINGS = {"dirichlet": "1/2 full", "zipf": "Zipf", "rough": "rough"}
_NOTES = {
    "dirichlet": "The printed “1/2 full” column is about twice ours. That distribution has "
    "K = 2000 categories, so β_cl is κ_cl/2000. The printed values match κ_cl/1000, as if the 1000 "
    "empty categories had been left out of that last division.",
    "zipf": "Zipf's printed 190.7 fits a sample in which no two draws coincide. The evidence then "
    "has no peak, and β_cl is ∞.",
}


def tabulate(estimates: pd.DataFrame, populations: Sequence[Population]) -> pd.DataFrame:
    """One row for each distribution and sample size."""
    is_shown = ~estimates["redrawn"] & (estimates["replicate"] == 1)
    shown = estimates[is_shown].set_index(["distribution", "n"])["beta_cl"].to_dict()
    replicates = over_all_draws(estimates)
    rows = []
    for population in populations:
        counterpart = printed.counterpart(population)
        in_paper: Mapping[Any, float] = counterpart.beta_cl if counterpart else {}
        own = replicates[replicates["distribution"] == population.id]
        for n, values in own.groupby("n")["beta_cl"]:
            row = {"distribution": population.id, "label": population.label, "n": n}
            row |= {"printed": in_paper.get(n, math.nan), "our_draw": shown[population.id, n]}
            is_published = counterpart.is_in_table if counterpart and n in in_paper else None
            rows.append(
                row | spread(values) | {"published": is_published, "replicates": len(values)}
            )
    return pd.DataFrame(rows)


def as_printed(
    data: pd.DataFrame, populations: Sequence[Population]
) -> tuple[pd.DataFrame, str, str]:
    """The table in the paper's shape, with a row for each N; its caption; and the note under it.

    It has the atypical distributions. If these are none or too many, it is `with_spread`.
    """
    atypical = [each for each in populations if each.family != "dirichlet" or each.empty_categories]
    if not 0 < len(atypical) <= MOST_SIDE_BY_SIDE:
        return with_spread(data), SPREAD_CAPTION, ""
    columns, notes = [], []
    for population in atypical:
        rows = data[data["distribution"] == population.id].set_index("n").rename_axis("N")
        ours = rows["our_draw"].map(number)
        if rows["printed"].isna().all():
            columns.append(ours.rename(population.label))
            continue
        heading = _HEADINGS[population.family]
        columns.append(_printed(rows).rename(f"{heading}, printed"))
        columns.append(ours.rename(f"{heading}, ours"))
        notes.append(_NOTES.get(population.family))
    shown = pd.concat(columns, axis="columns").reset_index(allow_duplicates=True)
    return shown, CAPTION, " ".join(filter(None, notes))


def _printed(data: pd.DataFrame) -> "pd.Series[str]":
    return data["printed"].map("{:g}".format).mask(data["printed"].isna(), "")


def with_spread(data: pd.DataFrame) -> pd.DataFrame:
    """A row for each distribution and N, with the paper's column only if it has an entry."""
    low, high = data["low"].map(number), data["high"].map(number)
    in_paper = _printed(data)
    shown = pd.DataFrame(
        {
            "Distribution": data["label"].mask(data["distribution"].duplicated(), ""),
            "N": data["n"],
            "Paper": in_paper.mask(data["published"].eq(False), "(" + in_paper + ")"),
            "Our draw": data["our_draw"].map(number),
            "Median": data["median"].map(number),
            "95% range": (low + " to " + high).mask(data["low"].isna(), ""),
        }
    )
    return shown if data["printed"].notna().any() else shown.drop(columns="Paper")
