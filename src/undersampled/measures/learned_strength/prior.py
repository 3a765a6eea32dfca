"""What the prior expects of the rare cells, for every form and strength, from a table made once.

Take one draw, whose rarer label was seen m times. Let p be the chance that another draw with that
label shares its other label too. Under independence p is t, the other label's frequency. Under the
prior p is random, and all that is needed of it is

    the chance that the draw's cell holds k draws,     E[Binomial(k - 1; m - 1, p)],
    the chance that v other draws all miss the cell,   Z(v) = E[(1 - p)^v].

Counts measure the first m - 1 terms of the series -ln p = sum over v of (1 - p)^v / v without bias
(Zhang 2012). The other terms are the draw's *remainder*.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit, gammaln, psi

from undersampled.measures.learned_strength import choices
from undersampled.numerics.arrays import Floats, Indices

# At the two ends of this grid, a label fixes the other one, or tells nothing about it.
LOG_STRENGTHS = np.arange(-5.5, 14.1, 0.5)
_STRENGTHS = np.r_[1e-9, np.exp(LOG_STRENGTHS[1:-1]), np.inf]

# The table has these values of m and of v: 1, 2, 3, 4, 6, 8, 12, ... It is linear in between.
SIZES: Floats = np.sort(np.r_[2.0 ** np.arange(27), 3 * 2.0 ** np.arange(25)])
_FREQUENCIES = expit(np.arange(-17, 8.1, 0.5))


def _sums_from(weights: Floats) -> Floats:
    """A matrix that takes f at `SIZES` to the sums of weight(v) f(v) over all v from each size on.

    ``weights`` are the totals from each size up to the next. Between the two, f is a straight line.
    """
    gaps = np.diff(SIZES)
    far = weights * (gaps - 1) / (2 * gaps)
    spans = np.diag(np.r_[weights - far, 0]) + np.diag(far, 1)
    return np.asarray(spans[::-1].cumsum(axis=0)[::-1])


REMAINDER = _sums_from(np.diff(psi(SIZES)))  # the sum of f(v) / v over v >= m
_ONWARD = _sums_from(np.diff(SIZES))
SUM_BELOW = _ONWARD[0] - _ONWARD  # the sum of f(j) over 1 <= j < v


def class_of(sizes: Floats) -> Indices:
    """0 for a label seen once, 1 for twice, 2 for three or four times, 3 for up to eight, ..."""
    return np.frexp(sizes - 1)[1].astype(np.intp)


class Draws(NamedTuple):
    """Sets of like draws. Each is in a group, within one class, whose cells count together."""

    group: Indices
    number: Floats
    size: Floats  # m
    frequency: Floats  # t


def expected(
    draws: Draws, classes: Indices, series: Floats = REMAINDER[None], kinds: Indices | None = None
) -> tuple[Floats, Floats]:
    """Each group's numbers of cells that hold 1, 2, ... draws, and the remainder of its draws.

    The last two axes of both are the form and the strength. ``classes`` has each group's class.
    Each of the ``series`` takes Z to a draw's remainder at each size, and ``kinds`` says which of
    them each group uses.
    """
    from scipy.sparse import csr_array

    # A class lies within three neighbouring sizes of the table.
    groups, first = len(classes), np.minimum(np.maximum(2 * classes - 3, 0), len(SIZES) - 3)
    sizes, by_size = _between(draws.size, SIZES, first[draws.group] + 1)
    frequencies, by_frequency = _between(draws.frequency, _FREQUENCIES, len(_FREQUENCIES) - 2)
    lines = draws.group * len(_FREQUENCIES) + frequencies[:, None]
    places = 3 * lines + (sizes - first[draws.group])
    amounts = draws.number * by_frequency[:, None] * by_size
    weights = np.bincount(places.ravel(), amounts.ravel(), 3 * groups * len(_FREQUENCIES))
    used = np.flatnonzero(weights[::3] + weights[1::3] + weights[2::3])
    group, frequency = np.divmod(used, len(_FREQUENCIES))
    weights, sizes = weights.reshape(-1, 3)[used], first[group, None] + np.arange(3)
    starts, rows = group.searchsorted(np.arange(groups + 1)), frequency[:, None] * len(SIZES)

    def total(weights: Any, sizes: Indices, table: Floats) -> Any:
        entries = weights.ravel(), (rows + sizes).ravel(), starts * weights.shape[1]
        return csr_array(entries, (groups, len(table))) @ table

    cells, misses = _table()
    states = len(choices.FORMS), len(_STRENGTHS)
    of_misses = weights[:, None] @ series[0 if kinds is None else kinds[group, None], sizes]
    remainder = total(of_misses[:, 0], np.arange(len(SIZES)), misses).reshape(groups, *states)
    return _sharpened(total(weights, sizes, cells).reshape(groups, -1, *states), draws), remainder


def _sharpened(rough: Floats, draws: Draws) -> Floats:
    """Between its points the table blurs the counts, as a weak dependence would.

    That error is known under independence, and is taken out in proportion. A state in which p
    varies by more than its mean, so that s t < 1, is smoother and has other errors, so the
    correction fades there.
    """
    cells = _fixed(np.minimum(draws.frequency, 1 - 1e-12), draws.size)[:-1]
    *exact, inverse_t, numbers = (
        np.bincount(draws.group, draws.number * x, len(rough))
        for x in (*cells, 1 / draws.frequency, 1)
    )
    blurred = rough[:, :, :1, -1:] + 1e-100
    error = np.transpose(exact)[..., None, None] / blurred - 1
    fading = (1 + (inverse_t / (numbers + 1e-300))[:, None, None, None] / _STRENGTHS) ** -2
    found = np.minimum(rough, blurred)
    found *= fading * error
    found += rough
    return np.asarray(found)


def _between(values: Floats, grid: Floats, highest: Indices | int) -> tuple[Indices, Floats]:
    """The two neighbours of each value on the grid, and their weights.

    The lower neighbour is at most the point ``highest``.
    """
    position = np.interp(values, grid, np.arange(len(grid)))
    below = np.minimum(position.astype(np.intp), highest)
    return np.array([below, below + 1]), np.array([below + 1 - position, position - below])


@cache
def _table() -> tuple[Floats, Floats]:
    """The rare cells for each draw, and Z. Both have a row for each frequency and size."""
    table = np.array([_forms(t) for t in _FREQUENCIES]).transpose(0, 3, 2, 1, 4)
    rows = len(_FREQUENCIES) * len(SIZES)
    table[table < 1e-60] = 0  # arithmetic on the smallest floats is slow
    return table[:, :, :-1].reshape(rows, -1), table[:, :, -1].reshape(rows, -1)


def _forms(t: float) -> Floats:
    """Four laws of p with the same mean, t + (1 - t) / (s + 1). They agree for a label seen twice.

    A row is Dirichlet(s t), so that a draw's own cell is Beta(s t + 1, s (1 - t)). Or p has half
    that variance, as in a band, or none, as in a block. Or a row has one favourite cell over an
    independent background, as in a noisy channel.
    """
    s = _STRENGTHS[:-1]
    a, b, favoured = s * t + 1, s * (1 - t), 1 / np.sqrt(s + 1)
    background = (1 - favoured) * t
    p = background + favoured
    forms = [
        _beta(a, b),
        _beta(2 * a, 2 * b),
        _fixed(a / (a + b)),
        p * _fixed(p) + (1 - p) * _fixed(background),
    ]
    return np.array([np.dstack([form, _fixed(np.array([t]))]) for form in forms])


def _beta(a: Floats, b: Floats) -> Floats:
    """With p ~ Beta(a, b): the cells that hold 1, 2, ... draws, for each draw, and then Z."""
    others = SIZES[:, None] - 1
    found = [np.exp(gammaln(b + others) - gammaln(a + b + others) + gammaln(a + b) - gammaln(b))]
    for k in range(1, choices.RARE_COUNTS):
        left = np.maximum(others - k + 1, 0)
        found.append(found[-1] * left / (k + 1) * (a + k - 1) / (b + np.maximum(left - 1, 0)))
    return np.array([*found, found[0] * (b + others) / (a + b + others)])


def _fixed(p: Floats, sizes: Floats = SIZES[:, None]) -> Floats:
    """The same for a p that is not random."""
    others, odds = sizes - 1, p / (1 - p)
    found = [np.exp(np.maximum(others * np.log1p(-p), -300))]
    for k in range(1, choices.RARE_COUNTS):
        found.append(found[-1] * np.maximum(others - k + 1, 0) * (odds / (k + 1)))
    return np.array([*found, found[0] * (1 - p)])
