"""Allow for dependent draws in the samples of a table, and in pairs of them."""

from collections.abc import Sequence
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from undersampled.counts.table import CountTable
from undersampled.measures.dependence.draws import FALSE_ALARMS, STRETCHES, Draws
from undersampled.measures.dependence.entropies import Term, of_renyi, of_shannon
from undersampled.measures.dependence.excess import (
    FEWEST_GROUPS,
    Excess,
    excess_of,
    without_excess,
)
from undersampled.measures.dependence.grouped import Grouped
from undersampled.measures.dependence.independence import p_value_between_groups
from undersampled.numerics.arrays import Floats, Indices
from undersampled.numerics.distinct import codes, distinct


class Sample(NamedTuple):
    """What is known of how one sample was drawn. Its cells are its categories, in their order."""

    draws: Draws
    is_dependent: bool

    def excess(self, order: float = 1.0) -> Excess:
        """That of its Renyi entropy."""
        if not self.is_dependent:
            return without_excess(self.draws)
        return excess_of(self.draws, partial(of_renyi, order=order))

    def caveat(self) -> str:
        """Whether its groups or stretches are too few."""
        is_enough = self.draws.shorter is None and len(self.draws.grouped.sizes) >= FEWEST_GROUPS
        return "" if is_enough else self.excess().caveat


def samples_of(table: CountTable) -> list[Sample | None]:
    """An entry for each sample, which is None where the table knows only its counts."""
    found: list[Sample | None] = [None] * len(table)
    for row, origins in table.origins.of_each_row() if table.origins else ():
        if draws := Draws.of(codes(origins.columns), origins.groups, origins.counts):
            found[row] = Sample(draws, draws.chance() < FALSE_ALARMS)
    return found


def excesses_of(table: CountTable, order: float = 1.0) -> list[Excess]:
    """That of each sample's Renyi entropy. The list is empty if the table knows only counts."""
    if table.origins is None:
        return []
    return [sample.excess(order) if sample else Excess() for sample in samples_of(table)]


def of_divergences(
    samples: Sequence[Sample | None], counts: Sequence[tuple[Indices, Floats]]
) -> tuple[list[Excess], Floats]:
    """For each pair: its divergence's excess, and its p-value, or NaN if its draws are independent.

    ``counts`` has each sample's categories and their counts.
    """
    found = list(map(_of_pair, combinations(samples, 2), combinations(counts, 2)))
    return [excess for excess, _ in found], np.array([p_value for _, p_value in found])


def _of_pair(
    samples: Sequence[Sample | None], counts: Sequence[tuple[Indices, Floats]]
) -> tuple[Excess, float]:
    """A divergence is the information between a draw's category and its side, at equal depths.

    Thinning the deeper side leaves the variation between its groups as it is.
    """
    known = [sample for sample in samples if sample]
    depths = [sizes.sum() for _, sizes in counts]
    if not (any(sample.is_dependent for sample in known) and all(depths)):
        caveat = max((without_excess(sample.draws).caveat for sample in known), default="")
        return Excess(caveat=caveat), np.nan
    rng = np.random.RandomState(np.random.PCG64(0))
    parts = []
    # The shallower side comes first, so that the result does not depend on which is called a.
    for side, which in enumerate((0, 1) if depths[0] <= depths[1] else (1, 0)):
        groups, columns, whole = _records(samples[which], *counts[which], rng)
        sizes = rng.binomial(whole.astype(np.int64), min(depths) / depths[which])
        parts.append(np.array([groups, columns, np.full(len(sizes), side), sizes])[:, sizes > 0])
    parts[1][0] += parts[0][0].max() + 1
    groups, columns, sides, sizes = np.hstack(parts)
    examples, cells = distinct(columns, sides)
    x, y, z = codes(columns[examples]), codes(sides[examples]), np.zeros_like(examples)
    draws = Draws(Grouped.of(groups, cells, sizes.astype(float)))
    terms = Term(1, y, z, 2), Term(-1, np.arange(len(x)), x, 2)
    excess = excess_of(draws, partial(of_shannon, terms=terms))
    # That takes the groups to fall on either side at random, which would lower the information by
    # phi^2 / (2 (groups - 1)), where phi^2 is Pearson's. But their sides are fixed.
    totals, chance = draws.grouped.totals, draws.grouped.chance
    phi_squared = (totals**2 / np.bincount(x, totals)[x] / np.bincount(y, totals)[y]).sum() - 1
    shift = min(excess.shift - phi_squared * chance / (2 * (1 - chance)), 0)
    caveat = max(sample.caveat() for sample in known)
    return excess._replace(shift=shift, caveat=caveat), p_value_between_groups(draws, x, y, z)


def _records(
    sample: Sample | None, columns: Indices, counts: Floats, rng: np.random.RandomState
) -> tuple[Indices, Indices, Floats]:
    """Groups, categories and counts. Independent draws are dealt to groups at random."""
    if sample:
        grouped = sample.draws.grouped
        return grouped.groups, columns[grouped.cells], grouped.counts
    left, dealt = counts.astype(np.int64), []
    for remaining in range(STRETCHES, 0, -1):
        dealt.append(rng.binomial(left, 1 / remaining))
        left -= dealt[-1]
    groups = np.arange(STRETCHES).repeat(len(columns))
    return groups, np.tile(columns, STRETCHES), np.concatenate(dealt).astype(float)
