"""Fig. 2: the entropy that a Dirichlet prior expects before any data (Eqs. 8 and 9)."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch

import undersampled as us
from undersampled.plotting.panels import GREY, legend_below, panels, series

LINEAR_FROM, LARGEST_BETA = 0.25, 2.0
_DASHES = ["-", "--", "-.", ":"]


def tabulate(alphabet_sizes: Sequence[int]) -> pd.DataFrame:
    """xi and sigma on one grid of beta, which starts well below the peak of sigma at 1 / K."""
    smallest = 10.0 ** min(-7, -3 - math.ceil(math.log10(max(alphabet_sizes))))
    logarithmic = np.geomspace(smallest, LINEAR_FROM, 240, endpoint=False)
    beta = np.append(logarithmic, np.linspace(LINEAR_FROM, LARGEST_BETA, 71))
    curves = []
    for k in alphabet_sizes:
        prior = us.prior_entropy(k, beta, base=2)
        curve = {"k": k, "beta": beta, "xi_bits": prior.estimate, "sigma_bits": prior.std}
        relative = {"xi_relative": prior.estimate, "sigma_relative": prior.std}
        curves.append(pd.DataFrame(curve | {n: v / math.log2(k) for n, v in relative.items()}))
    return pd.concat(curves)


def draw(data: pd.DataFrame) -> Figure:
    """xi / log2 K with bands of sigma, and sigma in an inset that is half logarithmic."""
    figure, ((axes,),) = panels(size=(4.6, 3.5))
    # Small alphabets have low curves, so the axis reaches down to keep the inset clear of them.
    floor = (data["xi_relative"] - data["sigma_relative"])[data["beta"] >= 0.55].min()
    bottom = min(0.0, (floor - 0.57) / (1 - 0.57))
    left, right = (
        axes.inset_axes((0.4, 0.14, 0.35, 0.38)),
        axes.inset_axes((0.75, 0.14, 0.22, 0.38)),
    )
    entries = []
    for index, (k, curve) in enumerate(data.groupby("k")):
        look = {"color": series(index)["color"], "linestyle": _DASHES[index % len(_DASHES)]}
        beta, xi, sigma = curve["beta"], curve["xi_relative"], curve["sigma_relative"]
        axes.fill_between(beta, xi - sigma, xi + sigma, color=GREY, alpha=0.25, linewidth=0)
        entries.append((axes.plot(beta, xi, **look)[0], f"$K$ = {k:,}"))
        for half in (left, right):
            half.plot(beta, curve["sigma_bits"], **look)
    axes.set(xlim=(0, LARGEST_BETA), ylim=(bottom, 1), yticks=np.linspace(0, 1, 6))
    axes.set(xlabel=r"$\beta$", ylabel=r"Expected entropy $\xi(\beta)\,/\,\log_2 K$")
    _join_inset(left, right, data["beta"].min())
    legend_below(figure, [*entries, (Patch(color=GREY, alpha=0.25, linewidth=0), r"$\pm\sigma$")])
    return figure


def _join_inset(left: Axes, right: Axes, smallest: float) -> None:
    left.set(xscale="log", xlim=(smallest, LINEAR_FROM), ylim=(0, 0.8))
    left.set(ylabel=r"$\sigma(\beta)$ (bits)")
    left.set_xticks([10.0**power for power in range(-3, round(math.log10(smallest)) - 1, -2)])
    left.minorticks_off()
    left.set_xlabel(r"$\beta$ (log)", labelpad=1)
    right.set(xlim=(LINEAR_FROM, LARGEST_BETA), ylim=(0, 0.8), yticks=[])
    right.set_xticks([LINEAR_FROM, 1, LARGEST_BETA], ["0.25", "1", "2"])
    right.set_xlabel(r"$\beta$ (linear)", labelpad=2)
    right.spines["left"].set(linestyle=":", color=GREY)
