"""Gamma-type functions less their leading term, which would cancel and take the digits with it."""

import numpy as np
from scipy.special import gammaln, polygamma

from undersampled.numerics.arrays import Floats

_STIRLING_FROM = 1000.0
_POLES = np.linspace(0, 3, 12)[:, None]


def _fit_residues() -> Floats:
    """Least squares for x g(x), at Chebyshev points in 1/x and at infinity, where it is 1/2."""
    x = 1 / np.sin(np.linspace(0.1, np.pi / 2, 40)) ** 2
    terms = np.vstack(((x / (x + _POLES)).T, np.ones(len(_POLES))))
    values = np.append(x * (x * polygamma(1, x) - 1), 0.5)
    return np.asarray(np.linalg.lstsq(terms, values, rcond=1e-16)[0], dtype=np.float64)


_RESIDUES = _fit_residues()


def trigamma_excess(x: Floats) -> Floats:
    """g(x) = x psi1(x) - 1 for x >= 1, to a relative 1e-11. It falls like 1 / (2x).

    SciPy's trigamma is slow, and subtracting 1 would lose the digits at large x. So g is a sum of
    twelve terms w_j / (x + c_j), whose weights are fitted to SciPy's values once.
    """
    terms = x.ravel() + _POLES
    excess: Floats = _RESIDUES.dot(np.divide(1.0, terms, out=terms))  # faster than np.reciprocal
    return excess.reshape(x.shape)


def rising_bases(x: Floats) -> Floats:
    """All that `log_rising_excess` needs of x, stacked, so that it can be computed once."""
    log_x = np.log(x)
    return np.array((x, log_x, gammaln(x + 1.0) - log_x, np.maximum(x, _STIRLING_FROM)))


def log_rising_excess(n: Floats, bases: Floats) -> Floats:
    """R(n, x) = ln[Gamma(x + n) / (Gamma(x) x^n)], the sum of ln(1 + j/x) over j < n.

    ``bases`` is ``rising_bases(x)``, and ``n`` has the shape of x.
    """
    x, log_x, log_gamma_x = bases[0], bases[1], bases[2]
    excess: Floats = gammaln(x + n) - log_gamma_x - n * log_x
    if x.item(x.argmax()) > _STIRLING_FROM:
        np.putmask(excess, x == bases[3], _by_stirling(n, bases[3]))
    return excess


def _by_stirling(n: Floats, x: Floats) -> Floats:
    """R = [(x + n) ln(1 + r) - n] - ln(1 + r) / 2 - r / (12 (x + n)), where r = n / x."""
    r, shifted = n / x, x + n
    log_ratio = np.log1p(r)
    leading = shifted * log_ratio - n
    # The bracket's two terms nearly cancel at small r. For a large n, a series keeps the digits.
    if n.item(n.argmax()) > 1e4:
        cancels = r < 1e-3
        small = r * cancels
        series = n * small * (1 / 2 - small * (1 / 6 - small * (1 / 12 - small / 20)))
        np.putmask(leading, cancels, series)
    excess: Floats = leading - 0.5 * log_ratio - r / shifted / 12.0
    return excess
