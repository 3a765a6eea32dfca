"""Estimators that are one formula in the counts, and have no error bar.

N is the number of draws, n_i the count of category i, p_i = n_i / N, and f_j the number of
categories seen j times. A sample with no data gives NaN.
"""

import math

import numpy as np
from scipy.special import digamma, entr, exp1, xlogy

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.validation import non_negative
from undersampled.estimators.posterior import EntropyPosterior
from undersampled.numerics.arrays import Floats

_DIRECT_TERMS = 32  # after these, the Euler-Maclaurin formula is good to 1e-11


def plugin(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """The entropy of the observed frequencies, or MLE: -sum p_i ln p_i."""
    return _point_estimate(_plugin(table), table, k)


def miller_madow(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """Miller (1955): the plug-in value + (occupied categories - 1) / 2N."""
    return _point_estimate(_plugin(table) + (table.seen - 1) / (2 * _draws(table)), table, k)


def corrected_mle(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """Eq. 10 of Nemenman, Shafee & Bialek: the plug-in value + occupied categories / 2N."""
    return _point_estimate(_plugin(table) + table.seen / (2 * _draws(table)), table, k)


def grassberger(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """Grassberger (2003): ln N - sum p_i G(n_i), with G(2m) = G(2m + 1) = psi(m + 1/2) + ln 2."""
    g = digamma(table.counts // 2 + 0.5) + math.log(2)
    terms = _frequencies(table) * (np.log(table.n[table.rows]) - g)
    return _point_estimate(table.sum_over_categories(terms), table, k)


def chao_shen(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """Chao & Shen (2003): -sum q_i ln q_i / (1 - (1 - q_i)^N), with q_i = (1 - f_1 / N) p_i.

    If every draw is a singleton, f_1 is taken as N - 1.
    """
    seen_mass = np.maximum(table.n - table.categories_with(1), 1) / _draws(table)
    q = seen_mass[table.rows] * _frequencies(table)
    with np.errstate(divide="ignore"):
        chance_of_seeing = -np.expm1(table.n[table.rows] * np.log1p(-q))
    return _point_estimate(table.sum_over_categories(entr(q) / chance_of_seeing), table, k)


def chao_wang_jost(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """Chao, Wang & Jost (2013): sum p_i (psi(N) - psi(n_i)) + (f_1 / N) T.

    The paper's T = (1 - A)^(1 - N) [-ln A - sum_{r < N} (1 - A)^r / r] subtracts nearly equal
    numbers. It equals the series' own tail, sum_{j >= 1} (1 - A)^j / (N - 1 + j). The odds
    A / (1 - A) are 2 f_2 / ((N - 1) f_1), or 2 / ((N - 1)(f_1 - 1)) if f_2 = 0.
    """
    harmonic = digamma(table.n[table.rows]) - digamma(table.counts)
    mean = table.sum_over_categories(_frequencies(table) * harmonic)
    f1, f2 = table.categories_with(1), table.categories_with(2)
    against = (_draws(table) - 1) * (f1 - (f2 == 0))
    rows = (against > 0).nonzero()[0]  # elsewhere A = 1 and T = 0
    decay = np.log1p(2 * np.maximum(f2[rows], 1) / against[rows])
    mean[rows] += f1[rows] / table.n[rows] * _series_tail(decay, table.n[rows] - 1)
    return _point_estimate(mean, table, k)


def james_stein(table: FingerprintTable, k: float) -> EntropyPosterior:
    """Hausser & Strimmer (2009): the entropy of w / k + (1 - w) p_i over all k categories.

    The weight is w = (1 - sum p_i^2) / ((N - 1) sum (p_i - 1/k)^2), and at most 1.
    """
    p = _frequencies(table)
    noise = table.sum_over_categories(p * (1 - p))
    signal = (table.n - 1) * (
        table.sum_over_categories((p - 1 / k) ** 2) + (1 - table.seen / k) / k
    )
    weight = np.divide(noise, signal, out=np.ones(table.size), where=signal > noise)
    return _point_estimate(_shrunk_entropy(table, k, weight), table, k)


def pseudocount(table: FingerprintTable, k: float, beta: float = 1.0) -> EntropyPosterior:
    """The entropy of the smoothed frequencies (n_i + beta) / (N + k beta) over all k categories."""
    beta = non_negative(beta, "beta")
    weight = beta / (beta + _draws(table) / k)
    return _point_estimate(_shrunk_entropy(table, k, weight), table, k)


def _draws(table: FingerprintTable) -> Floats:
    """N, made safe to divide by. `_point_estimate` blanks the samples that have no data."""
    return np.maximum(table.n, 1)


def _frequencies(table: FingerprintTable) -> Floats:
    return table.counts / table.n[table.rows]


def _plugin(table: FingerprintTable) -> Floats:
    return table.sum_over_categories(entr(_frequencies(table)))


def _shrunk_entropy(table: FingerprintTable, k: float, weight: Floats) -> Floats:
    """The entropy of the frequencies mixed with the uniform distribution, which gets ``weight``."""
    w = weight[table.rows]
    occupied = table.sum_over_categories(entr(w / k + (1 - w) * _frequencies(table)))
    unseen_mass = weight * (1 - table.seen / k)
    unseen: Floats = unseen_mass * math.log(k) - xlogy(unseen_mass, weight)
    return occupied + unseen


def _series_tail(decay: Floats, offset: Floats) -> Floats:
    """The sum over j >= 1 of f(j) = exp(-decay j) / (offset + j), at a cost that is fixed."""
    j = np.arange(1, _DIRECT_TERMS)
    head = (np.exp(-decay[:, None] * j) / (offset[:, None] + j)).sum(axis=1)
    # Euler-Maclaurin: the rest is the integral of f, + f/2 - f'/12 + f'''/720 at its start.
    r = 1 / (offset + _DIRECT_TERMS)
    first = decay + r
    third = decay**3 + 3 * decay**2 * r + 6 * decay * r**2 + 6 * r**3
    rest = _scaled_exp1(decay / r) + r * (1 / 2 + first / 12 - third / 720)
    total: Floats = head + np.exp(-decay * _DIRECT_TERMS) * rest
    return total


def _scaled_exp1(x: Floats) -> Floats:
    """exp(x) E1(x). Before the factors overflow, a continued fraction takes over."""
    small = np.minimum(x, 500)
    return np.where(x < 500, np.exp(small) * exp1(small), 1 / (x + 1 - 1 / (x + 3 - 4 / (x + 5))))


def _point_estimate(mean: Floats, table: FingerprintTable, k: float | None) -> EntropyPosterior:
    no_std = np.full(table.size, np.nan)
    return EntropyPosterior(np.where(table.n > 0, mean, np.nan), no_std, table, k)
