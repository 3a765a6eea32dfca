"""The mean and variance of the Renyi entropy of a sample's population, under each kept shape.

The entropy follows from two sums over all categories: L of the rates r, and Y of y(r).

    order 1:        y = r ln r,     H = ln L - Y / L
    other orders q: y = r^q,        H = ln(Y / L^q) / (1 - q)

A category with the count n has plain estimates of both terms: n, and `plain_y` of n. They are
unbiased at high rates. The shape supplies what they miss, in one of two ways:

- Given its class, each rare or unseen category has expected errors in both. That is Bayes's rule.
- The sum of the plain estimates has an expected bias. That needs the shape only at low rates.

The two are blended, with more of the second as the sample grows.
"""

from functools import lru_cache

import numpy as np
from scipy.special import poch, psi

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import choices
from undersampled.estimators.mixture.selection import Selection
from undersampled.estimators.mixture.shapes import LOG_RATES, RARE_COUNTS, RATES, by_class, library
from undersampled.numerics.arrays import Floats


def plain_y(n: Floats, order: float) -> Floats:
    """n psi(n) at order 1, as in Grassberger's estimator, and otherwise n! / (n - q)!."""
    if order == 1:
        return n * psi(np.maximum(n, 1))
    return np.where((n > 0) & (n + 1 > order), poch(np.maximum(n + 1 - order, 1e-9), order), 0)


@lru_cache(maxsize=8)
def _errors_of_parts(order: float) -> Floats:
    """For each part in the library: sums by class of 1, a, b, a^2, ab and b^2, and then the bias.

    a and b are the true values of y and of the rate, less their plain estimates.
    """
    a = (RATES * LOG_RATES if order == 1 else RATES**order) - plain_y(RARE_COUNTS, order)
    b = RATES - RARE_COUNTS
    sums = by_class(np.array([np.ones_like(a), a, b, a * a, a * b, b * b]))
    # Below a rate of 15 almost every count is rare, so the sum over the classes is the whole bias.
    # Above it the true bias is negligible, while this sum would miss the common counts.
    bias = sums[1].sum(axis=0) * (RATES < 15)
    errors: Floats = np.matvec(np.vstack([*sums, bias]), library().parts)
    return errors


def renyi_moments(table: FingerprintTable, kept: Selection, order: float) -> tuple[Floats, Floats]:
    """The mean and the variance, with a row for each sample and a column for each kept shape."""

    def total(values: Floats) -> Floats:
        return table.sum_over_categories(values)[:, None]

    parts = _errors_of_parts(order)[library().part_numbers[kept.shapes]]
    errors = np.vecmat(library().amounts[kept.shapes], parts)
    bias, errors = errors[..., -1], errors[..., :-1].reshape(*kept.shapes.shape, 6, -1)
    each = errors[:, :, 1:] / errors[:, :, :1]  # for one category of each class
    sums = each[..., 0] * kept.unseen[..., None] + np.matvec(each[..., 1:], kept.observed)
    a, b, aa, ab, bb = np.moveaxis(sums, 2, 0)

    counts, n = table.counts, table.n[:, None]
    is_common = counts >= choices.CLASS_EDGES[-1]
    repeats = total((counts ** max(order, 1) - 1) * ~is_common)
    # The weight of Bayes's rule in the blend. A tempered posterior means that no shape fits well.
    trust = kept.power / (1 + repeats / choices.TRUSTED_REPEATS)
    plain_sum = total(plain_y(counts, order))
    sum_y, sum_rates = plain_sum + trust * a + (1 - trust) * kept.scale * bias, n + trust * b

    # L is uncertain too. The plain estimate of ln L is psi(N), and its posterior mean is
    # psi(N + 1). They are blended in the same proportion as in Y, so that their errors cancel.
    # To first order, each category then changes H in proportion to y - slope * rate.
    common = counts * is_common
    by_bayes = trust * (1 - total(common) / n)
    if order == 1:
        mean = psi(n + by_bayes) + np.log(sum_rates / n) - sum_y / sum_rates
        slope, y_slopes = sum_y / sum_rates + 1, psi(counts + 1) + 1
        curvatures = np.ones_like(counts)
    else:
        # A badly fitting shape could correct Y to below zero, where it has no logarithm.
        sum_y = np.maximum(sum_y, np.maximum(plain_sum, trust * a) / 10)
        whole = poch((n + (1 - order) * (1 - by_bayes)).clip(1), order) * (sum_rates / n) ** order
        mean = np.log(sum_y / whole) / (1 - order)
        slope, y_slopes = order * sum_y / sum_rates, order * counts ** (order - 1)
        curvatures = (order - 1) * y_slopes

    # The variance of that change, first from the rare and the unseen categories. It starts as if
    # the number in each class were Poisson. The seen numbers are known, as is the unseen one if k
    # is exact, which removes their part as far as the blend uses them. Otherwise the unseen number
    # follows from the shape's scale, whose own sampling error adds to the variance.
    change = each[:, :, 0] - slope[..., None] * each[:, :, 1]
    variance = aa - 2 * slope * ab + slope**2 * bb
    used = 1 - (1 - trust) ** 2
    variance -= used * np.vecdot(change[..., 1:] ** 2, kept.observed)
    of_scale = kept.unseen / (kept.observed.sum(axis=2) + choices.PRIOR_CATEGORIES)
    known = kept.unseen_known * used
    variance += kept.unseen * change[..., 0] ** 2 * ((1 - known) * of_scale - known)
    # Then from the Poisson noise of the common categories, to second order. Their slopes are
    # measured from their own mean, since in a deep sample the squares would otherwise cancel.
    centre = total(common * y_slopes) / total(common).clip(1)
    spread = common * (y_slopes - centre[table.rows, 0]) ** 2 + is_common * curvatures**2 / 2
    variance = variance.clip(0) + total(spread) + total(common) * (centre - slope) ** 2
    if order == 1:
        return mean, variance / sum_rates**2
    return mean, np.log1p(variance / sum_y**2) / (1 - order) ** 2  # as if Y were log-normal
