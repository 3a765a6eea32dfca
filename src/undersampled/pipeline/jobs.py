"""What every script of the workflow does around its work: keep a log, and write its record."""

import gc
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from undersampled.pipeline.digests import checksum, digest_of, file_digest
from undersampled.pipeline.records import PACKAGE, SUMMARIES, Record, Records, inputs_digest

_opened: set[str] = set()  # the files that this job has opened, such as a style or a template
cells: list[Record] = []  # the records of the files that `cells.update` has made or kept

# Collecting garbage would take a tenth of a short job's time, much of it in the script's imports.
gc.set_threshold(100_000)


@contextmanager
def job(snakemake: Any) -> Iterator[dict[str, Any]]:
    """Give the rule's ``params`` to a script's work. If that succeeds, record what made its files.

    The param ``style`` is not passed to the script. It is applied here to all the job's figures.
    """
    gc.freeze()  # the imported modules are no garbage
    sys.addaudithook(_note_opened)
    settings = dict(snakemake.params.items())
    _start_log(snakemake, settings)
    if chosen := settings.pop("style", None):
        from undersampled.plotting import style  # only a job that draws imports Matplotlib

        style.choose(chosen)

    records, run = Records(snakemake.config["results"]), snakemake.config["run"]
    inputs = [file for file in snakemake.input if file != snakemake.input.record]
    outputs = list(map(records.name, snakemake.output))
    _withdraw_summaries(records, outputs)
    # Until it is replaced, this record tells `verify` that the job has not finished.
    records.write(outputs[0], {"content": dict.fromkeys(outputs)}, run)
    record = {
        "rule": _rule(snakemake),
        "wildcards": dict(snakemake.wildcards.items()),
        "settings": {name: digest_of(value) for name, value in snakemake.params.items()},
        "inputs": inputs_digest(inputs),
        "describes": list(map(records.name, inputs)) if outputs[0] in SUMMARIES else [],
    }
    yield settings
    record |= made(snakemake, snakemake.output)
    # The code behind a cell that was kept is in the record too: it was opened to be checked.
    for cell in cells:
        record["content"] |= cell["content"]
    records.write(outputs[0], record, run)
    gc.freeze()  # so that Python exits without searching the figures for garbage


def made(snakemake: Any, files: Iterable[str | Path]) -> Record:
    """The part of a record that says which code has just made these files."""
    records = Records(snakemake.config["results"])
    return {
        "versions": digest_of(snakemake.config["run"]["versions"]),
        "code": _code(snakemake),
        "content": {records.name(file): checksum(file) for file in files},
    }


def _code(snakemake: Any) -> dict[str, str]:
    """The digest of each file of the package or of workflow/scripts/ that the job has used.

    Snakemake watches a script, but not what it imports.
    """
    script = f"{_rule(snakemake)}.py"
    code = {f"scripts/{script}": snakemake.config["scripts"][script]}
    imported = (vars(module).get("__file__") for module in list(sys.modules.values()) if module)
    used = {*filter(None, imported), *_opened}
    for label, folder in {"undersampled": PACKAGE, "scripts": Path(snakemake.scriptdir)}.items():
        for file in sorted(Path(file) for file in used if file.startswith(str(folder))):
            if file.is_relative_to(folder) and "__pycache__" not in file.parts and file.is_file():
                # If a file was edited after the run began, the job may have used its old content.
                # Record no digest for it, so that the next run repeats the job.
                is_edited = file.stat().st_ctime > snakemake.config["started"]
                name = f"{label}/{file.relative_to(folder).as_posix()}"
                code[name] = "edited during the run" if is_edited else file_digest(file)
    return code


def _rule(snakemake: Any) -> str:
    """The name that the rule gave to `unless_current`. A module's caller may have renamed it."""
    return Path(snakemake.input.record).name.rpartition("-")[0]


def _note_opened(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        _opened.add(str(arguments[0]))


def _start_log(snakemake: Any, settings: Mapping[str, Any]) -> None:
    sys.stdout = sys.stderr = Path(snakemake.log[0]).open("w", encoding="utf-8", buffering=1)  # noqa: SIM115
    print(f"Rule {snakemake.rule}", *snakemake.wildcards)
    print("Reads", *snakemake.input, sep="\n  ")
    print("Writes", *snakemake.output, sep="\n  ")
    print("Settings", *(f"{name}: {value}" for name, value in settings.items()), "", sep="\n  ")


def _withdraw_summaries(records: Records, outputs: list[str]) -> None:
    """Move aside the pages and the provenance if they may describe outputs about to be replaced."""
    records.survey.unlink(missing_ok=True)
    unaffected = set(outputs)
    for record in map(records.read, SUMMARIES):
        is_being_made = record and "code" not in record  # by a job that runs beside this one
        if is_being_made or set(outputs).isdisjoint(record.get("describes", outputs)):
            unaffected |= record["content"].keys()
    for summary in set(SUMMARIES) - unaffected:
        if (records.results / summary).exists():
            records.withdraw(summary)


def files_of(output: Any, name: str) -> SimpleNamespace:
    """One item's files, where a rule has joined several figures or tables with ``together``.

    >>> files_of({'bias_png': 'b.png', 'summary_csv': 's.csv'}, "bias").png
    'b.png'
    """
    parts = ((*key.rpartition("_"), file) for key, file in output.items())
    return SimpleNamespace(**{kind: file for item, _, kind, file in parts if item == name})
