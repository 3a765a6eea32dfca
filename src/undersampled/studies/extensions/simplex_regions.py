"""The simplex of three categories, with each prior's dominance region and its epsilon-set."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Polygon

from undersampled import dominance
from undersampled.dominance import Prior
from undersampled.numerics.arrays import Floats
from undersampled.plotting.panels import as_text, legend_below, panels

_THETA = ["theta_1", "theta_2", "theta_3"]
_CORNERS = np.array([[0, 0], [1, 0], [0.5, math.sqrt(3) / 2]])  # of the simplex, on the page
_LOOKS: dict[str, dict[str, Any]] = {
    "exact": {"label": "Exact dominance region", "facecolor": ("C0", 0.25), "edgecolor": "C0"},
    "epsilon": {
        "label": "The paper's ε-set",
        "facecolor": "none",
        "edgecolor": "C1",
        "linestyle": "--",
    },
}


def boundary(strength: float, mean: Floats, steps: int = 60) -> Floats:
    """Points round the edge of the exact region, for infinite N.

    The region is convex, so bisection finds where each ray from the prior mean leaves it.
    """
    along = np.linspace(0, 1, steps, endpoint=False)[:, None]
    corners = np.eye(3)
    border = np.concatenate([(1 - along) * corners[i - 1] + along * corners[i] for i in range(3)])
    reach = np.zeros((len(border), 1))
    for step in 0.5 ** np.arange(1, 41):
        theta = mean + (reach + step) * (border - mean)
        reach += step * dominance.dominates(theta, strength, prior_mean=mean)[:, None]
    points: Floats = mean + reach * (border - mean)
    return points


def tabulate(priors: Sequence[Prior]) -> pd.DataFrame:
    """Both outlines of each prior, weakest first. A strength of 0 is the MLE, and is left out.

    So is a prior whose mean is for another number of categories.
    """
    shown = [p for p in priors if p.coefficient > 0 and 3 in dict(p.means([3]))]
    outlines = []
    for prior in sorted(
        shown or [dominance.USUAL_PRIORS["haldane"]], key=lambda prior: prior.strength(3)
    ):
        strength = prior.strength(3)
        mean = prior.mean.over(3) if prior.mean else np.full(3, 1 / 3)
        epsilon = dominance.epsilon(strength, 3, prior_mean=mean)
        vertices = dominance.epsilon_vertices(3, epsilon, prior_mean=mean)
        for region in ("exact", "epsilon"):
            names = {"prior": prior.label, "strength": strength, "region": region}
            names["coverage"] = dominance.coverage(strength, 3, region=region, prior_mean=mean)
            points = boundary(strength, mean) if region == "exact" else vertices
            outlines.append(pd.DataFrame(names | dict(zip(_THETA, points.T, strict=True))))
    return pd.concat(outlines, ignore_index=True)


def draw(data: pd.DataFrame) -> Figure:
    """A triangle for each prior."""
    groups = list(data.groupby("prior", sort=False))
    rows = math.ceil(len(groups) / 4)
    headings = {
        name: as_text(f"{name}, s = {panel['strength'].iloc[0]:.3g}", width=22)
        for name, panel in groups
    }
    height = 2.0 + 0.14 * max(heading.count("\n") for heading in headings.values())
    figure, grid = panels(rows, math.ceil(len(groups) / rows), size=(1.75, height))
    for axes in grid.flat:
        axes.set_axis_off()
    for axes, (name, panel) in zip(grid.flat, groups, strict=False):
        _draw_simplex(axes)
        shares, patches = [], []
        for region, look in _LOOKS.items():
            outline = panel[panel["region"] == region]
            patches.append(axes.add_patch(Polygon(outline[_THETA].to_numpy() @ _CORNERS, **look)))
            shares.append(outline["coverage"].iloc[0])
        coverages = f"Exact {shares[0]:.1%}, ε-set {shares[1]:.1%}"
        axes.set_title(f"{headings[name]}\n{coverages}", loc="center", fontsize="small")
    legend_below(figure, [(patch, str(patch.get_label())) for patch in patches])
    return figure


def _draw_simplex(axes: Axes) -> None:
    axes.add_patch(Polygon(_CORNERS, fill=False, edgecolor="black", linewidth=0.6))
    axes.plot(*_CORNERS.mean(axis=0), "k+", markeredgewidth=0.6)
    places = [
        (0, -0.03, "left", "top"),
        (1, -0.03, "right", "top"),
        (0.5, 0.89, "center", "bottom"),
    ]
    for index, (x, y, ha, va) in enumerate(places, 1):
        axes.text(x, y, rf"$\theta_{index}$ = 1", ha=ha, va=va, fontsize="small")
    axes.set(xlim=(-0.04, 1.04), ylim=(-0.12, 1.0), aspect="equal", anchor="N")
