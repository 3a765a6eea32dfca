"""Mutual information and conditional entropy under the learned strength.

The mutual information is the mean over draws of ln[P(y | x) / P(y)], so only occupied cells are
needed. Under Dirichlet(s t), a cell with n_xy of its row's n_x draws has

    E[ln P(y | x)] = psi(n_xy + s t_y) - psi(n_x + s),        and   ln P(y) = psi(n_y) - psi(N).

A row may also have a favourite column, drawn from t, which gets c more pseudo-counts. The odds
that y is the favourite are t_y (s t_y + c)_(n_xy) / (s t_y)_(n_xy), in rising factorials. With
c = 1 the mixture over favourites is the plain Dirichlet again.
"""

import math
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy.special import psi

from undersampled.estimators.posterior import Doubt, Posterior
from undersampled.measures.entropy import entropy
from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength import choices, walk
from undersampled.measures.learned_strength.posterior import (
    FEW_COINCIDENCES,
    Mixture,
    TabulatedPosterior,
    chi_square_noise,
    growth_of_variance,
    variance_from_form,
)
from undersampled.measures.learned_strength.prior_means import (
    chance_of_repeating,
    class_tilts,
    log_rising,
)
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.distinct import distinct

# None stands for the mutual information; otherwise the entropy of this variable given the other.
Target = Literal["rows", "columns"] | None

_ROWS_PER_BLOCK, _CELLS_PER_BLOCK = 400, 20_000  # these bound the memory

_ONE_CATEGORY = "one category: a variable never varied, so the data say nothing about dependence"
_BOTH_UNDERSAMPLED = (
    "both undersampled: both variables have many categories that were seen once, so dependence "
    "among rare categories may be missed"
)


class _Cells(NamedTuple):
    """Kinds of cell. Each field is a column, so that it broadcasts against the strengths."""

    draws: Floats  # n_xy
    log_marginal: Floats  # ln P(y)
    tilt: Floats  # t_y / P(y)
    repeat: Floats  # t_y as the evidence uses it


class _Rows(NamedTuple):
    """Kinds of row. ``holds[i, j]`` is how many cells of kind j a row of kind i has."""

    holds: Any
    total: Floats  # n_x
    copies: Floats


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
    sums = sum(_sum_by_class(*block, n, target) for block in _blocks(joint, classes, tilts))
    found = walk.average(np.asarray(sums), list(choices.FAVOURITES.values()), marginal)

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
    doubt = choices.ERROR_OF_THE_UNSEEN_SHARE * columns.unseen
    variance += 4 * dependence * (1 - dependence) * doubt**2

    growth, log_evidence = growth_of_variance(dependence, n), found.log_evidence + tilt_evidence
    if target is None:
        return Mixture(found.weights, mean, variance, growth).or_independent(log_evidence)
    return Mixture(found.weights, -mean, variance, growth).or_independent(
        log_evidence, whole.seen + whole.unseen, whole.seen_variance + whole.unseen_variance
    )


def _sum_by_class(cells: _Cells, rows: _Rows, n: float, target: Target) -> Floats:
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
    square = over_draws(usual**2 + noise, favoured**2 + noise) - of_row * (
        2 * first - total * of_row
    )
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


def _blocks(joint: Joint, classes: Indices, tilts: Floats) -> Iterator[tuple[_Cells, _Rows]]:
    """The table with equal cells, and rows that are alike, listed once; a few rows at a time."""
    from scipy.sparse import csr_array

    tilt, totals = tilts[classes, joint.columns], joint.column_totals
    # Columns with one total and one tilt are of a kind, and so are their cells with one count.
    kind_of_column = distinct(np.tile(totals, len(tilts)), tilts.ravel())[1].reshape(tilts.shape)
    examples, kind = distinct(kind_of_column[classes, joint.columns], joint.counts)
    columns, tilt, count = joint.columns[examples], tilt[examples], joint.counts[examples]
    repeat = chance_of_repeating(totals)[columns] * tilt
    cells = np.array([count, psi(totals[columns]) - psi(joint.n), tilt, repeat])

    # A cell's evidence goes with t_y^(n_xy - 1). Rows whose cells agree in their counts, and in
    # that number to within a factor of e^(1/2), are replaced by their average. To find them, each
    # sort of cell gets a random tag, and a row gets the sum of its tags.
    sort = distinct(count, np.round(2 * (count - 1) * np.log(repeat)))[1]
    tags = np.random.default_rng(0).integers(2**63, size=len(sort), dtype=np.uint64)[sort]
    row_tags = np.zeros(len(joint.row_totals), dtype=np.uint64)
    np.add.at(row_tags, joint.rows, tags[kind])
    examples, group = distinct(joint.row_totals, row_tags)
    copies, group = np.bincount(group).astype(float), group[joint.rows]
    holds = csr_array((1 / copies[group], (group, kind)))

    block = np.arange(len(copies)) // _ROWS_PER_BLOCK + holds.indptr[:-1] // _CELLS_PER_BLOCK
    for rows in np.split(np.arange(len(copies)), np.flatnonzero(np.diff(block)) + 1):
        part = holds[rows[0] : rows[-1] + 1]
        used, places = distinct(part.indices)
        yield (
            _Cells(*cells[:, part.indices[used], None]),
            _Rows(
                csr_array((part.data, places, part.indptr)),
                joint.row_totals[examples[rows]],
                copies[rows],
            ),
        )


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
