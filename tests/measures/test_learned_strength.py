"""The learned strength's estimates and intervals on populations with known answers."""

import math

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import jensenshannon
from scipy.special import entr

import undersampled as us
from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength.divergence import (
    Pairs,
    divergence_quantiles,
    plugin_divergences,
)
from undersampled.measures.learned_strength.information import learned_strength
from undersampled.measures.learned_strength.posterior import TabulatedPosterior
from undersampled.numerics.distinct import codes, distinct
from undersampled.simulate.joint_populations import true_information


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
DIRICHLET = np.random.default_rng(0).dirichlet(np.full(50, 0.002), 20)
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
    "narrow band, shallow": (BAND / BAND.sum(), 3000, 0.25),
    "one bloom": (
        np.c_[np.full(1000, 1e-3), 0.998e-3 + 0.002 * (RANKS[:1000] == 0)] / 2,
        10**6,
        0.15,
    ),
    "one word a stimulus": (0.95e-3 + 0.005 * np.eye(10, 100), 10_000, 0.15),
    "small": (np.array([[0.6, 0.01], [0.02, 0.37]]), 60, 1.2),
}


SAMPLES = 60


def assert_hits(found, truth, rate=0.9):
    """Fail if the hits are significantly below 90%, at the 5% level: below 50 of 60 samples."""
    low, high = found.interval(0.95)
    hits = np.count_nonzero((low <= truth + 1e-12) & (truth - 1e-12 <= high))
    assert stats.binom.cdf(hits, len(low), rate) > 0.05


def assert_holds(found, plugin, truth, share):
    assert_hits(found, truth)
    assert np.linalg.norm(found.estimate - truth) <= share * np.linalg.norm(plugin - truth)


def informations(p, n):
    """The posteriors of many samples, and their plug-in values."""
    support, rows, plugin = np.flatnonzero(p), [], []
    for counts in np.random.default_rng(0).multinomial(n, p.flat[support] / p.sum(), SAMPLES):
        x, y = np.unravel_index(support[counts > 0], p.shape)
        joint = Joint(codes(x), codes(y), 1.0 * counts[counts > 0])
        rows.append(learned_strength(joint, conditional=False).table[0])
        parts = joint.row_totals, joint.column_totals, joint.counts
        plugin.append([entr(part / n).sum() for part in parts] @ np.array([1, 1, -1]))
    return TabulatedPosterior.of(np.array(rows), []), np.array(plugin)


def divergences(p, q, depths, size=SAMPLES):
    """The same for the divergence."""
    samples = np.random.default_rng(0).multinomial(depths, [p / p.sum(), q / q.sum()], (size, 2))
    pair, seen = samples.any(axis=1).nonzero()
    counts = samples[pair, :, seen].T[np.argsort(depths)]
    examples, kind = distinct(pair, *counts)
    pairs = Pairs(pair[examples], 1.0 * counts[:, examples], 1.0 * np.bincount(kind))
    return TabulatedPosterior.of(divergence_quantiles(pairs), []), plugin_divergences(pairs)


@pytest.mark.parametrize("name", CASES)
def test_information_holds_the_truth(name):
    p, n, share = CASES[name]
    assert_holds(*informations(p, n), true_information(p / p.sum()), share)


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
    assert_holds(*divergences(p, q, depths), jensenshannon(p, q) ** 2, share=0.25)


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
    "very rare private tails": (*private_tails(zipf(3000, 1), 500), (300, 5000)),
    "subset": (1.0 * (RANKS < 300), 1.0 * (RANKS < 1000), (300, 5000)),
    "a common category lost": (zipf(4000, 0.9), zipf(4000, 0.9) * (RANKS % 3 > 0), (100, 20_000)),
    "expanded clones": (*CLONES, (5000, 300)),
    "half shuffled": (zipf(4000, 1), np.where(RANKS % 2, SHUFFLED, zipf(4000, 1)), (20_000, 100)),
}


@pytest.mark.parametrize("name", DECEPTIVE)
def test_divergence_allows_what_the_counts_cannot_tell(name):
    p, q, depths = DECEPTIVE[name]
    assert_hits(divergences(p, q, depths)[0], jensenshannon(p, q) ** 2)


def test_a_shallow_sample_from_a_subset_is_held_four_times_in_five():
    """A known weakness, which must not grow: only about eight coincidences show the subset."""
    p, q = np.ones(1500), 1.0 * (RANKS[:1500] < 600)
    assert_hits(divergences(p, q, (20_000, 100), 200)[0], jensenshannon(p, q) ** 2, rate=0.8)


def test_information_allows_a_private_tail():
    p, q = private_tails(zipf(2000, 1.1), 100)
    assert_hits(informations(np.array([p, q]), 1000)[0], jensenshannon(p, q) ** 2)


def test_repeats_that_account_for_the_singletons_rule_out_a_private_tail():
    """It would add about 0.1 nats, since a seventh of these draws are alone in their category."""
    counts = np.random.default_rng(0).multinomial(3000, zipf(3000, 0), 2)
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
