from types import SimpleNamespace

import pytest
from figure_checks import LONG_NAME, assert_nothing_overlaps_or_is_clipped
from matplotlib.text import Text

from undersampled.plotting import style
from undersampled.plotting.axes import count_axis
from undersampled.plotting.panels import as_text, grid_of_panels, legend_below, save_pictures


@pytest.fixture(autouse=True)
def forget_the_style():
    yield
    style.choose({})
    style.apply()


def drawn(folder, settings, count=2):
    style.choose(style.checked(settings))
    figure, all_axes = grid_of_panels(count, "Sample size $N$", "Relative error of the entropy")
    for axes in all_axes:
        (line,) = axes.plot(sizes := [10, 30, 100, 300, 1000, 3000, 10000], sizes)
        count_axis(axes, sizes, axes.get_xlabel())
        axes.set_title(as_text(LONG_NAME, 30))
    legend_below(figure, [(line, as_text(LONG_NAME))])
    save_pictures(figure, SimpleNamespace(**{s: folder / f"a.{s}" for s in ("png", "svg")}))
    return figure


def test_all_text_follows_the_font_size_of_a_style_file(tmp_path):
    (path := tmp_path / "mine.mplstyle").write_text("font.size: 12  # larger\n")
    small, large = (
        {text.get_fontsize() for text in drawn(tmp_path, given).findobj(Text) if text.get_text()}
        for given in ({}, path)
    )
    assert sorted(large) == pytest.approx([1.5 * size for size in sorted(small)])


@pytest.mark.parametrize(("width", "points", "count"), [(3, 8, 2), (3.4, 9, 3), (7, 16, 3)])
def test_text_still_fits_in_a_crowded_figure(tmp_path, width, points, count):
    figure = drawn(tmp_path, {"figure.figsize": [width, 2], "font.size": points}, count)
    assert figure.get_figwidth() == width
    assert_nothing_overlaps_or_is_clipped(figure)
    boxes = [t.get_window_extent() for t in figure.axes[0].get_xticklabels() if t.get_visible()]
    assert 2 <= len(boxes) < 7
    assert not any(map(type(boxes[0]).overlaps, boxes, boxes[1:]))


def test_an_svg_file_repeats_exactly(tmp_path):
    drawn(tmp_path, {})
    first = (tmp_path / "a.svg").read_bytes()
    drawn(tmp_path, {})
    assert (tmp_path / "a.svg").read_bytes() == first


@pytest.mark.parametrize("line", ["font.sise: 9", "font.size: big", "font.size 9"])
def test_a_bad_line_in_a_style_file_is_refused(tmp_path, line):
    (path := tmp_path / "mine.mplstyle").write_text(f"{line}\n")
    with pytest.raises(ValueError, match=line.partition(":")[0]):
        style.checked(path)
