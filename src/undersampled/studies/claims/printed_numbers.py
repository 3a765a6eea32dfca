"""The numbers that the first paper prints: the entropies in its labels, and Table 1."""

import math
from functools import partial

import pandas as pd

from undersampled.io.typeset import number
from undersampled.studies import printed
from undersampled.studies.claims.judging import (
    DRAWS,
    LABELS,
    TYPICAL,
    Claims,
    Finding,
    Outcome,
    at_least,
    one,
    pick,
    some,
    within,
)

claims = Claims("nemenman2002")

# A printed number is one draw. One in twenty falls outside the central 95% by chance, so among the
# 42 cells only a tail of about 5% / 42 counts against the paper.
USUAL, POSSIBLE = 0.025, 0.001
ONE_DRAW = (
    "Up to its rounding, it lies in the central 95% of our draws. Qualified if in the central 99.8%"
)
STANDS_FOR_INFINITY = 100  # no sample of ten draws from 1000 bins has a finite beta_cl near this


def _among_draws(rows: pd.DataFrame) -> Finding:
    median, low, high = map(number, rows.iloc[0][["median", "range_low", "range_high"]])
    ours = f"median {median}, 95% from {low} to {high}"
    return Finding(ours, within(rows, least=USUAL), within(rows, least=POSSIBLE))


def drawn_entropy(name: str, table: pd.DataFrame) -> Finding:
    return _among_draws(pick(table, distribution=name, quantity="entropy_bits"))


for name in (*TYPICAL, "half_empty"):
    claims.add(
        f"The entropy of the distribution labelled {LABELS[name]}",
        published=f"{printed.DISTRIBUTIONS[name].entropy_bits} bits",
        criterion=ONE_DRAW,
        evidence=DRAWS,
        id=f"entropy_{name}",
    )(partial(drawn_entropy, name))


@claims.add(
    "The entropy of Zipf's distribution on 1000 bins",
    published=f"{printed.DISTRIBUTIONS['zipf'].entropy_bits} bits",
    criterion="Ours rounds to it",
    evidence=DRAWS,
)
def entropy_zipf(table: pd.DataFrame) -> Finding:
    row = one(table, distribution="zipf", quantity="entropy_bits")
    return Finding(f"{row['median']:.3f} bits", round(row["median"], 2) == row.printed)


@claims.add(
    "The rough law, 50 - 4 (ln i)² on 1000 bins, is a distribution with the printed entropy",
    published=f"{printed.DISTRIBUTIONS['rough'].entropy_bits} bits",
    criterion="No weight is negative, and ours rounds to it. Qualified if it does once negative "
    "weights are set to zero",
    evidence="audit/rough_law.csv",
)
def entropy_rough(table: pd.DataFrame) -> Finding:
    row = one(table)
    matches = round(row.true_bits, 2) == printed.DISTRIBUTIONS["rough"].entropy_bits
    ours = f"{row.true_bits:.3f} bits, with {row.negative_bins:.0f} negative weights set to zero"
    return Finding(ours, matches and row.negative_bins == 0, matches)


@claims.add(
    "The half-full column of Table 1 is β_cl for K = 2000",
    published="0.017 to 0.024",
    criterion="At least 5 of its 7 cells lie in the central 95% of our draws, which chance denies "
    "0.4% of the time. Qualified if they do as κ_cl/1000, which is twice β_cl",
    evidence=DRAWS,
)
def half_empty_column(table: pd.DataFrame) -> Finding:
    beta, kappa = (
        pick(table, distribution="half_empty", quantity=quantity, n=printed.SAMPLE_SIZES)
        for quantity in ("beta_cl", "kappa_cl_per_1000")
    )
    ours = f"β_cl is {beta['median'].median():.4f} and κ_cl/1000 is {kappa['median'].median():.4f}"
    return Finding(ours, _mostly_usual(beta), _mostly_usual(kappa))


def _mostly_usual(column: pd.DataFrame) -> Outcome:
    return at_least(5, (within(cell, least=USUAL) for _, cell in column.groupby("n")))


@claims.add(
    "On Zipf at N = 10, the evidence can peak at β = 190.7",
    published="190.7",
    criterion="The central 95% of our draws reach it with a finite value. Qualified if they reach "
    "it with ∞, as in a sample without coincidences",
    evidence=DRAWS,
)
def zipf_without_coincidences(table: pd.DataFrame) -> Finding:
    rows = pick(table, distribution="zipf", quantity="beta_cl", n=10)
    row, reached = rows.iloc[0], within(rows, least=USUAL)
    ours = f"{row.value:.0%} of draws reach it, and the 95% range ends at {number(row.range_high)}"
    return Finding(ours, reached if math.isfinite(row.range_high) else False, reached)


@claims.add(
    "In the source's commented-out table, β_cl for β = 0.0007 drops from 6.3e-4 to 1.0e-4 at the "
    "last step",
    published="factor 0.16",
    criterion=ONE_DRAW + ". Each draw takes both samples from one distribution",
    evidence=DRAWS,
)
def last_step_misprint(table: pd.DataFrame) -> Finding:
    return _among_draws(pick(table, distribution="dirichlet_0.0007", quantity="last_step"))


def cell(name: str, n: int, table: pd.DataFrame) -> Finding:
    rows = pick(table, distribution=name, quantity="beta_cl", n=n)
    found = _among_draws(rows)
    if rows["printed"].item() > STANDS_FOR_INFINITY:
        return found._replace(reproduced=False)
    if name == "half_empty":
        doubled = pick(table, distribution=name, quantity="kappa_cl_per_1000", n=n)
        return found._replace(qualified=some([found.qualified, _among_draws(doubled).qualified]))
    return found


for name, distribution in printed.DISTRIBUTIONS.items():
    source = "Table 1, commented out" if name in TYPICAL else "Table 1"
    for n, value in distribution.beta_cl.items():
        criterion = ONE_DRAW + (", also as κ_cl/1000" if name == "half_empty" else "")
        if value > STANDS_FOR_INFINITY:
            criterion = "It stands for ∞, so it is at best qualified: if 0.1% of our draws reach it"
        claims.add(
            f"{source}: β_cl for {LABELS[name]} at N = {n}",
            published=f"{value:g}",
            criterion=criterion,
            evidence=DRAWS,
            kind="cell",
            id=f"table1_{name}_{n}",
        )(partial(cell, name, n))
