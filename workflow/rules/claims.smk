# A verdict on every claim of both papers, and the measurements that only the verdicts need.

from undersampled.studies.printed import in_paper

# The paper's claims are about NSB with a flat hyperprior, so no other can be evidence for them.
JUDGED = in_paper(TESTED) if PAPER1.entropy_range_bits is None else {}
FORMULA_CHECKS = (
    "prior_moments",
    "prior_flatness",
    "prior_draws",
    "printed_entropies",
    "mle_bias",
    "usual_bias",
    "fixed_laws",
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
    input:
        density=rules.draw_prior_entropies.output[0],
        record=unless_current("check_formulas"),
    output:
        **{name: f"<out>/audit/{name}.csv" for name in FORMULA_CHECKS},
        drawn_entropies="<out>/audit/drawn_entropies.csv.gz",
        drawn_ranks="<out>/audit/drawn_ranks.csv.gz",
    log:
        "<out>/logs/check_formulas.log",
    priority: 1
    resources:
        **SMALL_JOB,
    params:
        seed=SETTINGS.seed,
    script:
        "../scripts/check_formulas.py"


rule summarise_simulations:
    input:
        **{
            name: files_for(rules.draw_samples.output.samples, [each])
            for name, id_ in JUDGED.items()
            for each in TESTED
            if each.id == id_
        },
        nsb=estimates_of("nsb"),
        record=unless_current("summarise_simulations"),
    output:
        estimators="<out>/audit/estimators.csv",
        printed_draws="<out>/audit/printed_draws.csv",
        estimates="<out>/audit/estimates.csv.gz",
        every_sample="<out>/audit/every_sample.csv.gz",
    log:
        "<out>/logs/summarise_simulations.log",
    priority: 1
    resources:
        mem_mb=1000 + SETTINGS.replicates // 20,
        runtime=10 + SETTINGS.replicates // 2000,
    params:
        tested=JUDGED,
    script:
        "../scripts/summarise_simulations.py"


rule judge_claims:
    input:
        evidence=[*rules.check_formulas.output, *rules.summarise_simulations.output],
        record=unless_current("judge_claims"),
    output:
        claims="<out>/claims.csv",
        cases="<out>/audit/cases.csv",
    log:
        "<out>/logs/judge_claims.log",
    resources:
        **SMALL_JOB,
    script:
        "../scripts/judge_claims.py"


rule claims:
    """The verdicts and their evidence."""
    input:
        rules.judge_claims.output,
        rules.judge_claims.input.evidence,
