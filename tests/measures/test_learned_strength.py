"""The model's formulas against plain ones, and its intervals on populations with known answers."""

import itertools
import math

import numpy as np
import pytest
from scipy import sparse, stats
from scipy.spatial.distance import jensenshannon
from scipy.special import logsumexp

import undersampled as us
from undersampled.measures.learned_strength import choices, walk
from undersampled.measures.learned_strength.divergence import log_ratios
from undersampled.measures.learned_strength.prior_means import chance_of_repeating, log_rising


def test_evidence_is_the_dirichlet_multinomial_over_the_multinomial():
    counts, t, s = np.array([4, 0, 1]), np.array([0.2, 0.3, 0.5]), 1.7
    expected = stats.dirichlet_multinomial.logpmf(counts, s * t, 5)
    expected -= stats.multinomial.logpmf(counts, 5, t)
    assert log_rising(s * t, counts).sum() - log_rising(s, 5) == pytest.approx(expected)


def test_shuffled_labels_favour_no_strength():
    """As 1 / s -> 0 the evidence has the slope: pairs in a cell / t_y, less pairs in a row."""
    labels = np.array([0, 0, 0, 0, 1, 1, 2, 2, 2, 3, 4])
    t = chance_of_repeating(np.bincount(labels).astype(float))
    weights = [(a == b) / t[a] for a, b in itertools.permutations(labels, 2)]
    assert np.mean(weights) == pytest.approx(1, abs=0.03)


@pytest.mark.parametrize("counts", [(1, 0), (2, 7), (40, 3000)])
@pytest.mark.parametrize("s", [1.0, 30.0, 3000.0])
def test_log_ratio_is_an_expectation_over_a_beta(counts, s):
    depths, prior = np.array([300.0, 5000.0]), s * np.array([0.3, 0.7])
    beta = stats.beta(*(counts + prior))
    expected = beta.expect(
        lambda u: math.log(2 * u / (u + (1 - u) * 0.06)), lb=beta.ppf(1e-12), ub=beta.isf(1e-12)
    )
    found = log_ratios(np.array(counts, float)[:, None], prior[:, None], depths)
    assert found[0, 0, 0] == pytest.approx(expected, abs=1e-5)


def test_the_forward_pass_equals_the_sum_over_all_paths():
    """One row seen once and one seen twice, with made-up evidence and values."""
    rng, points = np.random.default_rng(0), len(walk.strengths(3))
    log_evidence, value = rng.normal(size=(2, 2, points))
    sums = walk.sum_by_class(log_evidence, [value], np.array([0, 1]), np.ones(2), 3)
    marginal = np.array([0.5, 0.5])
    found = walk.average(sums, [1.0], marginal, private=0.1)

    kernels, drifts = walk._kernels(points), list(choices.DRIFTS.values())
    centres = walk._prior_of_centres(kernels.scatter, marginal)
    step = 0.9 * kernels.last_step + 0.1 * (np.arange(len(centres)) == 0)
    factors = drifts, centres, step, kernels.scatter, kernels.scatter
    prior = np.einsum("d,m,dmn,mt,no->ot", *factors)  # of the strengths of the two rows
    log_weights = np.log(prior) + np.add.outer(*log_evidence)
    assert found.log_evidence == pytest.approx(logsumexp(log_weights))
    weights, total = np.exp(log_weights - found.log_evidence), np.add.outer(*value)
    assert found.weights @ found.means[0] == pytest.approx((weights * total).sum())
    square = found.weights @ (found.variance + found.means[0] ** 2)
    assert square == pytest.approx((weights * total**2).sum(), rel=0.02)


def zipf(k, exponent):
    weights = np.arange(1.0, k + 1) ** -exponent
    return weights / weights.sum()


def cycle(rows, columns):
    return np.eye(columns)[np.arange(rows) % columns]


def leaning(frequencies, lean):
    """Two columns. Rows lean to each in turn, by an amount from 0 (not at all) to 1."""
    return frequencies[:, None] * (0.5 + lean[:, None] * (cycle(len(frequencies), 2) - 0.5))


RANKS, LEVELS = np.arange(4000), np.linspace(-3, 3, 200)
BAND = np.exp(-(np.add.outer(LEVELS**2, LEVELS**2) - 1.9 * np.outer(LEVELS, LEVELS)) / 0.195)
DIRICHLET = np.random.default_rng(0).dirichlet(np.full(50, 0.1), 20)
CHANNEL = 0.6 * cycle(1000, 50) + 0.008

# A population, N, and the largest RMS error as a share of the plug-in's.
CASES = {
    "independent": (np.outer(zipf(2000, 0.8), zipf(8, 1)), 1000, 0.05),
    "independent, both large": (np.outer(zipf(300, 1), zipf(300, 1)), 1000, 0.02),
    "noisy channel": (zipf(100, 0.5)[:, None] * (0.6 * np.eye(100) + 0.004), 3000, 0.25),
    "erasure": (np.c_[0.7 * cycle(300, 3), np.full(300, 0.3)] / 300, 3000, 0.6),
    "one is the more diverse": (np.c_[zipf(3000, 1.3), zipf(3000, 0.7)] / 2, 3000, 0.15),
    "identity": (np.diag(zipf(1000, 1)), 1000, 0.4),
    "deterministic": (zipf(1000, 0.8)[:, None] * cycle(1000, 4), 1000, 2),
    "only rare rows are a noisy channel": (np.r_[50 * DIRICHLET, CHANNEL] / 2000, 6000, 0.075),
    "few markers": (leaning(zipf(4000, 0.5), 1.0 * (RANKS % 9 == 0)), 30_000, 0.1),
    "rarer tells more": (leaning(zipf(4000, 1), np.log1p(RANKS) ** 2 / 69), 1000, 0.5),
    "narrow band": (BAND / BAND.sum(), 10_000, 0.5),
    "small": (np.array([[0.6, 0.01], [0.02, 0.37]]), 60, 1.2),
}


def assert_hits(found, truth):
    """Under a true hit rate of 95%, 20 samples miss five times or more with probability 0.003."""
    low, high = np.transpose([each.interval() for each in found])
    assert np.mean((low <= truth + 1e-12) & (truth - 1e-12 <= high)) >= 0.8


def assert_holds(found, plugin, truth, share):
    assert_hits(found, truth)
    ours, theirs = ([each.estimate - truth for each in group] for group in (found, plugin))
    assert np.linalg.norm(ours) <= share * np.linalg.norm(theirs)


@pytest.mark.parametrize("name", CASES)
def test_information_holds_the_truth(name):
    p, n, share = CASES[name]
    truth = stats.entropy(p.ravel(), np.outer(p.sum(axis=1), p.sum(axis=0)).ravel())
    tables = np.random.default_rng(0).multinomial(n, p.ravel() / p.sum(), 20).reshape(-1, *p.shape)
    found, plugin = (
        [us.mutual_information(table=sparse.csr_array(table), method=method) for table in tables]
        for method in ("learned_strength", "plugin")
    )
    assert_holds(found, plugin, truth, share)


@pytest.mark.parametrize("depths", [(1500, 1500), (300, 5000)])
@pytest.mark.parametrize(
    ("p", "q"),
    [
        (zipf(3000, 1), zipf(3000, 1)),
        (zipf(3000, 1.3), zipf(3000, 0.7)),
        (zipf(3000, 1), zipf(3000, 1) * np.exp(np.random.default_rng(0).normal(size=3000))),
    ],
)
def test_divergence_holds_the_truth(p, q, depths):
    pairs = np.random.default_rng(0).multinomial(depths, [p, q / q.sum()], (20, 2))
    found, plugin = (
        [us.jensen_shannon(a, b, method=method) for a, b in pairs]
        for method in ("learned_strength", "plugin")
    )
    assert_holds(found, plugin, jensenshannon(p, q) ** 2, share=0.25)


def private_tails(frequencies, shared):
    """Two populations that share their commonest categories and no others."""
    tail = frequencies[shared:]
    return np.r_[frequencies, 0 * tail], np.r_[frequencies[:shared], 0 * tail, tail]


CLONES = zipf(20_000, 0.5), zipf(20_000, 0.5) * np.where(np.arange(20_000) % 500 == 250, 100, 1)
SHUFFLED = np.random.default_rng(0).permutation(zipf(4000, 1))

# Pairs whose counts look much like those of another divergence, and the depths at which they do.
DECEPTIVE = {
    "private tails, shallow": (*private_tails(zipf(2000, 1.1), 100), (150, 150)),
    "private tails, deeper": (*private_tails(zipf(2000, 1.1), 100), (500, 500)),
    "private errors": (*private_tails(np.r_[9 * zipf(300, 1), zipf(10**5, 0)], 300), (5000, 5000)),
    "subset": (1.0 * (RANKS < 300), 1.0 * (RANKS < 1000), (300, 5000)),
    "a common category lost": (zipf(4000, 0.9), zipf(4000, 0.9) * (RANKS % 3 > 0), (100, 20_000)),
    "expanded clones": (*CLONES, (5000, 300)),
    "half shuffled": (zipf(4000, 1), np.where(RANKS % 2, SHUFFLED, zipf(4000, 1)), (20_000, 100)),
}


@pytest.mark.parametrize("name", DECEPTIVE)
def test_divergence_allows_what_the_counts_cannot_tell(name):
    p, q, depths = DECEPTIVE[name]
    pairs = np.random.default_rng(0).multinomial(depths, [p / p.sum(), q / q.sum()], (50, 2))
    assert_hits([us.jensen_shannon(a, b) for a, b in pairs], jensenshannon(p, q) ** 2)


@pytest.mark.xfail(strict=True, reason="a known weakness: one interval in four ends too low")
def test_divergence_allows_a_very_rare_private_tail_at_unequal_depths():
    p, q = private_tails(zipf(3000, 1), 500)
    pairs = np.random.default_rng(0).multinomial((300, 5000), [p, q], (50, 2))
    assert_hits([us.jensen_shannon(a, b) for a, b in pairs], jensenshannon(p, q) ** 2)


def test_information_allows_a_private_tail():
    p, q = private_tails(zipf(2000, 1.1), 100)
    tables = np.random.default_rng(0).multinomial(1000, np.r_[p, q] / 2, 50).reshape(50, 2, -1)
    assert_hits([us.mutual_information(table=table) for table in tables], jensenshannon(p, q) ** 2)


def test_enough_repeats_rule_out_a_private_tail():
    """It would add about 0.1 nats, since a sixth of these draws are alone in their category."""
    counts = np.random.default_rng(0).multinomial(3000, zipf(3000, 1), 2)
    assert us.jensen_shannon(*counts).interval()[1] < 0.03


def test_a_few_rare_coincidences_outweigh_common_categories_that_agree():
    """Twenty common categories are shared. No rare one is, though 12 were seen twice."""
    rare = np.r_[2 * cycle(12, 2), cycle(400, 2)]
    found = us.jensen_shannon(*np.r_[np.full((20, 2), 40), rare].T)
    assert found.estimate == pytest.approx(424 / 2024 * math.log(2), rel=0.1)


def test_a_perfect_table_allows_exceptions_that_it_would_often_miss():
    """Exceptions with the probability 2 / N are all missed in one sample of seven."""
    left = us.conditional_entropy(table=[[50_000, 0], [0, 50_000]])
    assert left.interval()[1] > stats.entropy([2, 10**5 - 2]) / 1.1


def test_a_table_without_dependence_allows_what_it_could_not_detect():
    """2 N I is chi-square, so a table like this cannot rule out I = 3.84 / 2N."""
    assert us.mutual_information(table=np.full((2, 2), 10**6)).interval()[1] > 3.84 / 8e6


def test_the_ends_of_the_range_are_within_reach():
    counts = np.random.default_rng(0).multinomial(5000, zipf(2000, 1), 2)
    assert us.jensen_shannon(*counts).interval()[0] == 0
    apart = us.jensen_shannon(np.pad(counts[0], (0, 2000)), np.pad(counts[1], (2000, 0)))
    assert apart.interval()[1] == pytest.approx(math.log(2), abs=1e-12)
    assert us.conditional_entropy(table=counts[0, :, None] * cycle(2000, 4)).interval()[0] == 0
