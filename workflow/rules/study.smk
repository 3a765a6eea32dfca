# The bias, RMS error and hit rate of any estimators on any distributions. It is in neither paper.

# The report shows them in this order.
STUDY_FIGURES = together(
    **{
        name: figure(f"study/figures/estimators_{name}")
        for name in ("headline", "bias", "rms_error", "hit_rate")
    }
)
STUDY_TABLES = together(
    summary=table("study/tables/estimators_summary"),
    scores=table("study/tables/estimators_by_sample_size"),
)


rule score_estimators:
    input:
        COMPARISON.gathered,
    output:
        **STUDY_TABLES,
    resources:
        mem_mb=500 + STUDY.replicates * len(STUDY.distributions) * len(STUDY.estimators) // 100,
        runtime=10,
    params:
        settings={
            "populations": COMPARISON.populations,
            "estimators": {entry.id: entry.label for entry in STUDY.estimators},
            "level": STUDY.level,
        },
    script:
        "../scripts/score_estimators.py"


rule plot_estimators:
    input:
        rules.score_estimators.output.scores_csv,
    output:
        **STUDY_FIGURES,
    resources:
        **SMALL_JOB,
    script:
        "../scripts/plot_estimators.py"


rule study:
    """The comparison of estimators."""
    input:
        rules.plot_estimators.output,
        rules.score_estimators.output,
