"""The ranked probabilities of a typical distribution, against Eqs. 14 and 15 and the exact law."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator

from undersampled.measures.prior_entropy import beta_expecting
from undersampled.pipeline.simulation.plan import Population
from undersampled.plotting.axes import count_axis
from undersampled.plotting.panels import GREY, legend_below, rows_of_panels
from undersampled.simulate import ranks
from undersampled.simulate.families import entropy_bits
from undersampled.studies.nemenman2002.titles import title, title_columns

_LOWEST = 1e-100
_LOOKS: dict[str, dict[str, Any]] = {
    "probability": {"label": "The distribution", "color": "C0", "marker": ".", "linestyle": ""},
    "exact_law": {"label": "Exact law", "color": "black", "linewidth": 0.9},
    "eq14": {"label": "Eq. 14", "color": "C1", "linestyle": "--"},
    "eq15": {"label": "Eq. 15", "color": "C2", "linestyle": "-."},
}


def tabulate(distribution: pd.DataFrame, population: Population) -> pd.DataFrame:
    """One row a rank: all near either end, and fewer between.

    A distribution that is not a plain Dirichlet draw gets the beta that expects its entropy.
    """
    ranked = np.sort(distribution["probability"].to_numpy())[::-1]
    k, bits = len(ranked), entropy_bits(ranked)
    is_typical = population.family == "dirichlet" and not population.empty_categories
    beta = population.parameters["beta"] if is_typical else float(beta_expecting(bits, k))
    from_top = np.geomspace(1, k, 60)
    rank = np.unique(np.r_[1:11, from_top, k + 1 - from_top, np.linspace(1, k, 40)].round())
    rank = rank[rank <= k].astype(int)
    return pd.DataFrame(
        {
            **title_columns(population, bits),
            "beta": beta,
            "rank": rank,
            "probability": ranked[rank - 1],
            "exact_law": ranks.exact_law(rank, k, beta),
            "eq14": ranks.head_law(rank, k, beta),
            "eq15": ranks.tail_law(rank, k, beta),
        }
    )


def draw(data: pd.DataFrame) -> Figure:
    """A row for each distribution: common categories on the left, and rare ones on the right."""
    figure, rows = rows_of_panels(data, "distribution", height=1.9)
    for (head, tail), panel in rows:
        lines = {
            name: axes.plot("rank", name, data=panel, **_LOOKS[name])[0]
            for axes, law in ((head, "eq14"), (tail, "eq15"))
            for name in ("probability", "exact_law", law)
        }
        head.set_title(title(panel))
        tail.set_title(f"Laws for β = {panel['beta'].iloc[0]:.3g}")
        _scale_head(head, panel)
        _scale_tail(tail, panel)
    for axes in rows[-1][0]:
        axes.set_xlabel("Rank $i$")
    figure.align_ylabels()
    legend_below(figure, [(lines[name], look["label"]) for name, look in _LOOKS.items()])
    return figure


def _scale_head(axes: Axes, panel: pd.DataFrame) -> None:
    """Linear in q, with room below zero to see Eq. 14 leave."""
    top = panel[["probability", "exact_law"]].to_numpy().max()
    bottom = np.clip(panel["eq14"].min(), np.clip(panel["eq14"].iloc[0], -3 * top, -top / 2), 0)
    axes.axhline(0, color=GREY, linewidth=0.6, zorder=1)
    axes.set(ylabel="Probability $q_i$", ylim=(bottom - 0.1 * top, 1.1 * top))
    axes.yaxis.set_major_formatter("{x:.3g}")
    count_axis(axes, panel["rank"], "")


def _scale_tail(axes: Axes, panel: pd.DataFrame) -> None:
    """Logarithmic in q, and without the ranks that lie below the axis."""
    values = panel[["probability", "exact_law"]].to_numpy()
    low, high = max(values[values > 0].min(), _LOWEST), values.max()
    margin = 2 * (high / low) ** 0.03
    last = panel["rank"].to_numpy()[(values >= low).any(axis=1)].max() + 1
    axes.set(xlim=(-0.04 * last, 1.04 * last), ylim=(low / margin, high * margin))
    axes.set_yscale("log", nonpositive="mask")
    if low < 1e-20:  # Matplotlib would label odd powers, such as -17 and -34
        powers = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(np.log10(low), 0)
        axes.set_yticks([10.0**power for power in powers if 10.0**power >= low / margin])
        axes.yaxis.set_minor_locator(NullLocator())
    axes.set_ylabel("Probability $q_i$")
    axes.locator_params("x", nbins=5, steps=[1, 2, 5, 10], integer=True)
    axes.xaxis.set_major_formatter("{x:,.0f}")
