"""The library of shapes, which is the prior. It takes about a tenth of a second to build.

A shape is a number of categories at each rate of a grid. Its scale is left open: it is stored for
one category that is seen with a rare count. Its *shares* are the expected numbers in each class of
counts, so those of the seen classes add up to 1.

Products are taken row by row, since the last digits of a large matrix product depend on the number
of threads.
"""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln, logit

from undersampled.estimators.mixture import choices
from undersampled.numerics.arrays import Floats, Indices

# The grid is finest where counts resolve a rate best. It ends where no count is rare any more.
LOG_RATES = 2 + 1.4 * np.sinh(np.arange(-3.9, 1.25, 0.035))
RATES = np.exp(LOG_RATES)
RARE_COUNTS = np.arange(float(choices.CLASS_EDGES[-1]))[:, None]
_POISSON = np.exp(RARE_COUNTS * LOG_RATES - RATES - gammaln(RARE_COUNTS + 1))
_STEPS = np.gradient(LOG_RATES)
_HEADS = 8


class Library(NamedTuple):
    """Shape s is the sum over j of ``amounts[s, j] * parts[part_numbers[s, j]]``.

    The last two have a column for each shape. They are read in full for every sample, so they are
    in single precision.
    """

    parts: Floats
    part_numbers: Indices
    amounts: Floats
    shares: NDArray[np.float32]  # a row for each class
    # A sample's log posterior starts as a weighted sum of these rows: ln(share) of each seen class,
    # the fixed part of ln(prior), 1 for a sum, and a vast tail's share of the seen categories.
    log_posterior_terms: NDArray[np.float32]


def by_class(values: Floats) -> Floats:
    """E[value; the count is in the class] at each rate, for values by rare count and rate."""
    return np.add.reduceat(_POISSON * values, choices.CLASS_EDGES[:-1], axis=-2)


@cache
def library() -> Library:
    """The shapes, sorted by the entropy that the plain estimates miss for each singleton.

    Neighbours then give similar entropies, so that resampling by slices covers the whole posterior.
    """
    singles, size = choices.SINGLE_SHAPES, choices.SINGLE_SHAPES + choices.SUMS
    draws = _even_draws(size)
    parts, single_fading = _parts(*(next(draws)[:singles] for _ in range(4)))

    def spike_at(place: Floats) -> Indices:
        return singles + np.searchsorted(LOG_RATES + _STEPS / 2, place)

    def amount(centre: float, scale: float) -> Floats:
        return np.exp(centre + scale * logit(next(draws)))

    is_sum, single = np.arange(size) >= singles, np.arange(size) % singles
    main_is_spike = is_sum & (next(draws) < choices.SPIKE_AS_MAIN_PART)
    main_spike = spike_at(_between(choices.MAIN_SPIKE_PLACES, next(draws)))
    part_numbers = [np.where(main_is_spike, main_spike, single)]
    amounts = [np.ones(size)]
    log_prior = np.where(main_is_spike, 0, single_fading[single])
    log_prior += is_sum * np.log(singles / choices.SUMS)
    for has_spike in (is_sum, is_sum & (next(draws) < choices.SECOND_SPIKE)):
        place, fading = _place(choices.SPIKE_PLACES, next(draws))
        part_numbers.append(spike_at(place))
        amounts.append(has_spike * amount(*choices.SPIKE_AMOUNT))
        log_prior += has_spike * fading
    has_head = next(draws) < np.where(is_sum, choices.HEAD_ON_A_SUM, choices.HEAD_ON_A_SINGLE_SHAPE)
    part_numbers.append(len(parts) - _HEADS + (_HEADS * next(draws)).astype(int))
    amounts.append(has_head * amount(*choices.HEAD_AMOUNT) * sum(amounts))

    numbers, weights = np.transpose(part_numbers), np.transpose(amounts / np.sum(amounts, axis=0))
    classes = by_class(np.ones(1))
    in_vast_tail = classes[1] * (LOG_RATES < choices.VAST_TAIL_BELOW)
    hidden = classes[1] * np.log1p(1 / RATES)  # about the entropy that the plain estimates miss
    sums = np.matvec(np.vstack([classes, in_vast_tail, hidden]), parts)
    sums = np.vecmat(weights, sums[numbers])
    order = np.argsort(sums[:, -1] / sums[:, 1], kind="stable")
    shares = sums[order, :-2].T.clip(1e-25).astype(np.float32, order="C")
    of_prior = np.array([log_prior, is_sum, sums[:, -2]])[:, order]
    terms = np.vstack([np.log(shares[1:]), of_prior], dtype=np.float32).copy(order="C")
    return Library(parts, numbers[order], weights[order], shares, terms)


def _parts(kinds: Floats, places: Floats, first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """The parts: single shapes, then a spike at each rate, then the heads.

    The second result is the logarithm of the factor by which each single shape's prior fades.
    """
    place, fading = _place(choices.PLACES, places)
    kind_numbers = np.cumsum(list(choices.KINDS.values())).searchsorted(kinds)
    singles = np.empty((len(place), len(RATES)))
    for number, kind in enumerate(choices.KINDS):
        rows = kind_numbers == number
        x = LOG_RATES - place[rows, None]
        singles[rows] = _log_density(kind, x, first[rows, None], second[rows, None])
    spikes = np.where(np.eye(len(RATES)), 0, -np.inf)
    x = LOG_RATES - np.linspace(*choices.HEAD_PLACES, _HEADS)[:, None]
    logs = np.vstack([singles, spikes, choices.HEAD_EXPONENT * x - np.exp(-2 * x)])
    parts = np.exp((logs - logs.max(axis=1, keepdims=True)).clip(-80)) * _STEPS
    return parts / np.vecdot(parts, _POISSON[1:].sum(axis=0))[:, None], fading


def _log_density(kind: str, x: Floats, first: Floats, second: Floats) -> Floats:
    """ln(categories per unit of x), where x is ln(rate) less the shape's place.

    ``first`` and ``second`` are uniform draws, which set the shape's parameters.
    """
    if kind in ("power law", "sharp power law"):
        lower_end = np.exp(-x if kind == "power law" else -8 * x)
        upper_end = np.exp(x - _between(choices.SPANS, second))
        return _between(choices.EXPONENTS, first) * x - lower_end - upper_end
    if kind == "gamma":
        beta = np.exp(_between(choices.LOG_BETAS, first))
        logs = beta * (x - np.exp(x))
        logs[:, :1] += np.log1p(1 / (beta * _STEPS[0]))  # adds the categories below the grid
        return logs
    return -0.5 * (x / (_between(choices.SIGMAS, first) if kind == "log-normal" else 0.05)) ** 2


def _place(quantiles: tuple[tuple[float, float], ...], draws: Floats) -> tuple[Floats, Floats]:
    """Values of ln(rate), and the logarithm of the factor by which the prior fades there."""
    probabilities, places = np.transpose(quantiles)
    place = np.interp(draws, probabilities, places)
    return place, np.minimum(place - places[1], 0) / choices.FADING


def _between(ends: tuple[float, float], draws: Floats) -> Floats:
    return ends[0] + (ends[1] - ends[0]) * draws


def _even_draws(size: int) -> Iterator[Floats]:
    """Arrays that serve as independent uniform draws: the multiples of sqrt(prime), modulo 1.

    They cover a cube more evenly than random numbers do, and depend on no generator.
    """
    for number in count(2):
        if all(number % divisor for divisor in range(2, number)):
            yield np.arange(1, size + 1) * np.sqrt(number) % 1
