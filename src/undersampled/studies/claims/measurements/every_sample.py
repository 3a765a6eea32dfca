"""NSB's exact bias at N = 30, the size that the paper's text is about.

There the bias is so near the criterion's threshold that a thousand replicates cannot tell on which
side it lies. But 30 draws have only 5604 possible fingerprints, so we can sum over them all.
"""

import math
from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy.special import gammaln

import undersampled as us
from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.nsb.estimator import evidence
from undersampled.studies.claims.wording import TYPICAL
from undersampled.studies.printed import ALPHABET_SIZE as K
from undersampled.studies.printed import DISTRIBUTIONS

N = 30


def tabulate(n: int = N) -> pd.DataFrame:
    """Each fingerprint of n draws, NSB's estimate, and its probability in each typical ensemble.

    That is the evidence of Eq. 13, times the ways to order the draws and to choose the categories:

        N! / prod n_i!  times  K! / ((K - seen)! prod over distinct counts of categories!)
    """
    fingerprints = list(_partitions(n, n))
    rows = np.repeat(np.arange(len(fingerprints)), list(map(len, fingerprints)))
    counts, bins = np.array([entry for entries in fingerprints for entry in entries], dtype=float).T
    table = FingerprintTable(rows, counts, bins, len(fingerprints))
    orders = math.lgamma(n + 1) - table.sum_over_categories(gammaln(counts + 1))
    choices = (
        math.lgamma(K + 1) - gammaln(K - table.seen + 1) - np.bincount(rows, gammaln(bins + 1))
    )
    betas = np.array([DISTRIBUTIONS[name].parameters["beta"] for name in TYPICAL])
    chances = np.exp(evidence(table, K, betas).T + orders + choices)
    samples = pd.DataFrame(
        {
            "fingerprint": [" ".join(f"{b}x{c}" for c, b in entries) for entries in fingerprints],
            "estimate_bits": us.entropy(table, K, method="nsb", base=2).estimate,
        }
    )
    return pd.concat(
        samples.assign(distribution=name, probability=chance)
        for name, chance in zip(TYPICAL, chances, strict=True)
    )


def bias(samples: pd.DataFrame, name: str) -> float:
    """The mean error over all samples of one Dirichlet prior, divided by its mean entropy xi."""
    xi = us.prior_entropy(K, DISTRIBUTIONS[name].parameters["beta"], base=2).estimate
    return float((samples["probability"] * samples["estimate_bits"]).sum() / xi - 1)


def _partitions(n: int, largest: int) -> Iterator[tuple[tuple[int, int], ...]]:
    """The ways to make n of counts up to ``largest``, as (count, bins) in rising order."""
    if n == 0:
        yield ()
    for count in range(1, min(n, largest) + 1):
        for bins in range(1, n // count + 1):
            for smaller in _partitions(n - count * bins, count - 1):
                yield (*smaller, (count, bins))
