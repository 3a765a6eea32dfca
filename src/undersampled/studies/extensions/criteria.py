"""The largest safe strength under each of the four criteria."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from undersampled import dominance
from undersampled.dominance import checks
from undersampled.dominance.checks import Criterion
from undersampled.dominance.summed import ACCURACY
from undersampled.io.typeset import number
from undersampled.plotting.axes import count_axis, positive_axis
from undersampled.plotting.panels import GREY, grid_of_panels, legend_below, series
from undersampled.studies.decampos2011.figures import mark_unlimited, unlimited_entry

LABELS: dict[Criterion, str] = {
    "matrix": "Error matrix",
    "total": "Total squared error",
    "absolute": "Absolute error",
    "kl": "KL divergence",
}


def tabulate(
    categories: Sequence[int], sample_sizes: Sequence[int], coverage: float
) -> pd.DataFrame:
    """Of each criterion's exact region, and of the paper's own rule. The prior mean is uniform."""
    curves, cases = [], [("matrix", "epsilon"), *product(LABELS, ["exact"])]
    for n, (criterion, region) in product(sample_sizes, cases):
        test: dict[str, Any] = {"criterion": criterion, "region": region}
        is_known = checks.is_squared(test["criterion"]) or ACCURACY <= coverage <= 1 - ACCURACY
        strength = dominance.max_strength(categories, coverage, n, **test) if is_known else math.nan
        curve = {"coverage": coverage, "n": n, **test, "k": categories, "strength": strength}
        curves.append(pd.DataFrame(curve))
    return pd.concat(curves, ignore_index=True)


def _names(data: pd.DataFrame) -> "pd.Series[str]":
    return data["criterion"].map(LABELS).mask(data["region"] == "epsilon", "The paper's rule")


def show(data: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """The table as a person reads it, and its caption."""
    cells = data.assign(name=_names(data), strength=data["strength"].map(number))
    shown = cells.pivot(index=["n", "k"], columns="name", values="strength")[cells["name"].unique()]
    caption = (
        "The largest strength s whose prior is at least as good as the MLE on a share "
        f"{data['coverage'].iloc[0]:g} of the simplex. Where it is ∞, every strength is."
    )
    return shown.reset_index().rename(columns={"n": "N"}), caption


def draw(data: pd.DataFrame) -> Figure:
    """A panel for each N, with a curve for each criterion."""
    groups = list(data.assign(name=_names(data)).dropna(subset="strength").groupby("n"))
    label = f"Largest strength $s$\nfor coverage {data['coverage'].iloc[0]:g}"
    figure, all_axes = grid_of_panels(len(groups), "Number of categories $k$", label)
    lines = {}
    for axes, (n, panel) in zip(all_axes, groups, strict=True):
        for index, (name, curve) in enumerate(panel.groupby("name", sort=False), start=-1):
            look = series(index, len(curve)) if index >= 0 else {"color": GREY, "linestyle": "--"}
            (lines[str(name)],) = axes.plot(curve["k"], curve["strength"], **look)
            unlimited = curve["k"][np.isinf(curve["strength"])]
            mark_unlimited(axes, unlimited, look["color"], shift=index - 2)
        positive_axis(axes, data["strength"], axes.get_ylabel())
        count_axis(axes, panel["k"], axes.get_xlabel())
        axes.set_title(f"$N$ = {n:,}", pad=9)
    entries = [(line, name) for name, line in lines.items()]
    legend_below(figure, entries + unlimited_entry(data["strength"]))
    return figure
