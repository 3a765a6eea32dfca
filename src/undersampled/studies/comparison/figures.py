"""Draw the table of `scores`: a score against N, with a curve for each estimator."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import FixedLocator, PercentFormatter

from undersampled.io.typeset import number
from undersampled.plotting.axes import count_axis, error_axis
from undersampled.plotting.panels import GREY, as_text, grid_of_panels, legend_below, panels, series

HEADLINE_DISTRIBUTIONS, HEADLINE_ESTIMATORS = 4, 5
_KEYS = ["distribution", "label", "k", "true_bits", "estimator", "estimator_label", "n"]
_NO_LINE: dict[str, Any] = {"linestyle": ""}
_N_LABEL = "Sample size $N$"

Legend = dict[str, Any]  # label -> handle


def _look(index: int) -> dict[str, Any]:
    """Once the colours come round again, the lines are dashed."""
    look = series(index)
    is_repeat = any(series(earlier)["color"] == look["color"] for earlier in range(index))
    return look | {"linestyle": "--" if is_repeat else "-"}


def _draw_bias(axes: Axes, panel: pd.DataFrame) -> Legend:
    axes.axhline(0, color=GREY, linewidth=0.6, zorder=1)
    return _draw_errors(axes, panel, "bias")


def _draw_rms_error(axes: Axes, panel: pd.DataFrame) -> Legend:
    legend = _draw_errors(axes, panel, "rms_error")
    if panel["rms_error_bits"].notna().any():
        error_axis(axes, panel["rms_error_bits"], axes.get_ylabel())
    return legend


def _draw_errors(axes: Axes, panel: pd.DataFrame, score: str) -> Legend:
    legend: Legend = {}
    for index, (label, curve) in enumerate(panel.groupby("estimator_label", sort=False)):
        n, values, look = curve["n"], curve[f"{score}_bits"], _look(index)
        axes.errorbar(n, values, curve[f"{score}_se_bits"], capsize=0, elinewidth=0.8, **look)
        legend[as_text(label)] = Line2D([], [], **look)
        is_partial = curve["finite"] < curve["replicates"]
        axes.plot(n[is_partial], values[is_partial], mfc="white", zorder=3, **look | _NO_LINE)
    if (panel["finite"] < panel["replicates"]).any():
        legend["Infinite estimates left out"] = Line2D([], [], ls="", marker="o", c=GREY, mfc="w")
    return legend


def _draw_hit_rate(axes: Axes, panel: pd.DataFrame) -> Legend:
    legend: Legend = {}
    for index, (label, curve) in enumerate(panel.groupby("estimator_label", sort=False)):
        if (rate := curve["hit_rate"]).notna().any():
            reach = np.abs(curve[["hit_rate_low", "hit_rate_high"]].to_numpy().T - rate.to_numpy())
            axes.errorbar(curve["n"], rate, reach, capsize=0, elinewidth=0.8, **_look(index))
            legend[as_text(label)] = Line2D([], [], **_look(index))
    if not legend:
        axes.text(0.5, 0.4, "No method gives intervals", ha="center", transform=axes.transAxes)
        axes.plot(panel["n"], np.zeros(len(panel)), linestyle="")  # to span the axis of N
    level = panel["level"].iloc[0]
    line = axes.axhline(level, color=GREY, linewidth=0.6, linestyle="--", zorder=1)
    axes.set_ylim(-0.04, 1.04)
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    return legend | {f"The intervals' level, {100 * level:g}%": line}


class Score(NamedTuple):
    """What is plotted against N."""

    label: str
    columns: list[str]
    draw: Callable[[Axes, pd.DataFrame], Legend]


SCORES = {
    "bias": Score("Bias (bits)", ["finite", "bias_bits", "bias_se_bits"], _draw_bias),
    "rms_error": Score(
        "RMS error (bits)", ["finite", "rms_error_bits", "rms_error_se_bits"], _draw_rms_error
    ),
    "hit_rate": Score(
        "Hit rate", ["level", "hit_rate", "hit_rate_low", "hit_rate_high"], _draw_hit_rate
    ),
}


def draw_score(scores: pd.DataFrame, name: str) -> tuple[Figure, pd.DataFrame]:
    """One of `SCORES` with a panel for each distribution, and the columns that it shows."""
    score = SCORES[name]
    data = scores[[*_KEYS, "replicates", *score.columns]]
    groups = [panel for _, panel in data.groupby("distribution", sort=False)]
    figure, all_axes = grid_of_panels(len(groups), _N_LABEL, score.label)
    legend: Legend = {}
    for axes, panel in zip(all_axes, groups, strict=True):
        legend |= score.draw(axes, panel)
        _size_axis(axes, panel["n"], axes.get_xlabel())
        axes.set_title(_title(panel))
    legend_below(figure, [(handle, label) for label, handle in legend.items()])
    return figure, data


def draw_headline(scores: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """RMS error above hit rate for the first distributions and estimators, and what it shows."""
    top, bottom = SCORES["rms_error"], SCORES["hit_rate"]
    is_first = scores["distribution"].factorize()[0] < HEADLINE_DISTRIBUTIONS
    is_first &= scores["estimator"].factorize()[0] < HEADLINE_ESTIMATORS
    data = scores.loc[is_first, [*_KEYS, "replicates", *top.columns, *bottom.columns]]
    groups = [panel for _, panel in data.groupby("distribution", sort=False)]
    figure, grid = panels(2, len(groups), size=(max(2.1, 5 / len(groups)), 2.0))
    legend: Legend = {}
    for row, score, x_label in zip(grid, (top, bottom), ("", _N_LABEL), strict=True):
        row[0].set_ylabel(score.label)
        for axes, panel in zip(row, groups, strict=True):
            legend |= score.draw(axes, panel)
            _size_axis(axes, panel["n"], x_label)
    for axes, panel in zip(grid[0], groups, strict=True):
        axes.set_title(_title(panel))
    figure.align_ylabels()
    legend_below(figure, [(handle, label) for label, handle in legend.items()])
    return figure, data


def _size_axis(axes: Axes, sizes: "pd.Series[int]", label: str) -> None:
    """These panels are narrow: past five values of N, only every other one has room for a label."""
    count_axis(axes, sizes, label)
    if isinstance(axes.xaxis.get_major_locator(), FixedLocator) and sizes.nunique() > 5:
        for tick in axes.get_xticklabels()[1::2]:
            tick.set_visible(False)


def _title(panel: pd.DataFrame) -> str:
    row = panel.iloc[0]
    return f"{as_text(row['label'], 26)}\n$K$ = {row['k']:,}, $S$ = {number(row['true_bits'])} bits"
