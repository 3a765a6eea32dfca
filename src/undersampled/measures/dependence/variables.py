"""Allow for dependent draws in the information and the conditional entropy of two variables."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from undersampled.measures.dependence.draws import FALSE_ALARMS, Draws
from undersampled.measures.dependence.entropies import Term, of_shannon
from undersampled.measures.dependence.excess import FEW_STRETCHES, Excess, excess_of, without_excess
from undersampled.measures.dependence.independence import p_value_between_groups
from undersampled.numerics.arrays import Floats, Indices

# If either variable's draws are independent, shuffling them is a valid test, and the estimate has
# no extra bias. Here a false alarm costs only a little power.
_FALSE_ALARMS_OF_ONE_VARIABLE = 0.2
# The test takes ever longer stretches until the persistence is this low. A Markov chain has it in
# stretches of about four times its correlation time.
_FADED = 0.4


class Variables(NamedTuple):
    """Each cell's labels: of x within z, of y within z, and of z, which is taken as known."""

    x: Indices
    y: Indices
    z: Indices


def of_information(draws: Draws | None, cells: Variables) -> tuple[Excess, float | None]:
    """The excess of I(X; Y | Z), and its p-value where shuffling the draws would not be valid."""
    if draws is None:
        return Excess(), None
    of_cells, of_x, of_y = _chances(draws, cells)
    if 3 * min(of_cells, of_x, of_y) > FALSE_ALARMS:
        return without_excess(draws), None
    # I = H(Y | Z) - H(Y | X, Z), where X is the richer variable.
    totals = draws.grouped.totals
    y, x = sorted(cells[:2], key=lambda v: (v.max(), -(np.bincount(v, totals) ** 2).sum()))
    whole, values = np.arange(len(x)), _values(y, cells.z)
    terms = Term(1, y, cells.z, values), Term(-1, whole, x, values)
    excess = excess_of(draws, partial(of_shannon, terms=terms))
    is_one_free = max(of_x, of_y) > _FALSE_ALARMS_OF_ONE_VARIABLE and not draws.is_sorted
    if is_one_free and min(of_x, of_y) < FALSE_ALARMS:
        return excess._replace(shift=0.0, guessed=0.0), None
    while (persistence := _persistence(draws, cells)) > _FADED and len(draws.grouped.sizes) > 3:
        draws = replace(draws, grouped=draws.grouped.merged((len(draws.grouped.sizes) + 1) // 2))
        excess = excess._replace(caveat=FEW_STRETCHES)
    p_value = p_value_between_groups(draws, *cells, persistence)
    return excess._replace(shift=min(excess.shift, 0)), p_value


def of_entropy_left(draws: Draws | None, cells: Variables) -> Excess:
    """The excess of H(Y | X)."""
    if draws is None:
        return Excess()
    if all(3 * chance > FALSE_ALARMS for chance in _chances(draws, cells)):
        return without_excess(draws)
    term = Term(1, np.arange(len(cells.x)), cells.x, _values(cells.y, cells.z))
    return excess_of(draws, partial(of_shannon, terms=[term]))


def _chances(draws: Draws, cells: Variables) -> Iterator[float]:
    """Of independent draws: of the cells, of x and of y."""
    return map(draws.chance, (None, cells.x, cells.y))


def _persistence(draws: Draws, cells: Variables) -> float:
    """The correlation of two draws in a stretch and a stratum, for the less persistent variable.

    A variable that the draws were sorted by persists for ever, though the stretches do not show it.
    """
    if draws.shorter is None:
        return 0.0

    def agreements(labels: Indices) -> Floats:
        table = draws.grouped.by(labels)
        return np.array([table.pairs.sum(), table.totals @ (table.totals - 1)])

    of_strata = np.maximum(agreements(cells.z), 1)
    near, anywhere = np.transpose([agreements(labels) / of_strata for labels in cells[:2]])
    correlations = ((near - anywhere) / np.maximum(1 - anywhere, 1e-12)).clip(0, 1)
    return float(correlations.max() if draws.is_sorted else correlations.min())


def _values(labels: Indices, z: Indices) -> float:
    """The most labels that any value of z has."""
    strata = np.empty(labels.max() + 1, np.intp)
    strata[labels] = z
    return float(np.bincount(strata).max())
