"""Where each random number that the first paper prints lies among our own draws of it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from undersampled.pipeline.simulation.estimates import spread
from undersampled.studies import printed
from undersampled.studies.claims.measurements.monte_carlo import Statistic, tail

COLUMNS = ["distribution", "quantity", "n", "printed", "median", "range_low", "range_high"]
COLUMNS += ["replicates", *Statistic._fields]

# Half of the last digit that each column of Table 1 prints.
_ROUNDING = dict(zip(printed.DISTRIBUTIONS, [5e-6, 5e-4, 5e-3, 5e-4, 5e-4, 5e-5], strict=True))


def entropy(name: str, draws: "pd.Series[float]") -> tuple[Any, ...]:
    """The entropy in a label of Fig. 1 or Fig. 4."""
    return _row("entropy_bits", 0, printed.DISTRIBUTIONS[name].entropy_bits, 0.005, draws)


def beta_cl(name: str, nsb: pd.DataFrame) -> Iterator[tuple[Any, ...]]:
    """The rows for one column of Table 1.

    Each printed value is compared with our beta_cl. For the half-empty distribution it is also
    compared with kappa_cl / 1000, which is what the paper seems to have printed. The last row is
    for the ratio of the values at N = 10,000 and N = 3000.
    """
    paper, ours = (
        printed.DISTRIBUTIONS[name],
        nsb.pivot(index="replicate", columns="n", values="beta_cl"),
    )
    padding = paper.k / printed.ALPHABET_SIZE
    for n in map(int, ours.columns):
        yield _row("beta_cl", n, paper.beta_cl[n], _ROUNDING[name], ours[n])
        if paper.empty_categories:
            yield _row("kappa_cl_per_1000", n, paper.beta_cl[n], _ROUNDING[name], padding * ours[n])
    if {3000, 10_000} <= set(ours.columns):
        before, last = paper.beta_cl[3000], paper.beta_cl[10_000]
        rounding = last / before * _ROUNDING[name] * (1 / before + 1 / last)
        steps = (ours[10_000] / ours[3000]).fillna(1)
        yield _row("last_step", 10_000, last / before, rounding, steps)


def _row(
    quantity: str, n: Any, value: float, rounding: float, draws: "pd.Series[float]"
) -> tuple[Any, ...]:
    reached = tail(np.asarray(draws), value - rounding, value + rounding)
    return quantity, n, value, *spread(draws).values(), len(draws), *reached
