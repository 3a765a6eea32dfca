"""The evidence for a config, made without Snakemake and with few replicates."""

from functools import cache

import pandas as pd
import pytest
from workflow_runs import settings

from undersampled.pipeline.simulation.estimates import estimate
from undersampled.pipeline.simulation.samples import draw, tabulate
from undersampled.studies.claims.measurements.formulas import check
from undersampled.studies.claims.measurements.simulations import in_paper, summarise

formulas = cache(check)


def simulations(config):
    paper, k = config.nemenman2002, config.alphabet_size
    tested = [entry.resolve(k) for entry in paper.distributions]
    samples, nsb, fixed_beta = {}, [], []
    for entry in tested:
        chances = tabulate(entry, config.seed)["probability"].to_numpy()
        sampling = {"sample_sizes": config.sample_sizes, "redraw": entry.is_random}
        drawn = draw(
            chances, f"1-{config.replicates}", population=entry, seed=config.seed, **sampling
        )
        samples[entry.id], which = drawn[0], {"distribution": entry.id, "k": entry.k}
        nsb.append(estimate(*drawn, estimators=[paper.nsb()], **which))
        if entry.id == "dirichlet_0.02" or not fixed_beta:
            fixed_beta.append(estimate(*drawn, estimators=paper.fixed_beta(k), **which))
    names = in_paper(tested)
    tables = summarise(
        pd.concat(nsb),
        pd.concat(fixed_beta),
        {name: [samples[id_]] for name, id_ in names.items()},
        tested=names,
        learned=names.get("dirichlet_0.02"),
        betas={entry.id: entry.arguments["beta"] for entry in paper.fixed_beta(k)},
        is_flat=paper.entropy_range_bits is None,
    )
    return dict(zip(["estimators", "printed_draws"], tables, strict=True))


@pytest.fixture(scope="session")
def evidence_for():
    def evidence(**changes):
        config = settings(**{"replicates": 100, **changes})
        return {
            f"audit/{name}.csv": table.infer_objects().reset_index(drop=True)
            for name, table in (formulas(config.seed) | simulations(config)).items()
        }

    return evidence


@pytest.fixture(scope="session")
def evidence(evidence_for):
    return evidence_for()
