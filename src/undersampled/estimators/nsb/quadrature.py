"""Find nodes on which the trapezoid rule integrates each sample's posterior over beta.

All samples start on one coarse grid. Each moves to finer nodes around its posterior mass until it
passes a test of the rule's error. A sample's step depends on its own counts alone, and samples
with the same step and neighbouring mass share their nodes.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from undersampled.counts.fingerprint_matrix import FingerprintMatrix
from undersampled.estimators.nsb.axis import Axis, Nodes, Window, first_window, nodes_in
from undersampled.estimators.wolpert_wolf import log_evidence
from undersampled.numerics.arrays import Flags, Floats, Indices

_NEGLIGIBLE = 30.0  # a weight is dropped if its logarithm is this far below the largest
# The periods, in steps, at which `_ripple` measures the integrand's Fourier amplitude. There are
# three, since the amplitude at a single period could vanish by chance.
_RIPPLE_PERIODS = np.array([[2.1], [2.17], [2.25]])
_RIPPLE_LIMIT = 2e-5
_FEWEST_NODES = 16
_STEP_IN_WIDTHS = 0.5  # a Gaussian passes the test with steps up to 0.6 of its width
# A step is divided by one of these. With few choices, many samples end up on the same nodes.
_FACTORS = np.array([2, 3, 4, 6, 8, 12, 16, 24, 32])
_MOST_NODES = 128
_NEIGHBOURS = np.array([[-1], [1]])
_FREE_OF_ROUNDING = 1e4  # up to this many draws, rounding error cannot disturb the test


class Integrand(NamedTuple):
    """The weights rho d xi of Eq. 12 for some samples, on the nodes ``kept`` of a window."""

    samples: FingerprintMatrix
    window: Window
    nodes: Nodes
    kept: slice
    weights: Floats  # a row for each sample, relative to its largest


def integrands(samples: FingerprintMatrix, axis: Axis) -> Iterator[Integrand]:
    """The posterior rho of Eq. 13, for groups of samples that together make up all of them."""
    seen, n = samples.seen, samples.n
    most_draws = n.item(n.argmax())
    pending = [(samples, first_window(axis, seen.item(seen.argmin()), most_draws))]
    limit = _RIPPLE_LIMIT if axis.is_even else _RIPPLE_LIMIT / 50
    while pending:
        samples, window = pending.pop()
        nodes = nodes_in(axis, window)
        log_weights = log_posterior(samples, nodes)
        weights = np.exp(log_weights)
        if most_draws <= _FREE_OF_ROUNDING:
            has_mass, passes = log_weights > -_NEGLIGIBLE, _ripple(weights) < limit
        else:
            rounding = _rounding_error(samples, nodes)
            has_mass = log_weights > -_NEGLIGIBLE - rounding[:, None]
            passes = (_ripple(weights) < limit + rounding) & (has_mass.sum(axis=1) >= _FEWEST_NODES)
        before, after = has_mass.argmax(axis=1), has_mass[:, ::-1].argmax(axis=1)

        done = passes.nonzero()[0]
        if len(done) < len(passes):
            for group, finer in _zoom(window, log_weights, passes, before, after):
                pending.append((samples.take(group), finer))
            if not len(done):
                continue
            samples, weights = samples.take(done), weights[done]
            before, after = before[done], after[done]
        kept = slice(min(before.tolist()), len(nodes.beta) - min(after.tolist()))
        yield Integrand(samples, window, nodes, kept, weights[:, kept])


def log_posterior(samples: FingerprintMatrix, nodes: Nodes) -> Floats:
    """The log of rho d xi at each node, less each sample's largest value."""
    log_weights = log_evidence(samples, nodes.bases) + nodes.log_prior
    log_weights -= np.maximum.reduce(log_weights, axis=1, keepdims=True)
    return log_weights


def _ripple(weights: Floats) -> Floats:
    """Each row's relative Fourier amplitude, at periods of just over two steps.

    The trapezoid rule's relative error is the amplitude at a period of one step, which the nodes
    cannot measure. But amplitudes fall at least geometrically with frequency, so that error is at
    most about the square of the amplitude measured here, which we call the ripple.
    """
    amplitudes = _harmonics(weights.shape[1]).dot(weights.T)
    ripple: Floats = np.hypot.reduce(amplitudes[1:]) / amplitudes[0]
    return ripple


def _rounding_error(samples: FingerprintMatrix, nodes: Nodes) -> Floats:
    """A bound on the rounding error of each sample's log weights.

    Finer nodes would not reduce it, so the test of convergence must allow for it. It is large only
    with millions of coincidences, and then the entropy hardly depends on beta.
    """
    n, coincidences = samples.n, np.abs(samples.n - samples.seen)
    # A known range of entropy can force a prior that expects more coincidences than there are.
    expected = n * n / (n + samples.k * nodes.beta[-1])
    size_of_terms = 60 + abs(math.log(nodes.beta[0]) - nodes.log_shrink)
    of_draws = 3e-16 * size_of_terms * np.maximum(coincidences, expected)
    error: Floats = of_draws + 2e-12 * np.minimum(coincidences, samples.seen)
    return error


def _zoom(
    window: Window, log_weights: Floats, passes: Flags, before: Indices, after: Indices
) -> Iterator[tuple[Indices, Window]]:
    """Choose finer nodes for the rows that failed the test.

    Rows that need the same step, and whose peaks are close together, share one window. ``before``
    and ``after`` count the nodes of negligible weight on either side of a row's mass.
    """
    size = log_weights.shape[1]
    peaks = log_weights.argmax(axis=1)
    # A Gaussian of width sigma falls by (step / sigma)^2 / 2 to either side of its peak.
    places = peaks + np.arange(0, log_weights.size, size)
    beside = log_weights.take(places + _NEIGHBOURS, mode="clip")
    wanted = np.sqrt(-beside[0] - beside[1]) / _STEP_IN_WIDTHS
    factors = _FACTORS.take(_FACTORS.searchsorted(wanted), mode="clip")
    factors = np.minimum(factors, np.maximum(_MOST_NODES // (size - before - after), 2))
    groups = factors * size + peaks * factors // 32
    groups[passes] = 0
    for key in sorted(set(groups.tolist()) - {0}):
        group, factor = (groups == key).nonzero()[0], key // size
        low = window.first + max(min(before[group].tolist()) - 1, 0)
        high = window.last - max(min(after[group].tolist()) - 1, 0)
        finer = Window(window.step / factor, low * factor, high * factor)
        if finer.step < 1e-14 or finer.last - finer.first > 2**16:
            raise ArithmeticError("the NSB integral did not converge; please report these counts")
        yield group, finer


@lru_cache(maxsize=256)
def _harmonics(size: int) -> Floats:
    phase = 2 * np.pi / _RIPPLE_PERIODS * np.arange(size)
    return np.vstack((np.ones(size), np.cos(phase), np.sin(phase)))
