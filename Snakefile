# Reproduce both papers. config/README.md explains the settings, results/README.md the outputs.

from pathlib import Path

from undersampled.pipeline.config.loading import load
from undersampled.pipeline.storage import require_room

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True))


configfile: ROOT / "config" / "config.yaml"


SETTINGS = load(config, workflow.configfiles)
require_room(".snakemake")


include: "workflow/rules/common.smk"
include: "workflow/rules/simulation.smk"
include: "workflow/rules/nemenman2002.smk"
include: "workflow/rules/decampos2011.smk"
include: "workflow/rules/extensions.smk"
include: "workflow/rules/study.smk"
include: "workflow/rules/datasets.smk"
include: "workflow/rules/claims.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/provenance.smk"
include: "workflow/rules/records.smk"


rule all:
    """Everything."""
    default_target: True
    input:
        targets(),


rule papers:
    """The figures and tables of both papers."""
    input:
        targets("nemenman2002", "decampos2011"),


onstart:
    require_room(RESULTS)


onerror:
    # More than at the start, since Snakemake has just deleted the failed job's outputs.
    require_room(RESULTS, megabytes=50)
