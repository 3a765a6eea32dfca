"""The names that the claims share, and how they put numbers in words."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

ESTIMATORS = "audit/estimators.csv"
BETA_CL_TABLE = "nemenman2002/tables/table1_beta_cl"
COMPARISON_FIGURE = "extensions/figures/estimator_comparison"
REGIONS_FIGURE = "extensions/figures/simplex_regions"

TYPICAL = ("dirichlet_0.0007", "dirichlet_0.02", "dirichlet_1")
ATYPICAL = ("half_empty", "zipf", "rough")
LABELS = dict(
    zip(
        TYPICAL + ATYPICAL,
        ["β = 0.0007", "β = 0.02", "β = 1", "half empty", "Zipf", "rough"],
        strict=True,
    )
)


def by_distribution(rows: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The rows of each distribution among them, by its label and in the paper's order."""
    groups = {label: rows[rows["distribution"] == name] for name, label in LABELS.items()}
    return {label: group for label, group in groups.items() if len(group)}


def span(rows: pd.DataFrame, form: str) -> str:
    """The least and the greatest ``value``, or the one if they read the same."""
    ends = (format(end, "z" + form) for end in (rows["value"].min(), rows["value"].max()))
    return " to ".join(dict.fromkeys(ends))


def each(cases: Mapping[str, pd.DataFrame], form: str) -> str:
    """The `span` of each case.

    >>> each({"Zipf": pd.DataFrame({"value": [0.9, 0.3]})}, ".0%")
    '30% to 90% (Zipf)'
    """
    return ", ".join(f"{span(rows, form)} ({label})" for label, rows in cases.items())


def listed(values: Any, form: str = ".3f", label: str = "") -> str:
    """Each value of a Series or a dict, with its name.

    >>> listed({2: 0.5, 3: 0.25}, ".0%", "k = ")
    '50% (k = 2), 25% (k = 3)'
    """
    return ", ".join(f"{value:{form}} ({label}{name})" for name, value in values.items())
