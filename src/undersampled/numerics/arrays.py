"""The array types that the library passes around, and runs of equal values in an array."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]
Flags: TypeAlias = NDArray[np.bool_]


def run_lengths(values: NDArray[Any], width: int | None = None) -> tuple[Indices, Indices]:
    """Where each run starts, and its length. With ``width``, none crosses a row of that width."""
    is_edge = np.empty(values.size + 1, dtype=bool)
    np.not_equal(values[1:], values[:-1], out=is_edge[1:-1])
    is_edge[:: width or values.size or 1] = True
    edges = is_edge.nonzero()[0]
    return edges[:-1], edges[1:] - edges[:-1]
