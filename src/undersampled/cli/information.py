"""``undersampled information``: estimate what two variables tell about each other."""

from pathlib import Path
from typing import Any

import click

from undersampled.cli.options import (
    WHOLE_NUMBER,
    base_option,
    k_option,
    level_option,
    method_option,
    output_option,
    plot_option,
)
from undersampled.cli.output import write_plot, write_table
from undersampled.cli.reading import CountFiles, reader_options
from undersampled.measures.information import (
    INFORMATION_METHODS,
    LEARNED_STRENGTH,
    mutual_information,
)
from undersampled.measures.tables import information_table


@click.command
@click.option(
    "--conditional", is_flag=True, help="Give the entropy of the category, given the sample."
)
@click.option(
    "--given-column",
    "given",
    metavar="COLUMN",
    multiple=True,
    help="The column of a third variable, which is taken as known. It may be repeated.",
)
@k_option
@click.option(
    "--k-samples", type=WHOLE_NUMBER, metavar="K", help="How many samples are possible, likewise."
)
@method_option(
    INFORMATION_METHODS, LEARNED_STRENGTH, "Any but the default estimates three entropies apart."
)
@base_option
@level_option
@output_option
@plot_option
@reader_options
def information(
    counts: CountFiles,
    output: Path | None,
    plot: Path | None,
    level: float,
    conditional: bool,
    given: tuple[str, ...],
    **settings: Any,
) -> None:
    """Estimate the mutual information between the samples and the categories in the FILEs.

    For one observation a row, name the two variables:

    \b
        undersampled information trials.csv --sample-column stimulus --category-column word

    The files are read as by `undersampled entropy`.
    """
    settings["k"] = settings.pop("k_samples"), settings["k"]
    mutual_information([0], [0], **settings)  # refuse bad settings before a long read
    if given and not counts.options["category_column"]:
        raise ValueError("--given-column needs one observation a row: name its --category-column")
    counts.options["category_column"] += given  # each combination is read as one category
    samples = counts.read(output, plot)
    if len(samples) < 2 and samples.cells is not None:
        raise ValueError(
            "there is one sample, and so only one variable: "
            "name the other with --sample-column, or give a table of several samples"
        )
    if given:
        settings["given"] = [_split(label, given) for label in samples.categories]
    table = information_table(samples, conditional=conditional, level=level, **settings)
    if plot:
        from undersampled.plotting.estimates import estimates_figure

        named = table | {"sample": [f"{table['samples'][0]:,} samples"]}
        write_plot(estimates_figure(named, level, table["measure"][0].capitalize()), plot)
    write_table(table, output)


def _split(label: str, given: tuple[str, ...]) -> tuple[str, str]:
    """Split a label, whose parts the reader joined with tabs, into the given ones and the rest."""
    category = label.rsplit("\t", len(given))[0]
    known = label.removeprefix(category)
    if not category.strip() or "" in known.split("\t")[1:]:
        raise ValueError(
            f"a row has the labels {label.split(chr(9))}, and one is blank: with --given-column, "
            "leave such rows out, or give missing values a label of their own"
        )
    return known, category
