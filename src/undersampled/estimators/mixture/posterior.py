"""The whole posterior: one population, and rival models where it is in doubt.

The rivals are a split into head and tail, and, for known k, that some of the k bins are empty.
Each is weighted by its evidence. They are fitted only where there is a sign that they could win.
"""

import math
from collections.abc import Iterator

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.mixture import split
from undersampled.estimators.mixture.diagnostics import bare_singletons
from undersampled.estimators.mixture.fit import Fit, fit
from undersampled.estimators.mixture.quadrature import normalised
from undersampled.numerics.arrays import Flags, Floats, Indices

_DOUBTFUL_DEVIANCE = 9.0
_LOOSE_K, _LOOSE_UNSEEN = 2.5, 10.0
_LOG_ODDS_OF_SPLIT = _LOG_ODDS_OF_EMPTY_BINS = math.log(0.1)


def posteriors(table: FingerprintTable, k: float) -> Iterator[tuple[Indices, Fit]]:
    """Groups of rows with their posteriors, for samples that all hold data. k may be infinite."""
    whole = fit(table, np.full(table.size, k), exact=k < math.inf)
    misfits = whole.deviance > _DOUBTFUL_DEVIANCE
    may_split = misfits | (split.widest_gap(table)[1] > split.WIDE_GAP)
    may_split |= bare_singletons(table) & (table.sum_over_bins(table.counts > 2) > 0)
    doubtful = may_split | _may_have_empty_bins(table, k)
    # In a sample this deep, the prior is worth about seen / N nats, which its noise drowns.
    doubtful &= table.seen / table.n > np.minimum(0.01, whole.mean_and_std()[1] / 2)
    if not doubtful.all():
        yield (~doubtful).nonzero()[0], Fit._make(field[~doubtful] for field in whole)
    if doubtful.any():
        rows = doubtful.nonzero()[0]
        whole = Fit._make(field[rows] for field in whole)
        yield rows, _with_rivals(table.take(rows), k, whole, may_split[rows])


def _may_have_empty_bins(table: FingerprintTable, k: float) -> Flags:
    """Whether k allows far more bins, or far more unseen ones, than Chao's lower bound."""
    unseen = table.bins_with(1) ** 2 / (2 * table.bins_with(2) + 2)
    loose = (k > _LOOSE_K * (table.seen + unseen)) | (k - table.seen > _LOOSE_UNSEEN * unseen)
    result: Flags = loose & (k < math.inf)
    return result


def _with_rivals(table: FingerprintTable, k: float, whole: Fit, may_split: Flags) -> Fit:
    cuts = split.cuts(table) * may_split[:, None]
    everyone, (rows, which) = np.arange(table.size), cuts.nonzero()
    head, tail = split.head_and_tail(table.take(rows), cuts[rows, which])

    # Arrays shaped (sample, whether bins may be empty, no split or which cut, ...).
    rivals = Fit._make(np.zeros((table.size, 2, 1 + cuts.shape[1], *x.shape[1:])) for x in whole)
    rivals.log_evidence[:] = -np.inf

    def enter(place: tuple[Indices, int, Indices | int], model: Fit, log_odds: float) -> None:
        for field, values in zip(rivals, model, strict=True):
            field[place] = values
        rivals.log_evidence[place] += log_odds

    def enter_splits(empty: int, log_odds: float, *, exact: bool) -> None:
        if len(rows):
            model = split.joined(head, tail, fit(tail, k - head.seen, exact=exact))
            enter((rows, empty, which + 1), model, log_odds + _LOG_ODDS_OF_SPLIT)

    enter((everyone, 0, 0), whole, 0.0)
    enter_splits(0, 0.0, exact=k < math.inf)
    if k < math.inf:
        bounded = fit(table, np.full(table.size, k), exact=False)
        enter((everyone, 1, 0), bounded, _LOG_ODDS_OF_EMPTY_BINS)
        enter_splits(1, _LOG_ODDS_OF_EMPTY_BINS, exact=False)
    return _averaged(Fit._make(x.reshape(table.size, -1, *x.shape[3:]) for x in rivals))


def _averaged(models: Fit) -> Fit:
    """One mixture, from models that run along the second axis."""
    shares, log_evidence = normalised(models.log_evidence)
    parts: tuple[Floats, ...] = (shares[..., None] * models.weights, *models[1:4])
    weights, mean, variance, skewness = (x.reshape(len(shares), -1) for x in parts)
    return Fit(weights, mean, variance, skewness, log_evidence, np.vecdot(shares, models.deviance))
