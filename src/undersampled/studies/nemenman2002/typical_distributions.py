"""Fig. 1: what distributions that are typical in a Dirichlet prior look like."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from undersampled.pipeline.simulation.plan import Population
from undersampled.plotting.panels import columns_of_panels, even_columns
from undersampled.simulate.families import entropy_bits
from undersampled.studies.nemenman2002.titles import title, title_columns

MOST_BARS = 2000  # more than a page can tell apart


def tabulate(distribution: pd.DataFrame, population: Population) -> pd.DataFrame:
    """One row a bar. Beyond `MOST_BARS` categories, a bar is the highest of a run of neighbours."""
    probabilities = distribution["probability"].to_numpy()
    k = len(probabilities)
    starts = np.arange(0, k, -(-k // MOST_BARS))
    return pd.DataFrame(
        {
            **title_columns(population, entropy_bits(probabilities)),
            "first_bin": starts + 1,
            "last_bin": np.append(starts[1:], k),
            "probability": np.maximum.reduceat(probabilities, starts),
        }
    )


def draw(data: pd.DataFrame) -> Figure:
    """Stacked panels of probability against bin number."""
    groups = [panel for _, panel in data.groupby("distribution", sort=False)]
    figure, all_axes = columns_of_panels(even_columns(len(groups)), size=(3.5, 1.45))
    for axes, panel in zip(all_axes, groups, strict=True):
        width = float(np.clip(140 / len(panel), 0.5, 12))
        axes.vlines(panel["first_bin"], 0, panel["probability"], linewidth=width)
        axes.set_title(title(panel))
        axes.set_ylim(bottom=0)
        axes.locator_params("x", nbins=5, integer=True)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.yaxis.set_major_formatter("{x:.3g}")
    figure.supxlabel("Bin number $i$")
    is_thinned = (data["last_bin"] > data["first_bin"]).any()
    figure.supylabel(
        "Probability $q_i$" + ("\n(highest of nearby categories)" if is_thinned else "")
    )
    return figure
