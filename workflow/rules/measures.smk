# The study of information, divergence, diversity and differences. It is in neither paper.

ACCURACY = "<out>/study/figures/other_measures"
SPIKE_WORDS = "<out>/study/figures/information_in_spike_words"


rule score_measures:
    input:
        record=unless_current("score_measures"),
    output:
        accuracy=f"{ACCURACY}.csv",
        spike_words=f"{SPIKE_WORDS}.csv",
    log:
        "<out>/logs/score_measures.log",
    priority: 1
    resources:
        mem_mb=1000,
        runtime=10 + SETTINGS.measures.replicates // 200,
    params:
        **SETTINGS.measures.model_dump(),
        seed=SETTINGS.seed,
        level=STUDY.level,
    script:
        "../scripts/score_measures.py"


rule plot_measures:
    input:
        accuracy=rules.score_measures.output.accuracy,
        spike_words=rules.score_measures.output.spike_words,
        record=unless_current("plot_measures"),
    output:
        **together(accuracy=pictures(ACCURACY), spike_words=pictures(SPIKE_WORDS)),
    log:
        "<out>/logs/plot_measures.log",
    resources:
        **SMALL_JOB,
    params:
        style=STYLE,
    script:
        "../scripts/plot_measures.py"


rule measures:
    """The accuracy of the measures other than entropy, and the example on spike words."""
    input:
        rules.plot_measures.output,
        rules.score_measures.output,
        "<out>/measures.html",
