"""Draw the scores with a curve for each K, and the sample size that NSB needs."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter
from scipy.special import erf

from undersampled.plotting.axes import count_axis, error_axis, log_axis
from undersampled.plotting.panels import (
    GREY,
    Legend,
    as_text,
    grid_of_panels,
    guide,
    legend_below,
    panels,
    series,
)
from undersampled.studies.by_alphabet_size.scores import NAMES
from undersampled.studies.scoring import GOOD_ENOUGH

_KEYS = ["alphabet_size", *NAMES, "estimator", "prior", "n", "replicates"]
_BOUNDS = {"at most": ("v", "At most this"), "more than": ("^", "More than this")}


def draw_nsb_error(scores: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """The relative RMS error. A distribution with no entropy at some K is in bits at every K."""
    data = scores.loc[scores["n_coincidence"].notna(), [*_KEYS, "rms_relative", "rms_bits"]]
    figure, panels_ = _panels(data, "Relative RMS error")
    legend: Legend = {}
    for axes, panel in panels_:
        if panel["rms_relative"].notna().all():
            legend |= _draw_curves(axes, panel, "rms_relative")
            legend[f"{GOOD_ENOUGH:.0%} error"] = guide(axes, GOOD_ENOUGH)
            error_axis(axes, panel["rms_relative"], "Relative RMS error")
        else:
            legend = _draw_curves(axes, panel, "rms_bits") | legend
            error_axis(axes, panel["rms_bits"], "RMS error (bits)")
    return _with_legend(figure, legend), data


def draw_nsb_hit_rate(scores: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """How often the truth lies within two posterior standard deviations."""
    data = scores.loc[scores["n_coincidence"].notna(), [*_KEYS, "hit_rate"]]
    figure, panels_ = _panels(data, "Hit rate of ±2 s.d.")
    legend: Legend = {}
    for axes, panel in panels_:
        legend |= _draw_curves(axes, panel, "hit_rate")
        legend["If errors were normal"] = guide(axes, erf(np.sqrt(2)))
        axes.set_ylim(-0.04, 1.04)
        axes.yaxis.set_major_formatter(PercentFormatter(1))
    return _with_legend(figure, legend), data


def draw_fixed_beta_error(scores: pd.DataFrame) -> tuple[Figure, pd.DataFrame]:
    """The mean error, with a panel for each distribution and prior."""
    data = scores.loc[scores["n_coincidence"].isna(), [*_KEYS, "bias_bits"]]
    figure, panels_ = _panels(data, "Mean error (bits)")
    legend: Legend = {}
    for axes, panel in panels_:
        axes.sharey(panels_[0][0])
        axes.axhline(0, color=GREY, linewidth=0.6, zorder=1)
        legend |= _draw_curves(axes, panel, "bias_bits")
        axes.set_title(f"{axes.get_title('left')}\nPrior: {panel['prior'].iloc[0]}")
    return _with_legend(figure, legend), data


def _panels(data: pd.DataFrame, y_label: str) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    groups = [panel for _, panel in data.groupby(["distribution", "estimator"], sort=False)]
    figure, all_axes = grid_of_panels(len(groups), "Sample size $N$", y_label)
    for axes, panel in zip(all_axes, groups, strict=True):
        axes.set_title(as_text(panel["label"].iloc[0], 32))
    return figure, list(zip(all_axes, groups, strict=True))


def _draw_curves(axes: Axes, panel: pd.DataFrame, column: str) -> Legend:
    legend = {}
    for index, (k, curve) in enumerate(panel.groupby("alphabet_size")):
        (legend[f"$K$ = {k:,}"],) = axes.plot(curve["n"], curve[column], **series(index))
    count_axis(axes, panel["n"], axes.get_xlabel())
    return legend


def _with_legend(figure: Figure, legend: Legend) -> Figure:
    figure.align_ylabels()
    legend_below(figure, [(handle, label) for label, handle in legend.items()])
    return figure


def draw_reach(data: pd.DataFrame) -> Figure:
    """The sample size needed and the first coincidence, against K and against the entropy."""
    figure, ((by_k, by_entropy),) = panels(1, 2, size=(3.5, 3.0), sharey=True)
    legend: Legend = {}
    for index, (label, curve) in enumerate(data.groupby("label", sort=False)):
        colour = series(index)["color"]
        for axes, x in ((by_k, curve["k"]), (by_entropy, curve["true_bits"])):
            axes.plot(x, curve["n_coincidence"], "--", marker="_", color=colour, linewidth=0.8)
            (legend[as_text(label)],) = axes.plot(x, curve["n_needed"], color=colour)
            for relation, (marker, _) in ({"about": ("o", "")} | _BOUNDS).items():
                chosen = curve["relation"] == relation
                look: dict[str, Any] = {"color": colour, "mfc": colour if marker == "o" else "w"}
                axes.plot(x[chosen], curve["n_needed"][chosen], marker, zorder=3, **look)
    legend[f"NSB's error falls to {GOOD_ENOUGH:.0%}"] = Line2D([], [], color=GREY, marker="o")
    for relation, (marker, label) in _BOUNDS.items():
        if (data["relation"] == relation).any():
            legend[label] = Line2D([], [], color=GREY, marker=marker, mfc="w", linestyle="")
    legend["First coincidence"] = Line2D([], [], color=GREY, linestyle="--", linewidth=0.8)
    bits = np.linspace(data["true_bits"].min(), data["true_bits"].max())
    broad: dict[str, Any] = {"color": "0.88", "linewidth": 4, "zorder": 0}
    (legend["Ma's $2^{S/2}$"],) = by_entropy.plot(bits, 2 ** (bits / 2), **broad)
    sizes = data[["n_needed", "n_coincidence"]]
    log_axis(by_k, min(sizes.min().min(), 2 ** (bits[0] / 2)), sizes.max().max())
    count_axis(by_k, data["k"], "Number of categories $K$")
    by_k.set_ylabel("Sample size $N$")
    by_entropy.set_xlabel("Entropy $S$ (bits)")
    return _with_legend(figure, legend)
