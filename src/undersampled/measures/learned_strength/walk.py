"""The average over the strengths, which take a random walk from common rows to rare ones.

A class of rows has a state: a centre mu, and a form. The form is the pseudo-count of a favourite,
or a share of outliers, which have the lowest strength. Every other row has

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
    log_evidence: Floats,
    terms: Sequence[Floats],
    classes: Indices,
    copies: Floats,
    n: float,
    outliers: Sequence[float] = (0.0,),
) -> Floats:
    """Average each row over its own strength, for every state, and add up the rows of each class.

    In each row, the log evidence and the terms run through `strengths(n)` once for each favourite.
    The result has the axes (quantity, class, form, centre), with a form for each favourite and each
    share of ``outliers``. Its quantities are the log evidence, the variance of the first term, and
    the mean of each term. Results can be added.
    """
    rows, points = len(log_evidence), len(strengths(n))
    usual, lowest = _kernels(points).scatter, np.arange(points) == 0
    scatter = np.concatenate([(1 - share) * usual + share * lowest for share in outliers]).T.copy()

    peak = log_evidence.max(axis=1)
    likelihood = np.exp(np.maximum(log_evidence - peak[:, None], _LOG_TINY))
    quantities = len(terms) + 2
    weighted = np.stack([likelihood * term for term in (1.0, terms[0] ** 2, *terms)], axis=1)
    # The axes become (favourite, row, quantity, strength).
    weighted = weighted.reshape(rows, quantities, -1, points).transpose(2, 0, 1, 3)
    sums = np.zeros((choices.CLASSES, len(weighted), quantities, scatter.shape[1]))
    for index in np.unique(classes):
        members = classes == index
        part, times = weighted[:, members], copies[members]
        evidence = part[:, :, 0] @ scatter
        # Adding up the rows before the strengths makes all the means one matrix product.
        total = part.reshape(*part.shape[:2], -1).swapaxes(1, 2) @ (times[:, None] / evidence)
        total = total.reshape(len(part), quantities, *scatter.shape)
        sums[index] = np.einsum("fqsc,sc->fqc", total, scatter)
        sums[index, :, 0] = times @ np.log(evidence) + times @ peak[members]
        sums[index, :, 1] -= times @ (part[:, :, 2] @ scatter / evidence) ** 2
    return sums.transpose(2, 0, 1, 3).reshape(quantities, choices.CLASSES, -1, len(usual))


def chance_of_private_tail(row_totals: Floats, marginal: Floats) -> float:
    """The prior probability that each row seen once has a single column.

    Only the rows seen twice can speak against that, and they fail to in two ways. There may be too
    few of them, counted as if there were two equal columns. Or they may not stand for the rows seen
    once. If f_j rows were seen j times, equally rare rows give f_1 = 2 f_2^2 / (3 f_3). Any more
    than that come from rarer rows, which have hardly repeated.
    """
    once, twice, thrice = (int(np.count_nonzero(row_totals == times)) for times in (1, 2, 3))
    witnesses = twice * 2 * (1 - float(marginal.max()))
    explained = 2 * twice**2 / (3 * max(thrice, 1))
    exposure = min(
        witnesses / choices.ROWS_THAT_EXPOSE_A_TAIL,
        explained / max(once - explained, 1) / choices.ODDS_THAT_EXPOSE_A_TAIL,
    )
    return choices.CHANCE_OF_A_PRIVATE_TAIL * math.exp(-exposure)


def average(sums: Floats, chances: Sequence[float], marginal: Floats, private: float) -> Average:
    """The forward pass over `sum_by_class`.

    ``chances`` has the prior probability of each form, and ``private`` of a private tail.
    """
    kernels = _kernels((sums.shape[-1] - 1) // choices.CENTRES_PER_STEP + 1)
    forms = np.array(chances)[:, None]
    change = (1 - choices.CHANCE_OF_CHANGE) * np.eye(len(forms)) + choices.CHANCE_OF_CHANGE * forms
    centres = _prior_of_centres(kernels.scatter, marginal)
    weights = np.multiply.outer(list(choices.DRIFTS.values()), forms * centres)

    last_step = (1 - private) * kernels.last_step
    last_step[..., 0] += private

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
            step = kernels.step if index > 1 else last_step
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
