"""Draw the tables of `accuracy` and `spike_words`."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from undersampled.io.typeset import number
from undersampled.plotting.axes import count_axis, error_axis
from undersampled.plotting.estimates import PLUGIN_LOOK, draw_curve, method_label
from undersampled.plotting.panels import guide, legend_below, panels, series


def draw_accuracy(scores: pd.DataFrame) -> Figure:
    """RMS error above hit rate, with a column for each measure."""
    groups = list(scores.groupby("measure", sort=False))
    figure, grid = panels(2, len(groups), size=(2.2, 2.0))
    level, legend = scores["level"].iloc[0], dict[str, Any]()
    for (top, bottom), (measure, panel) in zip(grid.T, groups, strict=True):
        unit, is_plugin = panel["unit"].iloc[0], panel["method"] == "plugin"
        ours, bars = panel[~is_plugin], {"capsize": 0, "elinewidth": 0.8}
        for label, curve, look in (
            ("Default method", ours, series(0)),
            (method_label("plugin"), panel[is_plugin], PLUGIN_LOOK),
        ):
            errors = curve["rms_error"], curve["rms_error_se"]
            legend[label] = top.errorbar(curve["n"], *errors, **bars, **look).lines[0]
        error_axis(top, panel["rms_error"], f"RMS error ({unit})")
        top.set_title(f"{measure}\n{number(panel['true'].iloc[0])} {unit}")

        rate = ours["hit_rate"].to_numpy()
        reach = np.abs(ours[["hit_rate_low", "hit_rate_high"]].to_numpy().T - rate)
        bottom.errorbar(ours["n"], rate, reach, **bars, **series(0))
        legend[f"The intervals' level, {100 * level:g}%"] = guide(bottom, level)
        bottom.set_ylim(-0.04, 1.04)
        bottom.yaxis.set_major_formatter(PercentFormatter(1))
        count_axis(top, panel["n"], "")
        count_axis(bottom, panel["n"], "Sample size $N$")
    grid[1, 0].set_ylabel("Hit rate")
    figure.align_ylabels()
    legend_below(figure, [(handle, label) for label, handle in legend.items()])
    return figure


def draw_spike_words(data: pd.DataFrame) -> Figure:
    """Each method's estimate against the number of trials, over the true information."""
    figure, grid = panels(size=(5.0, 3.0))
    axes, legend = grid[0, 0], dict[str, Any]()
    data = data.rename(columns=lambda name: name.removesuffix("_bits"))
    for index, (method, curve) in enumerate(data.groupby("method", sort=False)):
        look = PLUGIN_LOOK if method == "plugin" else series(index)
        label = method_label(str(method))
        legend |= draw_curve(axes, curve["trials"], curve, look, label, data["level"].iloc[0])
    truth = data["true"].iloc[0]
    legend["True information"] = axes.axhline(truth, color="black", linewidth=0.8, zorder=1)
    count_axis(axes, data["trials"], "Trials of each stimulus")
    axes.set_ylabel("Information about the stimulus (bits)")
    axes.set_ylim(bottom=0)
    legend_below(figure, [(handle, label) for label, handle in legend.items()])
    return figure
