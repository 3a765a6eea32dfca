"""What a symmetric Dirichlet prior implies, for many samples (rows) and many betas (columns).

Equation numbers are those of Nemenman, Shafee & Bialek (2002). Throughout,

    kappa = K beta,   a_i = n_i + beta,   A = N + kappa,   p_i = a_i / A,   g(x) = x psi1(x) - 1.
"""

from collections.abc import Callable
from functools import wraps

import numpy as np
from scipy.special import psi

from undersampled.counts.fingerprint_matrix import FingerprintMatrix
from undersampled.numerics.arrays import Floats
from undersampled.numerics.special import log_rising_excess, rising_bases, trigamma_excess

MAX_KAPPA = 1e305  # beyond it the sums over categories overflow
_CELLS_AT_ONCE = 2**15

_Formula = Callable[[FingerprintMatrix, Floats], Floats]


def _in_pieces(formula: _Formula) -> _Formula:
    """Evaluate a formula on a few betas at a time, so that its (count x beta) tables stay small."""

    @wraps(formula)
    def piecewise(samples: FingerprintMatrix, priors: Floats) -> Floats:
        size, step = priors.shape[-1], _CELLS_AT_ONCE // len(samples.draws) + 8
        if step >= size:
            return formula(samples, priors)
        pieces = [formula(samples, priors[..., i : i + step]) for i in range(0, size, step)]
        return np.concatenate(pieces, axis=-1)

    return piecewise


def evidence_bases(k: float, beta: Floats) -> Floats:
    """The terms of the evidence that depend only on beta and kappa, and so serve every sample."""
    return rising_bases(np.array((beta, k * beta)))


@_in_pieces
def log_evidence(samples: FingerprintMatrix, bases: Floats) -> Floats:
    """The log of the evidence in Eq. 13, relative to its limit K^-N at infinite beta.

    With R(n, x) = ln[Gamma(x + n) / (Gamma(x) x^n)] that is sum R(n_i, beta) - R(N, kappa). Both
    terms vanish as beta grows, so no digits are lost there.
    """
    # R is exactly 0 for the counts 0 and 1. They are left out, since billions of categories can
    # have them, and their rounding errors would add up.
    distinct = samples.bins.shape[1]
    first = 2 if distinct > 1 and samples.draws.item(1) == 1 else 1
    n = samples.draws[first:].repeat(bases.shape[-1], axis=1)
    excess = log_rising_excess(n, bases.take(samples.is_total[first:], axis=1))
    of_categories, of_total = excess[: distinct - first], excess[distinct - first :]
    return _product_by_halves(samples.bins[:, first:], of_categories) - of_total


def _product_by_halves(bins: Floats, values: Floats) -> Floats:
    """bins @ values, summed pairwise so that rounding error hardly grows with the terms' number."""
    if len(values) <= 256:
        product: Floats = bins.dot(values)
        return product
    half = len(values) // 2
    left = _product_by_halves(bins[:, :half], values[:half])
    return left + _product_by_halves(bins[:, half:], values[half:])


@_in_pieces
def entropy_moments(samples: FingerprintMatrix, beta: Floats) -> Floats:
    """Posterior mean and variance of the entropy, stacked.

    With m = sum p_i psi(a_i + 1), and Wolpert and Wolf's double sum rearranged into a single one,

        mean     = psi(A + 1) - m
        variance = [sum p_i (psi(a_i + 1) - m)^2 + sum p_i g(a_i + 1) - g(A + 1)] / (A + 1)
    """
    return _mean_and_variance(samples.bins, *_polygammas(samples, beta))


def _mean_and_variance(bins: Floats, x: Floats, digamma: Floats, g: Floats) -> Floats:
    distinct = bins.shape[1]
    total, a = x[distinct:], x[:distinct]
    weighted = a * digamma[:distinct]
    m = bins.dot(weighted) / total
    variance = bins.dot(weighted * digamma[:distinct] + a * g[:distinct]) / total
    variance -= m * m
    variance -= g[distinct:]
    variance /= total + 1.0
    return np.array((digamma[distinct:] - m, np.abs(variance)))  # negative only by rounding


@_in_pieces
def entropy_shape(samples: FingerprintMatrix, beta: Floats) -> Floats:
    """Posterior mean, variance and skewness of the entropy, stacked.

    The probabilities are independent gamma weights x_i, normalised, and their entropy is
    independent of their sum. Adding the cumulants of x_i ln x_i, with c_i = psi(a_i + 1) - m, gives

        (A + 1) (A + 2) third central moment = 3 variance + f(A + 1)
            - sum p_i [2 c_i^3 + 3 c_i^2 + 6 c_i g(a_i + 1) + f(a_i + 1)],

        f(x) = (2 + 3 g(x)) / x - (1 + 1/x) h(x),      h(x) = -x^2 psi2(x) - 1.
    """
    x, digamma, g = _polygammas(samples, beta)
    mean, variance = _mean_and_variance(samples.bins, x, digamma, g)
    inverse = 1 / (x + 1)
    h = inverse + 2 * inverse**2 / (4 + inverse**2)  # to 0.3%, which is ample for a skewness
    f = (2 + 3 * g) * inverse - (1 + inverse) * h
    distinct = samples.bins.shape[1]
    total, a, d, g = x[distinct:], x[:distinct], digamma[:distinct], g[:distinct]
    terms = a * np.array((d, d * d, d * d * d, g, g * d, f[:distinct]))
    m, m2, m3, mean_g, mean_gd, mean_f = samples.bins @ terms / total
    c2, c3 = np.abs(m2 - m * m), m3 - 3 * m * m2 + 2 * m * m * m
    third = 3 * variance + f[distinct:] - (2 * c3 + 3 * c2 + 6 * (mean_gd - mean_g * m) + mean_f)
    scale = (total + 1) * variance * ((total + 2) * np.sqrt(variance))
    skewness = np.divide(third, scale, out=np.zeros_like(scale), where=scale > 0)
    return np.array((mean, variance, skewness))


def _polygammas(samples: FingerprintMatrix, beta: Floats) -> tuple[Floats, Floats, Floats]:
    """x, psi(x + 1) and g(x + 1), where x is each a_i and then each A.

    Only differences of psi matter, so its value at the largest count is subtracted from all. The
    variance would otherwise be a small difference of large terms, and lose digits.
    """
    x = np.array((beta, samples.k * beta)).take(samples.is_total, axis=0) + samples.draws
    x_plus_1 = x + 1.0
    digamma = psi(x_plus_1)
    return x, digamma - digamma[samples.bins.shape[1] - 1], trigamma_excess(x_plus_1)


def prior_moments(k: float, beta: Floats) -> tuple[Floats, Floats]:
    """The prior mean and variance of the entropy.

    xi      = psi(kappa + 1) - psi(beta + 1)                                        (Eq. 8)
    sigma^2 = [g(beta + 1) - g(kappa + 1)] / (kappa + 1)                            (Eq. 9)
    """
    of_total, of_category = k * beta + 1.0, beta + 1.0
    variance = (trigamma_excess(of_category) - trigamma_excess(of_total)) / of_total
    return psi(of_total) - psi(of_category), np.abs(variance)


def prior_mean_slope(k: float, beta: Floats) -> Floats:
    """d xi / d ln(beta) = kappa psi1(kappa + 1) - beta psi1(beta + 1), the Jacobian of Eq. 11.

    Both terms tend to 1 as beta grows, so subtracting them would lose digits. Writing psi1(x) as
    (1 + g(x)) / x lets us cancel the two ones algebraically.
    """
    x = np.array((k * beta, beta))
    share = x / (x + 1.0)
    excess = share * trigamma_excess(x + 1.0)
    slope: Floats = share[0] * (1 - 1 / k) / (beta + 1.0) + excess[0] - excess[1]
    return slope
