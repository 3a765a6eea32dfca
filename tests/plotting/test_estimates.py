import io

import numpy as np
import pytest

import undersampled as us
from undersampled.measures.entropy import entropy_table
from undersampled.plotting.estimates import estimates_figure


def table_of(rows, **options):
    text = "site,a,b,c\n" + "".join(f"s{i},{row}\n" for i, row in enumerate(rows))
    return entropy_table(us.read_counts(io.BytesIO(text.encode()), "samples-in-rows"), **options)


@pytest.mark.parametrize("size", [1, 33, 100])
def test_each_estimate_is_drawn_on_its_interval(size):
    table = table_of([f"{i + 5},3,1" for i in range(size)], k=4, method="dirichlet", beta=1)
    (axes,) = estimates_figure(table, 0.95).axes
    estimates, heights = axes.lines[0].get_data()
    ends = np.array(axes.collections[0].get_segments())
    assert estimates.tolist() == table["estimate"]
    assert ends[:, :, 0].T.tolist() == [table["low"], table["high"]]
    assert ends[:, 0, 1].tolist() == heights.tolist()
    assert ("s0" in [label.get_text() for label in axes.get_yticklabels()]) == (size <= 60)


@pytest.mark.parametrize("options", [{"method": "plugin"}, {"method": "nsb", "k": np.inf}])
def test_samples_without_a_finite_estimate(options):
    for rows in (["0,0,0"], ["0,0,0", "1,1,1"]):
        figure = estimates_figure(table_of(rows, **options), 0.95)
        figure.draw_without_rendering()
        assert figure.axes[0].get_yticklabels()[0].get_text() == "s0 (no data)"
