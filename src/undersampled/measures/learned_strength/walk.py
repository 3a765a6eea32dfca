"""The average over the prior's states, which take a random walk from common labels to rare ones.

Each class of draws has a state: a form and a strength. The next rarer class mostly keeps the form,
and its ln(strength) is a normal step away. That is a hidden Markov chain. One forward pass gives
the posterior of the last state and, given that state, the moments of any sum over the classes.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from undersampled.measures.learned_strength import choices
from undersampled.measures.learned_strength.prior import LOG_STRENGTHS
from undersampled.numerics.arrays import Floats, Indices


class Average(NamedTuple):
    """The posterior. Its last axis is the strength of the rarest class."""

    weights: Floats
    sums: Floats  # the mean of each sum, along the first axis
    variance: Floats  # of the first sum
    log_evidence: Floats


def average(log_likelihood: Floats, terms: Floats, remainder: Floats, top: Indices) -> Average:
    """Sum each of the ``terms`` over the classes, for one table or for several at once.

    The last axes of the first two arguments are the class, from the rarest up, the form and the
    strength. ``remainder`` is that of all draws at each strength, and sets the prior. Each table's
    walk starts at its own commonest class, ``top``.
    """
    forms, jump = np.array(choices.FORMS)[:, None], choices.CHANCE_OF_A_JUMP
    new_form = (1 - jump) * np.eye(len(forms)) + jump * forms
    peaks = log_likelihood.max(axis=(-2, -1), keepdims=True)
    likelihood = np.exp(np.maximum(log_likelihood - peaks, -200))
    start, lowest_top = forms * _start(remainder)[..., None, :], top.min()

    # The probability of the present state times the mean, given that state, of: 1, the square of
    # the first sum so far, and each sum so far.
    moments = np.zeros((len(terms) + 2, *start.shape))
    for index in reversed(range(likelihood.shape[-3])):
        if index >= lowest_top:
            moments[0] += start * (top == index)[..., None, None]
        term = terms[..., index, :, :]
        added = term * moments[0]
        moments[1] += term[0] * (added[0] + 2 * moments[2])
        moments[2:] += added
        moments *= likelihood[..., index, :, :]
        if index > 0:
            # Labels seen once stand for all that are rarer still, so their step is twice as long.
            step = _step(choices.STEP_SPREAD * (1 + (index == 1)), jump)
            moments = new_form @ (moments.reshape(-1, len(step)) @ step).reshape(moments.shape)
    moments = moments.sum(axis=-2)
    weights, means, evidence = moments[0], moments[1:] / moments[0], moments[0].sum(axis=-1)
    variance = np.maximum(means[0] - means[1] ** 2, 0)
    log_evidence = np.log(evidence) + peaks.sum(axis=(-3, -2, -1))
    return Average(weights / evidence[..., None], means[1:], variance, log_evidence)


def _start(remainder: Floats) -> Floats:
    """A prior that is mostly flat in the information that it expects, as NSB's is in entropy.

    The rest of it is flat in ln(strength), or complete dependence.
    """
    slope = np.full_like(remainder, 1e-300)
    slope[..., 1:] += np.abs(remainder[..., 1:] - remainder[..., :-1])
    extreme, total = choices.CHANCE_OF_AN_EXTREME, slope.sum(axis=-1, keepdims=True)
    start: Floats = (1 - 2 * extreme) * slope / total + extreme / len(LOG_STRENGTHS)
    start[..., 0] += extreme
    return start


@cache
def _step(spread: float, jump: float) -> Floats:
    """The chance of going from each strength to each other. Only a jump leaves the lowest."""
    step = np.exp(-0.5 * ((LOG_STRENGTHS - LOG_STRENGTHS[:, None]) / spread) ** 2)
    step[0, 1:] = 0
    return np.asarray((1 - jump) * step / step.sum(axis=1, keepdims=True) + jump / len(step))
