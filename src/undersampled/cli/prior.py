"""`undersampled prior`: how strong a Dirichlet prior may be."""

import math
from pathlib import Path
from typing import get_args

import click

from undersampled.cli.options import base_option, output_option
from undersampled.cli.output import write_table
from undersampled.dominance import advice
from undersampled.dominance.checks import Criterion
from undersampled.io.typed_numbers import whole_number


@click.command()
@click.option(
    "--k",
    type=whole_number,
    required=True,
    metavar="K",
    help="The number of possible categories, such as 1000, 1e9 or 2^64.",
)
@click.option(
    "--n",
    type=whole_number,
    default="inf",
    metavar="N",
    help="The number of observations.  [default: inf, whose advice is safe for every N]",
)
@click.option(
    "--coverage",
    type=float,
    default=0.5,
    show_default=True,
    metavar="SHARE",
    help="The share of all distributions on which a safe prior must beat the raw frequencies.",
)
@click.option(
    "--criterion",
    type=click.Choice(get_args(Criterion)),
    default="matrix",
    show_default=True,
    help="Compare squared errors in every direction, as the paper does, or in total.",
)
@base_option
@output_option
def prior(
    k: float,
    n: float,
    coverage: float,
    criterion: Criterion,
    base: float | None,
    output: Path | None,
) -> None:
    """Advise on the strength of a Dirichlet prior.

    After de Campos & Benavoli (2011). The first two rows are the strongest priors that still beat
    the raw frequencies often enough. The rest are the usual priors; Bayes/Laplace is add-one.

    \b
    strength        the total of the pseudocounts
    pseudocount     what is added to each category's count
    coverage_paper  the share of distributions where it wins, by the paper's rule
    coverage_exact  the same share, measured exactly
    mass_share      the share of the estimate that comes from the prior
    entropy         the entropy that the prior presumes, with its spread
    """
    table = advice(k, n, coverage, criterion=criterion, base=base)
    write_table(table, output)
    if n == math.inf:
        click.echo("Give --n to see each prior's share of the posterior mass.", err=True)
    elif math.inf in table["strength"]:
        click.echo("A strength of inf means that with so few observations any is safe.", err=True)
