"""Coverage and largest strength of the exact dominance region, beside the epsilon-set's."""

import math
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from scipy.stats import landau

from undersampled import dominance
from undersampled.dominance import Prior
from undersampled.dominance.checks import Region
from undersampled.numerics.arrays import Floats, Indices
from undersampled.plotting.axes import count_axis
from undersampled.plotting.panels import GREY, as_text, legend_below, panels, series
from undersampled.studies.decampos2011.limits import formula

_REGIONS: tuple[Region, ...] = ("exact", "epsilon")
_K_LABEL = "Number of categories $k$"


def landau_offset(coverage: float) -> float:
    """The b in s = 2 / (ln k + b), the exact region's largest strength as k grows.

    For a uniform theta, Eq. 7's chi2 tends to ln k - 2 gamma + L. Here L has the Laplace transform
    exp(u ln u), which is SciPy's Landau variable, rescaled.

    >>> round(landau_offset(0.5), 4)
    0.2013
    """
    quantile = landau.ppf(coverage, loc=math.log(math.pi / 2), scale=math.pi / 2)
    return float(quantile - 2 * np.euler_gamma)


def tabulate(priors: Sequence[Prior], categories: Sequence[int], coverage: float) -> pd.DataFrame:
    """Each prior's coverage, then the largest strength that reaches ``coverage``; N is infinite."""
    k, curves = np.array(categories), []
    for prior, region in product(priors, _REGIONS):
        curve = {"panel": "coverage", "prior": prior.label, "formula": formula(prior)}
        rows = []
        for size, mean in prior.means(categories):
            s = prior.strength(size)
            share = dominance.coverage(s, size, region=region, prior_mean=mean)
            rows.append(curve | {"region": region, "k": size, "strength": s, "coverage": share})
        curves.append(pd.DataFrame(rows))
    for region in _REGIONS:
        law, limit = _large_k_law(k, coverage, region)
        curve = {"panel": "strength", "formula": law, "region": region}
        strength = dominance.max_strength(k, coverage, region=region)
        values = {"k": k, "strength": strength, "coverage": coverage, "large_k_strength": limit}
        curves.append(pd.DataFrame(curve | values))
    return pd.concat(curves, ignore_index=True)


def _large_k_law(k: Indices, coverage: float, region: Region) -> tuple[str, Floats]:
    """The largest strength as k grows: its formula, and its values."""
    if region == "epsilon":
        constant = -2 * math.log(coverage)  # the limit of Eq. 15's numerator
        return f"s = {constant:.3g} / k", constant / k
    offset = landau_offset(coverage)
    bound = np.log(k) + offset
    bound[bound < 0.5] = np.nan  # a low coverage gives the law a pole at small k
    return f"s = 2 / (ln k {'+' if offset > 0 else '-'} {abs(offset):.2g})", 2 / bound


def draw(data: pd.DataFrame) -> Figure:
    """Solid lines for the exact region, and dashed ones for the epsilon-set."""
    figure, ((left, right),) = panels(1, 2, size=(3.5, 2.8))
    entries = _draw_coverage(left, data[data["panel"] == "coverage"])
    _draw_strength(right, data[data["panel"] == "strength"])
    for axes in (left, right):
        count_axis(axes, data["k"], _K_LABEL)
    entries += [
        (Line2D([], [], color=GREY), "Exact region"),
        (Line2D([], [], color=GREY, linestyle="--"), "The paper's ε-set"),
    ]
    legend_below(figure, entries)
    return figure


def _draw_coverage(axes: Axes, panel: pd.DataFrame) -> list[tuple[Line2D, str]]:
    entries = []
    for index, (name, curves) in enumerate(panel.groupby("prior", sort=False)):
        exact, inscribed = (curves[curves["region"] == region] for region in _REGIONS)
        look = series(index, len(exact))
        axes.plot(inscribed["k"], inscribed["coverage"], "--", color=look["color"], linewidth=0.8)
        (line,) = axes.plot(exact["k"], exact["coverage"], **look)
        entries.append((line, f"{as_text(name)}, {as_text(curves['formula'].iloc[0])}"))
    axes.set(title="(a) Coverage of each prior", ylim=(-0.03, 1.03))
    axes.set_ylabel(r"Coverage $\lambda$ (share of the simplex)")
    return entries


def _draw_strength(axes: Axes, panel: pd.DataFrame) -> None:
    for index, (region, curve) in enumerate(panel.groupby("region", sort=False)):
        style = "-" if region == "exact" else "--"
        axes.plot(curve["k"], curve["strength"], style, color="black")
        look: dict[str, Any] = {
            "color": f"C{5 - index}",
            "linewidth": 4,
            "alpha": 0.55,
            "zorder": 1,
        }
        axes.plot(curve["k"], curve["large_k_strength"], label=curve["formula"].iloc[0], **look)
    axes.set_title(f"(b) Largest strength for coverage {panel['coverage'].iloc[0]:g}")
    axes.set(ylabel="Strength $s$ (pseudocounts)", yscale="log")
    axes.legend(title="For large $k$", alignment="left", loc="lower left")
