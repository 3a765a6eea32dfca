# Reproduce both papers. config/README.md explains the settings, results/README.md the outputs.

from pathlib import Path

from undersampled.pipeline.config.loading import load
from undersampled.pipeline.provenance import describe_run
from undersampled.pipeline.storage import require_room

ROOT = Path(str(workflow.current_basedir))  # this folder, also where the workflow is a module
SETTINGS = load(config, [ROOT / "config" / "config.yaml", *workflow.configfiles])
RUN = describe_run(SETTINGS, ROOT)
CALLER_HAS_TARGET = workflow.default_target is not None
require_room(".snakemake")


include: "workflow/rules/common.smk"
include: "workflow/rules/simulation.smk"
include: "workflow/rules/nemenman2002.smk"
include: "workflow/rules/by_alphabet_size.smk"
include: "workflow/rules/decampos2011.smk"
include: "workflow/rules/extensions.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/measures.smk"
include: "workflow/rules/datasets.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/provenance.smk"
include: "workflow/rules/figures.smk"
include: "workflow/rules/records.smk"
include: "workflow/rules/console.smk"


rule all:
    """Everything."""
    default_target: not CALLER_HAS_TARGET
    input:
        targets(),


rule papers:
    """The figures and tables of both papers."""
    input:
        targets("nemenman2002", "by_alphabet_size", "decampos2011"),
