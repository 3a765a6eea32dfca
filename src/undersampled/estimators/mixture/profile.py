"""The estimates at each order, which are kept from rising with it, as no true Renyi entropy can.

Each order has its own approximations. Where the true profile is nearly flat, their errors can tilt
it upward. So the estimates at a few fixed orders, the *knots*, are settled one after another, each
within the bounds that the earlier ones set. Order 1 comes first, so it stays the entropy. A result
then depends on the sample and the order alone, and not on which other orders were asked for.
"""

import math

import numpy as np
from scipy.special import ndtr

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import choices
from undersampled.estimators.mixture.selection import WEIGHTS
from undersampled.numerics.arrays import Floats

_KNOTS = (1.0, 0.0, 2.0, 4.0, 0.5)  # in the sequence in which they are settled


def orders_leading_to(order: float) -> list[float]:
    """The knots that must be settled to bound this order, followed by the order itself.

    >>> orders_leading_to(2), orders_leading_to(0.3)
    ([1.0, 2], [1.0, 0.0, 0.5, 0.3])
    """
    knots, below, above = [], -math.inf, math.inf
    for knot in _KNOTS:
        if knot == order:
            break
        if below < knot < above:
            knots.append(knot)
            below, above = (knot, above) if knot < order else (below, knot)
    return [*knots, order]


class Profile:
    """The posterior's components, by order, sample and kept shape, and the estimates they give."""

    def __init__(
        self,
        table: FingerprintTable,
        k: float,
        orders: list[float],
        means: Floats,
        variances: Floats,
    ) -> None:
        self._index = {order: index for index, order in enumerate(orders)}
        self._means, self._variances = means, variances
        shares_below = np.interp(np.array(orders), *np.transpose(choices.ESTIMATE_QUANTILES))
        raw = _quantile(shares_below[:, None], means, variances)
        if 0 in orders:
            raw[self._index[0]] = _log_richness(table, k, raw[self._index[0]], *self.components(0))
        self._raw = raw.clip(0, math.log(k))

    def components(self, order: float) -> tuple[Floats, Floats]:
        """Their means and variances."""
        return self._means[self._index[order]], self._variances[self._index[order]]

    def estimate(self, order: float) -> Floats:
        """The raw estimate, held between those at the knots that lead to it.

        Between two knots the raw estimate is used only if the profile falls by more than the noise
        at both. Otherwise it could dip and rise again, and a straight line, which is then about as
        accurate, takes its place.
        """
        floor, ceiling = np.array([[-np.inf], [np.inf]])
        for knot in orders_leading_to(order):
            settled: Floats = np.minimum(np.maximum(self._raw[self._index[knot]], floor), ceiling)
            if knot < order:
                ceiling, below = settled, knot
            elif knot > order:
                floor, above = settled, knot
        if order in _KNOTS:
            return settled
        fall = ceiling - floor
        line = ceiling - fall * (order - below) / (above - below)
        return np.where(fall > self._noise(below) + self._noise(above), settled, line)

    def _noise(self, order: float) -> Floats:
        """A range stands in for the spread of the means, which a few vast tails would rule."""
        means, variances = self.components(order)
        means, third = np.sort(means), choices.KEPT // 3
        noise: Floats = means[:, -third] - means[:, third] + np.sqrt(np.vecdot(WEIGHTS, variances))
        return noise


def _quantile(share: Floats, means: Floats, variances: Floats) -> Floats:
    """Nearly a central quantile of the posterior: one Newton step from that of the means."""
    is_below = WEIGHTS[means.argsort()].cumsum(axis=-1) < share[..., None]
    start = np.where(is_below, np.inf, np.sort(means)).min(axis=-1)
    std = np.sqrt(variances) + 1e-100
    z = (start[..., None] - means) / std
    density = np.vecdot(WEIGHTS, np.exp(-0.5 * z * z) / std) / math.sqrt(2 * math.pi)
    quantile: Floats = start + (share - np.vecdot(WEIGHTS, ndtr(z))) / density
    return quantile


def _log_richness(
    table: FingerprintTable, k: float, raw: Floats, means: Floats, variances: Floats
) -> Floats:
    """The raw estimate, moved down to Chao's bound as far as the sample makes that bound plausible.

    An even population attains the bound. Its posterior still has a long upper tail, which comes
    from the prior alone and lifts every quantile. A given k cuts that tail off.
    """
    bound = np.log(chao1(table))
    # The next float up, so that rounding in exp cannot take the richness below the bound.
    bound = np.where(bound > np.log(table.seen), np.nextafter(bound, np.inf), bound)
    if k < math.inf:
        return np.maximum(raw, bound)
    chance = np.vecdot(WEIGHTS, ndtr((bound[:, None] - means) / np.sqrt(variances + 1e-300)))
    kept_share = np.maximum(1 - chance / choices.CHAO_IS_PLAUSIBLE, 0)
    richness: Floats = bound + kept_share * np.maximum(raw - bound, 0)
    return richness


def chao1(table: FingerprintTable) -> Floats:
    """Chao's (1984) lower bound on the richness, seen + f1^2 / (2 f2).

    f1 and f2 categories were seen once and twice. If f2 is 0, it is seen + f1 (f1 - 1) / 2.
    """
    f1, f2 = table.categories_with(1), table.categories_with(2)
    bound: Floats = table.seen + f1 * (f1 - (f2 == 0)) / (2 * f2.clip(1))
    return bound
