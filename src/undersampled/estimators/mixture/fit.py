"""One population of bins, averaged over the exponents g and, if K is known, NSB."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import model, quadrature
from undersampled.estimators.mixture.cases import Cases
from undersampled.estimators.mixture.diagnostics import deviance
from undersampled.estimators.mixture.moments import entropy_moments
from undersampled.estimators.mixture.tables import EXPONENTS
from undersampled.estimators.nsb import estimator as nsb
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.mixtures import mixture_mean_and_std

# Prior weights of the exponents, then of NSB.
_LOG_PRIOR = np.log([*np.full(len(EXPONENTS), 0.6 / len(EXPONENTS)), 0.4])
_TRUSTED_BINS = 150.0

_NEGLIGIBLE = 9.0  # an exponent this far below the best, in log weight, is left out
# With few repeats, or few bins of an unknown K, the posterior is far from Gaussian: the fine rule.
_FEW_REPEATS, _FEW_BINS = 20, 8
_COARSE, _FINE = quadrature.rule(14, 18, 0.9, -6, 4), quadrature.rule(20, 40, 0.75, -10, 6)


class Fit(NamedTuple):
    """A posterior as a mixture. The first four arrays are shaped (sample, component)."""

    weights: Floats
    mean: Floats
    variance: Floats
    skewness: Floats
    log_evidence: Floats  # of the partition of the draws into bins
    deviance: Floats  # of the rare counts, from what the best exponent predicts

    def mean_and_std(self) -> tuple[Floats, Floats]:
        """Of each sample's whole mixture."""
        return mixture_mean_and_std(self.weights, self.mean, self.variance)


def trust(table: FingerprintTable) -> Floats:
    """The power to which the evidence between components is raised.

    No real tail is an exact power law, so a million bins must not fix the exponent of the unseen
    ones to three digits. The sample counts for at most 150 bins seen more than once.
    """
    return _TRUSTED_BINS / np.maximum(table.sum_over_bins(table.counts > 1), _TRUSTED_BINS)


def fit(table: FingerprintTable, k: Floats, *, exact: bool) -> Fit:
    """Fit samples that all hold data. Each has exactly, or else at most, its ``k`` > 1 bins."""
    values = np.zeros((4, table.size, len(_LOG_PRIOR)))
    log_evidence, mean, variance, skewness = values
    log_evidence -= np.inf
    misfit = np.empty(table.size)
    for rows, rule in _batches(table, 0 if exact else _FEW_BINS):
        samples = table.take(rows)
        cases = Cases.of(samples, k[rows], exact=exact)
        window, rough = quadrature.locate(cases, rule.search)
        matters = _tempered(rough.reshape(len(rows), -1), samples).ravel() > -_NEGLIGIBLE
        cases, window = cases.take(matters), quadrature.Window._make(x[matters] for x in window)
        nodes = quadrature.integrate(cases, window, rule)
        moments = entropy_moments(cases, nodes)
        values[:, rows[cases.row], cases.exponent] = nodes.log_evidence, *moments
        best = (cases.exponent == log_evidence[rows].argmax(axis=1)[cases.row]).nonzero()[0]
        misfit[rows] = deviance(cases.take(best), quadrature.Nodes._make(x[best] for x in nodes))
    if exact:
        mean[:, -1], variance[:, -1], log_evidence[:, -1] = nsb_by_row(table, k)
    weights, _ = quadrature.normalised(_tempered(log_evidence, table) + _LOG_PRIOR)
    _, total = quadrature.normalised(log_evidence + _LOG_PRIOR)
    total += model.log_labellings(table, k, exact=exact)
    if not exact:  # the exponents then share NSB's prior weight
        total -= np.log1p(-np.exp(_LOG_PRIOR[-1]))
    return Fit(weights, mean, variance, skewness, total, misfit)


def nsb_by_row(table: FingerprintTable, k: Floats) -> Floats:
    """NSB's mean, variance and log evidence, where each sample has its own k."""
    values = np.zeros((3, table.size))
    for size in set(k.tolist()) - {1.0}:
        rows = (k == size).nonzero()[0]
        values[:, rows] = nsb.posterior(table.take(rows), size)
    return values


def _tempered(log_evidence: Floats, table: FingerprintTable) -> Floats:
    result: Floats = trust(table)[:, None] * (log_evidence - log_evidence.max(axis=1)[:, None])
    return result


def _batches(table: FingerprintTable, few_bins: int) -> Iterator[tuple[Indices, quadrature.Rule]]:
    """Rows that take the same rule and have similar lengths, few enough to stay in the cache."""
    by_length = np.bincount(table.rows, minlength=table.size).argsort()
    few = ((table.n - table.seen < _FEW_REPEATS) | (table.seen < few_bins))[by_length]
    for rows, rule, size in ((by_length[few], _FINE, 2), (by_length[~few], _COARSE, 8)):
        for first in range(0, len(rows), size):
            yield rows[first : first + size], rule
