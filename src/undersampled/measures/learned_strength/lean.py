"""How far rare and common labels of one variable lean toward those of the other.

Rare words may follow rare words, and rare species live in a few sites. No single rare label shows
that, but all of them together do. So the labels of each variable are put into sets, and the draws
of each pair of sets, a *block*, are compared with the number that independence expects there.
"""

import numpy as np

from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength import choices
from undersampled.measures.learned_strength.prior import class_of
from undersampled.numerics.arrays import Floats, Indices


def leans(joint: Joint) -> tuple[Indices, Floats]:
    """Each cell's block, and for each block the ratio of its probability to that if independent.

    The observed ratio O / E is shrunk toward 1 by empirical Bayes. The true ratios are taken to
    have one variance, which is estimated from the excess of Pearson's chi-square over its mean.
    """
    (rows, by_row), (columns, by_column) = _sets(joint, 0), _sets(joint, 1)
    n = joint.margins[2][:, None]
    expected = (by_row.T @ (by_column / n)).ravel() + 1e-100
    spread = by_column * (n - by_column) / (n * np.maximum(n - 1, 1))
    variance = ((by_row * (1 - by_row / n)).T @ spread).ravel()  # over shuffles

    row, column, stratum = joint.totals_of_cells
    block, counts = rows * by_column.shape[1] + columns, joint.counts
    observed = np.bincount(block, counts, len(expected))
    # Draws that crowd into a few cells say less about the rest of their block.
    crowded = np.bincount(block, counts * (counts - 1 - row * column / stratum), len(expected))
    say = 1 / np.maximum(1 + crowded / np.maximum(observed, 1), 1)

    excess = (say * (observed - expected) ** 2 - variance) @ (1 / expected)
    precision = say * max(excess, 0) / (say @ variance + 1e-9)
    return block, (1 + precision * observed) / (1 + precision * expected)


def _sets(joint: Joint, side: int) -> tuple[Indices, Floats]:
    """Each cell's set of rows (0) or of columns (1), and the draws of each stratum and set.

    A common label is a set of its own. The others are put together by their class.
    """
    totals, strata = joint.margins[side], len(joint.margins[2])
    is_common = totals >= choices.SHARE_OF_A_COMMON_LABEL * joint.n
    classes = class_of(totals) * ~is_common
    of_label = np.where(is_common, classes.max() + is_common.cumsum(), classes)
    sets, size = of_label[joint.places[side]], int(of_label.max()) + 1
    draws = np.bincount(joint.places[2] * size + sets, joint.counts, strata * size)
    return sets, draws.reshape(strata, size).astype(float, copy=False)
