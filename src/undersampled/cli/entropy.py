"""``undersampled entropy``: estimate the entropy of each sample in a file."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click

from undersampled.cli.options import base_option, output_option
from undersampled.cli.output import check_destinations, replace_file, write_table
from undersampled.estimators.registry import DEFAULT_METHOD, METHODS
from undersampled.io.options import CHOICES, Layout, Progress
from undersampled.io.read import read_counts
from undersampled.io.typed_numbers import whole_number
from undersampled.measures.entropy import entropy as estimate_entropy
from undersampled.measures.entropy import entropy_table

_PLOT_FORMATS = ("png", "pdf", "svg")
_PATIENCE_SECONDS = 0.3


@click.command
@click.argument("file", type=click.File("rb"), required=False)
@click.option(
    "--layout",
    type=click.Choice(get_args(Layout)),
    help="How the file is laid out. Needed unless the file leaves no doubt.",
)
@click.option(
    "--k",
    type=whole_number,
    metavar="K",
    help="How many categories are possible, seen or not: 1000, 1e9, 2^64 or inf.",
)
@click.option(
    "--method",
    type=click.Choice(list(METHODS), case_sensitive=False),
    default=DEFAULT_METHOD,
    show_default=True,
)
@click.option("--beta", type=float, help="The pseudocount of 'dirichlet' and 'pseudocount'.")
@click.option(
    "--entropy-range",
    type=(float, float),
    metavar="LOW HIGH",
    help="For 'nsb': what is known of the entropy beforehand, in the unit of --base.",
)
@base_option
@click.option(
    "--level",
    type=click.FloatRange(0, 1, min_open=True, max_open=True),
    default=0.95,
    show_default=True,
    help="The probability of the credible interval from low to high.",
)
@output_option
@click.option(
    "--plot",
    type=click.Path(dir_okay=False, writable=True, path_type=Path),
    help="Draw the samples with their intervals in this .png, .pdf or .svg file.",
)
@click.option("--sample-column", metavar="COLUMN", help="The column that names the samples.")
@click.option("--category-column", metavar="COLUMN", help="The column that names the categories.")
@click.option("--count-column", metavar="COLUMN", help="The column of counts.")
@click.option("--otu-level", metavar="LABEL", help="The clustering level of a mothur file.")
@click.option("--ignore", metavar="NAME", multiple=True, help="Leave out this row or column.")
@click.option("--keep", metavar="NAME", multiple=True, help="Count this row or column anyway.")
@click.option(
    "--repeats",
    type=click.Choice(CHOICES["repeats"]),
    help="What to do with a category that is listed twice.",
)
@click.option("--pool", is_flag=True, help="Add up all samples into one.")
@click.option("--header/--no-header", default=None, help="Whether the first row holds headings.")
@click.option("--separator", type=click.Choice(CHOICES["separator"]), help="What divides cells.")
@click.option("--decimal", type=click.Choice(CHOICES["decimal"]), help="The decimal mark.")
@click.option("--sheet", metavar="NAME", help="The sheet of a workbook.")
@click.option("--encoding", metavar="NAME", help="If not UTF-8, UTF-16 or Windows-1252.")
def entropy(
    file: BinaryIO | None,
    output: Path | None,
    plot: Path | None,
    level: float,
    **given: Any,
) -> None:
    """Estimate the entropy of each sample in FILE, or in standard input.

    FILE is text, gzip or a workbook. A COLUMN is a heading, or a number from 1.
    """
    if file is None:
        if sys.stdin.isatty():
            raise click.UsageError("Name a FILE, or pipe one in.")
        file = sys.stdin.buffer
    if plot and plot.suffix[1:].lower() not in _PLOT_FORMATS:
        raise click.BadParameter("its name must end in .png, .pdf or .svg", param_hint="--plot")
    check_destinations([path for path in (output, plot) if path], file)
    settings = {name: given.pop(name) for name in ("k", "method", "base", "beta", "entropy_range")}
    settings = {name: value for name, value in settings.items() if value is not None}
    estimate_entropy([1], **settings)  # refuse bad settings before a long read

    with _progress_bar("Reading") as progress:
        samples = read_counts(file, progress=progress, **given)
    click.echo(samples.summary, err=True)
    with _progress_bar("Estimating") as progress:
        table = entropy_table(samples, level=level, progress=progress, **settings)
    if plot:
        from undersampled.plotting.estimates import estimates_figure

        image = io.BytesIO()
        estimates_figure(table, level).savefig(image, format=plot.suffix[1:].lower())
        replace_file(plot, image.getvalue())
    write_table(table, output)


@contextmanager
def _progress_bar(description: str) -> Iterator[Progress]:
    """A bar that appears on the terminal once the work proves long, and vanishes after it."""
    if not sys.stderr.isatty():
        yield lambda share: None
        return
    import rich.console
    import rich.progress

    bar = rich.progress.Progress(console=rich.console.Console(stderr=True), transient=True)
    task, start = bar.add_task(description, total=1), time.monotonic()

    def show(share: float) -> None:
        bar.update(task, completed=share)
        if time.monotonic() - start >= _PATIENCE_SECONDS:
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()
