"""The probabilities that a Dirichlet prior estimates from counts."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from undersampled.counts import validation
from undersampled.counts.containers import as_table


def probabilities(
    counts: Any, strength: float = 1.0, *, k: float | None = None, axis: int = -1
) -> Any:
    """The posterior mean (n_i + s / k) / (N + s), Eq. 2 of de Campos & Benavoli.

    ``k`` is the number of counts given, zeros included, unless more categories are possible. A
    dict, Series or DataFrame keeps its labels. ``strength=0`` is the MLE, and NaN without data.

    >>> probabilities([3, 0, 0, 1], strength=4)
    array([0.5  , 0.125, 0.125, 0.25 ])
    """
    strength = validation.non_negative(strength, "strength")
    as_table(counts, axis)  # names any bad count
    values = np.asarray(list(counts.values()) if isinstance(counts, Mapping) else counts)
    if values.ndim == 0:
        raise ValueError(f"a {type(counts).__name__} does not list every category: pass an array")
    values = values.astype(float)
    listed = values.shape[axis]
    k = validation.alphabet_size(listed if k is None else k, allow_infinite=False)
    if k < listed:
        raise ValueError(f"k is {k:.0f}, but there are {listed} counts")
    with np.errstate(invalid="ignore"):
        result = (values + strength / k) / (values.sum(axis=axis, keepdims=True) + strength)
    if isinstance(counts, Mapping):
        return dict(zip(counts, result.tolist(), strict=True))
    return type(counts)(result, *counts.axes) if hasattr(counts, "axes") else result
