import numpy as np
import pandas as pd
import pytest
from figure_checks import LONG_NAME, assert_nothing_overlaps_or_is_clipped

from undersampled.counts.containers import as_table
from undersampled.counts.table import CountTable
from undersampled.io.csvfiles import read_csv, write_csv
from undersampled.measures.entropy import entropy_table
from undersampled.studies.datasets import curves, figures


def named(counts):
    names = [f"{LONG_NAME} {index}" for index in range(len(counts))]
    return CountTable.of_fingerprints(as_table(np.array(counts)).fingerprints, names)


@pytest.mark.parametrize("method", ["pym", "plugin"])
def test_samples_of_one_draw_or_one_category_can_be_drawn(method):
    samples = named([[1, 0, 0], [1, 1, 1], [900, 0, 0], [5, 3, 1], [2, 0, 0]])
    estimator = {"method": method, "k": None, "base": None, "level": 0.95}
    by_size = curves.by_subsample(samples, samples.names, estimator, seed=0)
    assert_nothing_overlaps_or_is_clipped(figures.draw_subsamples(by_size, 0.95))
    by_k = curves.by_alphabet_size(samples, samples.names[:2], estimator)
    assert_nothing_overlaps_or_is_clipped(figures.draw_alphabet_sizes(by_k, 0.95))


def test_many_samples_are_all_in_the_rank_plot_and_counted_in_the_summary():
    samples = named(np.random.default_rng(0).poisson(3, (500, 40)))
    figure = figures.draw_ranks(curves.ranked(samples), samples.names[:7])
    assert_nothing_overlaps_or_is_clipped(figure)
    assert len(figure.axes[0].collections[0].get_segments()) == 493
    _, shown, caption = curves.summary(pd.DataFrame(entropy_table(samples, method="plugin")), 0.95)
    assert len(shown) == 60
    assert "Of all 500" in caption


def test_the_largest_alphabet_can_be_drawn(tmp_path):
    samples = named([[9, 3, 1, 1], [1, 1, 1, 1]])
    estimator = {"method": "nsb", "k": 2**1000, "base": None, "level": 0.95}
    write_csv(curves.by_alphabet_size(samples, samples.names, estimator), tmp_path / "k.csv")
    figure = figures.draw_alphabet_sizes(read_csv(tmp_path / "k.csv"), 0.95)
    assert_nothing_overlaps_or_is_clipped(figure)
    assert figure.axes[0].lines[0].get_xdata().max() == pytest.approx(2.0**1000)
