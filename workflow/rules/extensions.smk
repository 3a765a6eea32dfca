# Figures that neither paper has. They take the papers' settings, and the first one's samples.

TESTED = populations(PAPER)
TYPICAL = typical(PAPER) or TESTED
# The paper's range of k, then onwards to Table 1's last row and far enough to tell 1/k from 1/ln k.
MOST_CATEGORIES = max(1000, PAPER2.category_range[1], *PAPER2.table_categories)
WIDE_CATEGORIES = {*points(PAPER2.category_range), *points((2, MOST_CATEGORIES))}


rule rerun_estimators:
    input:
        nsb=estimates_of("nsb"),
        beta_cl=expand(rules.tabulate_beta_cl.output.csv, at_k=PAPER),
        distributions=files_for(rules.make_distribution.output, TESTED),
        samples=files_for(rules.draw_samples.output.samples, TESTED),
        truths=files_for(rules.draw_samples.output.truths, TESTED),
        record=unless_current("rerun_estimators"),
    output:
        estimator_comparison="<out>/extensions/data/estimator_comparison.csv",
        predicted_beta_cl="<out>/extensions/data/predicted_beta_cl.csv",
        evidence="<out>/extensions/data/evidence.csv",
        prior_strength="<out>/extensions/data/prior_strength.csv",
        auto_strength="<out>/extensions/data/auto_strength.csv",
    log:
        "<out>/logs/rerun_estimators.log",
    priority: 1
    resources:
        mem_mb=memory_for(TESTED) + SETTINGS.replicates // 20,
        runtime=20 + SETTINGS.replicates // 1000,
    params:
        populations=TESTED,
        estimators={each.id: PAPER1.compared(each.k) for each in TESTED},
        priors=PRIORS,
        coverage=PAPER2.target_coverage,
        sample_sizes=SETTINGS.sample_sizes,
        replicates=SETTINGS.replicates,
        seed=SETTINGS.seed,
    script:
        "../scripts/rerun_estimators.py"


rule plot_from_samples:
    input:
        **rules.rerun_estimators.output,
        record=unless_current("plot_from_samples"),
    output:
        **together(
            estimator_comparison=figure("<out>/extensions/figures/estimator_comparison"),
            predicted_beta_cl=figure("<out>/extensions/figures/predicted_beta_cl"),
            evidence=figure("<out>/extensions/figures/evidence"),
            prior_strength=figure("<out>/extensions/figures/prior_strength"),
            auto_strength=figure("<out>/extensions/figures/auto_strength"),
        ),
    log:
        "<out>/logs/plot_from_samples.log",
    priority: 1
    resources:
        **SMALL_JOB,
    params:
        style=STYLE,
    script:
        "../scripts/plot_from_samples.py"


rule plot_smoothness:
    input:
        batches=batches_of("extensions/data/smoothness"),
        record=unless_current("plot_smoothness"),
    output:
        **figure("<out>/extensions/figures/smoothness"),
    log:
        "<out>/logs/plot_smoothness.log",
    resources:
        **SMALL_JOB,
    params:
        populations=[entry.resolve(MAIN_K) for entry in SETTINGS.smoothness.distributions],
        sweep=SETTINGS.smoothness.sweep(MAIN_K),
        level=SETTINGS.smoothness.level,
        style=STYLE,
    script:
        "../scripts/plot_smoothness.py"


rule plot_rank_laws:
    input:
        distributions=files_for(rules.make_distribution.output, TYPICAL),
        record=unless_current("plot_rank_laws"),
    output:
        **figure("<out>/extensions/figures/rank_laws"),
    log:
        "<out>/logs/plot_rank_laws.log",
    resources:
        mem_mb=memory_for(TYPICAL),
        runtime=10,
    params:
        populations=TYPICAL,
        style=STYLE,
    script:
        "../scripts/plot_rank_laws.py"


rule plot_simplex_regions:
    input:
        record=unless_current("plot_simplex_regions"),
    output:
        **figure("<out>/extensions/figures/simplex_regions"),
    log:
        "<out>/logs/plot_simplex_regions.log",
    resources:
        **SMALL_JOB,
    params:
        priors=PRIORS,
        style=STYLE,
    script:
        "../scripts/plot_simplex_regions.py"


rule plot_exact_coverage:
    input:
        record=unless_current("plot_exact_coverage"),
    output:
        **figure("<out>/extensions/figures/exact_coverage"),
    log:
        "<out>/logs/plot_exact_coverage.log",
    priority: 1
    resources:
        **SMALL_JOB,
    params:
        priors=PRIORS,
        categories=sorted({*WIDE_CATEGORIES, *PAPER2.table_categories}),
        coverage=PAPER2.target_coverage,
        style=STYLE,
    script:
        "../scripts/plot_exact_coverage.py"


rule find_safe_strengths:
    input:
        record=unless_current("find_safe_strengths"),
    output:
        **together(criteria=table("<out>/extensions/tables/safe_strengths")),
        means="<out>/extensions/data/strength_by_prior_mean.csv",
    log:
        "<out>/logs/find_safe_strengths.log",
    priority: 1
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        criteria_categories=SETTINGS.extensions.criteria_categories,
        criteria_sample_sizes=SETTINGS.extensions.criteria_sample_sizes,
        mean_categories=SETTINGS.extensions.mean_categories,
        coverage=PAPER2.target_coverage,
    script:
        "../scripts/find_safe_strengths.py"


rule plot_safe_strengths:
    input:
        criteria=rules.find_safe_strengths.output.criteria_csv,
        means=rules.find_safe_strengths.output.means,
        record=unless_current("plot_safe_strengths"),
    output:
        **together(
            means=figure("<out>/extensions/figures/strength_by_prior_mean"),
            criteria=figure("<out>/extensions/figures/strength_by_criterion"),
        ),
    log:
        "<out>/logs/plot_safe_strengths.log",
    resources:
        **SMALL_JOB,
    params:
        style=STYLE,
    script:
        "../scripts/plot_safe_strengths.py"


rule draw_prior_entropies:
    input:
        record=unless_current("draw_prior_entropies"),
    output:
        "<out>/extensions/data/prior_density.csv",
    log:
        "<out>/logs/draw_prior_entropies.log",
    priority: 1
    resources:
        **SMALL_JOB,
    params:
        alphabet_size=MAIN_K,
        seed=SETTINGS.seed,
    script:
        "../scripts/draw_prior_entropies.py"


rule plot_prior_density:
    input:
        data=rules.draw_prior_entropies.output[0],
        record=unless_current("plot_prior_density"),
    output:
        **figure("<out>/extensions/figures/prior_density"),
    log:
        "<out>/logs/plot_prior_density.log",
    resources:
        **SMALL_JOB,
    params:
        alphabet_size=MAIN_K,
        style=STYLE,
    script:
        "../scripts/plot_prior_density.py"


rule tabulate_beta_cl_spread:
    input:
        beta_cl=expand(rules.tabulate_beta_cl.output.csv, at_k=PAPER),
        record=unless_current("tabulate_beta_cl_spread"),
    output:
        **table("<out>/extensions/tables/beta_cl_spread"),
    log:
        "<out>/logs/tabulate_beta_cl_spread.log",
    resources:
        **SMALL_JOB,
    script:
        "../scripts/tabulate_beta_cl_spread.py"


rule extensions:
    """The additions to the papers. A new one is listed here, in the order of the page."""
    input:
        rules.plot_prior_density.output,
        rules.plot_from_samples.output,
        rules.tabulate_beta_cl_spread.output,
        rules.plot_smoothness.output,
        rules.plot_rank_laws.output,
        rules.plot_simplex_regions.output,
        rules.plot_exact_coverage.output,
        rules.plot_safe_strengths.output,
        rules.find_safe_strengths.output,
        rules.rerun_estimators.output,
        rules.draw_prior_entropies.output,
        rules.plot_smoothness.input.batches,
