"""`us.entropy`: check the input, pick the estimator, convert the unit."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from undersampled.counts import validation
from undersampled.counts.containers import as_table
from undersampled.counts.table import CountTable
from undersampled.estimators.closed_form import plugin
from undersampled.estimators.posterior import EntropyPosterior
from undersampled.estimators.registry import DEFAULT_METHOD, METHODS
from undersampled.measures.dependence.samples import excesses_of
from undersampled.measures.dependence.widened import widened_entropy
from undersampled.measures.result import Estimate


class EntropyEstimate(Estimate):
    """An estimate of entropy."""

    posterior: EntropyPosterior

    @property
    def effective_number(self) -> Any:
        """exp(H): how many equally likely categories would have this entropy."""
        with np.errstate(over="ignore"):
            return self._shaped(np.exp(self.posterior.estimate))

    @cached_property
    def beta_cl(self) -> Any:
        """For NSB, the beta that maximises the evidence: 0, infinite, or NaN if undefined."""
        return self._shaped(self.posterior.beta_cl())

    def columns(self, level: float = 0.95) -> dict[str, list[Any]]:
        """The table of ``undersampled entropy``. A sample with no data has no estimate in it."""
        table, k, shared = self.posterior.table, self.posterior.k, super().columns(level)
        tallies = {"n": table.n, "seen": table.seen, "singletons": table.categories_with(1)}
        status = shared.pop("status")
        shared["effective_number"] = np.ravel(self.effective_number).tolist()
        shared["plugin"] = self._in_unit(plugin(table, k).estimate).tolist()
        for name in ("estimate", "std", "low", "high", "effective_number"):
            shared[name] = np.where(table.n > 0, shared[name], np.nan).tolist()
        return {
            "sample": shared.pop("sample"),
            **{name: list(map(int, values)) for name, values in tallies.items()},
            "k": [k if k is None or k == math.inf else int(k)] * table.size,
            **shared,
            "status": status,
        }


def entropy(
    counts: Any,
    k: float | None = None,
    *,
    method: str = DEFAULT_METHOD,
    base: float | None = None,
    axis: int = -1,
    pool: bool = False,
    **options: Any,
) -> EntropyEstimate:
    """Estimate the entropy of the distribution that the counts were drawn from.

    Parameters
    ----------
    counts
        How often each category was seen: a list, array, dict, Counter, Series or `Fingerprint`
        for one sample; an array, DataFrame, sparse matrix or list of Fingerprints for many.
    k
        How many categories are possible, seen or not. It is never taken from the counts.
    method
        A name from ``undersampled.METHODS``.
    base
        The base of the logarithm: nats by default, 2 for bits.
    axis
        The axis along which the categories run.
    pool
        Add up the samples of a table into one. The result is for the population that all samples of
        their kind would add up to, so it allows for the variation between them.
    options
        The method's own: ``beta`` for ``"dirichlet"`` and ``"pseudocount"``, and
        ``entropy_range=(low, high)``, in the unit of ``base``, for ``"nsb"``.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise ValueError(f"method is {method!r}: choose from {', '.join(METHODS)}")
    chosen = METHODS[method]
    for name in options:
        if name not in chosen.options:
            raise ValueError(f"{name} is not an option of method {method!r}")
    if k is not None:
        k = validation.alphabet_size(k, allow_infinite=chosen.k != "finite")
    elif chosen.k.startswith("finite"):
        raise ValueError(f"method {method!r} needs k, the number of possible categories")
    nats_per_unit = validation.nats_per_unit(base)
    if options.get("entropy_range") is not None:
        options["entropy_range"] = _range_in_nats(options["entropy_range"], k, nats_per_unit)
    samples = as_table(counts, axis).pooled() if pool else as_table(counts, axis)
    check_seen(samples, k)
    posterior = chosen.function(samples.fingerprints, k, **options)
    posterior = widened_entropy(posterior, excesses_of(samples))
    return EntropyEstimate(posterior, method, samples.shape, samples.names, nats_per_unit)


def check_seen(samples: CountTable, k: float | None) -> None:
    """Refuse a sample with more than k categories."""
    for row in (samples.seen > (k or math.inf)).nonzero()[0].tolist():
        seen = samples.seen[row]
        raise ValueError(f"k is {k:.0f}, but {samples.describe(row)} has {seen:.0f} categories")


def _range_in_nats(given: Any, k: float | None, nats_per_unit: float) -> tuple[float, float]:
    try:
        low, high = given
    except (TypeError, ValueError):
        raise ValueError(f"entropy_range is {given!r}: it must be a pair (low, high)") from None
    largest = math.log(k or math.inf) / nats_per_unit
    if not (validation.is_number(low) and validation.is_number(high) and 0 <= low < high):
        raise ValueError(f"entropy_range is {given!r}: it needs 0 <= low < high")
    if low >= largest:
        raise ValueError(f"entropy_range is {given!r}, but k allows at most {largest:.6g}")
    return low * nats_per_unit, high * nats_per_unit


_BLOCK = 256  # samples are estimated this many at a time, so that progress can be shown


def entropy_table(
    samples: CountTable,
    *,
    level: float = 0.95,
    progress: Callable[[float], None] = lambda share: None,
    **arguments: Any,
) -> dict[str, list[Any]]:
    """The same as ``entropy(samples, **arguments).columns(level)``, for named samples."""
    parts, size = [], max(_BLOCK, len(samples) // 100)
    for first in range(0, len(samples), size):
        progress(first / len(samples))
        block = samples.take(np.arange(first, min(first + size, len(samples))))
        parts.append(entropy(block, **arguments).columns(level))
    columns = {name: [value for part in parts for value in part[name]] for name in parts[0]}
    # Some caveats show only in the table as a whole.
    whole = EntropyPosterior(samples.n, samples.n, samples.fingerprints, arguments.get("k"))
    for applies, reason in reversed(whole.caveats()):
        for row in applies.nonzero()[0]:
            columns["status"][row] = reason
    return columns
