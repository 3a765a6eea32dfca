"""Where the nodes of the NSB integral lie, and the prior weight that each carries.

The nodes are evenly spaced in a variable u. It is mapped to t = ln(kappa) so that the integrand is
smooth in u and dies out at both ends, and on such a function the trapezoid rule converges
geometrically.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from undersampled.estimators.wolpert_wolf import (
    MAX_KAPPA,
    evidence_bases,
    prior_mean_slope,
    prior_moments,
)
from undersampled.numerics.arrays import Floats

# No valid sample has posterior mass outside these limits.
_LOWEST_LOG_KAPPA = -45.0
_HIGHEST_LOG_BETA = 90.0
_FIRST_STEP = 0.2
_NEGLIGIBLE_BETA = 1e-18
_PLATEAU_FROM = math.exp(12)


class Axis(NamedTuple):
    """The alphabet, and the limits of ln(kappa) if the hyperprior P(beta) sets any."""

    k: float
    limits: tuple[float, float] | None = None

    @property
    def is_even(self) -> bool:
        """Whether the nodes are about evenly spaced in t wherever a posterior can have its mass."""
        return self.k < _PLATEAU_FROM and not self.limits


class Window(NamedTuple):
    """The nodes u = step * j, for j from first to last."""

    step: float
    first: int
    last: int


class Nodes(NamedTuple):
    """Each node's beta, the log of its prior weight d xi, and its `evidence_bases`."""

    beta: Floats
    log_prior: Floats  # a row
    bases: Floats
    # The bases may be for a smaller K than the true one (see `nodes_in`). The log evidence that
    # they give is then off by this much for each coincidence, which is the same at every node.
    log_shrink: float


def axis_for(k: float, entropy_range: tuple[float, float] | None) -> Axis:
    """The axis for P(beta) = 1 where xi(beta) lies in the range, and 0 elsewhere."""
    if entropy_range is None:
        return Axis(k)
    return Axis(k, _limits(k, entropy_range))


def first_window(axis: Axis, seen: float, n: float) -> Window:
    """Coarse nodes for samples with at least ``seen`` categories seen and at most ``n`` draws."""
    step, first, last = _whole_window(axis)
    if seen > 5 and not axis.limits:
        # The log weight rises with t at a slope above seen - 2 - kappa (1 + ln N). So left of
        # this point it is at least 33 below its peak, and no node is needed there.
        lowest = math.log((seen - 2) / (1 + math.log(n))) - 1 - 33 / (seen - 2)
        first = max(first, math.floor(min(lowest, 5.0) / step))
    return Window(step, first, last)


@lru_cache(maxsize=64)
def _whole_window(axis: Axis) -> Window:
    if axis.limits:
        return Window(_FIRST_STEP, -20, 20)
    steps = np.arange(-100, 250, dtype=np.float64)
    log_kappa, _ = _stretch_tails(steps * _FIRST_STEP, math.log(axis.k))
    inside = steps[
        (log_kappa > _LOWEST_LOG_KAPPA) & (log_kappa < math.log(axis.k) + _HIGHEST_LOG_BETA)
    ]
    return Window(_FIRST_STEP, int(inside[0]), int(inside[-1]))


@lru_cache(maxsize=256)
def nodes_in(axis: Axis, window: Window) -> Nodes:
    """The window's nodes. Their prior weights are (d xi / dt) (dt / du) step, as in Eq. 11."""
    u = window.step * np.arange(window.first, window.last + 1, dtype=np.float64)
    log_kappa, dt_du = (
        _squeeze_between(u, *axis.limits) if axis.limits else _stretch_tails(u, math.log(axis.k))
    )
    # Only the largest alphabets reach MAX_KAPPA. Beyond it the evidence and the entropy no longer
    # change, so they are taken at the cap. The prior weight still falls as 1/beta, which the term
    # (capped - log_kappa) supplies.
    capped = np.minimum(log_kappa, math.log(MAX_KAPPA))
    beta = np.maximum(np.exp(capped) / axis.k, math.ulp(0.0))
    weight = prior_mean_slope(axis.k, beta) * dt_du * window.step
    log_prior = np.log(weight) + (capped - log_kappa)
    # While beta is negligible, K changes the evidence only by a constant factor. So we may compute
    # it for a smaller K at the same kappa, which loses fewer digits.
    shrink = min(1.0, beta[-1] / _NEGLIGIBLE_BETA)
    bases = evidence_bases(axis.k * shrink, beta / shrink)
    return Nodes(beta, log_prior[None], bases, math.log(shrink))


def _stretch_tails(u: Floats, log_k: float) -> tuple[Floats, Floats]:
    """t(u) and dt/du. Between kappa = 1 and K, t is about u. Outside, |t| grows exponentially.

    A sample without coincidences has a posterior that is flat in t up to kappa = K. On a large
    alphabet this plateau is hundreds of units wide. A logistic term in t(u) crosses it in a few
    steps, so that the number of nodes hardly grows with K.
    """
    start = math.log(_PLATEAU_FROM)
    plateau = max(0.0, log_k - start)
    detour = math.log1p(plateau)
    crossed = expit(u - start - detour)
    below, above = np.exp(-3.0 - u), np.exp(u - (log_k - plateau + 2 * detour + 3.0))
    t = u - below + above + plateau * crossed
    return t, 1.0 + below + above + plateau * crossed * (1.0 - crossed)


def _squeeze_between(u: Floats, low: float, high: float) -> tuple[Floats, Floats]:
    """t(u) and dt/du of the tanh-sinh rule, whose nodes crowd towards two finite limits."""
    inner = 2.0 * np.sinh(u)
    done, left = expit(inner), expit(-inner)
    t = np.where(u < 0, low + (high - low) * done, high - (high - low) * left)
    return t, (high - low) * done * left * 2.0 * np.cosh(u)


@lru_cache(maxsize=64)
def _limits(k: float, entropies: tuple[float, float]) -> tuple[float, float]:
    low, high = log_kappa_expecting(k, np.array(entropies)).tolist()
    return low, max(high, math.nextafter(low, math.inf))


def log_kappa_expecting(k: float, entropy: Floats) -> Floats:
    """The inverse of Eq. 8, by bisection: ln(kappa) at which xi takes each value."""
    log_k = math.log(k)
    low, step = (
        np.full(entropy.shape, _LOWEST_LOG_KAPPA),
        log_k + _HIGHEST_LOG_BETA - _LOWEST_LOG_KAPPA,
    )
    for _ in range(64):
        step /= 2
        xi, _ = prior_moments(k, np.exp(np.minimum(low + step, math.log(MAX_KAPPA))) / k)
        low += step * ((xi < entropy) | (entropy >= log_k))
    return low
