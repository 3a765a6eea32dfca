"""Gather the evidence from the first paper's simulation, on those distributions that it uses."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

import pandas as pd

from undersampled.pipeline.simulation.estimates import over_all_draws
from undersampled.pipeline.simulation.plan import Population
from undersampled.studies import printed
from undersampled.studies.claims.measurements import estimators, printed_draws


def in_paper(populations: Sequence[Population]) -> dict[str, str]:
    """The id of each configured distribution that the paper uses, by our name for the paper's."""
    return {
        name: population.id
        for name, distribution in printed.DISTRIBUTIONS.items()
        for population in populations
        if printed.counterpart(population) is distribution
    }


def summarise(
    nsb: pd.DataFrame,
    fixed_beta: pd.DataFrame,
    samples: Mapping[str, Iterable[pd.DataFrame]],
    *,
    tested: Mapping[str, str],
    learned: str | None,
    betas: Mapping[str, float],
    is_flat: bool,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The tables of `estimators` and of `printed_draws`.

    ``tested`` is what `in_paper` finds among NSB's distributions, and ``samples`` has the chunks
    of each. ``learned`` is the id of the distribution in the paper's Fig. 3.
    Unless NSB's hyperprior ``is_flat``, as in the paper, its estimates are no evidence.
    """
    statistics, draws = [], []
    for name, id_ in tested.items():
        if not is_flat or (both_sets := _replicates(nsb, id_)).empty:
            continue
        own, k = over_all_draws(both_sets), printed.DISTRIBUTIONS[name].k
        others = pd.concat(estimators.other_estimates(chunk, own, k) for chunk in samples[name])
        found = chain(
            estimators.of_errors(both_sets),
            estimators.of_evidence(own),
            estimators.of_others(others, k),
        )
        statistics += [(name, *row) for row in found]
        draws += [(name, *row) for row in printed_draws.beta_cl(name, own)]
    if learned:
        rows = estimators.of_fixed_beta(over_all_draws(_replicates(fixed_beta, learned)), betas)
        statistics += [("dirichlet_0.02", *row) for row in rows]
    return _table(statistics, estimators.COLUMNS), _table(draws, printed_draws.COLUMNS)


def _replicates(estimates: pd.DataFrame, id_: str) -> pd.DataFrame:
    return estimates[(estimates["distribution"] == id_) & estimates["n"].isin(printed.SAMPLE_SIZES)]


def _table(rows: list[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    keys = columns[: columns.index("n") + 1]
    return pd.DataFrame(rows, columns=columns).sort_values(keys, kind="stable")
