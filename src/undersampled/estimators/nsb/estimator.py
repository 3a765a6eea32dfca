"""Nemenman, Shafee & Bialek's (2002) estimator: Dirichlet priors mixed to be flat in entropy.

With kappa = K beta, and xi(beta) the entropy that a Dirichlet prior expects (Eq. 8),

    E[S^m]  = integral of rho <S^m>_beta d xi  /  integral of rho d xi                     (Eq. 12)
    rho     = P(beta) Gamma(kappa) / Gamma(N + kappa) prod_i Gamma(n_i + beta) / Gamma(beta)   (13)

Each factor has one function:

    the Gamma terms of rho      wolpert_wolf.log_evidence
    <S>_beta and its variance   wolpert_wolf.entropy_moments
    P(beta) d xi                axis.nodes_in, from wolpert_wolf.prior_mean_slope
    the nodes of the integral   quadrature.integrands
    the sum over the nodes      _moments, below

docs/methods.md has the same integral as a short plain program, which a test compares with this.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.counts.fingerprint_matrix import matrices
from undersampled.counts.validation import MAX_ALPHABET
from undersampled.estimators import wolpert_wolf
from undersampled.estimators.dirichlet_interval import quantiles_over_betas
from undersampled.estimators.nsb.axis import Axis, Window, axis_for, nodes_in
from undersampled.estimators.nsb.beta_cl import beta_cl
from undersampled.estimators.nsb.quadrature import Integrand, integrands, log_posterior
from undersampled.estimators.posterior import EntropyPosterior
from undersampled.numerics.arrays import Floats

# In nats. An alphabet of 2^1000 stands in for an infinite one. Its entropy cannot exceed 693 nats,
# so a finite upper end of `entropy_range` must stay well below that.
_LARGEST_RANGE_WITHOUT_K = 600.0


@dataclass
class NsbPosterior(EntropyPosterior):
    """The posterior of Eq. 12, whose nodes lie on ``axis``."""

    axis: Axis

    def quantiles(self, probabilities: Floats) -> Floats:
        found = np.zeros((len(probabilities), self.table.size))
        for samples, (step, first, _), _, kept, *_ in _integrands(self.table, self.axis):
            # A quantile needs closer nodes than a moment does.
            finer = Window(step / 2, 2 * (first + kept.start), 2 * (first + kept.stop - 1))
            nodes = nodes_in(self.axis, finer)
            rho = np.exp(log_posterior(samples, nodes))
            found[:, samples.rows] = quantiles_over_betas(samples, nodes.beta, rho, probabilities)
        return np.where(np.isinf(self.estimate), math.inf, found)

    def beta_cl(self) -> Floats:
        found = beta_cl(self.table, self.axis.k)
        return np.where(np.isfinite(found), 0.0, found) if self.k == math.inf else found


def nsb(
    table: FingerprintTable, k: float, entropy_range: tuple[float, float] | None = None
) -> NsbPosterior:
    """Eq. 12, under the prior of Eq. 11.

    P(beta) is flat, or 1 where xi(beta) lies within ``entropy_range`` (nats) and 0 elsewhere.
    """
    # Once any category repeats, K = 2^1000 and an infinite K give the same result to all digits.
    axis = axis_for(min(k, float(MAX_ALPHABET)), entropy_range)
    mean, variance = np.zeros(table.size), np.zeros(table.size)
    for group in _integrands(table, axis):
        mean[group.samples.rows], variance[group.samples.rows] = _moments(group)
    std = np.sqrt(variance)
    ceiling = entropy_range[1] if entropy_range else math.inf
    if k == ceiling == math.inf:
        mean[table.n == table.seen] = std[table.n == table.seen] = math.inf
    elif k == math.inf and ceiling > _LARGEST_RANGE_WITHOUT_K:
        raise ValueError("with k infinite, entropy_range must end below 600 nats, or at infinity")
    return NsbPosterior(mean, std, table, k, axis)


def evidence(table: FingerprintTable, k: float, beta: Floats) -> Floats:
    """The log of Eq. 13 with P(beta) = 1, for each sample (rows) and beta (columns)."""
    bases = wolpert_wolf.evidence_bases(k, beta)
    blocks = [wolpert_wolf.log_evidence(samples, bases) for samples in matrices(table, k)]
    return np.concatenate(blocks) - table.n[:, None] * math.log(k)


def _integrands(table: FingerprintTable, axis: Axis) -> Iterator[Integrand]:
    for samples in matrices(table, axis.k) if axis.k > 1 else ():  # one category has no entropy
        yield from integrands(samples, axis)


def _moments(group: Integrand) -> tuple[Floats, Floats]:
    """Eq. 12. The variance is the mean variance at fixed beta plus the variance of the mean."""
    at_nodes = wolpert_wolf.entropy_moments(group.samples, group.nodes.beta[group.kept])
    means, variances, weights = at_nodes[0], at_nodes[1], group.weights
    norm = np.add.reduce(weights, axis=1)
    mean = np.vecdot(weights, means) / norm
    offsets = means - mean[:, None]
    variance = np.vecdot(weights, variances + offsets * offsets) / norm
    # Rounding can leave a mean just outside the possible range, from 0 to ln K.
    return np.minimum(np.abs(mean), math.log(group.samples.k)), variance
