# A verdict on every claim of both papers, and the measurements that only the verdicts need.

from undersampled.studies import printed
from undersampled.studies.claims.measurements.simulations import in_paper

FORMULA_CHECKS = (
    "prior_moments",
    "prior_draws",
    "printed_entropies",
    "mle_bias",
    "usual_bias",
    "rough_law",
    "ranks",
    "binomial_intervals",
    "enumeration",
    "epsilon_sets",
    "priors",
    "limits",
    "fitness_by_coverage",
    "max_strength",
    "weakened_coverage",
    "exact_region",
)


rule check_formulas:
    output:
        **{name: target(f"audit/{name}.csv") for name in FORMULA_CHECKS},
    resources:
        **SMALL_JOB,
    params:
        settings={"seed": SETTINGS.seed},
    script:
        "../scripts/check_formulas.py"


rule summarise_simulations:
    input:
        **{
            name: NSB.samples(population)
            for name, id_ in in_paper(TESTED).items()
            for population in TESTED
            if population.id == id_
        },
        nsb=NSB.gathered,
        fixed_beta=FIXED_BETA.gathered,
    output:
        estimators=target("audit/estimators.csv"),
        printed_draws=target("audit/printed_draws.csv"),
    resources:
        mem_mb=1000 + SETTINGS.replicates // 20,
        runtime=10 + SETTINGS.replicates // 2000,
    params:
        settings={
            "tested": in_paper(TESTED),
            "learned": in_paper(LEARNED).get("dirichlet_0.02"),
            "betas": {
                entry.id: entry.arguments["beta"]
                for entry in PAPER1.fixed_beta(printed.ALPHABET_SIZE)
            },
            "is_flat": PAPER1.entropy_range_bits is None,
        },
    script:
        "../scripts/summarise_simulations.py"


rule judge_claims:
    input:
        rules.check_formulas.output,
        rules.summarise_simulations.output,
    output:
        target("claims.csv"),
    resources:
        **SMALL_JOB,
    script:
        "../scripts/judge_claims.py"
