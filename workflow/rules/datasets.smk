# The user's own files of counts. docs/datasets.md explains the settings and the results.

from undersampled.pipeline.config.datasets import require_readable

DATASETS = {entry.folder: entry for entry in SETTINGS.datasets}
DATASET = "<out>/datasets/{dataset}"
DATASET_FIGURES = ("estimates", "diversity", "divergence", "subsamples", "alphabet_size", "ranks")

if SETTINGS.asks_for("datasets"):
    for entry in SETTINGS.datasets:
        require_readable(entry.resolve(), passed=Path(".snakemake/readable"))


wildcard_constraints:
    dataset="[^/]+",


rule analyse_dataset:
    input:
        record=unless_current("analyse_dataset"),
    output:
        **{name: f"{DATASET}/{name}.csv" for name in DATASET_FIGURES},
        **together(summary=table(f"{DATASET}/summary")),
        about=f"{DATASET}/about.json",
    log:
        "<out>/logs/analyse_dataset/{dataset}.log",
    priority: 1
    resources:
        # Reading needs twice the file's unpacked size, which may be 20 times its size on disk.
        mem_mb=lambda wildcards: 1000
        + min(10_000, DATASETS[wildcards.dataset].path.stat().st_size // 25_000),
        runtime=60,
    params:
        dataset=lambda wildcards: DATASETS[wildcards.dataset].resolve(),
        seed=SETTINGS.seed,
    script:
        "../scripts/analyse_dataset.py"


rule plot_dataset:
    input:
        **{name: rules.analyse_dataset.output[name] for name in DATASET_FIGURES},
        record=unless_current("plot_dataset"),
    output:
        **together(**{name: pictures(f"{DATASET}/{name}") for name in DATASET_FIGURES}),
    log:
        "<out>/logs/plot_dataset/{dataset}.log",
    priority: 1
    resources:
        mem_mb=1000,
        runtime=20,
    params:
        level=lambda wildcards: DATASETS[wildcards.dataset].level,
        style=STYLE,
    script:
        "../scripts/plot_dataset.py"


rule datasets:
    """The estimates and figures for every entry of `datasets`."""
    input:
        expand(
            [
                *only(rules.plot_dataset.output, "estimates"),
                *rules.analyse_dataset.output,
                *rules.plot_dataset.output,
            ],
            dataset=DATASETS,
        ),
        "<out>/datasets.html",
