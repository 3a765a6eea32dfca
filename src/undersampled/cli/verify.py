"""`undersampled verify`: whether a folder of results is intact, and has the known numbers."""

import sys
from pathlib import Path

import click

from undersampled.cli.run import WORKFLOW
from undersampled.pipeline import reference
from undersampled.pipeline.provenance import Results, open_results
from undersampled.pipeline.records import checksum

_MOST_FOR_A_FILE = 3


@click.command()
@click.argument(
    "folder", type=click.Path(exists=True, file_okay=False, path_type=Path), default="results"
)
def verify(folder: Path) -> None:
    """Check the results in FOLDER, which is results/ by default.

    Each file must have its recorded checksum. Under the default config, the papers' figures and
    tables must also have the numbers that ship with this package. The exit status is 0 if all is
    well, and 1 if not.
    """
    try:
        results = open_results(folder)
    except ValueError as error:
        sys.exit(f"Not verified: {error}")
    if not results.is_whole:
        click.echo("The last run was partial, so each job's own record is used.")
    if _check_files(results) + _check_numbers(results):
        sys.exit("Not verified.")
    click.echo("Verified.")


def _check_files(results: Results) -> int:
    faults = 0
    for name, recorded in results.sha256.items():
        if (found := checksum(results.folder / name)) != recorded:
            click.echo(f"{name} {'has changed' if found else 'is missing'}")
            faults += 1
    total = len(results.sha256)
    click.echo(f"{total - faults} of {total} files have their recorded checksums.")
    return faults


def _check_numbers(results: Results) -> int:
    known = reference.load(WORKFLOW)
    checked = faults = 0
    for name, expected in known["files"].items():
        file = results.folder / name
        if name in results.runs and file.is_file() and reference.applies(known, results.runs[name]):
            departures = list(reference.departures(file, expected))
            for departure in departures[:_MOST_FOR_A_FILE]:
                click.echo(f"{name}: {departure}")
            checked, faults = checked + 1, faults + bool(departures)
    if checked:
        click.echo(
            f"{checked - faults} of the papers' {len(known['files'])} figures and tables match the "
            f"reference, within a relative {reference.RELATIVE_TOLERANCE:g} "
            f"plus {reference.ABSOLUTE_TOLERANCE:g}."
        )
    if unchecked := len(known["files"]) - checked:
        click.echo(
            f"{unchecked} of the papers' figures and tables were not compared with the reference: "
            "they are absent, or not from the default config."
        )
    return faults
