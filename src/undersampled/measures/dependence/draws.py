"""Put a sample's draws into independent groups, and test whether they depend on each other."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaincc, psi

from undersampled.measures.dependence.grouped import Grouped
from undersampled.numerics.arrays import Floats, Indices, run_lengths
from undersampled.numerics.distinct import codes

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
        for labels in sorted(variables, key=lambda labels: -labels.max()):
            # A variable with more runs than labels at the very start needs no further look.
            start = labels[cells[: 4 * int(labels.max()) + 100]]
            if not 0 < labels.max() >= np.count_nonzero(start[1:] != start[:-1]):
                continue
            starts, lengths = run_lengths(labels[cells])
            if len(starts) == labels.max() + 1:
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
            successions = Grouped.of(codes(sequence[:-1]), codes(sequence[1:]))
            chances += [_chance_of_association(successions), _chance_of_runs(rarity[sequence])]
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
    """Pearson's test, in a form that holds in sparse tables because it counts pairs of draws.

    T is the sum of n_gc (n_gc - 1) / ((n_g - 1) (n_c - 1)). Its mean over shuffles is exact, and
    its other moments are the leading terms of Mantel's (1967).
    """
    if min(len(table.sizes), len(table.totals)) < 2:
        return 1.0
    n, sizes, totals = table.n, table.sizes, table.totals
    others = np.maximum(sizes - 1, 1)[table.groups] * np.maximum(totals - 1, 1)[table.cells]
    statistic = table.counts @ ((table.counts - 1) / others)

    def sums(margin: Floats) -> Floats:
        repeated = margin[margin > 1]
        share = repeated.sum() / n
        squares = max((repeated / (repeated - 1)).sum() - share * (2 - share), 0)
        cubes, spread = (repeated / (repeated - 1) ** 2).sum(), share * (1 - share)
        return np.array([share, squares, cubes, spread, spread * (1 - 2 * share)])

    # The last two are the variance and the third moment of whether a draw's label repeats.
    shares, squares, cubes, spread, skew = sums(sizes) * sums(totals)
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
    # A few extreme values add to the variance if some groups are small (Box & Andersen 1955).
    kurtosis = max(float(table.n * (table.totals @ values**4) / squares**2) - 3, 0)
    smallness = max((1 / table.sizes).sum() - (groups**2 + 2 * freedom) / table.n, 0)
    variance = 2 * freedom + kurtosis * smallness
    return gamma_tail(chi_square - freedom, variance, 2 * variance**2 / freedom)


def _chance_of_runs(values: Floats) -> float:
    """Whether each value is correlated with the next one."""
    values, n = values - values.mean(), len(values)
    squares = values**2
    if squares.sum() < 1e-12:
        return 1.0
    return gamma_tail(values[1:] @ values[:-1], squares.sum() ** 2 / n, (squares @ values) ** 2 / n)
