"""Which shapes fit a sample.

The numbers f of categories in the seen classes are multinomial, given their total. Each class has
the weight w = 1 / (1 + mismatch^2 f), the part of its variance that is sampling noise, so

    log likelihood = sum w f ln(share) - (sum w f) ln(sum w share).

Every product here is taken sample by sample. A matrix product over the whole table would be
quicker, but its last digits, and so the shapes that are kept, would depend on the other samples.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, kl_div

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import choices
from undersampled.estimators.mixture.shapes import LOG_RATES, library
from undersampled.numerics.arrays import Flags, Floats, Indices

# The posterior is cut into slices, and a shape from the middle of each is kept. The outer slices
# are thin, because the ends of an interval depend on them.
_SLICE_EDGES = (1 - np.cos(np.linspace(0, np.pi, choices.KEPT + 1))) / 2
WEIGHTS = np.diff(_SLICE_EDGES)
_LOTS = np.arange(1, choices.KEPT + 1) * np.sqrt(2) % 1  # spread evenly from 0 to 1
_GROUP = 16  # shapes, in `_middles_of_slices`


class Selection(NamedTuple):
    """The shapes kept for some samples. The axes are the sample, the kept shape and the class."""

    shapes: Indices  # their numbers in the library
    scale: Floats  # by how much to multiply each to fit the sample
    observed: Floats  # the categories in each seen class, the same for all shapes
    unseen: Floats  # how many categories were not seen
    unseen_known: Floats  # how far that number comes from k, from 0 to 1, and not from the shape
    power: Floats  # to which the posterior was raised to flatten it, the same for all shapes
    misfits: Floats  # expected less observed numbers, in units of the noise still to be used
    deviance: Floats  # of the shape that fits best


def select(table: FingerprintTable, k: float) -> Selection:
    """The shapes that stand for the posterior of each sample. k may be infinite."""
    edges = np.array(choices.CLASS_EDGES)
    cells = table.rows * len(edges) + edges.searchsorted(table.counts, side="right") - 1
    f = np.bincount(cells, table.bins, table.size * len(edges)).astype(float)
    f = f.reshape(table.size, -1)[:, 1:-1]  # without the unseen and the common categories
    w = 1 / (1 + (choices.MISMATCH * edges[1:-1]) ** 2 * f)
    left = (k - table.seen)[:, None]  # the categories that k leaves unseen
    depth = np.log1p(left / (f[:, :1] + 1)).clip(choices.SHALLOW, -LOG_RATES[0])
    mismatch = choices.UNSEEN_MISMATCH * depth / choices.SHALLOW

    shapes, scale, fills_k, power = _draw(f, w, left, mismatch)
    expected, f, w = scale[..., None] * library().shares.T[shapes], f[:, None], w[:, None]
    deviance = 2 * np.vecdot(w, kl_div(f, expected[..., 1:])).min(axis=1)

    # The weights have used the share power * w of the precision of each class. The rest is left.
    misfits = (expected[..., 1:] - f) * np.sqrt((1 - power[..., None] * w) / (f + 1))
    # The same for the unseen class, on a log scale, under the shapes that account for all of k.
    noise = 1 / (left + 1) + 1 / (f.sum(axis=2) + 1)
    unused = 1 / noise - power / (noise + mismatch**2)
    unseen, left = expected[..., 0], np.where(fills_k, left, expected[..., 0])
    misfits = np.dstack([misfits, np.log((unseen + 0.5) / (left + 0.5)) * np.sqrt(unused)])

    known = fills_k / (1 + mismatch**2 * left)  # the weight w of the unseen class
    unseen = known * left + (1 - known) * unseen
    return Selection(shapes, scale, f, unseen, known, power, misfits, deviance)


def _draw(
    f: Floats, w: Floats, left: Floats, mismatch: Floats
) -> tuple[Indices, Floats, Flags, Floats]:
    """Weigh all shapes. Return those kept, their scales, which account for k, and the power."""
    shares, total = library().shares, np.vecdot(w, f)[:, None]
    sums = np.vecmat(_single(w), shares[1:])
    scores = np.vecmat(_single(w * f), library().log_shares[1:]) - _single(total) * np.log(sums)
    scores += library().log_prior
    scales = _single(total + choices.PRIOR_CATEGORIES) / sums
    knows_k = np.isfinite(left).all()
    if knows_k:
        # ln(a shape's unseen / those that k leaves) is normal around 0. A shape with far fewer is
        # not ruled out: the other categories are then empty, at fixed odds.
        spread = np.sqrt(mismatch**2 + 1 / (total + 1) + 1 / (left + 1))
        offset = np.where(left > 0, choices.UNSEEN_OFFSET, 0.5)  # 0 has no logarithm
        z = np.log(scales * shares[0] + _single(offset)) - _single(np.log(left + offset))
        z /= _single(spread)
        log_odds = np.log(choices.ODDS_OF_EMPTY_CATEGORIES * spread)
        scores -= 0.5 * z.clip(_single(-np.sqrt(-2 * log_odds)), np.inf) ** 2

    rivals = np.partition(scores, -choices.RIVALS)[:, -choices.RIVALS :]
    best = rivals.max(axis=1, keepdims=True)
    power = choices.RIVAL_GAP / np.maximum(best - rivals[:, :1], choices.RIVAL_GAP)
    shapes = _middles_of_slices(np.exp((power * (scores - best)).clip(-50, 0)))

    kept, fills_k = (np.arange(len(f))[:, None], shapes), np.zeros(shapes.shape, bool)
    if knows_k:
        # A shape with too few unseen may be meant either way. The odds decide, by a fixed lot.
        fills_k = (z[kept] >= 0) | (expit(log_odds + z[kept] ** 2 / 2) < _LOTS)
    return shapes, scales[kept].astype(float), fills_k, power.astype(float)


def _middles_of_slices(weights: NDArray[np.float32]) -> Indices:
    """For each row, where its running sum reaches the middle of each slice.

    A running sum is slow, so it goes over groups of shapes, and then within the groups found.
    """
    groups = weights.reshape(len(weights), -1, _GROUP)
    ends = np.matvec(groups, np.ones(_GROUP, np.float32)).cumsum(axis=1, dtype=float)
    goals = (_SLICE_EDGES[1:] - WEIGHTS / 2) * ends[:, -1:]
    found = np.arange(len(ends))[:, None], np.array(list(map(np.searchsorted, ends, goals)))
    within = groups[found].cumsum(axis=2)
    passed = within[..., :-1] < within[..., -1:] - (ends[found] - goals)[..., None]
    shapes: Indices = found[1] * _GROUP + passed.sum(axis=2)
    return shapes


def _single(values: Floats) -> NDArray[np.float32]:
    return values.astype(np.float32)
