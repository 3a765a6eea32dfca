"""Lay out a study's scores by its swept settings."""

from collections.abc import Iterator

import pandas as pd
from matplotlib.axes import Axes

from undersampled.io.typeset import number
from undersampled.pipeline.simulation.plan import Sweep, View
from undersampled.plotting.panels import as_text

_AXIS_LABELS = {"n": "Sample size $N$", "alphabet_size": "Number of categories $K$"}
_SYMBOLS = {"beta": r"$\beta$", "kappa": r"$\kappa$", "sigma": r"$\sigma$"}


def axis_label(setting: str, sweep: Sweep) -> str:
    """What an axis that shows this setting is called."""
    if setting in _AXIS_LABELS:
        return _AXIS_LABELS[setting]
    if sweep.settings[setting][0] == "estimator":
        return r"$\beta$ of the prior"
    name = _SYMBOLS.get(setting, setting.replace("_", " ").capitalize())
    return f"{name} of the distribution"


def panels_of(scores: pd.DataFrame, view: View) -> Iterator[tuple[str, pd.DataFrame]]:
    """Each panel's title and rows. These gain the column ``curve``, which names the estimator."""
    rows = scores.assign(curve=scores["estimator"].map(view.estimators))
    labels = rows["distribution"].map(view.distributions)
    if view.axes == ("n",):
        for _, panel in rows.groupby("distribution", sort=False):
            row = panel.iloc[0]
            facts = f"$K$ = {row['k']:,}, $S$ = {number(row['true_bits'])} bits"
            yield f"{as_text(row['label'], 26)}\n{facts}", panel
    else:
        for (label, n), panel in rows.groupby([labels, "n"], sort=False):
            yield f"{as_text(label, 26)}\n$N$ = {n:,}", panel


def setting_axis(axes: Axes, values: "pd.Series[float]") -> None:
    """Make x logarithmic if its values are positive and span more than a factor of 30."""
    if 0 < 30 * values.min() < values.max():
        axes.set_xscale("log")
