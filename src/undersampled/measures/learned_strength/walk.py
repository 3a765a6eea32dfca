"""The average over the strengths, which take a random walk from common rows to rare ones.

A class of rows has a state: a centre mu, and the pseudo-count of a favourite. Each row has

    ln s ~ Normal(mu, scatter^2),

and the next rarer class has the centre mu + Normal(drift, spread^2). That is a hidden Markov chain
on a grid. One forward pass gives the posterior of the last state and, for each value of it, the
moments of any sum over the rows.
"""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import psi

from undersampled.measures.learned_strength import choices
from undersampled.numerics.arrays import Floats, Indices

_LOG_TINY = -200.0  # likelihoods stop here, so that no weight becomes zero and no mean 0 / 0


class Average(NamedTuple):
    """The posterior as a mixture, with a component for each drift and each last state."""

    weights: Floats
    means: Floats  # a row for the sum of each term
    variance: Floats  # of the sum of the first term
    log_evidence: float


def strengths(n: float) -> Floats:
    """The grid of strengths for a table of n draws."""
    highest = math.ceil(math.log(n)) + choices.LOG_STRENGTH_ABOVE_LOG_N
    return _strengths(highest - choices.LOWEST_LOG_STRENGTH + 1)


def class_of(row_totals: Floats) -> Indices:
    """0 for a row seen once, 1 for twice, 2 for three or four times, 3 for up to eight, ..."""
    return np.minimum(np.ceil(np.log2(row_totals)), choices.CLASSES - 1).astype(np.intp)


def sum_by_class(
    log_evidence: Floats, terms: Sequence[Floats], classes: Indices, copies: Floats, n: float
) -> Floats:
    """Average each row over its own strength, for every state, and add up the rows of each class.

    In each row, the log evidence and the terms run through `strengths(n)` once for each favourite.
    The result has the axes (quantity, class, favourite, centre). Its quantities are the
    log evidence, the variance of the first term, and the mean of each term. Results can be added.
    """
    rows, points = len(log_evidence), len(strengths(n))
    scatter = _kernels(points).scatter

    def over_strengths(values: Floats) -> Floats:
        return (values.reshape(-1, points) @ scatter.T).reshape(rows, -1)

    peak = log_evidence.max(axis=1, keepdims=True)
    likelihood = np.exp(np.maximum(log_evidence - peak, _LOG_TINY))
    evidence = over_strengths(likelihood)
    means = [over_strengths(likelihood * term) / evidence for term in terms]
    variance = over_strengths(likelihood * terms[0] ** 2) / evidence - means[0] ** 2
    members = (classes == np.arange(choices.CLASSES)[:, None]) * copies
    sums = np.array([members @ each for each in (np.log(evidence), variance, *means)])
    sums[0] += members @ peak
    return sums.reshape(len(sums), choices.CLASSES, -1, len(scatter))


def average(sums: Floats, favourites: Sequence[float], marginal: Floats) -> Average:
    """The forward pass over `sum_by_class`, given the prior probability of each favourite."""
    kernels = _kernels((sums.shape[-1] - 1) // choices.CENTRES_PER_STEP + 1)
    forms = np.array(favourites)[:, None]
    change = (1 - choices.CHANCE_OF_CHANGE) * np.eye(len(forms)) + choices.CHANCE_OF_CHANGE * forms
    centres = _prior_of_centres(kernels.scatter, marginal)
    weights = np.multiply.outer(list(choices.DRIFTS.values()), forms * centres)

    # A centre stands for all those within half a step of it, which adds a little variance.
    variances = sums[1] + np.gradient(sums[2], axis=-1) ** 2 / 12
    # Given the present state: the mean square of the first sum so far, then the mean of each sum.
    moments = np.zeros((len(sums) - 1, *weights.shape))
    log_evidence = 0.0
    commonest = int(np.flatnonzero(sums.any(axis=(0, 2, 3))).max(initial=0))
    for index in range(commonest, -1, -1):
        log_likelihood, means = sums[0, index], sums[2:, index]
        peak = log_likelihood.max()
        weights = weights * np.exp(np.maximum(log_likelihood - peak, _LOG_TINY))
        log_evidence += peak + math.log(weights.sum())
        weights /= weights.sum()
        moments[0] += variances[index] + means[0] ** 2 + 2 * means[0] * moments[1]
        moments[1:] += means[:, None]
        if index > 0:
            step = kernels.step if index > 1 else kernels.last_step
            moments = change @ (weights * moments) @ step
            weights = change @ weights @ step
            moments /= weights
    square, means = moments[0].ravel(), moments[1:].reshape(len(moments) - 1, -1)
    return Average(weights.ravel(), means, np.maximum(square - means[0] ** 2, 0), log_evidence)


def _prior_of_centres(scatter: Floats, marginal: Floats) -> Floats:
    """A prior that is mostly flat in the entropy that it expects of a row.

    That entropy is psi(s + 1) - sum t_y psi(s t_y + 1), the first paper's Eq. 8 for any mean t.
    """
    s = _strengths(scatter.shape[-1])
    t, columns = np.unique(marginal, return_counts=True)
    entropy = psi(s + 1) - (columns * t) @ psi(t[:, None] * s + 1)
    slope = np.abs(np.gradient(scatter @ entropy)) + math.exp(_LOG_TINY)
    share = choices.SHARE_FLAT_IN_LOG_STRENGTH
    prior: Floats = (1 - share) * slope / slope.sum() + share / len(slope)
    return prior


def _strengths(points: int) -> Floats:
    """The lowest few points run ahead toward 0, so that a row can be all but certain."""
    steps = np.arange(points, dtype=float)
    return np.asarray(np.exp(choices.LOWEST_LOG_STRENGTH + steps - np.exp(2 - steps)))


class _Kernels(NamedTuple):
    scatter: Floats  # (centre, a row's strength)
    step: Floats  # (drift, centre, the next class's centre)
    last_step: Floats


@cache
def _kernels(points: int) -> _Kernels:
    grid = np.arange(points, dtype=float)
    centres = np.linspace(0, points - 1, (points - 1) * choices.CENTRES_PER_STEP + 1)

    def normal(shift: float, spread: float, to: Floats) -> Floats:
        means = np.clip(centres + shift, 0, points - 1)
        density = np.exp(-0.5 * ((to - means[:, None]) / spread) ** 2) + 1e-30
        return np.asarray(density / density.sum(axis=1, keepdims=True))

    def steps(length: float, spread: float) -> Floats:
        usual = np.array([normal(length * drift, spread, centres) for drift in choices.DRIFTS])
        return (1 - choices.CHANCE_OF_A_JUMP) * usual + choices.CHANCE_OF_A_JUMP / len(centres)

    return _Kernels(
        normal(0, choices.SCATTER, grid),
        steps(1, choices.STEP_SPREAD),
        steps(choices.LAST_STEP_LENGTH, choices.LAST_STEP_SPREAD),
    )
