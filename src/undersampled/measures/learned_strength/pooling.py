"""List equal cells and like rows once, which keeps a large table cheap."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.special import psi

from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength.prior_means import chance_of_repeating
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.distinct import distinct

_ROWS_PER_BLOCK, _CELLS_PER_BLOCK = 1500, 50_000  # these bound the memory


class Cells(NamedTuple):
    """Kinds of cell. Each field is a column, so that it broadcasts against the strengths."""

    draws: Floats  # n_xy
    log_marginal: Floats  # ln P(y)
    tilt: Floats  # t_y / P(y)
    repeat: Floats  # t_y as the evidence uses it


class Rows(NamedTuple):
    """Kinds of row. ``holds[i, j]`` is how many cells of kind j a row of kind i has."""

    holds: Any
    total: Floats  # n_x
    copies: Floats


def blocks(joint: Joint, classes: Indices, tilts: Floats) -> Iterator[tuple[Cells, Rows]]:
    """The table with equal cells, and rows that are alike, listed once; a few rows at a time."""
    from scipy.sparse import csr_array

    # Rounding a tilt to well within the noise of its column's total makes many of them equal.
    totals = joint.column_totals
    step = 0.5 / np.sqrt(totals)
    tilts = np.exp(np.round(np.log(tilts) / step) * step)
    tilt = tilts[classes, joint.columns]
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
            Cells(*cells[:, part.indices[used], None]),
            Rows(
                csr_array((part.data, places, part.indptr)),
                joint.row_totals[examples[rows]],
                copies[rows],
            ),
        )
