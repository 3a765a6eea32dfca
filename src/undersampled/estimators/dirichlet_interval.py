"""Quantiles of the entropy under one Dirichlet prior, or a weighted mixture of them.

At a fixed beta, the posterior is usually described well by its first three moments. That fails
where a few categories dominate its spread, and the quantiles then come from draws of the posterior.
"""

import math
from collections.abc import Iterator

import numpy as np
from scipy.special import entr

from undersampled.counts.fingerprint import Fingerprint, FingerprintTable
from undersampled.counts.fingerprint_matrix import FingerprintMatrix, matrices
from undersampled.estimators.wolpert_wolf import entropy_shape
from undersampled.numerics.arrays import Floats
from undersampled.numerics.mixtures import mixture_quantiles

_DRAWS = 16_000  # the standard error of a 2.5% tail is then 0.12%
_DRAWN_SINGLY = 12  # more categories than this with one count are drawn as a group
_NO_DATA = FingerprintTable.of([Fingerprint([], [])])


def quantiles_over_betas(
    samples: FingerprintMatrix, beta: Floats, weights: Floats, probabilities: Floats
) -> Floats:
    """A column for each sample. ``beta`` is one value, or close nodes for a continuum."""
    weights = weights / weights.sum(axis=1, keepdims=True)
    mean, variance, skewness = entropy_shape(samples, beta)
    if len(beta) > 1:  # a node stands for its whole cell, across which the mean varies
        variance += np.gradient(mean, axis=1) ** 2 / 12
    quantiles = mixture_quantiles(weights, mean, variance, probabilities, skewness.clip(-3, 3))

    # Empty categories with almost no prior mass add a rare, large jump, which can hide a skew.
    empty_mass = samples.bins[:, 0] * (weights @ beta)
    rare_jump = (empty_mass > 0) & (empty_mass < 0.1) & (samples.seen < 100)
    skewed = np.vecdot(weights, skewness)
    irregular = (samples.seen < 10) | rare_jump | (skewed > 0.5) | (skewed < -1.0)
    known: dict[bytes, Floats] = {}
    for row in irregular.nonzero()[0]:
        bins = samples.bins[row]
        if (key := bins.tobytes()) not in known:
            counts = samples.draws[bins.nonzero()[0], 0]
            draws = _draw_entropies(counts, bins[bins > 0], beta, weights[row])
            known[key] = np.quantile(draws, probabilities)
        quantiles[:, row] = known[key]
    return quantiles.clip(0, math.log(samples.k))


def _draw_entropies(counts: Floats, bins: Floats, beta: Floats, weights: Floats) -> Floats:
    """Entropies drawn from one sample's posterior, with a fixed seed so that they are reproducible.

    For gamma weights x_i the entropy is ln(sum x_i) - sum x_i ln x_i / sum x_i. The weights are
    measured from a fullest category's, which keeps the digits of an entropy near zero.
    """
    rng = np.random.RandomState(np.random.PCG64(0))  # a stream that NumPy keeps frozen
    quantiles = (np.arange(_DRAWS) + 0.5) / _DRAWS
    log_betas = np.interp(quantiles, np.cumsum(weights) - weights / 2, np.log(beta))
    # A sample without data is given one draw. By symmetry, that says nothing about the entropy.
    fullest = rng.standard_gamma(max(counts[-1], 1.0) + np.exp(log_betas))
    others = bins - (counts == counts[-1])
    rest, terms = np.zeros((2, _DRAWS))
    for count, size in zip(counts, others, strict=True):
        for weight, inner_entropy in _draw_categories(rng, count, size, beta, log_betas):
            weight /= fullest
            rest += weight
            terms += entr(weight) + weight * inner_entropy
    entropies: Floats = np.log1p(rest) + terms / (1 + rest)
    return entropies


def _draw_categories(
    rng: np.random.RandomState, count: float, size: float, beta: Floats, log_betas: Floats
) -> Iterator[tuple[Floats, Floats | float]]:
    """The weights of ``size`` categories with one count, or their total and the entropy within.

    The entropy within a group is independent of its total, and is that of a prior with
    count + beta in each category.
    """
    shape = count + np.exp(log_betas)
    if size <= _DRAWN_SINGLY:
        yield from ((rng.standard_gamma(shape), 0.0) for _ in range(int(size)))
        return
    at_nodes = entropy_shape(next(matrices(_NO_DATA, size)), count + beta)[:, 0]
    mean, variance, skewness = (np.interp(log_betas, np.log(beta), moment) for moment in at_nodes)
    # Wilson and Hilferty's cube turns a normal deviate into a skewed one.
    tilt = skewness.clip(-2, 2) / 6
    z = rng.standard_normal(_DRAWS) - tilt
    inner = mean + np.sqrt(variance) * z * (1 + tilt * z * (1 + tilt * z / 3))
    yield rng.standard_gamma(size * shape), inner.clip(0, math.log(size))
