"""audit/estimators.csv: how NSB and its rivals do on the first paper's distributions.

An error is each sample's own relative error, as in the paper's Fig. 4. Each function yields rows
for one distribution.
"""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd

import undersampled as us
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.fingerprint_matrix import matrices
from undersampled.estimators.wolpert_wolf import entropy_moments
from undersampled.numerics.arrays import Floats
from undersampled.pipeline.simulation.estimates import estimate, fixed_batches
from undersampled.pipeline.simulation.plan import Estimator
from undersampled.studies.claims.measurements.monte_carlo import (
    Statistic,
    median,
    ratio,
    rms_ratio,
    share,
)
from undersampled.studies.printed import ALPHABET_SIZE as K

COLUMNS = ["distribution", "estimator", "redrawn", "n", "statistic", "replicates"]
COLUMNS += Statistic._fields
Row = tuple[Any, ...]  # the columns after the first

RIVALS: dict[str, dict[str, Any]] = {
    "mle": {"method": "plugin"},
    "corrected_mle": {"method": "corrected_mle"},
    **{f"beta_{beta:g}": {"method": "dirichlet", "beta": beta} for beta in (0.001, 0.02, 1)},
}
RIVALS_UP_TO = 100


def of_errors(nsb: pd.DataFrame) -> Iterator[Row]:
    """The errors of NSB."""
    for _, samples in nsb.groupby(["redrawn", "n"]):
        relative = _relative_error(samples)
        yield from _rows(
            "nsb",
            samples,
            bias=ratio(relative),
            rms_error=rms_ratio(relative),
            within_10_percent=share(relative.abs() <= 0.1),
            too_high=share(relative > 0),
            hit_rate=_hit_rate(samples),
            median_z=median((relative * samples["true_bits"] / samples["std_bits"]).to_numpy()),
        )


def of_evidence(nsb: pd.DataFrame) -> Iterator[Row]:
    """Whether the evidence has a peak, and how that moves with N."""
    for _, samples in nsb.groupby("n"):
        yield from _rows("nsb", samples, has_peak=share(_has_peak(samples)))
    beta_cl = nsb.pivot(index="replicate", columns="n", values="beta_cl")
    if {100, 10_000} <= set(beta_cl.columns):
        # Where both are zero, beta_cl has not moved.
        growth = (beta_cl[10_000] / beta_cl[100]).fillna(1).to_numpy()
        yield from _rows("nsb", nsb[nsb["n"] == 10_000], beta_cl_growth=median(growth))


def of_fixed_beta(estimates: pd.DataFrame, betas: Mapping[str, float]) -> Iterator[Row]:
    """The estimators of Fig. 3, given the beta of each. That figure plots errors in bits."""
    for (name, _), samples in estimates.groupby(["estimator", "n"]):
        beta, truth = betas[str(name)], samples["true_bits"]
        xi = us.prior_entropy(K, beta, base=2).estimate
        pull = ratio(samples["estimate_bits"] - truth, xi - truth)
        yield from _rows(f"beta_{beta:g}", samples, hit_rate=_hit_rate(samples), prior_pull=pull)


def other_estimates(samples: pd.DataFrame, nsb: pd.DataFrame, k: int) -> pd.DataFrame:
    """The `RIVALS` and the moments at beta_cl on a chunk of samples, each beside NSB's result."""
    keys = ["redrawn", "n", "replicate"]
    nsb = nsb[[*keys, "true_bits", "estimate_bits", "std_bits", "beta_cl"]].rename(
        columns={"estimate_bits": "nsb_bits", "std_bits": "nsb_std_bits"}
    )
    samples = samples.merge(nsb[keys])
    frames = [_at_beta_cl(which.merge(nsb), table, k) for which, table in fixed_batches(samples)]
    if len(few := samples[samples["n"] <= RIVALS_UP_TO]):
        rivals = [Estimator(name, name, arguments) for name, arguments in RIVALS.items()]
        frames.append(estimate(few, nsb[keys], distribution="", k=k, estimators=rivals))
    return pd.concat(frames)[[*keys, "estimator", "estimate_bits", "std_bits"]].merge(nsb)


def of_others(estimates: pd.DataFrame, k: int) -> Iterator[Row]:
    """How the `other_estimates` compare with NSB."""
    for (name, _), samples in estimates.groupby(["estimator", "n"]):
        nsb = samples["nsb_bits"]
        if name == "at_beta_cl":
            shift = (samples["estimate_bits"] - nsb) / samples["nsb_std_bits"]
            yield from _rows(name, samples, hit_rate=_hit_rate(samples), rms_shift=rms_ratio(shift))
            if len(peaked := samples[_has_peak(samples)]):
                xi = us.prior_entropy(k, peaked["beta_cl"].to_numpy(), base=2).estimate
                yield from _rows(name, samples, xi_gap=rms_ratio(xi / peaked["nsb_bits"] - 1))
        else:
            own, of_nsb = _relative_error(samples), nsb / samples["true_bits"] - 1
            errors = {"rms_error": rms_ratio(own), "times_nsb": rms_ratio(own, of_nsb)}
            yield from _rows(str(name), samples, **errors)


def _relative_error(samples: pd.DataFrame) -> "pd.Series[float]":
    return samples["estimate_bits"] / samples["true_bits"] - 1


def _hit_rate(samples: pd.DataFrame) -> Statistic:
    return share((samples["estimate_bits"] - samples["true_bits"]).abs() <= 2 * samples["std_bits"])


def _has_peak(samples: pd.DataFrame) -> "pd.Series[bool]":
    return samples["beta_cl"].between(0, math.inf, inclusive="neither")


def _at_beta_cl(samples: pd.DataFrame, table: FingerprintTable, k: int) -> pd.DataFrame:
    """The posterior moments of a batch of samples, each at its own beta_cl."""
    beta = _finite(samples["beta_cl"])
    # The formula takes every sample at every beta, and only the diagonal is wanted.
    moments = [entropy_moments(part, beta[part.rows]) for part in matrices(table, k)]
    mean, variance = np.hstack([at_all.diagonal(axis1=1, axis2=2) for at_all in moments])
    in_bits = {"estimate_bits": mean / math.log(2), "std_bits": np.sqrt(variance) / math.log(2)}
    return samples.assign(estimator="at_beta_cl", **in_bits)


def _finite(beta_cl: "pd.Series[float]") -> Floats:
    """By 1e12 the moments have reached their limits at infinity."""
    return np.minimum(beta_cl.to_numpy(), 1e12)


def _rows(estimator: str, samples: pd.DataFrame, **statistics: Statistic) -> Iterator[Row]:
    which = estimator, samples["redrawn"].iloc[0], samples["n"].iloc[0]
    return ((*which, name, len(samples), *found) for name, found in statistics.items())
