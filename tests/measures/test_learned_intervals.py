"""Each part of the learned strength's intervals, on a table where that part decides."""

import math

import numpy as np
import pytest
from scipy import sparse, stats

import undersampled as us
from undersampled.measures.joint import joint_of_table
from undersampled.measures.learned_strength.entropies import with_entropies
from undersampled.measures.learned_strength.information import information
from undersampled.measures.learned_strength.posterior import Mixture
from undersampled.measures.learned_strength.remainder import Fit

ZIPF = 1 / np.arange(1, 2001) / (1 / np.arange(1, 2001)).sum()
COUNTS = np.random.default_rng(0).multinomial(600, ZIPF)


def width(found):
    return np.ptp(found.interval())


def test_each_draw_of_a_function_tells_as_much_however_rare_its_label():
    joint = joint_of_table(COUNTS[:, None] * np.eye(4)[np.arange(2000) % 4])
    log_ratios = np.log(joint.n / joint.column_totals)[joint.columns]
    assert information(joint).pointwise == pytest.approx(log_ratios, abs=0.05)


def test_samples_that_share_nothing_have_no_noise_from_how_rare_their_categories_are():
    """What is left is the room for exceptions, whose probability may be 2 or 3 in N."""
    counts = np.random.default_rng(0).poisson(3, 1000)
    found = us.jensen_shannon(np.pad(counts, (0, 1000)), np.pad(counts, (1000, 0)))
    assert width(found) < stats.entropy([2.5, counts.sum()])


def test_an_independent_full_table_has_the_variance_of_a_chi_square():
    found = information(joint_of_table(np.full((4, 4), 1000))).sampling_variance
    assert found * (2 * 16_000) ** 2 == pytest.approx(stats.chi2(9).var(), rel=0.1)


def test_a_weak_divergence_has_the_variance_of_a_noncentral_chi_square():
    change = 0.0125 * (-1) ** np.arange(2000)
    counts = np.random.default_rng(0).poisson(1000 * (1 + np.array([change, -change])))
    law = stats.ncx2(1999, 2 * 2000 * 1000 * 0.0125**2)
    assert 2 * counts.sum() * us.jensen_shannon(*counts).std == pytest.approx(law.std(), rel=0.1)


def test_a_full_pair_loses_the_bias_of_miller_and_madow():
    a, b = [150, 30, 20], [60, 70, 70]
    bias = us.jensen_shannon(a, b, method="plugin").estimate - us.jensen_shannon(a, b).estimate
    assert bias == pytest.approx((3 - 1) / (2 * 400), rel=0.2)


def test_perfect_information_allows_exceptions_that_would_often_be_missed():
    """Exceptions with the probability 2 / N are all missed in one sample of seven."""
    low = us.jensen_shannon([50_000, 0], [0, 50_000]).interval()[0]
    assert math.log(2) - low > stats.entropy([2, 10**5 - 2]) / 1.1


def test_a_variable_tells_its_whole_entropy_about_itself_and_leaves_none():
    table, whole = sparse.diags_array(COUNTS, dtype=int), us.entropy(COUNTS)
    shared, left = us.mutual_information(table=table), us.conditional_entropy(table=table)
    assert shared.interval()[1] > math.log(np.count_nonzero(COUNTS))
    assert shared.std > 0.8 * whole.std
    # The uncertainty of the entropy counts once. Counted twice, it would reach 1.41 times as far.
    assert left.interval()[1] < 1.3 * (whole.interval()[1] - whole.estimate)


def test_draws_alone_in_their_row_and_column_bring_the_uncertainty_of_the_unseen():
    certain = Fit(Mixture(np.ones(1), np.zeros(1), np.zeros(1)), *np.zeros((3, 1)))
    found = with_entropies(joint_of_table(sparse.diags_array(COUNTS, dtype=int)), certain, 1, 0)
    assert 0.5 < found.variance / us.entropy(COUNTS).std ** 2 < 1


def test_a_coin_leaves_all_the_uncertainty_of_an_entropy():
    heads = np.random.default_rng(1).binomial(COUNTS, 0.5)
    left = us.conditional_entropy(table=[heads, COUNTS - heads])
    assert left.interval()[1] > us.entropy(COUNTS).interval(0.9)[1]


def test_labels_seen_once_may_be_noise_though_the_others_tell_nearly_all():
    """Half the draws come from a vast tail that the two populations share."""
    common, tail = np.eye(2).repeat(20, 0) * 0.98 + 0.01, np.full((10**5, 2), 2e-4)
    truth = (math.log(2) - stats.entropy([0.99, 0.01])) / 2
    p = np.r_[common, tail].T / 40
    counts = np.random.default_rng(0).multinomial(300, p)
    for found in (us.jensen_shannon(*counts), us.mutual_information(table=counts)):
        assert found.interval()[0] < truth < found.estimate


def test_faint_noise_is_allowed_for_though_the_pooled_entropies_miss_it():
    rows, columns = np.arange(570), np.arange(170)
    p = np.outer((rows + 1) ** -0.5, np.ones(170)) * ((rows[:, None] % 5 == columns % 5) + 0.003)
    p /= p.sum()
    truth = stats.entropy(p.ravel(), np.outer(p.sum(axis=1), p.sum(axis=0)).ravel())
    for counts in np.random.default_rng(0).multinomial(50_000, p.ravel(), 4):
        assert us.mutual_information(table=counts.reshape(p.shape)).interval()[0] < truth
