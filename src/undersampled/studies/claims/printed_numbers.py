"""The numbers that the first paper prints: the entropies in its labels, and Table 1."""

from functools import partial

import pandas as pd

from undersampled.io.typeset import number
from undersampled.studies import printed
from undersampled.studies.claims.judging import Claims, Condition, Finding, one, pick, within
from undersampled.studies.claims.wording import ATYPICAL, BETA_CL_TABLE, LABELS, TYPICAL

claims = Claims("nemenman2002")
add_label = partial(claims.add, evidence="audit/printed_entropies.csv")
add_from_table = partial(claims.add, figure=BETA_CL_TABLE, evidence="audit/printed_draws.csv")

# A printed number is one draw, so one in twenty misses this criterion by chance alone.
ONE_DRAW = "lies in the central 95% of our draws, up to its rounding"
TAIL = 0.025
STANDS_FOR_INFINITY = 100  # no sample of ten draws from 1000 bins has a finite beta_cl near this
INFINITY_SLIP = ". Slip: a value over 100 stands for ∞, as in a sample without coincidences"
DOUBLING_SLIP = ". Slip: the column is κ_cl/1000, which is twice β_cl at K = 2000"
COMMENT = "A comment in the paper's source"


def _among_draws(rows: pd.DataFrame) -> Finding:
    median, low, high = map(number, rows.iloc[0][["median", "range_low", "range_high"]])
    return Finding(f"median {median}, 95% from {low} to {high}", [within(rows, least=TAIL)])


for name in TYPICAL:
    add_label(
        f"A typical distribution for {LABELS[name]} can have the printed entropy",
        section="Labels of Fig. 1",
        published=f"{printed.DISTRIBUTIONS[name].entropy_bits} bits",
        criterion=f"It {ONE_DRAW}",
        figure="nemenman2002/figures/fig1_typical_distributions",
        rows={"distribution": name},
        id=f"entropy_{name}",
    )(_among_draws)


@add_label(
    "Zipf's distribution on 1000 bins has the printed entropy",
    section="Labels of Fig. 4(b)",
    published=f"{printed.DISTRIBUTIONS['zipf'].entropy_bits} bits",
    criterion="Ours rounds to it",
    figure="nemenman2002/figures/fig4_nsb_error",
    rows={"distribution": "zipf"},
)
def entropy_zipf(table: pd.DataFrame) -> Finding:
    row = one(table)
    return Finding(f"{row['median']:.3f} bits", [round(row["median"], 2) == row.printed])


@add_label(
    "The rough law, 50 - 4 (ln i)² on 1000 bins, is a distribution with the printed entropy",
    section="Labels of Fig. 4(b), and its text",
    published=f"{printed.DISTRIBUTIONS['rough'].entropy_bits} bits",
    criterion="No weight is negative, and ours rounds to it. Slip: negative weights are meant as 0",
    figure="nemenman2002/figures/fig4_nsb_error",
    evidence="audit/rough_law.csv",
)
def entropy_rough(table: pd.DataFrame) -> Finding:
    row = one(table)
    matches = round(row.true_bits, 2) == printed.DISTRIBUTIONS["rough"].entropy_bits
    ours = f"{row.true_bits:.3f} bits, with {row.negative_bins:.0f} negative weights set to zero"
    return Finding(ours, [matches and row.negative_bins == 0], corrected=[matches])


def cells(table: pd.DataFrame) -> Finding:
    """Each cell of Table 1 among these rows is a case."""
    cases: list[Condition] = []
    corrected = []
    for _, rows in table.groupby("n"):
        beta_cl = pick(rows, quantity="beta_cl")
        doubled = rows[rows["quantity"] == "kappa_cl_per_1000"]
        # Only infinite draws reach such a value, so as a finite one it cannot be right.
        is_finite = beta_cl["printed"].item() < STANDS_FOR_INFINITY
        cases.append(is_finite and within(beta_cl, least=TAIL))
        corrected.append(within(doubled if len(doubled) else beta_cl, least=TAIL))
    if len(cases) == 1:
        return Finding(_among_draws(beta_cl).ours, cases, corrected)
    medians = pick(table, quantity="beta_cl")["median"]
    return Finding(f"medians {', '.join(map(number, medians))}", cases, corrected)


def _add_cells(claim: str, name: str, sizes: tuple[int, ...], **about: str) -> None:
    values = [printed.DISTRIBUTIONS[name].beta_cl[n] for n in sizes]
    criterion = f"{'Each cell' if sizes[1:] else 'It'} {ONE_DRAW}"
    quantities: tuple[str, ...] = ("beta_cl",)
    if max(values) > STANDS_FOR_INFINITY:
        criterion += INFINITY_SLIP
    if name == "half_empty":
        criterion, quantities = criterion + DOUBLING_SLIP, (*quantities, "kappa_cl_per_1000")
    add_from_table(
        claim,
        published=", ".join(f"{value:g}" for value in values),
        criterion=criterion,
        rows={"distribution": name, "quantity": quantities, "n": sizes},
        **about,
    )(cells)


for name in ATYPICAL:
    claim = f"Table 1 gives β_cl for the {LABELS[name]} distribution"
    _add_cells(claim, name, printed.SAMPLE_SIZES, section="Table 1", id=f"{name}_column")

for name in ATYPICAL + TYPICAL:
    is_published = printed.DISTRIBUTIONS[name].is_in_table
    for n in printed.SAMPLE_SIZES:
        _add_cells(
            f"β_cl for {LABELS[name]} at N = {n}",
            name,
            (n,),
            section="Table 1" if is_published else COMMENT,
            kind="cell" if is_published else "unpublished",
            id=f"table1_{name}_{n}",
        )

add_from_table(
    "β_cl for β = 0.0007 drops from 6.3e-4 at N = 3000 to 1.0e-4 at N = 10000",
    section=COMMENT,
    published="factor 0.16",
    criterion=f"It {ONE_DRAW}. Each draw takes both samples from one distribution",
    rows={"distribution": "dirichlet_0.0007", "quantity": "last_step"},
    kind="unpublished",
    id="last_step_misprint",
)(_among_draws)
