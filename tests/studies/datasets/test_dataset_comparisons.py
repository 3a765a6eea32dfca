import numpy as np
import pytest
from figure_checks import assert_nothing_overlaps_or_is_clipped

import undersampled as us
from undersampled.counts.table import CountTable
from undersampled.io.csvfiles import read_csv, write_csv
from undersampled.plotting.heat_map import divergence_figure
from undersampled.studies.datasets import comparisons

COUNTS = np.array([[30, 5, 1], [2, 2, 2], [4, 20, 9]])
SAMPLES = CountTable(COUNTS, ["007", "b", "001"])


def test_the_named_samples_are_compared_and_keep_their_names(tmp_path):
    write_csv(comparisons.divergences(SAMPLES, ["001", "007"], 2, 0.95), tmp_path / "pairs.csv")
    (row,) = read_csv(tmp_path / "pairs.csv").itertuples()
    assert (row.sample, row.other) == ("007", "001")
    assert row.estimate == pytest.approx(us.jensen_shannon(*COUNTS[::2], base=2).estimate)
    profile = comparisons.profiles(SAMPLES, ["001"], 3, 0.95).set_index("order")
    assert profile.loc[2, "estimate"] == pytest.approx(us.diversity(COUNTS[2], 2, 3).estimate)


@pytest.mark.parametrize(
    ("samples", "names"),
    [(SAMPLES, ["b"]), (CountTable.of_fingerprints(SAMPLES.fingerprints, [*"abc"]), [*"abc"])],
)
def test_one_sample_or_histograms_give_a_note(samples, names):
    figure = divergence_figure(comparisons.divergences(samples, names, None, 0.95), 0.95)
    assert "needs two samples" in figure.axes[0].texts[0].get_text()
    assert_nothing_overlaps_or_is_clipped(figure)
