"""Score estimates of any measure against its true value."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest

from undersampled.pipeline.simulation.plan import Population


def score(
    estimates: pd.DataFrame,
    populations: Sequence[Population],
    estimators: Mapping[str, str],
    level: float,
    unit: str | None = "bits",
) -> pd.DataFrame:
    """One row for each distribution, estimator and N. ``estimators`` gives each id's label."""
    groups = estimates.groupby(["distribution", "estimator"])
    rows, truth = [], in_unit("true", unit)
    for population in populations:
        for estimator, label in estimators.items():
            for n, cell in groups.get_group((population.id, estimator)).groupby("n"):
                names: dict[str, Any] = {"distribution": population.id, "label": population.label}
                names |= {"k": population.k, truth: cell[truth].iloc[0]}
                names |= {"estimator": estimator, "estimator_label": label, "n": n}
                rows.append(names | score_cell(cell, level, unit))
    return pd.DataFrame(rows)


def in_unit(name: str, unit: str | None) -> str:
    """A column's name ends in its unit, if the measure has one."""
    return f"{name}_{unit}" if unit else name


def score_cell(cell: pd.DataFrame, level: float, unit: str | None) -> dict[str, Any]:
    """The scores of replicates with a ``status``, and `in_unit` estimate, true, low and high."""
    estimate, truth, low, high = (
        cell[in_unit(name, unit)] for name in ("estimate", "true", "low", "high")
    )
    errors = (estimate - truth)[np.isfinite(estimate)]
    rms = np.sqrt((errors**2).mean())
    high = high + 1e-12 * high.abs()  # it may be ln k, which a computed truth can pass by rounding
    hits = binomtest(int(((low <= truth) & (truth <= high)).sum()), len(cell))
    rates = [hits.statistic, *hits.proportion_ci(method="wilson")]
    hit_rate, least, most = rates if low.notna().any() else [np.nan] * 3
    return {
        "replicates": len(cell),
        "finite": len(errors),
        in_unit("bias", unit): errors.mean(),
        in_unit("bias_se", unit): errors.sem(),
        in_unit("rms_error", unit): rms,
        in_unit("rms_error_se", unit): (errors**2).sem() / (2 * rms)
        if rms
        else 0.0,  # delta method
        "level": level,
        "hit_rate": hit_rate,
        "hit_rate_low": least,
        "hit_rate_high": most,
        "doubted": (cell["status"] != "ok").mean(),
    }
