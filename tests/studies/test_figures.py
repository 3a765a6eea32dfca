import itertools
import math

import numpy as np
import pandas as pd
import pytest
from figure_checks import LONG_NAME, assert_nothing_overlaps_or_is_clipped
from workflow_runs import population

from undersampled.dominance import Prior
from undersampled.studies.decampos2011 import figures, limits
from undersampled.studies.nemenman2002 import errors, prior_entropy, typical_distributions


def estimates_for(entries, true_bits):
    rows = itertools.product([entry.id for entry in entries], [10, 1000], range(1, 41))
    frame = pd.DataFrame(rows, columns=["distribution", "n", "replicate"])
    return frame.assign(
        estimator="nsb",
        redrawn=False,
        true_bits=true_bits,
        estimate_bits=true_bits + frame["replicate"],
        std_bits=1,
    )


@pytest.mark.parametrize("count", [1, 9])
def test_fig4_has_a_panel_for_each_distribution(count):
    entries = [population(family="zipf", name=f"{LONG_NAME} {i}") for i in range(count)]
    data = errors.tabulate_nsb(
        estimates_for(entries, 2.0), entries, [entries[0].id], {"nsb": "NSB"}
    )
    figure = errors.draw_nsb(data)
    assert len(figure.axes) == count
    assert figure.axes[0].lines[1].get_ydata().tolist() == [0.5, 0.5]
    assert data[["low_relative", "high_relative"]].iloc[0].tolist() == [0.5, 19.5]
    assert_nothing_overlaps_or_is_clipped(figure)


def test_fig4_is_in_bits_where_there_is_no_entropy():
    entries = [population(family="dirichlet", beta=1e-9)]
    data = errors.tabulate_nsb(estimates_for(entries, 0.0), entries, [], {"nsb": "NSB"})
    assert data["error_bits"].tolist() == [1, 1]
    assert errors.draw_nsb(data).axes[0].get_ylabel() == "Error (bits)"


def test_fig1_keeps_a_single_spike_among_a_million_categories():
    probabilities = pd.DataFrame({"probability": np.eye(1, 10**6, 123_456)[0]})
    data = typical_distributions.tabulate(probabilities, population(10**6, family="zipf"))
    assert len(data) == 2000
    assert data.query("first_bin <= 123457 <= last_bin")["probability"].item() == 1
    assert_nothing_overlaps_or_is_clipped(typical_distributions.draw(data))


def test_fig2_peaks_at_the_printed_standard_deviation():
    data = prior_entropy.tabulate([1000])
    peak = data.iloc[data["sigma_bits"].argmax()]
    assert peak["sigma_bits"] == pytest.approx(0.61, abs=0.005)
    assert peak["beta"] == pytest.approx(1 / 1000, rel=0.15)


def test_a_weakened_prior_tends_to_a_constant_coverage():
    data = limits.by_prior([Prior("A", 2, 0)], [10**6])
    assert data["coverage"].tolist() == pytest.approx([0, math.exp(-1)], abs=1e-4)


def test_many_priors_with_long_names_fit_in_the_legend():
    entries = [Prior(f"{LONG_NAME} {c}", c, 0) for c in range(9)]
    data = limits.by_prior(entries, [2, 3, 100]).query("weakened")
    figure = figures.draw_priors(data, ["coverage"], weakened=True)
    assert len(figure.legends[0].texts) == 9
    assert_nothing_overlaps_or_is_clipped(figure)


def test_each_item_of_the_second_paper_says_that_it_is_reconstructed_and_about_the_epsilon_set():
    priors, held = (
        limits.by_prior([Prior("A", 1, 0)], [2, 3]),
        limits.by_categories([2, 3], 0.5, None),
    )
    by_size = limits.by_sample_size([2], [4, 5], 0.5)
    drawn = [
        figures.draw_priors(priors.query("weakened"), ["coverage", "fitness"], weakened=True),
        *(figures.draw_limits(held, quantity) for quantity in ("epsilon", "strength")),
        figures.draw_fitness_by_coverage(limits.fitness_by_coverage([2])),
        figures.draw_strength_by_sample_size(by_size),
    ]
    for figure in drawn:
        assert figure.get_suptitle().startswith("Reconstructed")
        assert all("ε-set" in axes.get_ylabel() for axes in figure.axes)
    assert drawn[0].legends[0].texts[0].get_text() == "A divided by $k$, s = 1/k"
    assert limits.show(limits.with_printed(by_size))[1].startswith("Reconstructed")


def test_the_two_limits_meet_at_two_categories():
    data = limits.by_categories([2], coverage=0.5, fitness=None)
    assert data["strength"].tolist() == pytest.approx([6, 6])
    assert data["epsilon"].tolist() == pytest.approx([0.5, 0.5])


def test_the_second_table_has_the_printed_value_only_at_the_papers_coverage():
    half, most = (
        limits.show(limits.with_printed(limits.by_sample_size([2], [3, 4], coverage)))[0]
        for coverage in (0.5, 0.9)
    )
    assert half.iloc[0].tolist() == [2, "∞", "24.00", "6.000", "6"]
    assert "Printed" not in most
