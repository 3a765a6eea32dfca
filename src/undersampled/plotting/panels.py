"""What all figures share: the style, a grid of panels, series that stay apart, and saving."""

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from undersampled.io.csvfiles import write_csv
from undersampled.plotting import crowding, style

Legend = dict[str, Any]  # label -> handle

GREY = "0.45"
_MARKERS = "os^Dv<>PX*h"
# Without their dates, the same figure gives the same bytes.
_METADATA = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


class _Figure(Figure):
    is_crowded = False  # whether its panels have less room for text than they were designed with


def panels(
    rows: int = 1, columns: int = 1, *, size: tuple[float, float] = (3.5, 2.7), **options: Any
) -> tuple[Figure, Any]:
    """A figure in the chosen style, and its 2-D array of axes.

    Each panel measures ``size`` inches, unless the style sets the figure's width or another size of
    text. Columns that do not fit into that width are moved below the others.
    """
    width, letters, most = _room(size[0] * columns)
    bands = math.ceil(columns / most)
    across = math.ceil(columns / bands)
    stretch = width / (size[0] * across)
    # The height is a compromise between keeping a panel's shape and leaving room for its text.
    height = size[1] * rows * bands * max(math.sqrt(stretch * letters), 0.9 * letters)
    figure = _Figure(figsize=(width, height), layout="constrained")
    FigureCanvasAgg(figure)  # it keeps the sizes of texts, from one measurement to the next
    figure.is_crowded = stretch < letters
    grid = np.hstack(
        np.split(figure.subplots(rows * bands, across, squeeze=False, **options), bands)
    )
    for unused in grid[:, columns:].flat:
        unused.remove()
    return figure, grid[:, :columns]


def _room(designed_width: float) -> tuple[float, float, int]:
    """The width in inches, the size of text relative to the design, and how many columns fit."""
    chosen = style.apply()
    letters = mpl.rcParams["font.size"] / style.DESIGN_POINTS
    narrowest = style.NARROWEST * letters
    width = chosen or max(designed_width, narrowest)
    return width, letters, max(2, int(2 * width / narrowest))


def columns_of_panels(
    heights: Sequence[int], *, size: tuple[float, float], **options: Any
) -> tuple[Figure, list[Axes]]:
    """Columns with these numbers of panels, and their axes in order down each column."""
    figure, grid = panels(max(heights), len(heights), size=size, **options)
    figure.set_figheight(figure.get_figheight() + 0.45)  # for the labels under the last row
    for column, height in enumerate(heights):
        for unused in grid[height:, column]:
            unused.remove()
    return figure, [axes for i, height in enumerate(heights) for axes in grid[:height, i]]


def rows_of_panels(
    data: pd.DataFrame, by: str, *, height: float
) -> tuple[Figure, list[tuple[Any, pd.DataFrame]]]:
    """A row of two panels for each value in the column ``by``: its two axes, and its data."""
    groups = [group for _, group in data.groupby(by, sort=False)]
    figure, grid = panels(len(groups), 2, size=(3.5, height))
    figure.set_figheight(figure.get_figheight() + 0.45)  # for the labels under the last row
    return figure, list(zip(grid, groups, strict=True))


def grid_of_panels(count: int, x_label: str, y_label: str) -> tuple[Figure, list[Axes]]:
    """Rows of up to three panels, with the labels along the left and lower edges."""
    columns = 2 if count == 4 else min(count, 3, _room(7.5)[2])
    size = {1: (5.0, 2.8), 2: (3.6, 2.2), 3: (2.5, 1.9)}[columns]
    figure, grid = panels(math.ceil(count / columns), columns, size=size)
    figure.set_figheight(figure.get_figheight() + 0.3)  # for the labels under the last row
    for unused in grid.flat[count:]:
        unused.remove()
    used = list(grid.flat[:count])
    for axes in used[::columns]:
        axes.set_ylabel(y_label)
    for axes in used[-columns:]:
        axes.set_xlabel(x_label)
    return figure, used


def even_columns(count: int, most: int = 5) -> list[int]:
    """Heights of the fewest columns that hold ``count`` panels, with at most ``most`` in each.

    >>> even_columns(9)
    [5, 4]
    """
    columns = math.ceil(count / most)
    return [len(range(column, count, columns)) for column in range(columns)]


def series(index: int, points: int = 1) -> dict[str, Any]:
    """The colour and marker of a series. Markers thin out on a curve of many points."""
    colours = mpl.rcParams["axes.prop_cycle"].by_key().get("color", ["black"])
    look = {"color": colours[index % len(colours)], "marker": _MARKERS[index % len(_MARKERS)]}
    # Staggered, so that the markers of curves that coincide all stay in sight.
    return look if points <= 30 else look | {"markevery": (0.025 * (index % 4), 0.1)}


def guide(axes: Axes, level: float) -> Line2D:
    """A dotted line to read the curves against."""
    return axes.axhline(level, color=GREY, linestyle=":", linewidth=0.8)


def as_text(name: object, width: int = 44) -> str:
    """A name from the config, wrapped, and safe from being read as mathematics."""
    return textwrap.fill(str(name), width).replace("$", r"\$")


def legend_below(figure: Figure, entries: Iterable[tuple[Any, str]]) -> None:
    """Put a legend of (handle, label) pairs under the panels, and make the figure taller for it."""
    handles, labels = zip(*entries, strict=True)
    for columns in range(len(labels), 0, -1):
        legend = figure.legend(
            handles, labels, loc="outside lower center", ncols=columns, columnspacing=1.2
        )
        extent = legend.get_window_extent()
        if extent.width <= 0.97 * figure.bbox.width or columns == 1:
            break
        legend.remove()
    if extent.width > 0.97 * figure.bbox.width:
        for text in legend.texts:
            crowding.wrap(text, 0.8 * figure.bbox.width)
    height = legend.get_window_extent().height / figure.dpi
    figure.set_figheight(figure.get_figheight() + height + 0.1)


def save_figure(figure: Figure, data: pd.DataFrame, output: Any) -> None:
    """Write a figure's pictures, and what they show to ``output.csv``."""
    write_csv(data, output.csv)
    save_pictures(figure, output)


def save_pictures(figure: Figure, output: Any) -> None:
    """Write ``output.png``, ``output.pdf`` and, if the job has one, ``output.svg``."""
    if getattr(figure, "is_crowded", False):
        crowding.make_room(figure)
    # Lay the figure out once, and then remove the layout engine. With it, Matplotlib would draw the
    # figure twice for every file that it saves.
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    with mpl.rc_context({"figure.autolayout": False, "figure.constrained_layout.use": False}):
        figure.set_layout_engine(None)
    # To place an axis label, even an empty one, Matplotlib would measure the ticks for every file.
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        if not axis.get_label_text():
            axis.set_label_coords(0, 0)
    figure.savefig(output.png)
    for suffix, metadata in _METADATA.items():
        if hasattr(output, suffix):
            figure.savefig(getattr(output, suffix), metadata=metadata)
