"""The prior mean t of a class of rows, and the evidence for a strength."""

import math

import numpy as np
from scipy.special import gammaln

from undersampled.measures.learned_strength import choices
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.distinct import distinct


def log_rising(x: Floats, n: Floats) -> Floats:
    """R(x, n) = ln[Gamma(x + n) / (Gamma(x) x^n)].

    Under Dirichlet(s t), a row's counts are likelier than under t itself by the factor
    exp[sum_y R(s t_y, n_y) - R(s, n)]. This is the first paper's Eq. 13 for any mean t.
    """
    result: Floats = gammaln(x + n) - gammaln(x) - n * np.log(x)
    return result


def class_tilts(
    classes: Indices, columns: Indices, votes: Floats, marginal: Floats
) -> tuple[Floats, float]:
    """Each class's prior mean over the marginal, and the log evidence that the classes differ.

    Rare rows may lean toward other columns than common ones do, as when one sample is the more
    diverse. Each row has one vote, which its cells share. A class's mean is its votes, shrunk
    toward the marginal by the second paper's Eq. 2, at the strength with the most evidence.
    """
    width = len(marginal)
    tally = np.bincount(classes * width + columns, votes, choices.CLASSES * width).astype(float)
    tally = tally.reshape(-1, width)
    totals = tally.sum(axis=1)
    cells, means = tally[tally > 0], marginal[tally.nonzero()[1]]
    examples, which = distinct(cells, means)

    s = np.exp(np.arange(math.log(totals.sum()) + 5))[:, None]
    log_evidence = log_rising(s * means[examples], cells[examples]) @ np.bincount(which)
    log_evidence -= log_rising(s, totals).sum(axis=1)
    best = s[log_evidence.argmax()]
    tilts = (tally / marginal + best) / (totals[:, None] + best)
    return tilts, float(np.logaddexp.reduce(log_evidence) - math.log(len(s)))


def chance_of_repeating(column_totals: Floats) -> Floats:
    """For each column, the chance that another draw falls in it, given that one has.

    The evidence uses this in place of the marginal n_y / N, which counts the first draw itself and
    so makes coincidences look commoner than they are. The last factor allows for the draws that
    are alone in their column, so that shuffled labels favour no strength on average.
    """
    n, alone = column_totals.sum(), np.count_nonzero(column_totals == 1)
    chance: Floats = np.maximum(column_totals - 1, 0.5) / max(n - 1, 1) * (1 - alone / (n + 1))
    return chance
