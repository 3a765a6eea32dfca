# What every rule file uses. CONTRIBUTING.md shows how.

from snakemake.script import PythonScript, ScriptBase

from undersampled.pipeline.jobs import together
from undersampled.studies.report.outline import dataset_of, section_of, title_of

# Snakemake leaves Python's own path unquoted, so a space in it would fail every job.
PythonScript._execute_cmd = lambda script, command, **values: ScriptBase._execute_cmd(
    script, command.replace("{py_exec} ", "{py_exec:q} "), **values
)

RESULTS = SETTINGS.pathvars.results
SMALL_JOB = {"mem_mb": 500, "runtime": 10}

# Every file that this config produces, apart from those of the simulations.
TARGETS = []

# Every figure and table, in the order of the page.
SHOWN = []


def target(path):
    """Register a file, given by its path in the results folder, and return its full path."""
    TARGETS.append(f"{RESULTS}/{path}")
    return TARGETS[-1]


def targets(*parts):
    """The files registered so far: all of them, or those in these folders of the results."""
    files = {*TARGETS, *(file for plan in SIMULATIONS for file in plan.files())}
    folders = tuple(f"{RESULTS}/{part}/" for part in parts)
    return sorted(file for file in files if not parts or file.startswith(folders))


def figure(stem):
    """Register a figure's files. Its caption is workflow/report/<its name>.rst."""
    return _reported(stem, *SETTINGS.figures.suffixes, "csv")


def table(stem):
    """Register a table's files. Its caption is workflow/report/<its name>.rst."""
    return _reported(stem, "csv", "md", "tex") | {"json": target(f".page/{stem}.json")}


def pictures(files):
    """A figure's files without its CSV file, where another job computes that."""
    return {suffix: file for suffix, file in files.items() if suffix != "csv"}


def caption_of(stem):
    return str(ROOT / "workflow" / "report" / f"{Path(stem).name}.rst")


def own_rules():
    """The rules so far that run a script, without those of a workflow that has this as a module."""
    folder = ROOT / "workflow" / "rules"
    return [
        each for each in workflow.rules if each.script and Path(each.snakefile).parent == folder
    ]


def _reported(stem, shown, *others):
    files = {suffix: target(f"{stem}.{suffix}") for suffix in (shown, *others)}
    SHOWN.append({"stem": stem, "suffixes": list(files)})
    files[shown] = report(
        files[shown],
        caption=caption_of(stem),
        category=section_of(stem).title,
        subcategory=dataset_of(stem),
        labels={"item": title_of(stem)},
    )
    return files
