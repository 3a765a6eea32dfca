"""The first paper's claims about the probabilities of a Dirichlet draw in order of size."""
# ruff: noqa: RUF001 - the Greek letters are the paper's

from dataclasses import replace
from functools import partial

import pandas as pd

from undersampled.studies.claims.conditions import within
from undersampled.studies.claims.judging import Claims, Finding

claims = Claims("nemenman2002")
add = partial(claims.add, figure="extensions/figures/rank_laws", evidence="audit/ranks.csv")

AMONG_DRAWS = "lie in the central 95% of our drawn distributions"


@add(
    "Eq. 14 gives the largest probabilities of a typical distribution",
    section="Eq. 14",
    published="“the expected rank ordering”, for i ≪ K",
    criterion=f"For each β of Fig. 1, ranks 1 to 10 {AMONG_DRAWS}",
    rows={"law": "eq14"},
)
def eq14_ranks(table: pd.DataFrame) -> Finding:
    negative = table.loc[table["probability"] < 0, "beta"].unique()
    failure = "Eq. 14, the law for a distribution's largest probabilities, gives negative ones at "
    failure += " and ".join(f"β = {beta:g}" for beta in negative)
    return replace(_ranks(table), failure=failure if len(negative) else "")


@add(
    "Eq. 15 gives the smallest probabilities of a typical distribution",
    section="Eq. 15",
    published="“the expected rank ordering”, for i near K",
    criterion=f"For β = 0.02 and 1, the last 10 ranks {AMONG_DRAWS}. At β = 0.0007 they underflow",
    rows={"law": "eq15", "beta": (0.02, 1)},
)
def eq15_ranks(table: pd.DataFrame) -> Finding:
    return _ranks(table)


@add(
    "The expected number of categories below q is K times the incomplete Beta function",
    section="Before Eq. 14",
    published="ν(q) = K B(q, β, κ - β)",
    criterion=f"For each β of Fig. 1, the values of its inverse at ranks 1 to 10 {AMONG_DRAWS}",
    rows={"law": "exact"},
)
def rank_law(table: pd.DataFrame) -> Finding:
    return _ranks(table)


def _ranks(table: pd.DataFrame) -> Finding:
    cases, texts = {}, []
    for beta, rows in table.groupby("beta"):
        cases[f"β = {beta:g}"] = within(rows, least=0.025)
        texts.append(f"{(rows['value'] >= 0.025).sum()} of {len(rows)} ranks at β = {beta:g}")
        if len(negative := rows[rows["probability"] < 0]):
            texts[-1] += f" (negative from rank {negative['rank'].min()})"
    return Finding("; ".join(texts), cases)
