"""audit/estimators.csv: how NSB and its rivals do on the first paper's distributions.

Every statistic is over the replicates that redraw a Dirichlet distribution, so that none depends on
which distribution the figures happen to show. Each function yields rows for one distribution.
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

COLUMNS = ["distribution", "estimator", "n", "statistic", "replicates", *Statistic._fields]
Row = tuple[Any, ...]  # the columns after the first

RIVALS: dict[str, dict[str, Any]] = {
    "mle": {"method": "plugin"},
    "corrected_mle": {"method": "corrected_mle"},
    **{f"beta_{beta:g}": {"method": "dirichlet", "beta": beta} for beta in (0.001, 0.02, 1)},
}
RIVALS_UP_TO = 300


def of_prior(nsb: pd.DataFrame, beta: float) -> Iterator[Row]:
    """The entropies of the drawn distributions, against Eqs. 8 and 9."""
    xi, sigma = us.prior_entropy(K, beta, base=2)
    z = (nsb.groupby("replicate")["true_bits"].first() - xi) / sigma
    yield from _rows("prior", 0, len(z), mean_z=ratio(z), rms_z=rms_ratio(z))


def of_nsb(nsb: pd.DataFrame) -> Iterator[Row]:
    """The accuracy of NSB, and the behaviour of the evidence."""
    beta_cl = nsb.pivot(index="replicate", columns="n", values="beta_cl")
    for n, samples in nsb.groupby("n"):
        has_peak = share(samples["beta_cl"].between(0, math.inf, inclusive="neither"))
        yield from _rows("nsb", n, len(samples), **_accuracy(samples), has_peak=has_peak)
    if {100, 10_000} <= set(beta_cl.columns):
        # Where both are zero, beta_cl has not moved.
        growth = (beta_cl[10_000] / beta_cl[100]).fillna(1).to_numpy()
        yield from _rows("nsb", 10_000, len(growth), beta_cl_growth=median(growth))


def of_fixed_beta(estimates: pd.DataFrame, betas: Mapping[str, float]) -> Iterator[Row]:
    """The estimators of Fig. 3, given the beta of each."""
    for (name, n), samples in estimates.groupby(["estimator", "n"]):
        beta, truth = betas[str(name)], samples["true_bits"]
        xi = us.prior_entropy(K, beta, base=2).estimate
        statistics = {"hit_rate": _accuracy(samples)["hit_rate"]}
        statistics["prior_pull"] = ratio(samples["estimate_bits"] - truth, xi - truth)
        yield from _rows(f"beta_{beta:g}", n, len(samples), **statistics)


def other_estimates(samples: pd.DataFrame, nsb: pd.DataFrame) -> pd.DataFrame:
    """The `RIVALS` and the moments at beta_cl on a chunk of samples, each beside NSB's result."""
    keys = ["redrawn", "n", "replicate"]
    nsb = nsb[[*keys, "true_bits", "estimate_bits", "std_bits", "beta_cl"]].rename(
        columns={"estimate_bits": "nsb_bits", "std_bits": "nsb_std_bits"}
    )
    samples = samples.merge(nsb[keys])
    frames = [_at_beta_cl(which.merge(nsb), table) for which, table in fixed_batches(samples)]
    if len(few := samples[samples["n"] <= RIVALS_UP_TO]):
        rivals = [Estimator(name, name, arguments) for name, arguments in RIVALS.items()]
        frames.append(estimate(few, nsb[keys], distribution="", k=K, estimators=rivals))
    return pd.concat(frames)[[*keys, "estimator", "estimate_bits", "std_bits"]].merge(nsb)


def of_others(estimates: pd.DataFrame) -> Iterator[Row]:
    """How the `other_estimates` compare with NSB."""
    for (name, n), samples in estimates.groupby(["estimator", "n"]):
        truth, nsb, accuracy = samples["true_bits"], samples["nsb_bits"], _accuracy(samples)
        if name == "at_beta_cl":
            shift = (samples["estimate_bits"] - nsb) / samples["nsb_std_bits"]
            xi = us.prior_entropy(K, _finite(samples["beta_cl"]), base=2).estimate
            statistics = {"hit_rate": accuracy["hit_rate"], "rms_shift": rms_ratio(shift)}
            statistics["xi_gap"] = rms_ratio(xi - nsb, truth)
        else:
            statistics = {"rms_error": accuracy["rms_error"]}
            statistics["times_nsb"] = rms_ratio(samples["estimate_bits"] - truth, nsb - truth)
        yield from _rows(str(name), n, len(samples), **statistics)


def _accuracy(samples: pd.DataFrame) -> dict[str, Statistic]:
    """Errors are over the typical entropy, since a single draw's can be almost zero."""
    truth = samples["true_bits"]
    error = samples["estimate_bits"] - truth
    return {
        "bias": ratio(error, truth),
        "rms_error": rms_ratio(error, truth),
        "within_10_percent": share(error.abs() <= 0.1 * truth),
        "hit_rate": share(error.abs() <= 2 * samples["std_bits"]),
        "median_z": median((error / samples["std_bits"]).to_numpy()),
    }


def _at_beta_cl(samples: pd.DataFrame, table: FingerprintTable) -> pd.DataFrame:
    """The posterior moments of a batch of samples, each at its own beta_cl."""
    beta = _finite(samples["beta_cl"])
    # The formula takes every sample at every beta, and only the diagonal is wanted.
    moments = [entropy_moments(part, beta[part.rows]) for part in matrices(table, K)]
    mean, variance = np.hstack([at_all.diagonal(axis1=1, axis2=2) for at_all in moments])
    in_bits = {"estimate_bits": mean / math.log(2), "std_bits": np.sqrt(variance) / math.log(2)}
    return samples.assign(estimator="at_beta_cl", **in_bits)


def _finite(beta_cl: "pd.Series[float]") -> Floats:
    """By 1e12 the moments have reached their limits at infinity."""
    return np.minimum(beta_cl.to_numpy(), 1e12)


def _rows(estimator: str, n: Any, replicates: int, **statistics: Statistic) -> Iterator[Row]:
    return ((estimator, n, name, replicates, *found) for name, found in statistics.items())
