"""Draw diversity profiles: each sample's Hill number against the order."""

from collections.abc import Sequence
from typing import Any

import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from undersampled.plotting.axes import log_axis
from undersampled.plotting.estimates import short_name
from undersampled.plotting.panels import GREY, legend_below, panels, series

MOST_COLOURED = 7


def profile_figure(table: pd.DataFrame, coloured: Sequence[str], level: float) -> Figure:
    """The ``coloured`` samples of a `diversity_table` with their intervals, the others in grey."""
    figure, grid = panels(size=(5.5, 3.4))
    axes, table = grid[0, 0], table.dropna(subset="estimate").sort_values("order", kind="stable")
    curves = dict(iter(table.groupby("sample", sort=False)))
    legend: list[tuple[Any, str]] = []
    # The samples stand slightly apart, so that their intervals do not hide each other.
    shift, middle = 0.005 * (table["order"].max() - table["order"].min()), (len(coloured) - 1) / 2
    for index, name in enumerate(coloured):
        curve, look = curves.pop(name), series(index)
        x, doubted = curve["order"] + shift * (index - middle), curve["status"] != "ok"
        legend.append((axes.plot(x, curve["estimate"], **look)[0], short_name(name)))
        axes.vlines(x, curve["low"], curve["high"], color=look["color"], linewidth=0.8, alpha=0.6)
        axes.plot(x[doubted], curve["estimate"][doubted], linestyle="", mfc="white", **look)
    if curves:
        lines = [curve[["order", "estimate"]].to_numpy() for curve in curves.values()]
        look = {"color": "0.8", "linewidth": 0.5, "zorder": 0.5, "rasterized": len(lines) > 100}
        others = axes.add_collection(LineCollection(lines, **look))
        legend.append((others, f"The other {len(lines):,}"))
    if (table["status"][table["sample"].isin(coloured)] != "ok").any():
        open_dot = Line2D([], [], linestyle="", marker="o", color=GREY, mfc="white")
        legend.append((open_dot, "In doubt: see the status"))
    if len(table):
        # An interval at a low order can run over many decades, which would flatten all the curves.
        bottom = table[["estimate", "low"]].min().min() / 1.2
        top = 1.2 * min(table[["estimate", "high"]].max().max(), 3 * table["estimate"].max())
        log_axis(axes, bottom, top)
        axes.set_ylim(bottom, top)
        legend_below(figure, legend)
    bars = f", with {100 * level:g}% interval" if table["low"].notna().any() else ""
    axes.set(xlabel="Order", ylabel=f"Hill number{bars}")
    return figure
