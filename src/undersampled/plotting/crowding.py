"""Make text fit in a figure that is narrower, or has larger letters, than it was designed for."""

import re
from itertools import pairwise

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

# A space within mathematics, after "=" or before it is no place to break a line.
_WORD = re.compile(r"(?:\\\$|\$[^$]*\$| = |\S)+")


def make_room(figure: Figure) -> None:
    """Wrap titles and labels to their panels, and leave out tick labels that would collide."""
    figure.draw_without_rendering()
    # The labels on the left come first, since wrapping them narrows the panels.
    for axes in figure.axes:
        wrap(axes.yaxis.label, 1.25 * axes.bbox.height)
    figure.draw_without_rendering()
    growth: dict[int, float] = {}  # in pixels, for each row of panels
    for axes in figure.axes:
        # Matplotlib has no public way to the title on the left.
        titles = [axes.title, axes._left_title]  # type: ignore[attr-defined]
        taller = max(wrap(title, axes.bbox.width) for title in titles)
        taller += wrap(axes.xaxis.label, 1.1 * axes.bbox.width)
        row = round(axes.bbox.y1)
        growth[row] = max(growth.get(row, 0), taller)
    figure.set_figheight(figure.get_figheight() + sum(growth.values()) / figure.dpi)
    figure.draw_without_rendering()
    for axes in figure.axes:
        for each in (axes, *axes.child_axes):
            _thin_ticks(each)  # type: ignore[arg-type]


def wrap(text: Text, room: float) -> float:
    """Break a text into lines of at most ``room`` pixels. Return how much taller it has become."""

    def length(line: str) -> float:
        text.set_text(line)
        extent = text.get_window_extent()
        return extent.height if text.get_rotation() == 90 else extent.width

    before, lines = text.get_window_extent().height, []
    for paragraph in text.get_text().splitlines():
        first, *words = _WORD.findall(paragraph) or [""]
        lines.append(first)
        for word in words:
            if length(longer := f"{lines[-1]} {word}") <= room:
                lines[-1] = longer
            else:
                lines.append(word)
    if (longest := length("\n".join(lines))) > 1.1 * room:  # a word that is longer than a line
        text.set_fontsize(float(text.get_fontsize()) * 1.1 * room / longest)
    return text.get_window_extent().height - before


def _thin_ticks(axes: Axes) -> None:
    low, high = sorted(axes.get_xlim())
    labels = [label for label in axes.get_xticklabels() if low <= label.get_position()[0] <= high]
    boxes = [label.get_window_extent().padded(2) for label in labels]
    step = 1
    while any(a.overlaps(b) for a, b in pairwise(boxes[::step])):
        step += 1
    for index, label in enumerate(labels):
        label.set_visible(index % step == 0)
