"""audit/estimates.csv.gz: the estimates that the verdicts need besides NSB's own."""

import math

import numpy as np
import pandas as pd

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.fingerprint_matrix import matrices
from undersampled.estimators.nsb.estimator import evidence
from undersampled.estimators.wolpert_wolf import entropy_moments
from undersampled.numerics.arrays import Floats
from undersampled.pipeline.simulation.estimates import estimate, fixed_batches
from undersampled.pipeline.simulation.plan import Estimator

KEYS = ["redrawn", "n", "replicate"]
COLUMNS = [
    "distribution",
    "estimator",
    *KEYS,
    "true_bits",
    "estimate_bits",
    "std_bits",
    "peak_drop",
]

BETAS = {f"beta_{beta:g}": beta for beta in (0.001, 0.02, 1)}  # those of Fig. 3
_SIMPLE = [Estimator(name, name, {"method": name}) for name in ("plugin", "corrected_mle")]
_SIMPLE += [Estimator(name, name, {"method": "dirichlet", "beta": b}) for name, b in BETAS.items()]
_SIMPLE_UP_TO, _PEAK_FROM = 300, 30  # the sample sizes that the claims are about


def simple(samples: pd.DataFrame, nsb: pd.DataFrame, k: int) -> list[pd.DataFrame]:
    """The MLE, its correction by Eq. 10 and Fig. 3's priors, on the small samples of a chunk."""
    if (few := samples[samples["n"] <= _SIMPLE_UP_TO]).empty:
        return []
    return [estimate(few, nsb[[*KEYS, "true_bits"]], distribution="", k=k, estimators=_SIMPLE)]


def at_beta_cl(samples: pd.DataFrame, nsb: pd.DataFrame, k: int) -> list[pd.DataFrame]:
    """The posterior at each sample's own beta_cl, for those of a chunk whose evidence peaks."""
    peaked = nsb.loc[has_peak(nsb) & (nsb["n"] >= _PEAK_FROM), [*KEYS, "true_bits", "beta_cl"]]
    keys, tables = fixed_batches(samples.merge(peaked[KEYS]))
    if not tables:
        return []
    found = keys.merge(peaked).assign(estimator="at_beta_cl")
    betas = np.split(found["beta_cl"].to_numpy(), np.cumsum([table.size for table in tables])[:-1])
    columns = [_at_peak(table, k, beta) for table, beta in zip(tables, betas, strict=True)]
    found[["estimate_bits", "std_bits", "peak_drop"]] = np.hstack(columns).T
    return [found]


def has_peak(nsb: pd.DataFrame) -> "pd.Series[bool]":
    """Whether beta_cl is neither zero nor infinite."""
    return nsb["beta_cl"].between(0, math.inf, inclusive="neither")


def _at_peak(table: FingerprintTable, k: int, beta: Floats) -> Floats:
    """The posterior mean and standard deviation in bits at each sample's beta, and `peak_drop`.

    That is the smaller of the two falls in the log evidence when beta is halved and doubled.
    """
    # The formulas take every sample at every beta, and only the diagonal is wanted.
    moments = [entropy_moments(part, beta[part.rows]) for part in matrices(table, k)]
    mean, variance = np.hstack([at_all.diagonal(axis1=1, axis2=2) for at_all in moments])
    below, peak, above = (evidence(table, k, times * beta).diagonal() for times in (0.5, 1, 2))
    in_bits = np.array([mean, np.sqrt(variance)]) / math.log(2)
    return np.vstack([in_bits, peak - np.maximum(below, above)])
