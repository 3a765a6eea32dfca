"""The evidence of Eq. 13 over xi as N grows, and the drift of its peak, beta_cl."""

import math
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from undersampled.estimators.nsb import estimator as nsb
from undersampled.measures.prior_entropy import beta_expecting, prior_entropy
from undersampled.pipeline.simulation.estimates import fixed_batches
from undersampled.pipeline.simulation.plan import Population
from undersampled.plotting.axes import count_axis, log_axis
from undersampled.plotting.panels import legend_below, rows_of_panels
from undersampled.studies.nemenman2002.titles import title, title_columns

_FAINTEST = 1e-4  # lower evidence, relative to its peak, cannot be told from the axis
# Steps in ln(beta) from the peak, which resolve it however narrow it is.
_FROM_PEAK = np.sinh(np.linspace(-7, 7, 71)) / 500


def tabulate(
    samples: pd.DataFrame,
    truths: pd.DataFrame,
    beta_cl: pd.DataFrame,
    population: Population,
) -> pd.DataFrame:
    """The evidence of Fig. 4's samples of one distribution, and then its rows of Table 1."""
    k = population.k
    names = title_columns(population, truths.loc[~truths["redrawn"], "true_bits"].iloc[0])
    drift = beta_cl[beta_cl["distribution"] == population.id]
    first = samples[~samples["redrawn"] & (samples["replicate"] == 1)]
    even = beta_expecting(np.linspace(0, math.log2(k), 120), k)
    parts = []
    which, tables = fixed_batches(first)
    for n, table, peak in zip(which["n"], tables, drift["our_draw"], strict=True):
        beta = np.union1d(even, peak * np.exp(_FROM_PEAK)) if 0 < peak < math.inf else even
        (log_evidence,) = nsb.evidence(table, k, beta)
        curve = {"panel": "evidence", "n": n, "beta": beta}
        curve["xi_bits"] = prior_entropy(k, beta, base=2).estimate
        curve["evidence_relative"] = np.exp(log_evidence - log_evidence.max())
        parts.append(pd.DataFrame(names | curve).query(f"evidence_relative > {_FAINTEST}"))
    columns = drift[["n", "median", "low", "high", "printed", "published"]]
    parts.append(pd.DataFrame({**names, "panel": "beta_cl", **columns}))
    return pd.concat(parts, ignore_index=True)


def draw(data: pd.DataFrame) -> Figure:
    """A row for each distribution: the evidence on the left, and beta_cl on the right."""
    figure, rows = rows_of_panels(data, "distribution", height=1.45)
    left_entries: dict[str, Any] = {}
    right_entries: dict[str, Any] = {}
    for (left, right), panel in rows:
        left_entries |= _draw_evidence(left, panel[panel["panel"] == "evidence"])
        right_entries |= _draw_drift(right, panel[panel["panel"] == "beta_cl"])
        left.set_title(title(panel))
    left.set_xlabel(r"Entropy that the prior expects, $\xi(\beta)$ (bits)")
    right.set_xlabel("Sample size $N$")
    figure.align_ylabels()
    entries = left_entries | right_entries
    legend_below(figure, [(handle, label) for label, handle in entries.items()])
    return figure


def _draw_evidence(axes: Axes, panel: pd.DataFrame) -> dict[str, Any]:
    entries = {}
    shades = mpl.colormaps["viridis"](np.linspace(0.9, 0, panel["n"].nunique()))
    for shade, (n, curve) in zip(shades, panel.groupby("n"), strict=True):
        look = {"data": curve, "color": shade, "linewidth": 1}
        (entries[f"$N$ = {n:,}"],) = axes.plot("xi_bits", "evidence_relative", **look)
    truth = panel["true_bits"].iloc[0]
    entries["True entropy"] = axes.axvline(truth, color="C1", linestyle="--", linewidth=0.9)
    most = math.log2(panel["k"].iloc[0])
    axes.set(ylabel="Evidence / peak", xlim=(-0.01 * most, 1.01 * most), ylim=(0, 1.05))
    return entries


def _draw_drift(axes: Axes, panel: pd.DataFrame) -> dict[str, Any]:
    """A beta_cl of 0 or infinity is drawn at the edge of the logarithmic axis."""
    values = panel[["median", "low", "high", "printed"]]
    finite = values.to_numpy()[(values > 0) & (values < math.inf)]
    bottom, top = (finite.min() / 2, finite.max() * 2) if len(finite) else (0.1, 10)
    n, shown = panel["n"], values.clip(bottom, top)
    log_axis(axes, bottom, top)
    axes.set(ylabel=r"$\beta_\mathrm{cl}$", ylim=(bottom, top))
    band = axes.vlines(n, shown["low"], shown["high"], color="C0", alpha=0.3, linewidth=5)
    is_inside = shown["median"] == values["median"]
    (line,) = axes.plot(n, values["median"].where(is_inside), "o-", color="C0")
    entries = {r"Median $\beta_\mathrm{cl}$": line, "95% of samples": band}
    for limit, marker, label in [(math.inf, "^", "Median infinite"), (0, "v", "Median zero")]:
        if (at := values["median"] == limit).any():
            (entries[label],) = axes.plot(n[at], shown["median"][at], marker + "C0", clip_on=False)
    if values["printed"].notna().any():
        is_published = panel["published"].eq(True).any()
        label, marker = ("Printed", "kx") if is_published else ("Only in the paper's source", "k+")
        (entries[label],) = axes.plot(n, values["printed"], marker, markeredgewidth=0.8)
    count_axis(axes, n, "")
    return entries
