import numpy as np
import pandas as pd
import pytest
from figure_checks import LONG_NAME, assert_nothing_overlaps_or_is_clipped

from undersampled.counts.table import CountTable
from undersampled.measures.tables import divergence_table, diversity_table
from undersampled.plotting.heat_map import divergence_figure
from undersampled.plotting.profiles import profile_figure


def samples(count):
    counts = np.random.default_rng(0).poisson(3, (count, 12))
    counts[1] = 0
    return CountTable(counts, [f"{LONG_NAME} {index}" for index in range(count)])


@pytest.mark.parametrize(
    ("count", "method"), [(2, "plugin"), (5, "learned_strength"), (70, "plugin")]
)
def test_the_heat_map_shows_each_pair_on_both_sides(count, method):
    table = pd.DataFrame(divergence_table(samples(count), method=method))
    figure = divergence_figure(table, 0.95)
    assert_nothing_overlaps_or_is_clipped(figure)
    square = figure.axes[0].images[0].get_array().filled(np.nan)
    for side in (square, square.T):
        np.testing.assert_array_equal(side[np.triu_indices(count, 1)], table["estimate"])


def test_profiles_colour_the_chosen_samples_and_count_the_others():
    counts = samples(12)
    table = pd.DataFrame(diversity_table(counts, [2, 0, 1]))
    figure = profile_figure(table, counts.names[2:3], 0.95)
    assert_nothing_overlaps_or_is_clipped(figure)
    first = table[table["sample"] == counts.names[2]].sort_values("order")
    np.testing.assert_array_equal(
        figure.axes[0].lines[0].get_xydata(), first[["order", "estimate"]]
    )
    assert "The other 10" in [text.get_text() for text in figure.legends[0].texts]
