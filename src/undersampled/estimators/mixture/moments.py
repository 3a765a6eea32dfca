"""The posterior mean and variance of the entropy, from sums over independent bins.

With X the sum of the weights and c any constant,

    Q = sum of x (ln x - c) = X (ln X - c - H).

Given the parameters the bins are independent, so Q has a known mean and variance. The prior is flat
in ln a, so in the whole posterior X is Gamma(N) and independent of H. With q = E[Q] / N, exactly:

    E[H]   = psi(N + 1) - c - q
    Var[H] = Var[Q] / (N (N + 1)) - (q + 1)^2 / (N + 1) - [psi1(N + 1) - 1 / (N + 1)]

Choosing c to make q about -1 leaves Q flat in the scale, so a few nodes across the ridge suffice.
"""

import numpy as np
from scipy.special import psi

from undersampled.estimators.mixture import gig
from undersampled.estimators.mixture.cases import Cases
from undersampled.estimators.mixture.quadrature import Nodes
from undersampled.estimators.mixture.tables import SMALL, look_up, tables
from undersampled.numerics.arrays import Floats
from undersampled.numerics.special import trigamma_excess


def entropy_moments(cases: Cases, nodes: Nodes) -> tuple[Floats, Floats, Floats]:
    """Each case's mean and variance, and the skewness that the parameters' uncertainty brings."""
    small = look_up(tables().moments, cases.exponent, nodes.log_b_after)
    small = small.reshape(*small.shape[:2], -1, SMALL).transpose(2, 0, 1, 3)
    sums = _sums(gig.Moments(*small[..., 1:]), cases.small_bins[:, None])
    for orders, bins in cases.large():
        sums += _sums(gig.expanded_moments(orders, nodes.log_b_after[..., None]), bins)
    total, total_log, var_total, covariance, var_total_log = sums[..., None]
    empty = gig.Moments(*small[..., :1])

    def average(values: Floats) -> Floats:
        result: Floats = np.einsum("cij,cij->c", nodes.weights, values)[:, None, None]
        return result

    # Those are moments of y = (1 + a) x.
    log_shrink = -nodes.log_1_plus_a
    shrink = np.exp(log_shrink)
    unseen = np.exp(np.minimum(nodes.log_unseen + empty.log_mean + log_shrink, 100.0))
    mass = shrink * total + unseen
    q = shrink * total_log + unseen * empty.level + log_shrink * mass
    c = 1 + average(q) / average(mass)
    q -= c * mass

    d = log_shrink - c
    of_seen = shrink * (var_total_log + d * (2 * covariance + d * var_total))
    d += empty.level
    of_unseen = unseen * (empty.tt + d * (2 * empty.yt + d * empty.yy))
    var_q = shrink * (of_seen + of_unseen)
    if not cases.exact:  # the number U of unseen bins has the variance U + U^2 / S
        one = np.exp(empty.log_mean + log_shrink)
        var_q += unseen * (one + unseen / cases.seen[..., None]) * d * d

    n, mean_q = cases.n[:, 0], average(q)
    q -= mean_q
    spread, third = average(var_q + q * q).ravel(), average(q * q * q).ravel()
    mean_q, c = mean_q.ravel() / n, c.ravel()
    variance = (spread / n - (mean_q + 1) ** 2 - trigamma_excess(n + 1)) / (n + 1)
    skewness = -third / np.maximum(spread, 1e-100) ** 1.5  # rounding can leave no spread
    return psi(n + 1) - c - mean_q, np.maximum(variance, 0.0), skewness


def _sums(of_bin: gig.Moments, bins: Floats) -> Floats:
    """Over the bins: E[y], E[y ln y], Var[y], their covariance, and Var[y ln y]."""
    mass, level = bins * np.exp(of_bin.log_mean), of_bin.level
    covariance = of_bin.yt + level * of_bin.yy
    terms = (level, of_bin.yy, covariance, of_bin.tt + level * (of_bin.yt + covariance))
    return np.array([mass.sum(axis=-1), *(np.vecdot(mass, term) for term in terms)])
