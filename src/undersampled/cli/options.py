"""The options and option types that commands share."""

from pathlib import Path

import click

from undersampled.io.typed_numbers import logarithm_base


def _check_format(ctx: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
    """CSV under one of these names would not open."""
    if path and path.suffix.lower() in (".xls", ".ods", ".gz", ".zip", ".parquet", ".pdf", ".png"):
        raise click.BadParameter(f"{path.suffix} is not written: use .csv, .tsv, .json or .xlsx")
    return path


base_option = click.option(
    "--base",
    type=logarithm_base,
    metavar="BASE",
    help="The base of the logarithm: 2 for bits.  [default: e, for nats]",
)

output_option = click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    callback=_check_format,
    help="Write the table to this file: CSV, unless its name ends in .json, .tsv or .xlsx.",
)
