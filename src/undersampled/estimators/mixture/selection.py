"""Weigh the library's shapes by how well they fit a sample, and keep a few that stand for all.

Given their total, the numbers f of categories in the seen classes are multinomial. No population is
exactly one of the shapes, so each f is allowed a model error of the relative size m, on top of its
sampling noise. The noise is then the part w = 1 / (1 + m^2 f) of the variance, and w weights the
class:

    log likelihood = sum w f ln(share) - (sum w f) ln(sum w share).

The shapes are weighed for one sample at a time. The last digits of a matrix product over the whole
table, and so the shapes that are kept, would depend on the other samples.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, kl_div

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import choices
from undersampled.estimators.mixture.shapes import LOG_RATES, library
from undersampled.numerics.arrays import Flags, Floats, Indices

Singles = NDArray[np.float32]

# Stratified resampling: the posterior is cut into slices, and the shape in the middle of each is
# kept, with the slice's weight. The outer slices are thin, because an interval's ends lie in them.
_SLICE_EDGES = (1 - np.cos(np.linspace(0, np.pi, choices.KEPT + 1))) / 2
WEIGHTS = np.diff(_SLICE_EDGES)
_MIDDLES = _SLICE_EDGES[1:] - WEIGHTS / 2
# One number for each kept shape, spread evenly from 0 to 1. They take the place of random draws.
_UNIFORMS = np.arange(1, choices.KEPT + 1) * np.sqrt(2) % 1
# A shape whose log posterior lies this far below the best one's is passed over, to save time.
_NEGLIGIBLE = 14.0


class Selection(NamedTuple):
    """The shapes kept for some samples. The axes are the sample, the kept shape and the class."""

    shapes: Indices  # their numbers in the library
    scale: Floats  # by how much to multiply each to fit the sample
    observed: Floats  # the categories in each seen class, the same for all shapes
    unseen: Floats  # how many categories were not seen
    unseen_known: Floats  # how far that number comes from k, from 0 to 1, and not from the shape
    power: Floats  # to which the posterior was raised to temper it, the same for all shapes
    residuals: Floats  # expected less observed numbers, scaled for the regression adjustment
    deviance: Floats  # of the shape that fits best


def select(table: FingerprintTable, k: float) -> Selection:
    """The shapes that stand for the posterior of each sample. k may be infinite."""
    edges = np.array(choices.CLASS_EDGES)
    cells = table.rows * len(edges) + edges.searchsorted(table.counts, side="right") - 1
    f = np.bincount(cells, table.bins, table.size * len(edges)).astype(float)
    f = f.reshape(table.size, -1)[:, 1:-1]  # without the unseen and the common categories
    w = 1 / (1 + (choices.MODEL_ERROR * edges[1:-1]) ** 2 * f)
    left = (k - table.seen)[:, None]  # the categories that k leaves unseen
    depth = np.log1p(left / (f[:, :1] + 1)).clip(choices.SHALLOW, -LOG_RATES[0])
    error = choices.UNSEEN_MODEL_ERROR * depth / choices.SHALLOW

    numbers = (x.ravel().tolist() for x in (_tilt(table, f[:, 0]), left, error))
    by_sample = map(_resample, f, w, *numbers)
    shapes, scale, k_is_exact, power = map(np.array, zip(*by_sample, strict=True))
    power = power[:, None]
    expected, f, w = scale[..., None] * library().shares.T[shapes], f[:, None], w[:, None]
    deviance = 2 * np.vecdot(w, kl_div(f, expected[..., 1:])).min(axis=1)

    # Of the precision 1 / f of each class, the tempered likelihood has used the part power * w.
    # The regression may use only the rest, or else the data would count twice.
    residuals = (expected[..., 1:] - f) * np.sqrt((1 - power[..., None] * w) / (f + 1))
    # The same for the unseen class, on a log scale. Where k is only a bound, its residual is 0.
    noise = 1 / (left + 1) + 1 / (f.sum(axis=2) + 1)
    unused = 1 / noise - power / (noise + error**2)
    unseen, left = expected[..., 0], np.where(k_is_exact, left, expected[..., 0])
    residuals = np.dstack([residuals, np.log((unseen + 0.5) / (left + 0.5)) * np.sqrt(unused)])

    known = k_is_exact / (1 + error**2 * left)  # the weight w of the unseen class
    unseen = known * left + (1 - known) * unseen
    return Selection(shapes, scale, f, unseen, known, power, residuals, deviance)


def _tilt(table: FingerprintTable, singletons: Floats) -> Floats:
    """How strongly the prior of each sample leans toward vast tails. See `choices.TILT`."""
    smallness = np.minimum(choices.SMALL_SAMPLE / table.n, 1)
    has_repeats = np.minimum((table.n - table.seen) / choices.FEW_REPEATS, 1)
    tilt: Floats = choices.TILT * singletons / table.n * smallness * has_repeats
    return tilt


def _resample(
    f: Floats, w: Floats, tilt: float, left: float, error: float
) -> tuple[Indices, Floats, Flags, float]:
    """Weigh all shapes for one sample.

    The results are the shapes kept, their scales, whether k is exact in each, and the power. Most
    of the estimator's time goes into these arrays, so they are updated in place.
    """
    shares, total = library().shares, float(w @ f)
    size = total + choices.PRIOR_CATEGORIES  # a shape's scale is size / sums
    sums = w.astype(np.float32) @ shares[1:]
    knows_k = left < math.inf
    odds_of_a_sum = choices.ODDS_OF_A_SUM_GIVEN_K if knows_k else choices.ODDS_OF_A_SUM
    factors = np.array([*(w * f).tolist(), 1, math.log(odds_of_a_sum), tilt], np.float32)
    log_posterior = factors @ library().log_posterior_terms
    normaliser = np.log(sums)
    log_posterior -= np.multiply(normaliser, total, out=normaliser)

    if knows_k:
        spread = math.sqrt(error**2 + 1 / (total + 1) + 1 / (left + 1))
        offset = choices.UNSEEN_OFFSET if left > 0 else 0.5  # 0 has no logarithm
        excess = np.divide(shares[0], sums, out=normaliser)
        excess += offset / size
        np.log(excess, out=excess)
        excess -= math.log((left + offset) / size)
        as_exact, as_bound = _log_likelihoods_of_k(excess, spread)
        log_posterior += np.maximum(as_exact, as_bound, out=as_exact)

    shapes, power = _middles_of_slices(log_posterior)
    k_is_exact = np.zeros(choices.KEPT, bool)
    if knows_k:
        # Each kept shape is given one of the two readings of k, with that reading's probability.
        as_exact, as_bound = _log_likelihoods_of_k(excess[shapes], spread)
        k_is_exact = expit(as_bound - as_exact) < _UNIFORMS
    return shapes, size / sums[shapes].astype(float), k_is_exact, power


def _log_likelihoods_of_k(excess: Singles, spread: float) -> tuple[Singles, Singles]:
    """Of k as the exact number of categories, and as a bound that includes some that cannot occur.

    ``excess`` is ln(a shape's unseen categories / those that k leaves unseen). If k is exact, that
    is normal around 0. If k is a bound, it is negative, and most likely small.
    """
    as_exact = np.square(excess)
    as_exact *= -0.5 / spread**2
    as_bound = excess.clip(-choices.LOOSE_K_RANGE[1], -choices.LOOSE_K_RANGE[0])
    as_bound *= choices.LOOSE_K_DECAY
    as_bound += math.log(choices.ODDS_OF_A_LOOSE_K * spread)
    # The second term rules out a positive excess, much faster than a mask would.
    return as_exact, np.minimum(as_bound, excess * -1e9, out=as_bound)


def _middles_of_slices(log_posterior: Singles) -> tuple[Indices, float]:
    """The shapes in the middle of each slice of the tempered posterior, and the tempering power."""
    best, power = float(log_posterior.max()), 1.0
    if np.count_nonzero(log_posterior > best - choices.RIVAL_GAP) < choices.RIVALS:
        last_rival = float(np.partition(log_posterior, -choices.RIVALS)[-choices.RIVALS])
        power = choices.RIVAL_GAP / max(best - last_rival, choices.RIVAL_GAP)
    (candidates,) = (log_posterior >= best - _NEGLIGIBLE / power).nonzero()
    running = np.exp((log_posterior[candidates] - best) * power).cumsum(dtype=float)
    return candidates[running.searchsorted(_MIDDLES * running[-1])], power
