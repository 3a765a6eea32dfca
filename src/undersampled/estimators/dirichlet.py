"""The posterior of the entropy under one fixed Dirichlet prior."""

import math
from dataclasses import dataclass

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.fingerprint_matrix import matrices
from undersampled.counts.validation import non_negative
from undersampled.estimators.dirichlet_interval import quantiles_over_betas
from undersampled.estimators.posterior import EntropyPosterior
from undersampled.estimators.wolpert_wolf import MAX_KAPPA, entropy_moments, prior_moments
from undersampled.numerics.arrays import Floats


@dataclass
class DirichletPosterior(EntropyPosterior):
    """The posterior at the one beta in ``betas``."""

    k: float
    betas: Floats

    def quantiles(self, probabilities: Floats) -> Floats:
        found = np.zeros((len(probabilities), self.table.size))
        for samples in matrices(self.table, self.k) if self.k > 1 else ():
            whole = np.ones((len(samples.rows), 1))
            found[:, samples.rows] = quantiles_over_betas(samples, self.betas, whole, probabilities)
        return found


def dirichlet(table: FingerprintTable, k: float, beta: float | None = None) -> EntropyPosterior:
    """Wolpert and Wolf's posterior mean and standard deviation, under the prior of Eq. 4.

    ``beta=0`` is the limit in which the expected probabilities are the MLE's. Its posterior mean
    entropy is still not the entropy of those probabilities, which is ``method="plugin"``.
    """
    if beta is None:
        raise ValueError("method 'dirichlet' needs beta, the pseudocount in each category")
    if non_negative(beta, "beta") * k > MAX_KAPPA:
        raise ValueError(f"beta is {beta!r}: the limit for k * beta is {MAX_KAPPA:.0e}")
    betas = np.array([max(float(beta), math.ulp(0.0))])
    mean, std = np.zeros((2, table.size))
    for samples in matrices(table, k) if k > 1 else ():
        means, variances = entropy_moments(samples, betas)
        mean[samples.rows] = means[:, 0].clip(0, math.log(k))
        std[samples.rows] = np.sqrt(variances[:, 0])
    # Without data the answer is Eqs. 8 and 9, which stay exact however small beta is.
    if not table.n.all():
        xi, variance = prior_moments(k, betas)
        mean[table.n == 0], std[table.n == 0] = xi, np.sqrt(variance)
    return DirichletPosterior(mean, std, table, k, betas)
