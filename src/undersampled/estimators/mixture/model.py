"""The prior and the likelihood of the heavy-tail model.

Each bin has a weight x with density ~ x^(g - 1) exp(-a x - b / (a x)), and a Poisson count of mean
x. So b sets the shape and 1 / a the scale, and a x is GIG(g, b). Given its count n, (1 + a) x is
GIG(g + n, b'), with b' = b (1 + a) / a. The probability of a count is

    P(n) = P(0) Z(g + n, b') / (Z(g, b') n! (1 + a)^n)
    -ln P(0) = the integral from ln b to ln b' of mu, where mu = E[a x] = nu + max(g, 0)

With a prior flat in ln a, the probability of a sequence of N draws is the product over bins of
n! P(n), divided by Gamma(N).
"""

from typing import NamedTuple

import numpy as np
from scipy.special import betaln, gammaln

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import gig
from undersampled.estimators.mixture.cases import Cases
from undersampled.estimators.mixture.tables import look_up, tables
from undersampled.numerics.arrays import Floats

CAP = 100.0  # an unknown K has the prior exp(-K / cap) / K, where cap = CAP N^2
_BETA = 0.25  # both parameters of the shape's prior when K is unknown
_NARROW_GAP = 0.005
_LOG_HUGE = 600.0  # keeps exp() from overflowing, at nodes that carry no weight


class Shape(NamedTuple):
    """The functions of GIG(g, b) that the model uses."""

    log_b: Floats
    log_decay: Floats  # ln G, where G is the integral of nu over ln b
    log_nu: Floats  # nu plays the part of the Dirichlet's beta: it rises from 0 as bins even out
    nu_slope: Floats  # d ln nu / d ln b
    log_mu: Floats
    mu_slope: Floats


def shape_at(cases: Cases, log_b: Floats) -> Shape:
    """Look the functions up, for ``log_b`` shaped (case, ...)."""
    values = look_up(tables().shape, cases.exponent, log_b)
    log_decay, log_nu, slope = values[..., 0], values[..., 1], values[..., 2]
    log_g = np.log(np.maximum(cases.g, 0), where=cases.g > 0, out=np.full_like(cases.g, -np.inf))
    log_mu = log_sum(log_nu, log_g)
    return Shape(log_b, log_decay, log_nu, slope, log_mu, slope * np.exp(log_nu - log_mu))


def log_sum(x: Floats, y: Floats | float) -> Floats:
    """ln(e^x + e^y). np.logaddexp does the same, but without vector instructions."""
    result: Floats = np.maximum(x, y) + np.log1p(np.exp(np.maximum(-np.abs(x - y), -_LOG_HUGE)))
    return result


def log_gap(log_a: Floats) -> Floats:
    """ln(ln b' - ln b) = ln ln(1 + 1 / a), also where 1 / a underflows."""
    bounded = np.minimum(log_a, 40.0)
    result: Floats = np.log(np.log1p(np.exp(-np.maximum(bounded, -_LOG_HUGE)))) + (bounded - log_a)
    return result


def log_rate(cases: Cases, before: Shape, after: Shape, log_of_gap: Floats) -> Floats:
    """ln(-ln P(0)), from the shapes at b and b'."""
    gap = np.exp(log_of_gap)
    # Over a narrow gap G(b') - G(b) cancels, so integrate mu by the corrected trapezoid rule.
    fall = np.exp(before.log_mu - after.log_mu)
    narrow = np.minimum(gap, _NARROW_GAP)
    average = (1 + fall) / 2 - narrow / 12 * (after.mu_slope - fall * before.mu_slope)
    of_decay = np.exp(after.log_decay - after.log_mu) * np.expm1(before.log_decay - after.log_decay)
    of_g = np.exp(np.minimum(-after.log_mu, _LOG_HUGE)) * np.maximum(cases.g, 0)
    average = np.where(gap < _NARROW_GAP, average, of_g - of_decay / np.maximum(gap, _NARROW_GAP))
    result: Floats = after.log_mu + log_of_gap + np.log(average)
    return result


def log_prior(cases: Cases, shape: Shape) -> Floats:
    """The prior density of ln b.

    With K known it is flat in ln[(1 + K nu) / (1 + nu)], which runs from 0 to ln K and stands in
    for the expected entropy. With K unknown, nu / (1 + nu) is Beta(1/4, 1/4).
    """
    log_nu, log_1_nu = shape.log_nu, log_sum(shape.log_nu, 0.0)
    if cases.exact:
        log_k = np.log(cases.k)
        of_log_nu = np.log((cases.k - 1) / log_k) - log_sum(-log_nu, log_k) - log_1_nu
    else:
        of_log_nu = _BETA * (log_nu - 2 * log_1_nu) - betaln(_BETA, _BETA)
    result: Floats = of_log_nu + np.log(shape.nu_slope)
    return result


def log_of_counts(cases: Cases, after: Shape) -> Floats:
    """The part of the log likelihood that needs the counts: sums of ln[Z(g + n) / Z(g)] at b'."""
    values = look_up(tables().log_z, cases.exponent, after.log_b)
    values[..., 1] = after.log_mu  # the same number, but 1e11 singletons need P(0)'s own rounding
    total: Floats = np.vecdot(values[..., 1:], cases.small_bins[:, None]) - gammaln(cases.n)
    for orders, bins in cases.large():
        log_ratios = gig.expanded_log_z(orders, after.log_b[..., None]) - values[..., :1]
        total += np.vecdot(log_ratios, bins)
    return total


def log_of_zeros(cases: Cases, rate: Floats) -> tuple[Floats, Floats]:
    """The log of the likelihood's factor P(0)^K, and of the expected number of unseen bins.

    ``rate`` is ln(-ln P(0)). For unknown K, with S bins seen and q = exp(-1 / cap),

        sum over K of [K! / (K - S)!] P(0)^K q^K / K = Gamma(S) [q P(0) / (1 - q P(0))]^S

    and K - S is negative binomial (S, q P(0)). `log_labellings` supplies the Gamma(S).
    """
    if cases.exact:
        unseen = np.log(np.maximum(cases.k - cases.seen, 1e-300))
        return -np.exp(np.minimum(np.log(cases.k) + rate, _LOG_HUGE)), unseen
    decay = np.exp(rate) + 1 / _cap(cases.n)
    log_odds = -decay - np.log(-np.expm1(-decay))
    return cases.seen * log_odds, np.log(cases.seen) + log_odds


def log_labellings(table: FingerprintTable, k: Floats, *, exact: bool) -> Floats:
    """What turns the evidence into the probability of the draws' partition, whatever the labels.

    That makes models of different K comparable. For known K it is K! / (K - S)!. For unknown K it
    is Gamma(S) over the sum of the prior, which is about ln min(cap, k).
    """
    largest = np.minimum(_cap(table.n), k)
    below = betaln(table.seen, k - table.seen + 1) if exact else np.log(np.log1p(largest))
    result: Floats = gammaln(table.seen) - below
    return result


def log_b_range(cases: Cases) -> tuple[Floats, Floats]:
    """Bounds on ln b, beyond which no sample leaves weight. Small nu is about b^min(|g|, 1)."""
    log_k = np.log(cases.k if cases.exact else _cap(cases.n))
    return -(log_k + 12) / np.minimum(np.abs(cases.g), 1), np.minimum(2 * np.log(cases.n) + 48, 98)


def _cap(n: Floats) -> Floats:
    return CAP * n * n
