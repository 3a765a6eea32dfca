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

from functools import cache, lru_cache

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
    return np.where(n > max(order - 1, 0), poch(np.maximum(n + (1 - order), 1e-9), order), 0)


@cache
def _errors_of_rates() -> Floats:
    """For each part in the library: sums by class of 1, b and b^2.

    b is the true rate less its plain estimate.
    """
    b = RATES - RARE_COUNTS
    sums: Floats = np.matvec(np.vstack([*by_class(np.array([b**0, b, b * b]))]), library().parts)
    return sums


@lru_cache(maxsize=8)
def errors_of_y(order: float) -> Floats:
    """For each part in the library: sums by class of a, a^2 and ab, and then the bias.

    a is the true y less its plain estimate.
    """
    a = (RATES * LOG_RATES if order == 1 else RATES**order) - plain_y(RARE_COUNTS, order)
    sums = by_class(np.array([a, a * a, a * (RATES - RARE_COUNTS)]))
    # Below a rate of 15 almost every count is rare, so the sum over the classes is the whole bias.
    # Above it the true bias is negligible, while this sum would miss the common counts.
    bias = sums[0].sum(axis=0) * (RATES < 15)
    errors: Floats = np.matvec(np.vstack([*sums, bias]), library().parts)
    return errors


def renyi_moments(
    table: FingerprintTable, kept: Selection, errors: dict[float, Floats]
) -> tuple[Floats, Floats]:
    """The mean and the variance, by order, sample and kept shape.

    ``errors`` has `errors_of_y` for each order, and begins with order 1.
    """
    orders, starts = list(errors), table.rows.searchsorted(np.arange(table.size))

    def total(values: Floats) -> Floats:
        """Over each sample's categories."""
        return np.add.reduceat(table.bins * values, starts, axis=-1)[..., None]

    parts, amounts = library().part_numbers[kept.shapes], library().amounts[kept.shapes]
    of_rates = np.vecmat(amounts, _errors_of_rates().take(parts, axis=0))
    of_y = np.array([np.vecmat(amounts, each.take(parts, axis=0)) for each in errors.values()])
    bias, of_y = of_y[..., -1], of_y[..., :-1].reshape(*of_y.shape[:-1], 3, -1)
    of_rates = of_rates.reshape(of_y.shape[1:])
    # Scale each class from the shape's own share of categories to the number that the sample has.
    shares = of_rates[..., 0, :]
    scales = np.empty_like(shares)
    scales[..., 0], scales[..., 1:] = kept.unseen, kept.observed
    scales /= shares
    b, bb = np.matvec(of_rates[..., 1:, :], scales).transpose(2, 0, 1)
    a, aa, ab = np.matvec(of_y, scales).transpose(3, 0, 1, 2)

    counts, n, q = table.counts, table.n[:, None], np.array(orders)[:, None]
    is_common = counts >= choices.CLASS_EDGES[-1]
    powers = np.array([counts ** (order - 1) for order in orders])
    repeats = total((counts * np.maximum(powers, 1) - 1) * ~is_common)
    # The weight of Bayes's rule in the blend. A tempered posterior means that no shape fits well.
    trust = kept.power / (1 + repeats / choices.TRUSTED_REPEATS)
    plain_sum = total(np.array([plain_y(counts, order) for order in orders]))
    sum_y, sum_rates = plain_sum + trust * a + (1 - trust) * kept.scale * bias, n + trust * b

    # L is uncertain too. The plain estimate of ln L is psi(N), and its posterior mean is
    # psi(N + 1). They are blended in the same proportion as in Y, so that their errors cancel.
    # To first order, each category then changes H in proportion to y - slope * rate.
    common = counts * is_common
    in_common = total(common)
    by_bayes = trust * (1 - in_common / n)
    mean, slope, log_ratio = np.empty_like(a), sum_y / sum_rates, np.log(sum_rates / n)
    mean[0] = psi(n + by_bayes[0]) + log_ratio[0] - slope[0]
    slope[0] += 1
    y_slopes = q * powers
    curvatures = (q - 1) * y_slopes
    y_slopes[0], curvatures[0] = psi(counts + 1) + 1, 1
    q = q[1:, None]  # from here on, the orders other than 1
    if len(q):
        # A badly fitting shape could correct Y to below zero, where it has no logarithm.
        renyi_y = np.maximum(sum_y, np.maximum(plain_sum, trust * a) / 10)[1:]
        whole = poch(np.maximum(n + (1 - q) * (1 - by_bayes[1:]), 1), q)
        mean[1:] = (np.log(renyi_y / whole) - q * log_ratio[1:]) / (1 - q)
        slope[1:] = q * renyi_y / sum_rates[1:]

    # The variance of that change, first from the rare and the unseen categories. It starts as if
    # the number in each class were Poisson. The seen numbers are known, as is the unseen one if k
    # is exact, which removes their part as far as the blend uses them. Otherwise the unseen number
    # follows from the shape's scale, whose own sampling error adds to the variance.
    changes = (of_y[..., 0, :] - slope[..., None] * of_rates[..., 1, :]) ** 2
    scales /= shares
    variance = aa + slope * (slope * bb - 2 * ab)
    used = trust * (2 - trust)
    variance -= used * np.vecdot(changes[..., 1:], scales[..., 1:])
    of_scale = kept.unseen / (kept.observed.sum(axis=2) + choices.PRIOR_CATEGORIES)
    known = kept.unseen_known * used
    variance += changes[..., 0] * scales[..., 0] * ((1 - known) * of_scale - known)
    # Then from the Poisson noise of the common categories, to second order. Their slopes are
    # measured from their own mean, since in a deep sample the squares would otherwise cancel.
    centre = total(common * y_slopes) / np.maximum(in_common, 1)
    spread = common * (y_slopes - centre[:, table.rows, 0]) ** 2 + is_common * curvatures**2 / 2
    variance = np.maximum(variance, 0) + total(spread) + in_common * (centre - slope) ** 2
    variance[0] /= sum_rates[0] ** 2
    if len(q):
        variance[1:] = np.log1p(variance[1:] / renyi_y**2) / (1 - q) ** 2  # as if Y were log-normal
    return mean, variance
