"""Put a sample's draws into independent groups, and test whether they depend on each other."""

import math
import operator
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincc, psi

from undersampled.measures.dependence.grouped import Grouped
from undersampled.numerics.arrays import Floats, Indices, run_lengths

# Fewer stretches would measure the variance too roughly, and more would be too short for the
# dependence to fade within one. Each is also cut in four, which shows whether it has faded.
STRETCHES, CUTS = 20, 4
# The share of independent samples that are taken for dependent ones, by all tests together.
FALSE_ALARMS = 0.015
_MOST_NEIGHBOURS = 20_000  # a dependence between neighbours that these do not show is negligible


@dataclass
class Draws:
    """A sample's counts in independent groups.

    If the groups are stretches of a sequence, ``shorter`` has the counts in their quarters.
    ``sequence`` has the cells of its first draws, unless a sort has chosen their neighbours.
    """

    grouped: Grouped
    shorter: Grouped | None = None
    sequence: Indices | None = None

    @classmethod
    def of(
        cls,
        cells: Indices,
        groups: Indices | None,
        counts: Floats | None,
        variables: Sequence[Indices] = (),
    ) -> "Draws | None":
        """Records that have groups, or else are single draws in order. See `unless_sorted`."""
        if groups is None:
            return cls.unless_sorted(cells, variables)
        return cls.in_groups(cells, groups, counts)

    @classmethod
    def in_groups(cls, cells: Indices, groups: Indices, counts: Floats | None = None) -> "Draws":
        """Few groups show little, so the order of single draws is kept for the tests too."""
        has_order = counts is None and not _is_sorted(cells)
        sequence = cells[:_MOST_NEIGHBOURS].copy() if has_order else None
        return cls(Grouped.of(groups, cells, counts), None, sequence)

    @classmethod
    def in_order(cls, cells: Indices) -> "Draws":
        """Cut a sequence into stretches."""
        edges = np.arange(STRETCHES * CUTS + 1) * len(cells) // (STRETCHES * CUTS)
        shorter = Grouped.of(np.arange(STRETCHES * CUTS).repeat(np.diff(edges)), cells)
        return cls(shorter.merged(STRETCHES), shorter, cells[:_MOST_NEIGHBOURS].copy())

    @classmethod
    def unless_sorted(cls, cells: Indices, variables: Sequence[Indices] = ()) -> "Draws | None":
        """As `in_order`, but a sort is no dependence. Each variable has a label for each cell.

        Draws are sorted by a variable if each of its labels forms one run. Sorted by their cells,
        they have no order left. Otherwise each stretch takes its share of every run.
        """
        if _is_sorted(cells):
            return None
        highest = [int(labels.max()) for labels in variables]
        for last, labels in sorted(zip(highest, variables, strict=True), key=lambda x: -x[0]):
            # A variable with more runs than labels at the very start needs no further look.
            start = labels[cells[: 4 * last + 100]]
            if not 0 < last >= np.count_nonzero(start[1:] != start[:-1]):
                continue
            starts, lengths = run_lengths(labels[cells])
            if len(starts) == last + 1:
                # Random offsets spread the runs that are shorter than the number of stretches.
                offsets = np.random.RandomState(np.random.PCG64(0)).random_sample(len(starts))
                places = np.arange(len(cells)) - (starts - offsets).repeat(lengths)
                stretches = places * (STRETCHES * CUTS / lengths).repeat(lengths)
                shorter = Grouped.of(stretches.astype(np.intp), cells)
                return cls(shorter.merged(STRETCHES), shorter)
        return cls.in_order(cells)

    @property
    def is_sorted(self) -> bool:
        """Whether the draws were sorted by a variable, which the stretches then share equally."""
        return self.shorter is not None and self.sequence is None

    def chance(self, labels: Indices | None = None) -> float:
        """The p-value of independent draws: of the cells, or of a variable that labels them.

        It joins, by Bonferroni's rule, tests of whether the groups differ in their categories or
        in how rare these are, and whether a draw foretells the next one or its rarity.
        """
        grouped = self.grouped if labels is None else self.grouped.by(labels)
        rarity = psi(grouped.totals)
        rarity -= grouped.totals @ rarity / grouped.n
        chances = [_chance_of_association(grouped), _chance_of_means(grouped, rarity)]
        if self.sequence is not None and len(self.sequence) > 2:
            sequence = self.sequence if labels is None else labels[self.sequence]
            chances += [_chance_of_succession(sequence), _chance_of_runs(rarity[sequence])]
        elif self.shorter is not None:
            shorter = self.shorter if labels is None else self.shorter.by(labels)
            chances.append(_chance_of_association(shorter))
        return min(chances) * len(chances)


def _is_sorted(cells: Indices) -> bool:
    """Whether each cell's draws form one run."""
    return bool(np.count_nonzero(cells[1:] != cells[:-1]) == cells.max())


def gamma_tail(excess: float, variance: float, third: float) -> float:
    """The chance of lying so far above the mean, under a shifted gamma with these moments."""
    if not variance > 0:
        return 1.0
    scale = max(third / (2 * variance), 1e-3 * math.sqrt(variance))
    shape = variance / scale**2
    return float(gammaincc(shape, max(shape + excess / scale, 0)))


def _chance_of_association(table: Grouped) -> float:
    """Whether the groups differ in their categories."""
    of_groups, of_cells = (1 / np.maximum(x - 1, 1) for x in (table.sizes, table.totals))
    pairs = table.counts * (table.counts - 1)
    statistic = pairs @ (of_groups[table.groups] * of_cells[table.cells])
    return _chance_of_pairs(float(statistic), table.n, table.sizes, table.totals)


def _chance_of_succession(sequence: Indices) -> float:
    """Whether a draw foretells the next one. Those that follow one category are then a group."""
    before, after = (np.bincount(x).astype(np.float64) for x in (sequence[:-1], sequence[1:]))
    keys = np.sort(sequence[:-1] * len(after) + sequence[1:])
    # In this order, each repeat pairs up with all the equal keys that come before it.
    repeats = (keys[1:] == keys[:-1]).nonzero()[0] + 1
    first, second = np.divmod(keys[repeats], len(after))
    pairs = repeats - keys.searchsorted(keys[repeats])
    statistic = 2 * pairs @ (1 / ((before[first] - 1) * (after[second] - 1)))
    return _chance_of_pairs(float(statistic), len(keys), before, after)


def _chance_of_pairs(statistic: float, n: float, sizes: Floats, totals: Floats) -> float:
    """Pearson's test, in a form that holds in sparse tables because it counts pairs of draws.

    The statistic T is the sum of n_gc (n_gc - 1) / ((n_g - 1) (n_c - 1)). Its mean over shuffles is
    exact, and its other moments are the leading terms of Mantel's (1967).
    """
    if min(np.count_nonzero(sizes), np.count_nonzero(totals)) < 2:
        return 1.0

    def sums(margin: Floats) -> tuple[float, ...]:
        repeated = margin[margin > 1]
        inverse, share = 1 / (repeated - 1), float(repeated.sum()) / n
        squares = max(float(repeated @ inverse) - share * (2 - share), 0)
        cubes, spread = float(repeated @ inverse**2), share * (1 - share)
        return share, squares, cubes, spread, spread * (1 - 2 * share)

    # The last two are the variance and the third moment of whether a draw's label repeats.
    shares, squares, cubes, spread, skew = map(operator.mul, sums(sizes), sums(totals))
    pairs = n * (n - 1)
    variance = 2 * squares / pairs + 4 * spread / n
    # Where coincidences or singletons are rare, T moves in steps. They add to its skewness, and
    # half a step is taken off for continuity.
    of_steps = 4 * cubes / pairs + 8 * skew / n**2
    third, half_step = of_steps + 8 * squares / (n * pairs), abs(of_steps) / (2 * variance + 1e-300)
    return gamma_tail(statistic - shares * n / (n - 1) - half_step, variance, third)


def _chance_of_means(table: Grouped, values: Floats) -> float:
    """Whether the groups differ in their mean of a value, which is given for each cell."""
    squares, groups = table.totals @ values**2, len(table.sizes)
    freedom = groups - 1
    if squares < 1e-12 or not freedom:
        return 1.0
    sums = table.of_each_group(table.counts * values[table.cells])
    chi_square = (table.n - 1) * (sums**2 / table.sizes).sum() / squares
    # A few extreme values add to the variance if some groups are small.
    kurtosis = max(float(table.n * (table.totals @ (values**2) ** 2) / squares**2) - 3, 0)
    smallness = max((1 / table.sizes).sum() - (groups**2 + 2 * freedom) / table.n, 0)
    variance = 2 * freedom + kurtosis * smallness
    return gamma_tail(chi_square - freedom, variance, 2 * variance**2 / freedom)


def _chance_of_runs(values: Floats) -> float:
    """Whether each value is correlated with the next one."""
    values, n = values - values.sum() / len(values), len(values)
    squares, cubes = float(values @ values), float(values**2 @ values)
    if squares < 1e-12:
        return 1.0
    return gamma_tail(float(values[1:] @ values[:-1]), squares**2 / n, cubes**2 / n)
