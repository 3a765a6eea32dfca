"""Signs that one population, as fitted, does not settle the entropy of a sample."""

import numpy as np
from scipy.special import gammaln

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.count_checks import poisson_deviance
from undersampled.estimators.mixture.cases import Cases
from undersampled.estimators.mixture.quadrature import Nodes
from undersampled.estimators.mixture.tables import SMALL, look_up, tables
from undersampled.numerics.arrays import Flags, Floats

_COUNTS = np.arange(1.0, SMALL)
_GROUP_STARTS = [0, 1, 2, 4]  # the counts 1, 2, 3-4 and 5-9
_FEW_SINGLETONS, _FEW_RARE_REPEATS = 20, 3


def deviance(cases: Cases, nodes: Nodes) -> Floats:
    """The deviance of the numbers of bins seen 1, 2, 3-4, 5-9 and more times, from the model's."""
    log_ratios = look_up(tables().log_z, cases.exponent, nodes.log_b_after)[..., None, 1:]
    rate = np.exp(np.maximum(nodes.log_rate, -100.0))
    log_odds = -rate - np.log(-np.expm1(-rate) / rate) - nodes.log_rate  # P(0) / (1 - P(0))
    log_shares = log_ratios - gammaln(_COUNTS + 1) - _COUNTS * nodes.log_1_plus_a[..., None]
    log_shares += log_odds[..., None]
    shares = np.einsum("cij,cijn->cn", nodes.weights, np.exp(np.clip(log_shares, -100.0, 0.0)))

    def grouped(small: Floats) -> Floats:
        rest = cases.seen - small.sum(axis=1, keepdims=True)
        return np.concatenate((np.add.reduceat(small, _GROUP_STARTS, axis=1), rest), axis=1)

    return poisson_deviance(grouped(cases.small_bins), grouped(cases.seen * shares))


def bare_singletons(table: FingerprintTable) -> Flags:
    """Whether many singletons come with almost no bins seen 2 to 4 times.

    Only those bins tell how far the tail reaches: the repeats of a common bin do not. Fewer than
    sqrt(N) singletons hold too little of the mass to matter beside the sampling noise.
    """
    singletons = table.bins_with(1)
    rare_repeats = table.sum_over_bins(table.counts <= 4) - singletons
    many = singletons >= np.maximum(_FEW_SINGLETONS, np.sqrt(table.n))
    bare: Flags = many & (rare_repeats < _FEW_RARE_REPEATS)
    return bare
