"""Run estimators on stored samples, and summarise their estimates."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, starmap
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

import undersampled as us
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.numerics.arrays import Flags
from undersampled.pipeline.simulation.plan import BLOCK_SIZE, Estimator


def estimate(
    samples: pd.DataFrame,
    truths: pd.DataFrame,
    *,
    distribution: str,
    k: int,
    estimators: Sequence[Estimator],
) -> pd.DataFrame:
    """One row for each estimator and sample, in bits.

    ``k`` is the true one unless an estimator's arguments give another. For an estimator with a
    ``level``, its credible interval and the name of its status are stored in place of ``beta_cl``.
    """
    keys, tables = fixed_batches(samples)
    keys = keys.merge(truths, how="left")
    frames = []
    for estimator in estimators:
        results = [_columns(table, k, estimator) for table in tables]
        columns = {name: np.concatenate([batch[name] for batch in results]) for name in results[0]}
        frame = keys.assign(**columns)
        frame.insert(0, "distribution", distribution)
        frame.insert(1, "estimator", estimator.id)
        frames.append(frame)
    return pd.concat(frames, ignore_index=True)


def fixed_batches(samples: pd.DataFrame) -> tuple[pd.DataFrame, list[FingerprintTable]]:
    """Which samples there are, and in that order a table for each block of replicates at each N.

    The last bits of a matrix product depend on the shape of the batch. These batches are the same
    for every chunk size, so the estimates are too.
    """
    keys = {name: samples[name].to_numpy() for name in ("redrawn", "n", "replicate")}
    order = np.lexsort(list(keys.values())[::-1])
    redrawn, n, replicate = (column[order] for column in keys.values())
    is_first = _changes(redrawn, n, replicate)
    edges = [*_changes(redrawn, n, (replicate - 1) // BLOCK_SIZE).nonzero()[0], len(order)]
    counts, bins = (samples[name].to_numpy(dtype=float)[order] for name in ("count", "bins"))
    tables = []
    for part in starmap(slice, pairwise(edges)):
        rows = is_first[part].cumsum() - 1
        tables.append(FingerprintTable(rows, counts[part], bins[part], int(rows[-1]) + 1))
    return pd.DataFrame({name: column[order[is_first]] for name, column in keys.items()}), tables


def _changes(*columns: NDArray[Any]) -> Flags:
    """Whether each row differs from the one before it."""
    return np.asarray(np.diff(np.array(columns, dtype=int), prepend=-1).any(axis=0))


def _columns(table: FingerprintTable, k: int, estimator: Estimator) -> dict[str, Any]:
    result = us.entropy(table, **{"k": k, "base": 2, **estimator.arguments})
    columns = {"estimate_bits": result.estimate, "std_bits": result.std}
    if estimator.level is None:
        return columns | {"beta_cl": result.beta_cl}
    low, high = result.interval(estimator.level)
    status = [text.partition(":")[0] for text in result.status]
    return columns | {"low_bits": low, "high_bits": high, "status": status}


def gathered(chunks: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """All the estimates, in an order that does not depend on how they were split into chunks."""
    order = ["distribution", "estimator", "redrawn", "n", "replicate"]
    return pd.concat(chunks).sort_values(order, ignore_index=True)


def spread(values: "pd.Series[float]") -> dict[str, float]:
    """The median and the central 95% range. Each is one of the values, which may be infinite."""
    quantiles = np.quantile(values, [0.5, 0.025, 0.975], method="inverted_cdf")
    return dict(zip(["median", "low", "high"], quantiles.tolist(), strict=True))


def errors_by_size(estimates: pd.DataFrame) -> pd.DataFrame:
    """For one estimator on one fixed distribution, by sample size and in bits.

    The first replicate's error and posterior standard deviation, and the `spread` of all errors.
    """
    rows = []
    for n, replicates in estimates[~estimates["redrawn"]].groupby("n"):
        errors = replicates["estimate_bits"] - replicates["true_bits"]
        first = int(replicates["replicate"].argmin())
        std = replicates["std_bits"].iloc[first]
        rows.append({"n": n, "error": errors.iloc[first], "std": std, **spread(errors)})
    return pd.DataFrame(rows).set_index("n")


def over_all_draws(estimates: pd.DataFrame) -> pd.DataFrame:
    """The replicates to compare a printed value with: the redrawn ones, where there are any."""
    is_random = estimates.groupby("distribution")["redrawn"].transform("any")
    return estimates[estimates["redrawn"] == is_random]
