# The first paper's simulations: distributions, their samples, and estimates from those samples.

# Generous minutes for a job whose work grows with its replicates.
CHUNK_RUNTIME = 20 + min(SETTINGS.chunk_size, 100_000) // 50
READS_ESTIMATES = {"mem_mb": 500 + SETTINGS.replicates // 20, "runtime": 20}
# These rules have the highest `priority`, since the most figures wait for them. Next come other long
# jobs and those that they wait for, so that short ones are left to keep every core busy at the end.


wildcard_constraints:
    at_k=r"nemenman2002|by_alphabet_size/k_\d+",
    simulation="|".join(PAPER1.simulations),
    distribution="[^/]+",
    chunk=r"\d+-\d+",


rule make_distribution:
    input:
        record=unless_current("make_distribution"),
    output:
        "<out>/{at_k}/data/distributions/{distribution}.csv.gz",
    log:
        "<out>/logs/make_distribution/{at_k}/{distribution}.log",
    priority: 2
    resources:
        mem_mb=lambda wildcards: memory_for([population(wildcards)]),
        runtime=20,
    params:
        population=lambda wildcards: population(wildcards).unnamed(),
        seed=SETTINGS.seed,
    script:
        "../scripts/make_distribution.py"


rule draw_samples:
    input:
        distribution=rules.make_distribution.output[0],
        record=unless_current("draw_samples"),
    output:
        samples="<out>/{at_k}/data/samples/{distribution}/{chunk}.csv.gz",
        truths="<out>/{at_k}/data/samples/{distribution}/{chunk}.truth.csv",
    log:
        "<out>/logs/draw_samples/{at_k}/{distribution}/{chunk}.log",
    priority: 2
    resources:
        mem_mb=lambda wildcards: memory_for([population(wildcards)]),
        runtime=CHUNK_RUNTIME,
    params:
        population=lambda wildcards: population(wildcards).unnamed(),
        sample_sizes=SETTINGS.sample_sizes,
        seed=SETTINGS.seed,
        redraw=lambda wildcards: population(wildcards).is_random,
    script:
        "../scripts/draw_samples.py"


rule estimate_entropy:
    input:
        samples=rules.draw_samples.output.samples,
        truths=rules.draw_samples.output.truths,
        record=unless_current("estimate_entropy"),
    output:
        "<out>/{at_k}/data/estimates/{simulation}/{distribution}/{chunk}.csv.gz",
    log:
        "<out>/logs/estimate_entropy/{at_k}/{simulation}/{distribution}/{chunk}.log",
    priority: 2
    resources:
        mem_mb=1000,
        runtime=CHUNK_RUNTIME,
    params:
        k=lambda wildcards: population(wildcards).k,
        estimators=lambda wildcards: without_labels(
            PAPER1.estimators_of(wildcards.simulation, population(wildcards).k)
        ),
    script:
        "../scripts/estimate_entropy.py"


rule gather_estimates:
    input:
        estimates=lambda wildcards: files_for(
            rules.estimate_entropy.output,
            populations(wildcards.at_k, wildcards.simulation),
            wildcards.at_k,
            simulation=wildcards.simulation,
        ),
        record=unless_current("gather_estimates"),
    output:
        "<out>/{at_k}/data/{simulation}.csv.gz",
    log:
        "<out>/logs/gather_estimates/{at_k}/{simulation}.log",
    priority: 2
    resources:
        **READS_ESTIMATES,
    script:
        "../scripts/gather_estimates.py"
