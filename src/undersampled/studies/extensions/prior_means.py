"""The largest safe strength as the prior mean leaves the uniform."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from undersampled import dominance
from undersampled.dominance.summed import ACCURACY
from undersampled.plotting.axes import positive_axis
from undersampled.plotting.panels import GREY, legend_below, panels, series
from undersampled.simulate.families import zipf
from undersampled.studies.extensions.criteria import LABELS

EXPONENTS = [0, 0.25, 0.5, 0.75, 1, 1.5, 2]
_CASES = [("matrix", "exact"), ("matrix", "epsilon"), ("total", "exact")]


def tabulate(categories: Sequence[int], coverage: float) -> pd.DataFrame:
    """For Zipf means of growing exponent. N is infinite."""
    rows = []
    for (criterion, region), k, exponent in product(_CASES, categories, EXPONENTS):
        test: dict[str, Any] = {"criterion": criterion, "region": region}
        mean, strength = zipf(k, exponent=exponent), math.nan
        if criterion == "matrix" or exponent == 0 or ACCURACY <= coverage <= 1 - ACCURACY:
            strength = dominance.max_strength(k, coverage, prior_mean=mean, **test)
        rows.append(
            {"coverage": coverage, **test, "k": k, "exponent": exponent, "strength": strength}
        )
    return pd.DataFrame(rows)


def draw(data: pd.DataFrame) -> Figure:
    """A panel for each criterion, with a curve for each k."""
    figure, (row,) = panels(1, 2, size=(3.5, 2.7))
    lines = {}
    for axes, (_, panel) in zip(row, data.groupby("criterion"), strict=True):
        for index, (k, curves) in enumerate(panel.groupby("k")):
            look = series(index)
            exact, inscribed = (curves[curves["region"] == each] for each in ("exact", "epsilon"))
            (lines[f"$k$ = {k:,}"],) = axes.plot(exact["exponent"], exact["strength"], **look)
            thin = {"color": look["color"], "linewidth": 0.8}
            axes.plot(inscribed["exponent"], inscribed["strength"], "--", **thin)
        label = f"Largest strength $s$ for coverage {data['coverage'].iloc[0]:g}"
        positive_axis(axes, panel["strength"], label)
        axes.set_title(LABELS[panel["criterion"].iloc[0]])
        axes.set_xlabel(r"Exponent $a$ of the prior mean $t_i \propto i^{-a}$")
    lines["The paper's ε-set"] = Line2D([], [], color=GREY, linestyle="--", linewidth=0.8)
    legend_below(figure, [(line, name) for name, line in lines.items()])
    return figure
