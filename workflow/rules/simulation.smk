# Distributions, their samples and estimates from those, for each of the SIMULATIONS.

from dataclasses import replace

from undersampled.pipeline.simulation.plan import Simulation

PAPER1, STUDY = SETTINGS.nemenman2002, SETTINGS.study
MAIN_K = SETTINGS.main_alphabet_size


def simulation(part, name, distributions, estimators_for, section, redraw=False, k=MAIN_K):
    """`estimators_for(k)` lists what to run. The config's `section` says how to sample."""
    populations = [entry.resolve(k) for entry in distributions]
    return Simulation(
        folder=f"{RESULTS}/{part}/data",
        name=name,
        populations=populations,
        estimators={population.id: estimators_for(population.k) for population in populations},
        sample_sizes=section.sample_sizes,
        replicates=section.replicates,
        chunk_size=SETTINGS.chunk_size,
        redraw=redraw,
    )


def first_papers_part(k):
    """The folder of the first paper's results at this K."""
    return "nemenman2002" if k == MAIN_K else f"by_alphabet_size/k_{k}"


def first_papers_simulations(k):
    part, how = first_papers_part(k), {"section": SETTINGS, "redraw": True, "k": k}
    return (
        simulation(part, "nsb", PAPER1.distributions, lambda _: [PAPER1.nsb()], **how),
        simulation(part, "fixed_beta", PAPER1.fixed_beta_distributions, PAPER1.fixed_beta, **how),
    )


FIRST_PAPER = {k: first_papers_simulations(k) for k in [MAIN_K, *SETTINGS.compared_alphabet_sizes]}
NSB, FIXED_BETA = FIRST_PAPER[MAIN_K]
COMPARISON = simulation("study", "estimators", STUDY.distributions, STUDY.estimators_for, STUDY)
SIMULATIONS = (*(plan for plans in FIRST_PAPER.values() for plan in plans), COMPARISON)

DATA = RESULTS + "/{part}/data"
# Generous minutes for a job whose work grows with its replicates.
CHUNK_RUNTIME = 20 + min(SETTINGS.chunk_size, 100_000) // 50


def planned(wildcards):
    """The simulation and the population that a job's wildcards name."""
    return next(
        (plan, population)
        for plan in SIMULATIONS
        for population in plan.populations
        if plan.folder == f"{RESULTS}/{wildcards.part}/data"
        and wildcards.get("simulation") in (None, plan.name)
        and wildcards.get("distribution") in (None, population.id)
    )


def distribution_settings(wildcards):
    return {"population": planned(wildcards)[1].unnamed(), "seed": SETTINGS.seed}


def sample_settings(wildcards):
    plan, population = planned(wildcards)
    sampling = {"sample_sizes": plan.sample_sizes, "redraw": plan.redraw and population.is_random}
    return distribution_settings(wildcards) | sampling


def estimate_settings(wildcards):
    plan, population = planned(wildcards)
    unnamed = [replace(entry, label="") for entry in plan.estimators[population.id]]
    return {"k": population.k, "estimators": unnamed}


def memory_for_bins(wildcards):
    return 1000 + planned(wildcards)[1].k // 10_000


wildcard_constraints:
    simulation="|".join({plan.name for plan in SIMULATIONS}),
    distribution="[^/]+",
    chunk=r"\d+-\d+",


rule make_distribution:
    output:
        DATA + "/distributions/{distribution}.csv.gz",
    resources:
        mem_mb=memory_for_bins,
        runtime=20,
    params:
        settings=distribution_settings,
    script:
        "../scripts/make_distribution.py"


rule draw_samples:
    input:
        rules.make_distribution.output,
    output:
        samples=DATA + "/samples/{distribution}/{chunk}.csv.gz",
        truths=DATA + "/samples/{distribution}/{chunk}.truth.csv",
    resources:
        mem_mb=memory_for_bins,
        runtime=CHUNK_RUNTIME,
    params:
        settings=sample_settings,
    script:
        "../scripts/draw_samples.py"


rule estimate_entropy:
    input:
        samples=rules.draw_samples.output.samples,
        truths=rules.draw_samples.output.truths,
    output:
        DATA + "/estimates/{simulation}/{distribution}/{chunk}.csv.gz",
    resources:
        mem_mb=1000,
        runtime=CHUNK_RUNTIME,
    params:
        settings=estimate_settings,
    script:
        "../scripts/estimate_entropy.py"


rule gather_estimates:
    input:
        lambda wildcards: planned(wildcards)[0].estimates(),
    output:
        DATA + "/{simulation}.csv.gz",
    resources:
        mem_mb=lambda wildcards: 500 + planned(wildcards)[0].replicates // 20,
        runtime=20,
    script:
        "../scripts/gather_estimates.py"
