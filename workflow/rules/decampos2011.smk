# de Campos & Benavoli (2011): Figs. 1-6 and Table 1.

from undersampled.pipeline.config.decampos2011 import points

PAPER2 = SETTINGS.decampos2011
PRIORS = [entry.resolve() for entry in PAPER2.priors]


rule measure_priors:
    output:
        target("decampos2011/data/priors.csv"),
    resources:
        **SMALL_JOB,
    params:
        settings={
            "priors": PRIORS,
            "categories": points(PAPER2.category_range),
        },
    script:
        "../scripts/measure_priors.py"


rule find_limits:
    output:
        target("decampos2011/data/limits.csv"),
    resources:
        **SMALL_JOB,
    params:
        settings={
            "categories": points(PAPER2.category_range),
            "coverage": PAPER2.target_coverage,
            "fitness": PAPER2.target_fitness,
        },
    script:
        "../scripts/find_limits.py"


rule plot_usual_priors:
    input:
        rules.measure_priors.output,
    output:
        **figure("decampos2011/figures/fig1_coverage_and_fitness"),
    resources:
        **SMALL_JOB,
    params:
        settings={"weakened": False, "measures": ["coverage", "fitness"]},
    script:
        "../scripts/plot_priors.py"


rule plot_epsilon:
    input:
        rules.find_limits.output,
    output:
        **figure("decampos2011/figures/fig2_epsilon"),
    resources:
        **SMALL_JOB,
    params:
        settings={"quantity": "epsilon"},
    script:
        "../scripts/plot_limits.py"


rule plot_fitness_by_coverage:
    output:
        **figure("decampos2011/figures/fig3_fitness_by_coverage"),
    resources:
        **SMALL_JOB,
    params:
        settings={"categories": PAPER2.curve_categories},
    script:
        "../scripts/plot_fitness_by_coverage.py"


rule plot_strength_by_sample_size:
    output:
        **figure("decampos2011/figures/fig4_strength_by_sample_size"),
    resources:
        **SMALL_JOB,
    params:
        settings={
            "categories": PAPER2.curve_categories,
            "sample_sizes": points(PAPER2.sample_size_range),
            "coverage": PAPER2.target_coverage,
        },
    script:
        "../scripts/plot_strength_by_sample_size.py"


rule plot_strength:
    input:
        rules.find_limits.output,
    output:
        **figure("decampos2011/figures/fig5_strength"),
    resources:
        **SMALL_JOB,
    params:
        settings={"quantity": "strength"},
    script:
        "../scripts/plot_limits.py"


rule plot_weakened_priors:
    input:
        rules.measure_priors.output,
    output:
        **figure("decampos2011/figures/fig6_weakened_priors"),
    resources:
        **SMALL_JOB,
    params:
        settings={"weakened": True, "measures": ["coverage"]},
    script:
        "../scripts/plot_priors.py"


rule tabulate_max_strength:
    output:
        **table("decampos2011/tables/table1_max_strength"),
    resources:
        **SMALL_JOB,
    params:
        settings={
            "categories": PAPER2.table_categories,
            "sample_sizes": PAPER2.table_sample_sizes,
            "coverage": PAPER2.target_coverage,
        },
    script:
        "../scripts/tabulate_max_strength.py"
