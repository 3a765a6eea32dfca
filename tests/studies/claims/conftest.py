"""The evidence for a config, made without Snakemake and with few replicates."""

from functools import cache

import pandas as pd
import pytest
from workflow_runs import settings

from undersampled.pipeline.config.decampos2011 import points
from undersampled.pipeline.simulation.estimates import estimate
from undersampled.pipeline.simulation.samples import draw, tabulate
from undersampled.studies.claims.measurements import dominance_formulas, entropy_formulas
from undersampled.studies.claims.measurements.simulations import in_paper, summarise
from undersampled.studies.decampos2011 import limits


@cache
def formulas(seed):
    return {
        "prior_moments": entropy_formulas.prior_moments(),
        "mle_bias": entropy_formulas.mle_bias(),
        "rough_law": entropy_formulas.rough_law(),
        "ranks": entropy_formulas.ranks(seed),
        "binomial_intervals": dominance_formulas.binomial_intervals(),
        "enumeration": dominance_formulas.enumeration(seed),
        "epsilon_sets": dominance_formulas.epsilon_sets(),
        "weakened_coverage": dominance_formulas.weakened_coverage(),
        "exact_region": dominance_formulas.exact_region(),
    }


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
        {name: [samples[id_]] for name, id_ in names.items() if name.startswith("dirichlet")},
        tested=names,
        learned=names.get("dirichlet_0.02"),
        betas={entry.id: entry.arguments["beta"] for entry in paper.fixed_beta(k)},
        is_flat=paper.entropy_range_bits is None,
    )
    return dict(zip(["estimators", "printed_draws"], tables, strict=True))


def second_paper(paper):
    k, coverage = points(paper.category_range), paper.target_coverage
    return {
        "data/priors": limits.by_prior([prior.resolve() for prior in paper.priors], k),
        "data/limits": limits.by_categories(k, coverage, paper.target_fitness),
        "figures/fig3_fitness_by_coverage": limits.fitness_by_coverage(paper.curve_categories),
        "figures/fig4_strength_by_sample_size": limits.by_sample_size(
            paper.curve_categories, points(paper.sample_size_range), coverage
        ),
        "tables/table1_max_strength": limits.by_sample_size(
            paper.table_categories, paper.table_sample_sizes, coverage
        ),
    }


@pytest.fixture(scope="session")
def evidence_for():
    def evidence(**changes):
        config = settings(**{"replicates": 100, **changes})
        folders = {
            "audit": formulas(config.seed) | simulations(config),
            "decampos2011": second_paper(config.decampos2011),
        }
        return {
            f"{folder}/{name}.csv": table.infer_objects().reset_index(drop=True)
            for folder, tables in folders.items()
            for name, table in tables.items()
        }

    return evidence


@pytest.fixture(scope="session")
def evidence(evidence_for):
    return evidence_for()
