"""Draw the tables of `curves`."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from undersampled.estimators.registry import METHODS
from undersampled.numerics.arrays import Floats
from undersampled.plotting.estimates import PLUGIN_LOOK, draw_curve, short_name
from undersampled.plotting.panels import grid_of_panels, legend_below, panels, series


def draw_subsamples(data: pd.DataFrame, level: float) -> Figure:
    """A panel for each sample: the estimate and the plug-in value against the subsample's size."""
    figure, groups = _panel_per_sample(data, "n", "Subsample size $n$")
    legend: dict[str, Any] = {}
    for axes, curve in groups:
        method = curve["method"].iloc[0]
        legend |= draw_curve(axes, curve["n"], curve, series(0), METHODS[method].label, level)
        if method != "plugin":
            (line,) = axes.plot(curve["n"], curve["plugin"], **PLUGIN_LOOK)
            legend[METHODS["plugin"].label] = line
    legend_below(figure, [(handle, label) for label, handle in legend.items()])
    return figure


def draw_alphabet_sizes(data: pd.DataFrame, level: float) -> Figure:
    """A panel for each sample: each method's estimate against k, and as a level line without k."""
    figure, groups = _panel_per_sample(data, "k", "Possible categories $k$")
    legend: dict[str, Any] = {}
    for axes, panel in groups:
        for index, (method, rows) in enumerate(panel.groupby("method", sort=False)):
            label, curve = METHODS[str(method)].label, rows.dropna(subset="k")
            if len(curve):
                legend |= draw_curve(axes, curve["k"], curve, series(index), label, level)
            for estimate in rows["estimate"][rows["k"].isna() & np.isfinite(rows["estimate"])]:
                look = {"color": series(index)["color"], "linestyle": "--", "linewidth": 0.9}
                legend[f"{label}, without $k$"] = axes.axhline(estimate, **look)
    legend_below(figure, [(handle, label) for label, handle in legend.items()])
    return figure


def _panel_per_sample(
    data: pd.DataFrame, x: str, x_label: str
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    groups = list(data.groupby("sample", sort=False))
    y_label = f"Entropy ({data['unit'].iloc[0]})"
    figure, all_axes = grid_of_panels(len(groups), x_label, y_label)
    for axes, (name, rows) in zip(all_axes, groups, strict=True):
        first, last = rows[x].astype(float).agg(["min", "max"])
        margin = min(max(1.15, (last / first) ** 0.05), 1e6)  # k may be near the largest float
        axes.set(xscale="log", xlim=(first / margin, last * margin))
        axes.set_title(short_name(str(name), 28))
        axes.xaxis.set_minor_locator(NullLocator())
        if last < 100 * first:  # the powers of ten alone would be too few
            axes.xaxis.set_major_locator(LogLocator(subs=(1, 3)))
            axes.xaxis.set_major_formatter("{x:g}")
        else:
            ends = np.log10([first / margin, last * margin])
            powers = np.array(MaxNLocator(5, integer=True).tick_values(*ends))
            axes.set_xticks(10 ** powers[(ends[0] <= powers) & (powers <= ends[1])])
    return figure, [(axes, rows) for axes, (_, rows) in zip(all_axes, groups, strict=True)]


def draw_ranks(data: pd.DataFrame, coloured: Sequence[str]) -> Figure:
    """Frequency against rank: the ``coloured`` samples by name, over all the others in grey."""
    figure, grid = panels(size=(5.5, 3.4))
    axes = grid[0, 0]
    axes.set(xscale="log", yscale="log", xlabel="Rank of the category", ylabel="Observed frequency")
    outlines = {name: _outline(rows) for name, rows in data.groupby("sample", sort=False)}
    legend: list[tuple[Any, str]] = []
    for index, name in enumerate(coloured):
        outline = outlines.pop(name)
        look = {"markersize": 3, "markevery": [0, len(outline) - 1], **series(index)}
        legend.append((axes.plot(*outline.T, **look)[0], short_name(name)))
    if outlines:
        look = {"color": "0.8", "linewidth": 0.5, "zorder": 1, "rasterized": len(outlines) > 100}
        others = axes.add_collection(LineCollection(list(outlines.values()), **look))
        legend.append((others, f"The other {len(outlines):,}"))
        axes.autoscale_view()
    legend_below(figure, legend)
    return figure


def _outline(rows: pd.DataFrame) -> Floats:
    """The corners of a sample's curve, which is level along the ranks that share a count."""
    ranks = np.column_stack([rows["first_rank"], rows["last_rank"]]).ravel()
    return np.column_stack([ranks, rows["frequency"].to_numpy().repeat(2)])
