# The study of information, divergence, diversity and differences. It is in neither paper.

MEASURES = {
    "accuracy": figure("study/figures/other_measures"),
    "spike_words": figure("study/figures/information_in_spike_words"),
}


rule score_measures:
    output:
        **{name: files["csv"] for name, files in MEASURES.items()},
    resources:
        mem_mb=1000,
        runtime=10 + SETTINGS.measures.replicates // 200,
    params:
        settings={
            "seed": SETTINGS.seed,
            "level": SETTINGS.study.level,
            **SETTINGS.measures.model_dump(),
        },
    script:
        "../scripts/score_measures.py"


rule plot_measures:
    input:
        **{name: files["csv"] for name, files in MEASURES.items()},
    output:
        **together(**{name: pictures(files) for name, files in MEASURES.items()}),
    resources:
        **SMALL_JOB,
    script:
        "../scripts/plot_measures.py"


rule measures:
    """The accuracy of the measures other than entropy, and the example on spike words."""
    input:
        rules.plot_measures.output,
