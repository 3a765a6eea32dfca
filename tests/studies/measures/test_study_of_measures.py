import pytest
from figure_checks import assert_nothing_overlaps_or_is_clipped

from undersampled.simulate.sampling import seeded
from undersampled.studies.measures import accuracy, figures
from undersampled.studies.measures.spike_words import information_by_trials


def test_each_true_value_is_what_a_huge_sample_gives():
    for case in accuracy.cases(seed=0):
        found = case.estimate(*case.draw(10**11, seeded(0)), method="plugin")
        assert found.estimate == pytest.approx(case.truth, rel=2e-3), case.measure


def test_scores_have_both_methods_and_can_be_drawn():
    scores = accuracy.scores(seed=0, sample_sizes=[1, 1000], replicates=3, level=0.9)
    assert len(scores) == 4 * 2 * 2
    assert (scores["hit_rate"].isna() == (scores["method"] == "plugin")).all()
    assert_nothing_overlaps_or_is_clipped(figures.draw_accuracy(scores))


def test_all_methods_reach_the_information_in_spike_words():
    data = information_by_trials(seed=0, trials=[1, 10**8], experiments=1, level=0.95)
    last = data[data["trials"] == 10**8]
    assert last["estimate_bits"].tolist() == pytest.approx(last["true_bits"].tolist(), rel=2e-3)
    assert_nothing_overlaps_or_is_clipped(figures.draw_spike_words(data))
