import math
from collections import Counter

import numpy as np
import pytest
from scipy import optimize
from scipy.special import digamma, entr, expit, gammaln, polygamma

import undersampled as us
from undersampled.estimators.pym import estimator


def log_posterior(counts, alpha, d):
    """The evidence, one factor for each draw, times the prior."""
    total = sum(np.log(alpha + seen * d) for seen in range(1, len(counts)))
    total = total + sum(b * (gammaln(c - d) - gammaln(1 - d)) for c, b in Counter(counts).items())
    total = total - sum(np.log(alpha + draws) for draws in range(1, sum(counts)))
    gamma = (digamma(1) - digamma(1 - d)) / (digamma(alpha + 1) - digamma(1 - d))
    return total - 10 / (1 - gamma)


def raw_moments(counts, alpha, d):
    """E[H] and E[H^2], from H = (1 - q) H_seen + q H_unseen + h(q), with the three independent."""
    a = np.array(counts)[:, None, None] - d
    seen, unseen = a.sum(axis=0), alpha + len(counts) * d
    total = seen + unseen

    def dirichlet_moments(a, extra_mean, extra_square):
        # Wolpert and Wolf's double sum for H = sum p_i (X_i - ln p_i), with the X_i independent.
        size = a.sum(axis=0)
        mean = (a * (extra_mean + digamma(size + 1) - digamma(a + 1))).sum(axis=0) / size
        shift, trigamma = digamma(size + 2), polygamma(1, size + 2)
        u, v = a * (extra_mean + shift - digamma(a + 1)), shift - digamma(a + 2)
        cross = u.sum(axis=0) ** 2 - (u**2).sum(axis=0) - trigamma * (size**2 - (a**2).sum(axis=0))
        own = (
            a
            * (a + 1)
            * (extra_square + 2 * extra_mean * v + v**2 + polygamma(1, a + 2) - trigamma)
        )
        return mean, (cross + own.sum(axis=0)) / (size * (size + 1))

    seen_mean, seen_square = dirichlet_moments(a, 0, 0)
    unseen_mean = digamma(unseen + 1) - digamma(1 - d)
    unseen_variance = (
        (unseen + d) / ((unseen + 1) ** 2 * (1 - d))
        + (1 - d) / (unseen + 1) * polygamma(1, 2 - d)
        - polygamma(1, 2 + unseen)
    )

    def pair(first, second):
        return np.array([np.broadcast_to(value, total.shape) for value in (first, second)])

    return dirichlet_moments(
        pair(seen, unseen),
        pair(seen_mean, unseen_mean),
        pair(seen_square, unseen_variance + unseen_mean**2),
    )


def integrated(counts, alpha, d, area):
    log_weights = log_posterior(counts, alpha, d)
    weights = np.exp(log_weights - log_weights.max()) * area
    mean, square = ((weights * m).sum() / weights.sum() for m in raw_moments(counts, alpha, d))
    return mean, square - mean**2


def gauss(low, high, nodes):
    x, weights = np.polynomial.legendre.leggauss(nodes)
    return low + (high - low) * (x + 1) / 2, weights


def zipf_counts(k, exponent, n):
    p = np.arange(1.0, k + 1) ** -exponent
    counts = np.random.default_rng(n).multinomial(n, p / p.sum())
    return counts[counts > 0].tolist()


@pytest.mark.parametrize(
    "counts",
    [
        [1, 2, 2, 4],
        [3],
        [2, 2],
        [200],
        [10] * 5,
        [1] * 60 + [3],
        [100] + [1] * 30,
        zipf_counts(1000, 1, 300),
        zipf_counts(80, 0, 300),
    ],
    ids=lambda counts: f"{len(counts)} categories, {sum(counts)} draws",
)
def test_matches_the_direct_form_on_a_dense_grid(counts):
    alpha, d = np.exp(np.arange(-12, 28, 0.07))[:, None], expit(np.arange(-20, 4, 0.15))[None]
    mean, variance = integrated(counts, alpha, d, alpha * d * (1 - d))
    found = us.entropy(counts, method="pym")
    assert [found.estimate, found.std] == pytest.approx([mean, math.sqrt(variance)], rel=1e-5)


def test_the_authors_example_is_this_posterior_cut_at_six_standard_deviations():
    counts, step = [1, 2, 2, 4], 1e-4

    def cost(point):
        return -log_posterior(counts, *point)

    mode = optimize.minimize(cost, [1, 0.01], bounds=[(0.1, 50), (0, 0.9)], tol=1e-14).x
    hessian = [
        [
            cost(mode + i + j) - cost(mode + i - j) - cost(mode - i + j) + cost(mode - i - j)
            for i in step * np.eye(2)
        ]
        for j in step * np.eye(2)
    ]
    top = mode + 6 * 2 * step * np.sqrt(np.diag(np.linalg.inv(hessian)))
    (alpha, alpha_weights), (d, d_weights) = gauss(0, top[0], 25), gauss(0, min(top[1], 1), 25)
    boxed = integrated(counts, alpha[:, None], d[None], np.outer(alpha_weights, d_weights))
    assert boxed == pytest.approx((2.1476, 0.2715), abs=5e-5)


@pytest.mark.parametrize("counts", [[1, 2, 2, 4], [30, 2], [12, 7, 4, 3, 2, 2] + [1] * 6])
def test_matches_entropies_drawn_from_the_posterior(counts):
    rng, draws = np.random.default_rng(0), 20_000
    alpha, d = np.meshgrid(np.exp(np.arange(-8, 10, 0.05)), expit(np.arange(-14, 3, 0.1)))
    weights = (np.exp(log_posterior(counts, alpha, d)) * alpha * d * (1 - d)).ravel()
    picked = rng.choice(weights.size, draws, p=weights / weights.sum())
    alpha, d = alpha.ravel()[picked], d.ravel()[picked]
    masses = rng.gamma([*(count - d for count in counts), alpha + len(counts) * d])
    *seen, stick = masses / masses.sum(axis=0)
    entropies = entr(seen).sum(axis=0)
    for broken in range(len(counts) + 1, 100):
        piece = stick * rng.beta(1 - d, alpha + broken * d)
        entropies, stick = entropies + entr(piece), stick - piece
    # What is left of the stick is small, and adds its expected entropy.
    entropies += entr(stick) + stick * (digamma(alpha + broken * d + 1) - digamma(1 - d))
    found = us.entropy(counts, method="pym")
    assert abs(found.estimate - entropies.mean()) < 4 * found.std / math.sqrt(draws)
    assert found.std == pytest.approx(entropies.std(), rel=0.04)
    tails = [np.mean(entropies < end) for end in found.interval(0.9)]
    assert tails == pytest.approx([0.05, 0.95], abs=0.02)


@pytest.mark.parametrize("counts", [[5e9, 1e9], [10**12, 3 * 10**11, 10**10]])
def test_a_huge_sample_gives_the_plugin_value_and_its_sampling_error(counts):
    p = np.array(counts) / sum(counts)
    std = math.sqrt((p @ np.log(p) ** 2 - entr(p).sum() ** 2) / sum(counts))
    found = us.entropy(counts, method="pym")
    assert abs(found.estimate - entr(p).sum()) < 1e-3 * std
    assert found.std == pytest.approx(std, rel=1e-3)


def test_billions_of_categories_give_the_dirichlet_process_that_made_them():
    alpha, n = 1e9, 1e9
    counts = np.arange(1, 25)
    expected_fingerprint = np.round(
        alpha / counts * (n / (n + alpha)) ** counts
    )  # Fisher's log series
    found = us.entropy(us.Fingerprint(counts, expected_fingerprint), method="pym")
    assert abs(found.estimate - (digamma(alpha + 1) - digamma(1))) < 3 * found.std < 1e-3


@pytest.mark.parametrize("level", [0.95, 1 - 1e-8])
def test_an_interval_is_that_of_the_whole_grid_however_the_samples_are_split(monkeypatch, level):
    samples = np.random.default_rng(0).multinomial(200, np.arange(1, 100) / 4950, size=11)
    samples[4] = 1  # it has no grid
    found = us.entropy(samples, method="pym").interval(level)
    for name, value in {"_MOST_KEPT": 0, "_PEAKS_AT_ONCE": 3, "_NEGLIGIBLE": 0}.items():
        monkeypatch.setattr(estimator, name, value)
    np.testing.assert_allclose(found, us.entropy(samples, method="pym").interval(level), rtol=1e-7)


def test_every_row_gets_its_own_value_and_status():
    samples = [[0], [1, 1, 1], [2, 1, 1], [4, 2, 2, 1], [10**4] + [1] * 10**4, [7]]
    fingerprints = [us.Fingerprint(counts, np.ones(len(counts))) for counts in samples] * 30
    together = us.entropy(fingerprints, method="pym")
    alone = [us.entropy(fingerprint, method="pym").estimate for fingerprint in fingerprints[:6]]
    np.testing.assert_allclose(together.estimate, alone * 30, rtol=1e-12)
    np.testing.assert_equal(alone[:3], [math.nan, math.inf, math.inf])
    names = [status.split(":")[0] for status in together.status[:6]]
    assert names == [
        "no data",
        "no coincidences",
        "few coincidences",
        "ok",
        "heavy tail",
        "one category",
    ]
    for few in ([2, 2, 1, 1], [9, 1, 1]):
        assert us.entropy(few, method="pym").status.startswith("few coincidences")
    assert us.entropy([4, 2, 2, 1], k=4, method="pym").status.startswith("above ln k")
