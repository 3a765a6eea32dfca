# The settings and helper functions that all rule files share. CONTRIBUTING.md shows their use.

import sys
from dataclasses import replace
from pathlib import Path

from undersampled.pipeline.config.decampos2011 import points
from undersampled.pipeline.freshness import Freshness
from undersampled.pipeline.provenance import describe_run
from undersampled.pipeline.simulation.plan import chunks
from undersampled.pipeline.storage import require_room
from undersampled.studies.report.outline import dataset_of, section_of, title_of

PAPER1, PAPER2, STUDY = SETTINGS.nemenman2002, SETTINGS.decampos2011, SETTINGS.study
STYLE = SETTINGS.figures.style_settings
RUN = describe_run(SETTINGS, ROOT)
SMALL_JOB = {"mem_mb": 500, "runtime": 10}
require_room(".snakemake")

# Each rule has the input `record=unless_current("its name")`, which makes its job run unless the
# results folder has a record that matches.
FRESHNESS = Freshness(rules, lambda name: workflow.source_path(f"../scripts/{name}"), RUN)
unless_current = FRESHNESS.unless_current
config = FRESHNESS.for_jobs


def figure(stem):
    """A figure's files. Its caption is workflow/report/<its name>.rst."""
    return reported(stem, *SETTINGS.figures.suffixes, "csv")


def pictures(stem):
    """A figure's files without its CSV file, where another job computes that."""
    return reported(stem, *SETTINGS.figures.suffixes)


def table(stem):
    """A table's files. Its caption is workflow/report/<its name>.rst."""
    for_page = stem.replace("<out>", "<out>/.page")
    return reported(stem, "csv", "md", "tex") | {"json": f"{for_page}.json"}


def reported(stem, shown, *others):
    """Files by their suffixes, with the first marked for Snakemake's own report."""
    in_results = lambda wildcards: stem.removeprefix("<out>/").format(**wildcards)
    marked = report(
        f"{stem}.{shown}",
        caption=f"../report/{Path(stem).name}.rst",
        category=lambda wildcards: section_of(in_results(wildcards)).title,
        subcategory=lambda wildcards: dataset_of(in_results(wildcards)) or "Other",
        labels=lambda wildcards: {"item": title_of(in_results(wildcards))},
    )
    return {shown: marked} | {suffix: f"{stem}.{suffix}" for suffix in others}


def together(**items):
    """The outputs of several figures or tables, since starting a job costs more than drawing one.

    The script takes them apart with `files_of`.
    """
    return {f"{name}_{kind}": file for name, files in items.items() for kind, file in files.items()}


def only(output, name):
    """One of the items that `together` has joined."""
    return [file for key, file in output.items() if key.rpartition("_")[0] == name]


# The first paper's results lie in one folder for each K, which is the wildcard {at_k}.
MAIN_K, PAPER = SETTINGS.main_alphabet_size, "nemenman2002"
FOLDER_OF = {k: f"by_alphabet_size/k_{k}" for k in SETTINGS.compared_alphabet_sizes}
FOLDER_OF[MAIN_K] = PAPER
K_OF = {folder: k for k, folder in FOLDER_OF.items()}
CHUNKS = chunks(SETTINGS.replicates, SETTINGS.chunk_size)


def populations(at_k, simulation="nsb"):
    """The distributions that one of the first paper's simulations samples."""
    return PAPER1.populations(simulation, K_OF[at_k])


def typical(at_k):
    """Those of NSB's distributions that are typical in a Dirichlet prior."""
    dirichlet = [each for each in populations(at_k) if each.family == "dirichlet"]
    return [each for each in dirichlet if not each.empty_categories]


def population(wildcards):
    """The distribution that a job's wildcards name."""
    both = populations(wildcards.at_k) + populations(wildcards.at_k, "fixed_beta")
    return {each.id: each for each in both}[wildcards.distribution]


def files_for(pattern, chosen, at_k=PAPER, **wildcards):
    """A stage's files for the chosen distributions, and for every chunk of their replicates."""
    ids = [each.id for each in chosen]
    files = expand(pattern, at_k=at_k, distribution=ids, chunk=CHUNKS, **wildcards)
    return list(dict.fromkeys(files))


def estimates_of(simulation, at_k=PAPER):
    """The file with all the estimates of one simulation."""
    return expand(rules.gather_estimates.output, at_k=at_k, simulation=simulation)


def simulated(at_k):
    """The files of every stage of the first paper's simulations at one K."""
    files = []
    for simulation in PAPER1.simulations:
        stages = (rules.make_distribution, rules.draw_samples, rules.estimate_entropy)
        patterns = [file for stage in stages for file in stage.output]
        files += files_for(patterns, populations(at_k, simulation), at_k, simulation=simulation)
        files += estimates_of(simulation, at_k)
    return files


def memory_for(chosen):
    """Megabytes for a job that holds one of these distributions."""
    return 1000 + max(each.k for each in chosen) // 10_000


def without_labels(estimators):
    """The estimators without their titles, so that renaming one does not rerun its jobs."""
    return [replace(each, label="") for each in estimators]


# Each sweep, by the folder of its data, which is the wildcard {sweep}.
SWEEPS = {"study/data": STUDY, "extensions/data/smoothness": SETTINGS.smoothness}
BATCHES = {folder: sweep.batches(MAIN_K, SETTINGS.chunk_size) for folder, sweep in SWEEPS.items()}


def batch(wildcards):
    """The cells that one job of a sweep takes."""
    return BATCHES[wildcards.sweep][int(wildcards.batch)]


def batches_of(sweep):
    """The outputs of all the jobs of a sweep."""
    return expand(rules.simulate_sweep.output, sweep=sweep, batch=range(len(BATCHES[sweep])))
