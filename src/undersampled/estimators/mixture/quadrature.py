"""The integral over shape and scale, for each case.

The counts enter through b' alone. So the outer integral runs over b', with nodes that follow the
ridge, and only it touches the counts. The inner one runs across the ridge, over a at fixed b'.
"""

from typing import NamedTuple

import numpy as np

from undersampled.estimators.mixture import model
from undersampled.estimators.mixture.cases import Cases
from undersampled.estimators.mixture.ridge import Ridge, ridge_at
from undersampled.numerics.arrays import Flags, Floats

_NEGLIGIBLE = 10.0  # a node this far below the peak, in the log, ends the window
_RESOLVED = 5.0  # the peak is resolved when its two neighbours together fall by less than this
_ROUNDS = 30


class Rule(NamedTuple):
    """How many nodes to use."""

    search: int
    along: int
    across: Floats  # the inner nodes, in widths of the ridge
    across_weights: Floats


def rule(search: int, along: int, step: float, first: int, last: int) -> Rule:
    """The inner nodes are 2 sinh(u / 2) at multiples of a step. Small a has the longer tail."""
    u = step * np.arange(first, last + 1)
    return Rule(search, along, 2 * np.sinh(u / 2), step * np.cosh(u / 2))


class Window(NamedTuple):
    """Where a case's posterior lies in ln b. Each field is a column."""

    low: Floats
    high: Floats
    centre: Floats
    scale: Floats


class Nodes(NamedTuple):
    """A quadrature of each case's posterior. Arrays are shaped (case, along, across)."""

    log_evidence: Floats  # (case,)
    log_b_after: Floats  # (case, along)
    weights: Floats  # they sum to 1 for each case
    log_1_plus_a: Floats
    log_rate: Floats  # ln(-ln P(0))
    log_unseen: Floats  # the expected number of bins without a count


def _spread(window: Window, count: int) -> tuple[Floats, Floats]:
    """Nodes centre + scale sinh(u) at even steps of u across the window, and their weights."""
    first = np.arcsinh((window.low - window.centre) / window.scale)
    step = (np.arcsinh((window.high - window.centre) / window.scale) - first) / (count - 1)
    u = first + step * np.arange(count)
    return window.centre + window.scale * np.sinh(u), window.scale * step * np.cosh(u)


def locate(cases: Cases, count: int) -> tuple[Window, Floats]:
    """Narrow each case's window until its peak is resolved. Also gives a rough log evidence."""
    low, high = model.log_b_range(cases)
    found = np.array([low, high, np.zeros_like(low), np.full_like(low, 4.0)])
    log_evidence, unresolved = np.empty(len(low)), np.arange(len(low))
    for _ in range(_ROUNDS):
        log_b, weights = _spread(Window(*found[:, unresolved]), count)
        density = _log_density_by_laplace(cases, ridge_at(cases, log_b))
        found[:, unresolved, 0], again = _narrowed(log_b, density)
        log_evidence[unresolved] = normalised(density + np.log(weights))[1]
        if not again.any():
            break
        cases, unresolved = cases.take(again), unresolved[again]
    return Window(*found), log_evidence


def _log_density_by_laplace(cases: Cases, ridge: Ridge) -> Floats:
    """The log posterior density of ln b along the ridge, with a Gaussian profile across it."""
    density: Floats = (
        model.log_prior(cases, ridge.before)
        + model.log_of_counts(cases, ridge.after)
        + model.log_of_zeros(cases, ridge.log_rate)[0]
        - cases.n * model.log_sum(ridge.log_a, 0.0)
        + np.log(np.sqrt(2 * np.pi) * ridge.width * ridge.stretch)
    )
    return density


def _narrowed(x: Floats, density: Floats) -> tuple[list[Floats], Flags]:
    """The next window, centred by a parabola through the peak, and whether to look again."""
    case, last = np.arange(len(x)), x.shape[1] - 1
    peak = density.argmax(axis=1)
    density = density - density[case, peak, None]
    matters = density > -_NEGLIGIBLE
    low = x[case, np.maximum(matters.argmax(axis=1) - 1, 0)]
    high = x[case, np.minimum(last + 1 - matters[:, ::-1].argmax(axis=1), last)]
    three = case, np.minimum(np.maximum(peak, 1), last - 1) + np.array([[-1], [0], [1]])
    (x0, x1, x2), (y0, y1, y2) = x[three], density[three]
    rise, drop = (y1 - y0) / (x1 - x0), (y1 - y2) / (x2 - x1)
    curvature = np.maximum(2 * (rise + drop) / (x2 - x0), 16 / (high - low) ** 2)
    centre = np.minimum(np.maximum((x0 + x1) / 2 + rise / curvature, x0), x2)
    scale = np.maximum(2 / np.sqrt(curvature), (x2 - x0) / 16)
    # A plateau has little curvature, but its peak lies beside a cliff that needs close nodes.
    scale = np.minimum(scale, np.maximum(3.0, (high - low) / 30))
    return [low, high, centre, scale], (y0 + y2 < -_RESOLVED) | (x2 - x0 > 3 * scale)


def integrate(cases: Cases, window: Window, nodes: Rule) -> Nodes:
    """Lay the nodes in each case's window, and weight them by prior and likelihood."""
    log_b, weights = _spread(window, nodes.along)
    ridge = ridge_at(cases, log_b)
    log_along = model.log_of_counts(cases, ridge.after)
    log_along += np.log(weights * ridge.stretch * ridge.width)

    size, across = len(log_b), len(nodes.across)
    log_a = (ridge.log_a[..., None] + ridge.width[..., None] * nodes.across).reshape(size, -1)
    after = model.Shape._make(field.repeat(across, axis=1) for field in ridge.after)
    log_gap, log_1_plus_a = model.log_gap(log_a), model.log_sum(log_a, 0.0)
    before = model.shape_at(cases, after.log_b - np.exp(log_gap))
    log_rate = model.log_rate(cases, before, after, log_gap)
    of_zeros, log_unseen = model.log_of_zeros(cases, log_rate)
    log_weights = model.log_prior(cases, before) + of_zeros - cases.n * log_1_plus_a
    log_weights += (log_along[..., None] + np.log(nodes.across_weights)).reshape(size, -1)
    if not cases.exact:  # k is then an upper bound
        log_weights[np.exp(log_unseen) > cases.k - cases.seen] = -1e300

    weights, log_evidence = normalised(log_weights)
    at_nodes = np.broadcast_arrays(weights, log_1_plus_a, log_rate, log_unseen)
    grids = (values.reshape(size, -1, across) for values in at_nodes)
    return Nodes(log_evidence, ridge.after.log_b, *grids)


def normalised(log_weights: Floats) -> tuple[Floats, Floats]:
    """Each row's weights scaled to sum to 1, and the log of their former sum."""
    peak = log_weights.max(axis=1, keepdims=True)
    weights = np.exp(np.maximum(log_weights - peak, -600.0))
    total = weights.sum(axis=1, keepdims=True)
    return weights / total, (peak + np.log(total))[:, 0]
