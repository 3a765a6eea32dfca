"""The numbers that the first paper prints: the entropies in its labels, and Table 1."""

from functools import partial

import pandas as pd

from undersampled.studies import printed
from undersampled.studies.claims.conditions import every, exactly, one, pick, within
from undersampled.studies.claims.judging import Claims, Finding
from undersampled.studies.claims.wording import (
    ATYPICAL,
    BETA_CL_TABLE,
    LABELS,
    TYPICAL,
    by_distribution,
    each,
    with_error,
)

claims = Claims("nemenman2002")
add_label = partial(claims.add, evidence="audit/printed_entropies.csv")
add_from_table = partial(claims.add, evidence="audit/printed_draws.csv")

# A printed number is one draw, so one in twenty misses this criterion by chance alone.
ONE_DRAW = "lies in the central 95% of our draws, up to its rounding"
TAIL = 0.025
FURTHER_OUT = "the share of our draws that lie further out on that side is"
STANDS_FOR_INFINITY = (
    100  # no sample of ten draws from 1000 categories has a finite beta_cl near this
)
INFINITY_SLIP = "a value over 100 stands for ∞, as in a sample without coincidences"
COMMENT = "A comment in the paper's source"


def _bits(*names: str) -> str:
    return ", ".join(str(printed.DISTRIBUTIONS[name].entropy_bits) for name in names) + " bits"


@add_label(
    "Typical distributions have the entropies printed in Fig. 1",
    section="Labels of Fig. 1",
    published=_bits(*TYPICAL),
    criterion=f"Each {ONE_DRAW}",
    figure="nemenman2002/figures/fig1_typical_distributions",
    rows={"distribution": TYPICAL},
)
def typical_entropies(table: pd.DataFrame) -> Finding:
    labels = by_distribution(table)
    cases = {label: within(rows, least=TAIL) for label, rows in labels.items()}
    return Finding(f"{FURTHER_OUT} {each(labels, '.0%')}", cases)


@claims.add(
    "Zipf's law and the rough law, 50 - 4 (ln i)², have the entropies printed in Fig. 4(b)",
    section="Labels of Fig. 4(b)",
    published=_bits("zipf", "rough"),
    criterion="On 1000 categories no weight is negative, and our entropy rounds to the printed "
    "one. Slip: negative weights are meant as 0",
    figure="nemenman2002/figures/fig4_nsb_error",
    evidence="audit/fixed_laws.csv",
)
def atypical_entropies(table: pd.DataFrame) -> Finding:
    cases, corrected, texts = {}, {}, []
    for label, rows in by_distribution(table).items():
        row = one(rows)
        corrected[label] = exactly(rows, round(row.true_bits, 2) == row.printed_bits)
        cases[label] = every(corrected[label], exactly(rows, row.negative_bins == 0))
        texts.append(
            f"{row.true_bits:.3f} bits with {row.negative_bins} negative weights ({label})"
        )
    return Finding(", ".join(texts), cases, corrected)


def _cells(table: pd.DataFrame) -> Finding:
    """Each cell of Table 1 among these rows is a case."""
    cases, corrected = {}, {}
    for (name, n), rows in table.groupby(["distribution", "n"], sort=False):
        cell, beta_cl = f"{LABELS[str(name)]} at N = {n}", pick(rows, quantity="beta_cl")
        doubled = rows[rows["quantity"] == "kappa_cl_per_1000"]
        # Our draws reach such a value only when beta_cl is infinite, so it stands for infinity.
        is_finite = exactly(beta_cl, beta_cl["printed"] < STANDS_FOR_INFINITY)
        cases[cell] = every(is_finite, within(beta_cl, least=TAIL))
        corrected[cell] = within(doubled if len(doubled) else beta_cl, least=TAIL)
    furthest = {
        label: rows.loc[rows.groupby("n")["value"].idxmax()].nsmallest(1, "value")
        for label, rows in by_distribution(table).items()
    }
    ours = f"for each column's least likely cell, once corrected, {FURTHER_OUT} "
    return Finding(ours + each(furthest, ".1%"), cases, corrected)


@add_from_table(
    "Table 1 gives β_cl on the three atypical distributions",
    section="Table 1",
    published="21 values of β_cl",
    criterion=f"Each cell {ONE_DRAW}. Slips: the half-empty column is κ_cl/1000, which is twice "
    f"β_cl at K = 2000; and {INFINITY_SLIP}",
    figure=BETA_CL_TABLE,
    rows={
        "distribution": ATYPICAL,
        "quantity": ("beta_cl", "kappa_cl_per_1000"),
        "n": printed.SAMPLE_SIZES,
    },
)
def table1_cells(table: pd.DataFrame) -> Finding:
    return _cells(table)


@add_from_table(
    "Three more columns of Table 1 give β_cl on the typical distributions",
    section=COMMENT,
    published="21 values of β_cl",
    criterion=f"Each cell {ONE_DRAW}. Slip: {INFINITY_SLIP}",
    figure="extensions/tables/beta_cl_spread",
    rows={"distribution": TYPICAL, "quantity": "beta_cl", "n": printed.SAMPLE_SIZES},
    kind="unpublished",
)
def unpublished_cells(table: pd.DataFrame) -> Finding:
    return _cells(table)


@add_from_table(
    "β_cl for β = 0.0007 drops from 6.3e-4 at N = 3000 to 1.0e-4 at N = 10000",
    section=COMMENT,
    published="factor 0.16",
    criterion=f"It {ONE_DRAW}. Each draw takes both samples from one distribution",
    figure="extensions/tables/beta_cl_spread",
    rows={"distribution": "dirichlet_0.0007", "quantity": "last_step"},
    kind="unpublished",
)
def last_step_misprint(table: pd.DataFrame) -> Finding:
    failure = (
        "The last unpublished value for β = 0.0007 is too low for chance, and may be a misprint"
    )
    ours = f"{FURTHER_OUT} {with_error(table, '.1%')}"
    return Finding(ours, within(table, least=TAIL), failure=failure)
