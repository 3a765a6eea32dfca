# The simulations of a sweep. A cell is one chunk of one population's replicates. Cells are many and
# small, so each job takes a batch of them. For each cell that is out of date, it writes a
# distribution, samples and estimates into the folder {sweep}, laid out as in simulation.smk. The
# only output that Snakemake sees is a list of the files of estimates.


rule simulate_sweep:
    input:
        record=unless_current("simulate_sweep"),
    output:
        "<out>/{sweep}/.batches/{batch}.csv",
    log:
        "<out>/logs/simulate_sweep/{sweep}/{batch}.log",
    priority: 1
    resources:
        mem_mb=lambda wildcards: memory_for(cell.population for cell in batch(wildcards)),
        runtime=CHUNK_RUNTIME,
    params:
        cells=batch,
        sample_sizes=lambda wildcards: SWEEPS[wildcards.sweep].sample_sizes,
        seed=SETTINGS.seed,
    script:
        "../scripts/simulate_sweep.py"
