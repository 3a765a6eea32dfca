"""Draw the divergence of every pair of samples as a heat map."""

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from undersampled.plotting.estimates import MOST_NAMED, short_name
from undersampled.plotting.panels import legend_below, panels

_MOST_WRITTEN = 8  # with up to so many samples, each square has room for its numbers


def divergence_figure(table: pd.DataFrame, level: float) -> Figure:
    """The pairs of a `divergence_table`, with the samples in the table's order."""
    if table.empty:
        figure, grid = panels(size=(5.5, 0.6))
        grid[0, 0].set_axis_off()
        note = "A divergence needs two samples whose categories can be matched."
        grid[0, 0].text(0.5, 0.5, note, ha="center", va="center")
        return figure
    positions, names = pd.concat([table["sample"], table["other"]]).factorize()
    first, second = positions.reshape(2, -1)
    size = len(names)
    square = np.full((size, size), np.nan)
    square[first, second] = square[second, first] = table["estimate"]

    labels = [short_name(str(name), 24) for name in names] if size <= MOST_NAMED else []
    side = min(max(3.0, 0.6 * size), 4.8) if size <= 30 else min(0.15 * size, 0.15 * MOST_NAMED)
    margin = 0.06 * max(map(len, labels), default=6)
    figure, grid = panels(size=(side + margin + 1.0, side + margin + 0.2))
    axes, top = grid[0, 0], np.nanmax(square, initial=0) or 1.0
    colours = mpl.colormaps["viridis"].with_extremes(bad="0.93")
    image = axes.imshow(square, cmap=colours, vmin=0, vmax=top, interpolation="nearest")
    label = f"Jensen-Shannon divergence ({table['unit'].iloc[0]})"
    figure.colorbar(image, ax=axes, label=label, shrink=0.8)
    axes.minorticks_off()
    if labels:
        axes.set_xticks(range(size), labels, rotation=90)
        axes.set_yticks(range(size), labels)
        axes.tick_params(length=0)
    else:
        axes.set(xlabel="Sample, in the order of the file", ylabel="Sample")

    has_value = table["estimate"].notna().to_numpy()
    if size <= _MOST_WRITTEN:
        for row, column, pair in zip(first, second, table.to_dict("records"), strict=True):
            look = {"color": "white" if pair["estimate"] < 0.6 * top else "black", "size": "small"}
            texts = f"{pair['estimate']:.3f}", f"{pair['low']:.3f} to\n{pair['high']:.3f}"
            for place, text in zip(((row, column), (column, row)), texts, strict=True):
                if "nan" not in text:
                    axes.text(*place, text, ha="center", va="center", **look)
        if table["low"].notna().any():
            axes.set_title(f"Estimates below the diagonal, {100 * level:g}% intervals above")
    if (doubted := has_value & (table["status"] != "ok").to_numpy()).any():
        x, y = first[doubted] + 0.3, second[doubted] - 0.3
        (dots,) = axes.plot(x, y, "o", color="black", mfc="white", markersize=3)
        legend_below(figure, [(dots, "In doubt: see the status")])
    return figure
