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

    ``tested`` is what `in_paper` finds among NSB's distributions, and ``learned`` is the id of
    that in the paper's Fig. 3. ``samples`` has the chunks of the typical ones.
    Unless NSB's hyperprior ``is_flat``, as in the paper, its estimates are no evidence.
    """
    statistics, draws = [], []
    for name, id_ in tested.items():
        if (own := _replicates(nsb, id_)).empty:
            continue
        found = [estimators.of_nsb(own)] if is_flat else []
        if name in samples:
            found.append(estimators.of_prior(own, printed.DISTRIBUTIONS[name].parameters["beta"]))
        if name in samples and is_flat:
            others = pd.concat(estimators.other_estimates(chunk, own) for chunk in samples[name])
            found.append(estimators.of_others(others))
        statistics += [(name, *row) for row in chain(*found)]
        placed = [
            printed_draws.entropy(name, own),
            printed_draws.beta_cl(name, own) if is_flat else (),
        ]
        draws += [(name, *row) for row in chain(*placed)]
    if learned:
        rows = estimators.of_fixed_beta(_replicates(fixed_beta, learned), betas)
        statistics += [("dirichlet_0.02", *row) for row in rows]
    return _table(statistics, estimators.COLUMNS), _table(draws, printed_draws.COLUMNS)


def _replicates(estimates: pd.DataFrame, id_: str) -> pd.DataFrame:
    is_wanted = (estimates["distribution"] == id_) & estimates["n"].isin(printed.SAMPLE_SIZES)
    return over_all_draws(estimates[is_wanted])


def _table(rows: list[tuple[object, ...]], columns: list[str]) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=columns).sort_values(columns[:3], kind="stable")
