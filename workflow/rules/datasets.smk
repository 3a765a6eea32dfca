# The user's own files of counts. docs/datasets.md explains the settings and the results.

from undersampled.pipeline.config.datasets import require_readable

for number, entry in enumerate(SETTINGS.datasets, 1):
    folder, dataset = f"datasets/{entry.folder}", entry.resolve()
    require_readable(dataset, passed=Path(".snakemake/readable"))
    # The page shows them in this order.
    drawn = {"estimates": figure(f"{folder}/estimates")}
    summary = table(f"{folder}/summary")
    for name in ("diversity", "divergence", "subsamples", "alphabet_size", "ranks"):
        drawn[name] = figure(f"{folder}/{name}")
    computed = {name: files["csv"] for name, files in drawn.items()}

    rule:
        name:
            f"analyse_dataset_{number}"
        output:
            **computed,
            **together(summary=summary),
            about=target(f"{folder}/about.json"),
        resources:
            # Reading takes twice the unpacked size, and tables of counts pack about twentyfold.
            mem_mb=1000 + min(10_000, entry.path.stat().st_size // 25_000),
            runtime=60,
        params:
            settings={"dataset": dataset, "seed": SETTINGS.seed},
        script:
            "../scripts/analyse_dataset.py"

    rule:
        name:
            f"plot_dataset_{number}"
        input:
            **computed,
        output:
            **together(**{name: pictures(files) for name, files in drawn.items()}),
        resources:
            mem_mb=1000,
            runtime=20,
        params:
            settings={"level": entry.level},
        script:
            "../scripts/plot_dataset.py"


rule datasets:
    """The estimates and figures for every entry of `datasets`."""
    input:
        targets("datasets"),
