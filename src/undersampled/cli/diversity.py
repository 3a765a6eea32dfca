"""``undersampled diversity``: estimate the Hill numbers of each sample."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from undersampled.cli.options import (
    k_option,
    level_option,
    method_option,
    output_option,
    plot_option,
)
from undersampled.cli.output import progress_bar, write_plot, write_table
from undersampled.cli.reading import CountFiles, reader_options
from undersampled.estimators.registry import DEFAULT_METHOD
from undersampled.measures.diversity import METHODS, diversities
from undersampled.measures.tables import Table, diversity_table, spanning

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@click.command
@click.option(
    "--order",
    "orders",
    type=float,
    multiple=True,
    default=(0, 1, 2),
    show_default=True,
    help="From 0 to 4. Repeat the option for several.",
)
@k_option
@method_option(METHODS, DEFAULT_METHOD)
@level_option
@output_option
@plot_option
@reader_options
def diversity(
    counts: CountFiles,
    output: Path | None,
    plot: Path | None,
    level: float,
    orders: tuple[float, ...],
    **settings: Any,
) -> None:
    """Estimate the Hill numbers of each sample in the FILEs.

    A Hill number is how many equally common categories would be as diverse. Order 0 is the
    richness, 1 is exp(entropy), and 2 is the inverse of Simpson's index.
    The files are read as by `undersampled entropy`.
    """
    orders = tuple(dict.fromkeys(orders))
    diversities([], orders, **settings)  # refuse bad settings before a long read
    samples = counts.read(output, plot)
    with progress_bar("Estimating") as progress:
        table = diversity_table(samples, orders, level=level, progress=progress, **settings)
    if plot:
        write_plot(_figure(table, orders, level), plot)
    write_table(table, output)


def _figure(table: Table, orders: tuple[float, ...], level: float) -> "Figure":
    """One order is drawn as entropies are, and several as profiles."""
    import pandas as pd

    from undersampled.plotting.estimates import estimates_figure
    from undersampled.plotting.profiles import MOST_COLOURED, profile_figure

    if len(orders) == 1:
        return estimates_figure(table, level, f"Hill number of order {orders[0]:g}")
    frame = pd.DataFrame(table)
    coloured = spanning(frame[frame["order"] == max(orders)], MOST_COLOURED)
    return profile_figure(frame, coloured, level)
