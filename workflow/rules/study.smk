# The bias, RMS error and hit rate of any estimators on any distributions. It is in neither paper.

STUDIED = [entry.resolve(MAIN_K) for entry in STUDY.distributions]
SWEEP = STUDY.sweep(MAIN_K)


rule score_estimators:
    input:
        batches=batches_of("study/data"),
        record=unless_current("score_estimators"),
    output:
        **together(
            summary=table("<out>/study/tables/estimators_summary"),
            scores=table("<out>/study/tables/estimators_by_sample_size"),
        ),
        estimates="<out>/study/data/estimators.csv.gz",
    log:
        "<out>/logs/score_estimators.log",
    priority: 1
    resources:
        mem_mb=500 + STUDY.replicates * len(STUDIED) * len(STUDY.estimators) // 100,
        runtime=10,
    params:
        populations=STUDIED,
        labels={entry.id: entry.label for entry in STUDY.estimators},
        sweep=SWEEP,
        level=STUDY.level,
    script:
        "../scripts/score_estimators.py"


# Two jobs draw the figures, since nothing else of the study is left to keep a second core busy.
rule plot_estimators:
    input:
        scores=rules.score_estimators.output.scores_csv,
        record=unless_current("plot_estimators"),
    output:
        **together(
            headline=figure("<out>/study/figures/estimators_headline"),
            hit_rate=figure("<out>/study/figures/estimators_hit_rate"),
            map=figure("<out>/study/figures/estimators_map") if SWEEP.map else {},
        ),
    log:
        "<out>/logs/plot_estimators.log",
    resources:
        **SMALL_JOB,
    params:
        sweep=SWEEP,
        style=STYLE,
    script:
        "../scripts/plot_estimators.py"


rule plot_estimators_errors:
    input:
        scores=rules.score_estimators.output.scores_csv,
        record=unless_current("plot_estimators_errors"),
    output:
        **together(
            bias=figure("<out>/study/figures/estimators_bias"),
            rms_error=figure("<out>/study/figures/estimators_rms_error"),
        ),
    log:
        "<out>/logs/plot_estimators_errors.log",
    resources:
        **SMALL_JOB,
    params:
        sweep=SWEEP,
        style=STYLE,
    script:
        "../scripts/plot_estimators_errors.py"


rule study:
    """The comparison of estimators."""
    input:
        only(rules.plot_estimators.output, "headline"),
        rules.plot_estimators_errors.output,
        rules.plot_estimators.output,
        rules.score_estimators.output,
        rules.score_estimators.input.batches,
        "<out>/study.html",
