"""Table 1: the beta that maximises the evidence, against sample size."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from undersampled.io.typeset import number
from undersampled.pipeline.simulation.estimates import over_all_draws, spread
from undersampled.pipeline.simulation.plan import Population
from undersampled.studies import printed

CAPTION = (
    "The β that maximises the evidence. Our draw is the sample shown in Fig. 4. The median and the "
    "range are over all replicates, with a Dirichlet distribution drawn anew for each. "
    "A value in brackets was never published: it is a comment in the paper's LaTeX source."
)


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


def show(data: pd.DataFrame) -> pd.DataFrame:
    """The table as a person reads it, with the paper's column only if it has an entry."""
    low, high = data["low"].map(number), data["high"].map(number)
    in_paper = data["printed"].map("{:g}".format).mask(data["printed"].isna(), "")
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
