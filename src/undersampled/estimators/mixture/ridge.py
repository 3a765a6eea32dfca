"""The ridge of the posterior: for each shape b, the scale a at which the weights add up to N.

At fixed b', the log posterior has the slope (M + c - N a) / (1 + a) in ln a, where M = K mu is the
expected sum of a x, and the constant c stands in for the prior's slope. For unknown K, M has
S / (1 - P(0)) in place of K. The ridge only places the nodes of the integral: it need not be exact.
"""

import math
from typing import NamedTuple

import numpy as np

from undersampled.estimators.mixture import model
from undersampled.estimators.mixture.cases import Cases
from undersampled.numerics.arrays import Floats

_LOG_C = math.log(0.5)
_NEWTON_STEPS = 40


class Ridge(NamedTuple):
    """Points on the ridge, shaped (case, node)."""

    before: model.Shape  # at b
    after: model.Shape  # at b'
    log_a: Floats
    log_rate: Floats  # ln(-ln P(0))
    width: Floats  # of the posterior in ln a, at fixed b'
    stretch: Floats  # d ln b' / d ln b along the ridge


def ridge_at(cases: Cases, log_b: Floats) -> Ridge:
    """Solve M + c = N a."""
    before = model.shape_at(cases, log_b)
    if not cases.exact:
        return _with_unknown_k(cases, before)
    log_m = np.log(cases.k) + before.log_mu
    log_total = model.log_sum(log_m, _LOG_C)
    log_a = log_total - np.log(cases.n)
    after, log_rate = _after(cases, before, log_a)
    stretch = 1 - np.exp(log_m - log_total - model.log_sum(log_a, 0.0)) * before.mu_slope
    return Ridge(before, after, log_a, log_rate, _width(cases.n, log_a, stretch), stretch)


def _with_unknown_k(cases: Cases, before: model.Shape) -> Ridge:
    """Newton's method on the log of the number of repeats, N - S, which is nearly linear in ln a.

    One repeat is added, so that a sample without any has a ridge too.
    """
    repeats = cases.n + 1 - cases.seen
    log_a = model.log_sum(before.log_mu, -1.0) + np.log(cases.seen / repeats)
    moving = np.ones(log_a.shape, dtype=bool)
    for _ in range(_NEWTON_STEPS):
        after, log_rate = _after(cases, before, log_a)
        rate = np.exp(np.maximum(log_rate, -100.0))
        log_occupied = np.log(-np.expm1(-rate) / rate) + log_rate
        log_draws_a_bin = before.log_mu - log_a - log_occupied
        extra = np.exp(_LOG_C - log_a)
        expected = np.maximum(cases.seen * np.expm1(log_draws_a_bin) + extra, 1e-3)
        share = (1 - extra / (cases.seen + expected)) / (1 + np.exp(log_a))  # M / (M + c) / (1 + a)
        # The slopes of ln[N a / (M + c)] in ln b and in -ln b', over 1 + a.
        log_odds = -rate - log_occupied
        by_before = 1 - share * (before.mu_slope + np.exp(before.log_mu + log_odds))
        by_after = 1 - share * np.exp(after.log_mu + log_odds)
        by_before, by_after = np.maximum(by_before, 1e-15), np.maximum(by_after, 1e-15)
        misfit = np.log(expected / repeats)
        moving &= misfit * misfit * repeats > 1e-4
        if not moving.any():
            break
        step = misfit * expected / ((cases.seen + expected) * by_after)
        log_a = log_a + moving * np.clip(step, -6, 6)
    width = _width(cases.n + 1, log_a, by_before)
    return Ridge(before, after, log_a, log_rate, width, by_before / by_after)


def _after(cases: Cases, before: model.Shape, log_a: Floats) -> tuple[model.Shape, Floats]:
    log_gap = model.log_gap(log_a)
    after = model.shape_at(cases, before.log_b + np.exp(log_gap))
    return after, model.log_rate(cases, before, after, log_gap)


def _width(n: Floats, log_a: Floats, slope: Floats) -> Floats:
    width: Floats = np.sqrt((1 + np.exp(-log_a)) / (n * slope))
    return width
