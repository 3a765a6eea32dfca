"""The bridge between the papers: what a prior's strength does to probabilities and to entropy."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator

import undersampled as us
from undersampled.dominance import Prior
from undersampled.numerics.arrays import Floats
from undersampled.pipeline.simulation.estimates import fixed_batches
from undersampled.pipeline.simulation.plan import BLOCK_SIZE, Population
from undersampled.plotting.axes import error_axis
from undersampled.plotting.panels import as_text, legend_below, rows_of_panels, series
from undersampled.simulate.families import entropy_bits
from undersampled.studies.decampos2011.limits import formula
from undersampled.studies.nemenman2002.titles import title, title_columns

# The error of the entropy dips sharply near beta_cl.
_AROUND_BETA_CL = 1.12 ** np.arange(-14, 15)
_ERRORS = {
    "probability_rms": "RMS error of\nthe probabilities",
    "entropy_rms_bits": "RMS error of\nthe entropy (bits)",
}


def probability_rms(theta: Floats, strength: Floats, n: int) -> Floats:
    """The root of the trace of de Campos & Benavoli's Eq. 5, without forming its k x k matrix.

    trace MSE = [s^2 sum (theta_i - 1/k)^2 + N sum theta_i (1 - theta_i)] / (N + s)^2
    """
    squared_bias, variance = np.sum((theta - 1 / len(theta)) ** 2), np.sum(theta * (1 - theta))
    rms: Floats = np.sqrt(strength**2 * squared_bias + n * variance) / (n + strength)
    return rms


def tabulate(
    distribution: pd.DataFrame,
    samples: pd.DataFrame,
    beta_cl: pd.DataFrame,
    population: Population,
    *,
    priors: Sequence[Prior],
    coverage: float,
) -> pd.DataFrame:
    """Both errors against strength at up to three N, and then the strengths that are marked."""
    theta, k = distribution["probability"].to_numpy(), population.k
    names = title_columns(population, entropy_bits(theta))
    marks = _marks(priors, k, coverage)
    medians = beta_cl[beta_cl["distribution"] == population.id].set_index("n")["median"]
    thirds = np.array_split(medians.index.to_numpy(), min(3, len(medians)))
    favoured = k * medians.loc[[third[(len(third) - 1) // 2] for third in thirds]]
    favoured = favoured.where((favoured > 0) & (favoured < math.inf))
    ends = pd.Series([*marks.values(), *favoured, 1 / k, 10 * k])
    grid = np.geomspace(ends.min() / 3, ends.max() * 3, 50)
    first_block = samples[~samples["redrawn"] & (samples["replicate"] <= BLOCK_SIZE)]
    parts = []
    for n, at_beta_cl in zip(favoured.index, favoured, strict=True):
        nearby = [] if math.isnan(at_beta_cl) else at_beta_cl * _AROUND_BETA_CL
        strength = np.union1d(grid, nearby)
        curve = {"n": n, "strength": strength, "is_beta_cl": strength == at_beta_cl}
        curve["probability_rms"] = probability_rms(theta, strength, n)
        own = first_block[first_block["n"] == n]
        curve["entropy_rms_bits"] = _entropy_rms(own, k, strength, names["true_bits"])
        parts.append(pd.DataFrame(names | curve))
    parts.append(pd.DataFrame(names | {"prior": list(marks), "strength": list(marks.values())}))
    return pd.concat(parts, ignore_index=True).astype({"n": "Int64"})


def _marks(priors: Sequence[Prior], k: int, coverage: float) -> dict[str, float]:
    """The strengths to mark with vertical lines.

    A prior whose mean is not uniform is left out, since the curves are for a uniform one. So is a
    strength of 0, which the logarithmic axis cannot show.
    """
    marks = {"Weakened, Eq. 15": us.dominance.max_strength(k, coverage)}
    for prior in (prior for prior in priors if prior.mean is None):
        marks[f"{prior.label}, {formula(prior)}"] = prior.strength(k)
    return {label: strength for label, strength in marks.items() if strength > 0}


def _entropy_rms(samples: pd.DataFrame, k: int, strength: Floats, true_bits: float) -> Floats:
    _, (table,) = fixed_batches(samples)
    means = [
        us.entropy(table, k, method="dirichlet", beta=s / k, base=2).estimate for s in strength
    ]
    rms: Floats = np.sqrt(np.mean((np.array(means) - true_bits) ** 2, axis=1))
    return rms


def draw(data: pd.DataFrame) -> Figure:
    """A row for each distribution: the probabilities on the left, and the entropy on the right."""
    figure, rows = rows_of_panels(data, "distribution", height=1.5)
    entries: dict[str, Any] = {}
    for row, panel in rows:
        for axes, (column, label) in zip(row, _ERRORS.items(), strict=True):
            entries |= _draw_errors(axes, panel[panel["prior"].isna()], column)
            entries |= _draw_marks(axes, panel[panel["prior"].notna()])
            axes.set(xscale="log", xmargin=0)
            axes.xaxis.set_minor_locator(NullLocator())
            error_axis(axes, panel[column], label)
        row[0].set_title(title(panel), pad=11)
    for axes in row:
        axes.set_xlabel(r"Prior strength $s = K\beta$ (pseudocounts)")
    figure.align_ylabels()
    legend_below(figure, [(handle, label) for label, handle in entries.items()])
    return figure


def _draw_errors(axes: Axes, curves: pd.DataFrame, column: str) -> dict[str, Any]:
    entries = {}
    for index, (n, curve) in enumerate(curves.groupby("n")):
        look: dict[str, Any] = {"color": f"C{index}", "linestyle": ("-", "--", "-.")[index]}
        (entries[f"$N$ = {n:,.0f}"],) = axes.plot(curve["strength"], curve[column], **look)
    peaks = curves[curves["is_beta_cl"].astype(bool)]
    if len(peaks):
        star: dict[str, Any] = {"markersize": 7, "markerfacecolor": "white", "markeredgewidth": 0.7}
        label = r"Median $K\beta_\mathrm{cl}$"
        (entries[label],) = axes.plot(peaks["strength"], peaks[column], "k*", **star)
    return entries


def _draw_marks(axes: Axes, marks: pd.DataFrame) -> dict[str, Any]:
    entries = {}
    on_top = {"transform": axes.get_xaxis_transform(), "clip_on": False, "linestyle": ""}
    # Neighbours alternate in height, so that their markers do not touch.
    heights = 1.01 + 0.07 * (marks["strength"].rank(method="first") % 2)
    rows = zip(marks["prior"], marks["strength"], heights, strict=True)
    for index, (label, strength, height) in enumerate(rows):
        axes.axvline(strength, color="0.8", linewidth=0.5, zorder=0)
        look: dict[str, Any] = series(index) | {"color": "0.25"} | on_top
        (entries[as_text(label)],) = axes.plot([strength], [height], **look)
    return entries
