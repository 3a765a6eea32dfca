"""What dependence adds to an estimate and its variance, and when the groups are too few to tell."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from undersampled.measures.dependence.draws import CUTS, Draws
from undersampled.measures.dependence.entropies import Moments
from undersampled.measures.dependence.grouped import Grouped

FEWEST_GROUPS = 4
FEW_GROUPS = (
    f"few groups: there are fewer than {FEWEST_GROUPS} independent samples or groups, "
    "which is too few to tell how much they vary"
)
FEW_STRETCHES = (
    "few stretches: the observations depend on each other over much of the sequence, "
    "so the interval may be too narrow"
)


class Excess(NamedTuple):
    """The default is that of independent draws."""

    shift: float = 0.0  # to be added to the estimate
    between: float = 0.0  # the sampling variance, measured with so many degrees of ``freedom``
    within: float = 0.0  # the sampling variance that the estimator has already allowed for
    guessed: float = 0.0  # the variance of the shift's guessed part
    freedom: float = math.inf
    caveat: str = ""

    def minus(self, other: "Excess") -> "Excess":
        """That of the difference of two independent estimates, with Welch's degrees of freedom."""
        between = self.between + other.between
        noise = self.between**2 / self.freedom + other.between**2 / other.freedom
        return Excess(
            self.shift - other.shift,
            between,
            self.within + other.within,
            self.guessed + other.guessed,
            between**2 / noise if noise else math.inf,
            self.caveat or other.caveat,
        )


def excess_of(draws: Draws, moments: Callable[[Grouped], Moments]) -> Excess:
    """For draws that depend on each other, and a measure whose ``moments`` follow from groups."""
    grouped = draws.grouped
    if len(grouped.sizes) < 2:
        return without_excess(draws)
    found = moments(grouped)
    caveat = FEW_GROUPS if len(grouped.sizes) < FEWEST_GROUPS else ""
    # Groups of unequal size count as fewer.
    freedom = max(grouped.n**2 / float(grouped.sizes @ grouped.sizes) - 1, 1)
    if draws.shorter is not None:
        short = moments(draws.shorter)
        if caveat or _still_grows(short, found) or _is_one_event(found):
            caveat = FEW_STRETCHES
        # Stretches miss the dependence across their ends, by a share that falls as 1 / length.
        extrapolated = Moments(*(np.array(found) + (np.array(found) - short) / (CUTS - 1)))
        found = extrapolated._replace(freedom=found.freedom)
        freedom /= (CUTS**2 - 2 + 1 / CUTS) / (CUTS - 1) ** 2  # which makes the variance noisier
    # A guess may be wrong by half, and by more the further it reaches beyond the data.
    guessed = (found.guessed * (1 + abs(found.guessed)) / 2) ** 2
    shift = found.measured + found.guessed
    return Excess(
        shift, max(found.between, 0), found.within, guessed, min(freedom, found.freedom), caveat
    )


def without_excess(draws: Draws) -> Excess:
    """For draws that show no dependence. A single group cannot show any."""
    is_alone = len(draws.grouped.sizes) < 2 and draws.shorter is None
    return Excess(caveat=FEW_GROUPS if is_alone else "")


def _still_grows(short: Moments, long: Moments) -> bool:
    """Whether the variance or the bias matters, and more than doubles with the longer stretches.

    Once the dependence has faded neither grows, and under a steady drift both grow fourfold.
    """
    bias, short_bias = (abs(each.measured + each.guessed) for each in (long, short))
    of_variance = long.between > 2 * max(short.between, 2 * long.within)
    return of_variance or bias > 2 * max(short_bias, math.sqrt(max(long.between, long.within)))


def _is_one_event(found: Moments) -> bool:
    """Whether the variance matters, and nearly all of it comes from one stretch."""
    return found.between > 4 * found.within and found.freedom < 4
