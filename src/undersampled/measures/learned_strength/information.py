"""Mutual information and conditional entropy under the learned strength.

The mutual information is the mean over draws of ln[P(y | x) / P(y)], so only occupied cells are
needed. Under Dirichlet(s t), a cell with n_xy of its row's n_x draws has

    E[ln P(y | x)] = psi(n_xy + s t_y) - psi(n_x + s),        and   ln P(y) = psi(n_y) - psi(N).

A row may also have a favourite column, drawn from t, which gets c more pseudo-counts. The odds
that y is the favourite are t_y (s t_y + c)_(n_xy) / (s t_y)_(n_xy), in rising factorials. With
c = 1 the mixture over favourites is the plain Dirichlet again.
"""

import math
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy.special import psi

from undersampled.estimators.posterior import Doubt, Posterior
from undersampled.measures.entropy import entropy
from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength import choices, walk
from undersampled.measures.learned_strength.pooling import Cells, Rows, blocks
from undersampled.measures.learned_strength.posterior import (
    FEW_COINCIDENCES,
    Mixture,
    TabulatedPosterior,
    chi_square_noise,
    growth_of_variance,
    variance_from_form,
)
from undersampled.measures.learned_strength.prior_means import (
    class_tilts,
    log_rising,
)
from undersampled.numerics.arrays import Floats

# None stands for the mutual information; otherwise the entropy of this variable given the other.
Target = Literal["rows", "columns"] | None

_ONE_CATEGORY = "one category: a variable never varied, so the data say nothing about dependence"
_BOTH_UNDERSAMPLED = (
    "both undersampled: both variables have many categories that were seen once, so dependence "
    "among rare categories may be missed"
)


def learned_strength(joint: Joint, *, conditional: bool) -> Posterior:
    """The mutual information or, if ``conditional``, the entropy of the columns given the rows."""
    # The variable with more categories gives the rows. In a tie, both ways count equally.
    ways: list[tuple[Joint, Target]] = [(joint, "columns"), (joint.transposed(), "rows")]
    ranks = [(len(way.row_totals), _seen_entropy(way.row_totals)) for way, _ in ways]
    ways = [way for way, rank in zip(ways, ranks, strict=True) if rank == max(ranks)]
    mixtures = [_mixture(way, target if conditional else None) for way, target in ways]
    mixture = Mixture(*map(np.concatenate, zip(*mixtures, strict=True)))

    ceilings = list(map(_ceiling, (joint.row_totals, joint.column_totals), joint.k))
    quantiles = mixture.quantiles(ceilings[1] if conditional else min(ceilings))
    return TabulatedPosterior.of(quantiles[None], _doubts(ways[0][0]))


def _mixture(joint: Joint, target: Target) -> Mixture:
    n, marginal = joint.n, joint.column_totals / joint.n
    row_totals = joint.row_totals[joint.rows]
    classes = walk.class_of(joint.row_totals)[joint.rows]
    tilts, tilt_evidence = class_tilts(classes, joint.columns, joint.counts / row_totals, marginal)
    sums = sum(_sum_by_class(*block, n, target) for block in blocks(joint, classes, tilts))
    private = walk.chance_of_private_tail(joint.row_totals, marginal)
    found = walk.average(np.asarray(sums), list(choices.FAVOURITES.values()), marginal, private)

    mean, square, single, excess = found.means / n
    sampling = np.maximum(square - (mean + excess) ** 2, 0) / n
    variance = found.variance / n**2 + sampling + variance_from_form(single, excess)

    # The sums above miss the entropy of the columns that were not seen. It is information to the
    # degree that the rows determine the columns that were.
    columns = _entropy_in_parts(joint.column_totals, joint.k[1])
    whole = _entropy_in_parts(joint.row_totals, joint.k[0]) if target == "rows" else columns
    information = mean + (whole.seen if target else 0.0)
    dependence = np.clip(information / max(columns.seen, 1e-300), 0, 1)
    share = dependence - (target == "columns")
    mean = mean + share * columns.unseen - (whole.unseen if target == "rows" else 0.0)
    variance += share**2 * columns.unseen_variance + (target == "rows") * whole.unseen_variance

    growth, log_evidence = growth_of_variance(dependence, n), found.log_evidence + tilt_evidence
    if target is None:
        return Mixture(found.weights, mean, variance, growth).or_independent(log_evidence)
    return Mixture(found.weights, -mean, variance, growth).or_independent(
        log_evidence, whole.seen + whole.unseen, whole.seen_variance + whole.unseen_variance
    )


def _sum_by_class(cells: Cells, rows: Rows, n: float, target: Target) -> Floats:
    """For `walk.sum_by_class`: each row's evidence, and four sums over its draws.

    The first is of the log ratio z = ln[P(y | x) / P(y)], to which a target adds the log of its own
    marginal. The second is of z^2. The last two are those of `variance_from_form`.
    """
    # The grid holds the strength of the plain Dirichlet that has as many coincidences. A row with a
    # favourite has them with the chance (s + c + c^2) / ((s + c)(s + c + 1)) = 1 / (plain + 1).
    plain, favourites = walk.strengths(n), np.array(list(choices.FAVOURITES))[:, None]
    s = ((plain + np.sqrt(plain**2 + 4 * (1 + plain) * favourites**2)) / 2 - favourites).ravel()
    c = favourites.repeat(len(plain))
    count, total, over_cells = cells.draws, rows.total[:, None], rows.holds.dot

    a = s * cells.repeat
    rising = log_rising(a, count)
    log_odds = log_rising(a + c, count) + count * np.log1p(c / a) - rising
    # The limit prevents overflow. It touches only rows so full that no prior matters to them.
    odds = cells.repeat * np.exp(np.minimum(log_odds, 600))
    all_odds = 1 + over_cells(odds - cells.repeat)  # an empty cell has the odds t_y
    totals, which = np.unique(total, return_inverse=True)
    of_total = log_rising(s + c, totals[:, None]) + totals[:, None] * np.log1p(c / s)
    log_evidence = over_cells(rising) + np.log(all_odds) - of_total[which.ravel()]

    # z = (a part that depends on the cell) - (a part that depends on the row).
    t = np.exp(cells.log_marginal) * cells.tilt
    offset = 0.0 if target == "columns" else cells.log_marginal
    usual, favoured = psi(count + s * t) - offset, psi(count + s * t + c) - offset
    of_row = psi(totals[:, None] + s + c)[which.ravel()]
    if target == "rows":
        of_row -= psi(total) - psi(n)

    def over_draws(if_usual: Floats, if_favoured: Floats) -> Any:
        extra = over_cells(odds * count * (if_favoured - if_usual)) / all_odds
        return over_cells(count * if_usual) + extra

    first = over_draws(usual, favoured)
    noise = chi_square_noise(count, s * t)
    square = over_draws(usual**2 + noise, favoured**2 + noise)
    square += total * of_row**2 - 2 * first * of_row
    # The posterior variance of ln P(y | x), in a cell seen once, to first order.
    once = (count == 1).astype(float)
    single = over_cells(once / (1 + plain * t)) - over_cells(once) / (total + plain)
    single = np.tile(single, len(favourites))

    def probability_of(chosen: Floats | float) -> Any:
        favoured = c * over_cells(chosen * odds) / all_odds
        return (over_cells(chosen * (count + s * t)) + favoured) / (total + s + c)

    excess = over_cells(once) - probability_of(once) - total * (1 - probability_of(1.0))
    terms = [first - total * of_row - excess, square, single, excess]
    return walk.sum_by_class(log_evidence, terms, walk.class_of(rows.total), rows.copies, n)


class _Entropy(NamedTuple):
    """One variable's entropy: the mean of psi(N) - psi(n) over the draws, and the rest."""

    seen: float
    seen_variance: float
    unseen: float = 0.0
    unseen_variance: float = 0.0


def _entropy_in_parts(totals: Floats, k: float | None) -> _Entropy:
    n, seen = totals.sum(), _seen_entropy(totals)
    variance = totals @ (psi(n) - psi(totals) - seen) ** 2 / n**2
    if np.count_nonzero(totals == 1) < 2:
        return _Entropy(seen, variance)
    whole = entropy(totals, k)
    return _Entropy(seen, variance, whole.estimate - seen, max(whole.std**2 - variance, 0))


def _seen_entropy(totals: Floats) -> float:
    """Sorted first, so that the order of the categories cannot change even the last digit."""
    counts, categories = np.unique(totals, return_counts=True)
    n = totals.sum()
    return float((counts * categories) @ (psi(n) - psi(counts)) / n)


def _ceiling(totals: Floats, k: float | None) -> float:
    """ln(categories). Without k, the most that Chao's estimate adds to those seen is allowed."""
    alone = np.count_nonzero(totals == 1)
    return math.log(k or max(len(totals), 2) + alone * (alone - 1) / 2)


def _doubts(joint: Joint) -> list[Doubt]:
    alone = np.count_nonzero(joint.column_totals == 1)
    return [
        (np.array([applies]), reason)
        for applies, reason in (
            (len(joint.column_totals) == 1, _ONE_CATEGORY),
            (joint.n - len(joint.row_totals) < choices.FEWEST_COINCIDENCES, FEW_COINCIDENCES),
            (alone > choices.LARGEST_SHARE_OF_SINGLE_COLUMNS * joint.n, _BOTH_UNDERSAMPLED),
        )
    ]
