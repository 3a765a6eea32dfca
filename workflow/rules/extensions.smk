# Figures that neither paper has. They take the papers' settings, and the first one's samples.

from undersampled.pipeline.simulation.plan import Estimator

# The paper's range of k, then onwards to Table 1's last row and far enough to tell 1/k from 1/ln k.
MOST_CATEGORIES = max(1000, PAPER2.category_range[1], *PAPER2.table_categories)
WIDE_CATEGORIES = {*points(PAPER2.category_range), *points((2, MOST_CATEGORIES))}
MEMORY_FOR_SAMPLES = 1000 + max(entry.k for entry in TESTED) // 10_000


def compared_estimators(k):
    return [
        PAPER1.nsb(),
        Estimator("plugin", "MLE", {"method": "plugin"}),
        Estimator("corrected_mle", "Corrected MLE", {"method": "corrected_mle"}),
        *(replace(entry, label=f"{entry.label} prior") for entry in PAPER1.fixed_beta(k)),
    ]


rule rerun_estimators:
    input:
        nsb=NSB.gathered,
        beta_cl=rules.tabulate_beta_cl.output.csv,
        distributions=[NSB.distribution(entry) for entry in TESTED],
        samples=[file for entry in TESTED for file in NSB.samples(entry)],
        truths=[file for entry in TESTED for file in NSB.truths(entry)],
    output:
        estimator_comparison=target("extensions/data/estimator_comparison.csv"),
        evidence=target("extensions/data/evidence.csv"),
        prior_strength=target("extensions/data/prior_strength.csv"),
        auto_strength=target("extensions/data/auto_strength.csv"),
    resources:
        mem_mb=MEMORY_FOR_SAMPLES + SETTINGS.replicates // 20,
        runtime=20 + SETTINGS.replicates // 1000,
    params:
        settings={
            "populations": TESTED,
            "estimators": {entry.id: compared_estimators(entry.k) for entry in TESTED},
            "marks": {"priors": PRIORS, "coverage": PAPER2.target_coverage},
            "auto": {
                "priors": PRIORS,
                "sample_sizes": SETTINGS.sample_sizes,
                "replicates": SETTINGS.replicates,
                "seed": SETTINGS.seed,
            },
        },
    script:
        "../scripts/rerun_estimators.py"


rule plot_estimator_comparison:
    input:
        rules.rerun_estimators.output.estimator_comparison,
    output:
        **figure("extensions/figures/estimator_comparison"),
    resources:
        **SMALL_JOB,
    script:
        "../scripts/plot_estimator_comparison.py"


rule plot_evidence:
    input:
        rules.rerun_estimators.output.evidence,
    output:
        **figure("extensions/figures/evidence"),
    resources:
        **SMALL_JOB,
    script:
        "../scripts/plot_evidence.py"


rule plot_rank_laws:
    input:
        [NSB.distribution(entry) for entry in TYPICAL or TESTED],
    output:
        **figure("extensions/figures/rank_laws"),
    resources:
        mem_mb=MEMORY_FOR_SAMPLES,
        runtime=10,
    params:
        settings={"populations": TYPICAL or TESTED},
    script:
        "../scripts/plot_rank_laws.py"


rule plot_simplex_regions:
    output:
        **figure("extensions/figures/simplex_regions"),
    resources:
        **SMALL_JOB,
    params:
        settings={"priors": PRIORS},
    script:
        "../scripts/plot_simplex_regions.py"


rule plot_exact_coverage:
    output:
        **figure("extensions/figures/exact_coverage"),
    resources:
        **SMALL_JOB,
    params:
        settings={
            "priors": PRIORS,
            "categories": sorted({*WIDE_CATEGORIES, *PAPER2.table_categories}),
            "coverage": PAPER2.target_coverage,
        },
    script:
        "../scripts/plot_exact_coverage.py"


rule plot_prior_strength:
    input:
        rules.rerun_estimators.output.prior_strength,
    output:
        **figure("extensions/figures/prior_strength"),
    resources:
        **SMALL_JOB,
    script:
        "../scripts/plot_prior_strength.py"


rule plot_auto_strength:
    input:
        rules.rerun_estimators.output.auto_strength,
    output:
        **figure("extensions/figures/auto_strength"),
    resources:
        **SMALL_JOB,
    script:
        "../scripts/plot_auto_strength.py"


SAFE_STRENGTH_FIGURES = together(
    means=figure("extensions/figures/strength_by_prior_mean"),
    criteria=figure("extensions/figures/strength_by_criterion"),
)


rule find_safe_strengths:
    output:
        **together(criteria=table("extensions/tables/safe_strengths")),
        means=target("extensions/data/strength_by_prior_mean.csv"),
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        settings={
            "criteria": {
                "categories": SETTINGS.extensions.criteria_categories,
                "sample_sizes": SETTINGS.extensions.criteria_sample_sizes,
                "coverage": PAPER2.target_coverage,
            },
            "means": {
                "categories": SETTINGS.extensions.mean_categories,
                "coverage": PAPER2.target_coverage,
            },
        },
    script:
        "../scripts/find_safe_strengths.py"


rule plot_safe_strengths:
    input:
        criteria=rules.find_safe_strengths.output.criteria_csv,
        means=rules.find_safe_strengths.output.means,
    output:
        **SAFE_STRENGTH_FIGURES,
    resources:
        **SMALL_JOB,
    script:
        "../scripts/plot_safe_strengths.py"
