"""Keep the estimates of one sample from rising with the order, as no true Renyi entropy can.

Each order has its own approximations. Where the true profile is nearly flat, their errors can tilt
it upward. So the estimates at a few fixed orders, the *knots*, are settled one after another, each
within the bounds that the earlier ones set. Order 1 comes first, so it stays the entropy. A result
then depends on the sample and the order alone, and not on which other orders were asked for.
"""

import math

import numpy as np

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


def non_increasing(orders: list[float], raw: Floats, means: Floats, variances: Floats) -> Floats:
    """The estimate at the last of `orders_leading_to`, from the raw estimates at all of them.

    The moments are those of the posterior's components at each order. Between two knots the raw
    estimate is used only if the profile falls by more than the noise at both. Otherwise it could
    dip and rise again, and a straight line, which is then about as accurate, takes its place.
    """
    *knots, order = orders
    ceiling, floor = np.inf, -np.inf
    for index, knot in enumerate(knots):
        settled = raw[index].clip(floor, ceiling)
        if knot < order:
            ceiling, below = settled, index
        else:
            floor, above = settled, index
    estimate: Floats = raw[-1].clip(floor, ceiling)
    if order in _KNOTS:
        return estimate
    # The components' standard deviation would be ruled by a few vast tails, so a range stands in.
    lower, upper = np.moveaxis(np.sort(means)[..., [choices.KEPT // 3, -choices.KEPT // 3]], -1, 0)
    noise = upper - lower + np.sqrt(np.vecdot(WEIGHTS, variances))
    fall = ceiling - floor
    line = ceiling - fall * (order - knots[below]) / (knots[above] - knots[below])
    return np.where(fall > noise[below] + noise[above], estimate, line)


def chao1(table: FingerprintTable) -> Floats:
    """Chao's (1984) lower bound on the richness, seen + f1^2 / (2 f2).

    f1 and f2 categories were seen once and twice. If f2 is 0, it is seen + f1 (f1 - 1) / 2.
    """
    f1, f2 = table.categories_with(1), table.categories_with(2)
    bound: Floats = table.seen + f1 * (f1 - (f2 == 0)) / (2 * f2.clip(1))
    return bound
