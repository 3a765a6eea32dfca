# de Campos & Benavoli (2011): Figs. 1-6 and Table 1. One job computes, and one draws.

PRIORS = [entry.resolve() for entry in PAPER2.priors]


rule find_dominance_regions:
    input:
        record=unless_current("find_dominance_regions"),
    output:
        priors="<out>/decampos2011/data/priors.csv",
        limits="<out>/decampos2011/data/limits.csv",
    log:
        "<out>/logs/find_dominance_regions.log",
    priority: 1
    resources:
        **SMALL_JOB,
    params:
        priors=PRIORS,
        categories=points(PAPER2.category_range),
        coverage=PAPER2.target_coverage,
        fitness=PAPER2.target_fitness,
    script:
        "../scripts/find_dominance_regions.py"


rule plot_dominance_regions:
    input:
        priors=rules.find_dominance_regions.output.priors,
        limits=rules.find_dominance_regions.output.limits,
        record=unless_current("plot_dominance_regions"),
    output:
        **together(
            fig1=figure("<out>/decampos2011/figures/fig1_coverage_and_fitness"),
            fig2=figure("<out>/decampos2011/figures/fig2_epsilon"),
            fig3=figure("<out>/decampos2011/figures/fig3_fitness_by_coverage"),
            fig4=figure("<out>/decampos2011/figures/fig4_strength_by_sample_size"),
            fig5=figure("<out>/decampos2011/figures/fig5_strength"),
            fig6=figure("<out>/decampos2011/figures/fig6_weakened_priors"),
        ),
    log:
        "<out>/logs/plot_dominance_regions.log",
    priority: 1
    resources:
        **SMALL_JOB,
    params:
        curve_categories=PAPER2.curve_categories,
        sample_sizes=points(PAPER2.sample_size_range),
        coverage=PAPER2.target_coverage,
        style=STYLE,
    script:
        "../scripts/plot_dominance_regions.py"


rule tabulate_max_strength:
    input:
        record=unless_current("tabulate_max_strength"),
    output:
        **table("<out>/decampos2011/tables/table1_max_strength"),
    log:
        "<out>/logs/tabulate_max_strength.log",
    resources:
        **SMALL_JOB,
    params:
        categories=PAPER2.table_categories,
        sample_sizes=PAPER2.table_sample_sizes,
        coverage=PAPER2.target_coverage,
    script:
        "../scripts/tabulate_max_strength.py"


rule decampos2011_fig1:
    input:
        only(rules.plot_dominance_regions.output, "fig1"),


rule decampos2011_fig2:
    input:
        only(rules.plot_dominance_regions.output, "fig2"),


rule decampos2011_fig3:
    input:
        only(rules.plot_dominance_regions.output, "fig3"),


rule decampos2011_fig4:
    input:
        only(rules.plot_dominance_regions.output, "fig4"),


rule decampos2011_fig5:
    input:
        only(rules.plot_dominance_regions.output, "fig5"),


rule decampos2011_fig6:
    input:
        only(rules.plot_dominance_regions.output, "fig6"),


rule decampos2011_table1:
    input:
        rules.tabulate_max_strength.output,


rule decampos2011:
    """The second paper's figures and table, and the data behind them."""
    input:
        rules.plot_dominance_regions.output,
        rules.tabulate_max_strength.output,
        rules.find_dominance_regions.output,
