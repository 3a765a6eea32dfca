"""The evidence for a config, made without Snakemake and with few replicates."""

from functools import cache

import pandas as pd
import pytest
from workflow_runs import settings

from undersampled.pipeline.simulation.estimates import estimate
from undersampled.pipeline.simulation.samples import draw, tabulate
from undersampled.studies.claims.measurements.formulas import check
from undersampled.studies.claims.measurements.simulations import summarise
from undersampled.studies.nemenman2002 import prior_density
from undersampled.studies.printed import in_paper


@cache
def formulas():
    return check(0, prior_density.tabulate(1000, 0))


def simulate(**changes):
    """Each distribution's probabilities and samples by its id, NSB's estimates, and the audit."""
    config = settings(**{"replicates": 100, **changes})
    paper, seed = config.nemenman2002, config.seed
    tested = [entry.resolve(config.alphabet_size) for entry in paper.distributions]
    distributions, samples, nsb = {}, {}, []
    for entry in tested:
        distributions[entry.id] = pd.DataFrame(tabulate(entry, seed))
        chances = distributions[entry.id]["probability"].to_numpy()
        sampling = {"sample_sizes": config.sample_sizes, "redraw": entry.is_random}
        drawn = draw(chances, f"1-{config.replicates}", population=entry, seed=seed, **sampling)
        drawn = list(map(pd.DataFrame, drawn))
        samples[entry.id] = drawn[0]
        nsb.append(estimate(*drawn, estimators=[paper.nsb()], distribution=entry.id, k=entry.k))
    names, nsb = in_paper(tested), pd.concat(nsb)
    audit = summarise(nsb, {name: [samples[id_]] for name, id_ in names.items()}, names)
    return distributions, samples, nsb, audit


def as_files(audit):
    return {
        f"audit/{name}.csv": table.infer_objects().reset_index(drop=True)
        for name, table in (formulas() | audit).items()
    }


@pytest.fixture(scope="session")
def simulation():
    return simulate()


@pytest.fixture(scope="session")
def evidence(simulation):
    return as_files(simulation[-1])


@pytest.fixture(scope="session")
def evidence_for():
    return lambda **changes: as_files(simulate(**changes)[-1])
