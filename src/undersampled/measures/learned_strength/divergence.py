"""The Jensen-Shannon divergence under the learned strength.

With M = (P + Q) / 2, it is

    JS = (mean of ln[P / M] over the first sample + mean of ln[Q / M] over the second) / 2.

Let the first be the shallower, with r = N_1 / N_2. A category with the counts a and b has m = a + b
draws, each of which is the first sample's with some chance p. Then P : Q = p : r (1 - p), and

    ln[P / M] = ln(2 p / w),      ln[Q / M] = ln(2 r (1 - p) / w),      w = p + r (1 - p).

Each logarithm is a series as in prior.py. The counts measure its first m - 1 terms. For ln w they
do so through psi(a + b'), where b' is what is left of b if each draw is kept with the chance r.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import psi, rel_entr

from undersampled.measures.learned_strength import choices, prior, remainder
from undersampled.measures.learned_strength.posterior import (
    freedom_of,
    growth_of_variance,
    sampling_variance,
)
from undersampled.measures.learned_strength.thinning import mean_psi, mean_psi_of_sum
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.distinct import distinct


class Pairs(NamedTuple):
    """Several pairs of samples, with the shallower sample of each as its first.

    Pair ``pair[i]`` has ``copies[i]`` categories with the two counts ``counts[:, i]``. The
    entries are in the order of their pairs.
    """

    pair: Indices
    counts: Floats
    copies: Floats

    def total(self, values: Floats) -> Floats:
        """For each pair, the sum of the values over its categories."""
        starts = self.pair.searchsorted(np.arange(self.pair[-1] + 1))
        return np.asarray(np.add.reduceat(self.copies * values, starts, axis=-1))

    def over_draws(self, values: Floats | float) -> Floats:
        """For each sample and pair, the sum of the values over its draws."""
        return self.total(self.counts * values)


def plugin_divergences(pairs: Pairs) -> Floats:
    """The divergence of each pair's observed frequencies."""
    p = pairs.counts / pairs.over_draws(1)[:, pairs.pair]
    return pairs.total(rel_entr(p, p.mean(axis=0)).mean(axis=0)).clip(0, math.log(2))


def divergence_quantiles(pairs: Pairs) -> Floats:
    """A row of the posterior's quantiles for each pair."""
    (pair, counts, copies), depths = pairs, pairs.over_draws(1)
    r, totals = depths[0] / depths[1], counts.sum(axis=0)
    # Much is the same for all of a pair's categories of one size, or of one class.
    examples, size = distinct(pair, totals)
    sizes, owner = totals[examples], pair[examples]
    by_size = np.array([np.bincount(size, each) for each in counts * copies], dtype=np.float64)
    classes = prior.class_of(sizes)
    shape = len(r), int(classes.max()) + 1
    place = owner * shape[1] + classes

    def by_class(values: Floats) -> Floats:
        return np.array([np.bincount(place, x, math.prod(shape)).reshape(shape) for x in values])

    # Rare categories may lean toward one sample, as when it is the more diverse.
    drawn, worth = by_class(by_size), np.array([np.ones_like(r), r])[..., None]
    tallies = drawn + choices.PRIOR_DRAWS / worth
    frequencies = (tallies / tallies.sum(axis=0))[:, owner, classes]
    offset, unmeasured = _at_frequencies(sizes, frequencies, r[owner])
    of_sum = mean_psi_of_sum(counts[0], counts[1], r, pair)
    measured = psi(np.maximum(counts, 1)) - of_sum + offset[:, size]

    freedom = pairs.total(freedom_of(counts).sum(axis=0) - freedom_of(totals)) - 1
    n = 4 / (1 / depths).sum(axis=0)  # equal depths that add up to this have the same noise

    def noise(pointwise: Floats) -> Floats:
        deviations = pointwise - (pairs.over_draws(pointwise) / depths)[:, pair]
        first_order = (pairs.over_draws(deviations**2) * (n / (2 * depths)) ** 2).sum(axis=0)
        return np.asarray(sampling_variance(first_order, freedom) / n**2)[:, None]

    # A draw of the first sample is the unit, and one of the second is worth r.
    total = (worth * pairs.over_draws(measured)[..., None]).sum(axis=0)
    first_depth = depths[0, :, None]
    sums = remainder.Classes(
        (worth * drawn).sum(axis=0),
        (worth * by_class(by_size * unmeasured)).sum(axis=0),
        total,
        total / (2 * first_depth * np.sqrt(noise(measured))),
    )

    # There is a group for each pair, class and sample.
    group, groups = np.array([2 * place, 2 * place + 1]), np.arange(drawn.size)
    of_group = groups // 2 % shape[1]
    cells = group[:, size].ravel(), counts.ravel()
    rare = remainder.rare_counts(*cells, len(groups), np.tile(copies, 2))
    sets = prior.Draws(group.ravel(), by_size.ravel(), np.tile(sizes, 2), frequencies.ravel())
    expected = prior.expected(sets, of_group, _series(r), groups // (2 * shape[1]) * 2 + groups % 2)
    by_pair = (x.reshape(len(r), -1, *x.shape[1:]) for x in (rare, *expected))
    labels = np.array([remainder.rare_counts(pair, x, len(r), copies) for x in (counts[0], totals)])
    hidden = remainder.hidden_share(labels).max(axis=0)
    fit = remainder.fit(
        remainder.Groups(of_group[: 2 * shape[1]], *by_pair), sums, hidden, worth[1]
    )

    pointwise = measured + (fit.share[owner, 0] * unmeasured)[:, size]
    # The depths are fixed, which takes one degree of freedom from the counts.
    mixture = fit.mixture.plus(1 / (2 * n[:, None]), noise(pointwise))
    mixture = mixture.or_else(choices.CHANCE_OF_A_HIDDEN_TAIL, mixture.moved(-fit.noise))
    growth = growth_of_variance((mixture.mean / math.log(2)).clip(0, 1), 2 * depths[0])
    return mixture.or_zero(fit.chance_of_independence).quantiles(growth, 0, math.log(2))


def _at_frequencies(sizes: Floats, frequencies: Floats, r: Floats) -> tuple[Floats, Floats]:
    """For a draw of each sample and category size, if p were its class's frequency.

    The first result is its log ratio, less the mean of what the counts would measure. The second
    is its remainder: how much more that would give if the category were private.
    """
    shares = np.array([frequencies[0], r * frequencies[1]])
    w = shares.sum(axis=0)
    *of_own, of_sum, of_deep = mean_psi(sizes, np.array([*frequencies, w, r]))
    offset = np.log(2 * shares / w) - (of_own - of_sum)
    if_private = np.array([np.zeros_like(w), psi(sizes) - of_deep])
    return offset, math.log(2) - offset - if_private


def _series(ratios: Floats) -> Floats:
    """What takes Z to the remainder of a draw of each pair and sample, for `prior.expected`.

    Summed over a category's draws, the terms of the three series come to r Z(v) / v for each draw
    of the second sample, and for each of the first to

        {[1 - (1 - r)^(v + 1)] Z(v) + r (1 - r)^v [Z(1) + ... + Z(v - 1)]} / v.
    """
    r = ratios[:, None, None]
    fading = prior.REMAINDER * np.maximum((1 - r) ** prior.SIZES, 1e-60)
    first = prior.REMAINDER - (1 - r) * fading + r * fading @ prior.SUM_BELOW
    return np.stack([first, r * prior.REMAINDER], axis=1).reshape(-1, *prior.REMAINDER.shape)
