"""Checks on users' numbers. A failure is a ValueError that names the value and its place."""

import math
from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undersampled.numerics.arrays import Floats

MAX_COUNT = 10**12
MAX_ALPHABET = 2**1000

Place = Callable[[tuple[int, ...]], str]


def indexed(name: str) -> Place:
    """Describe a place as ``name[2, 7]``."""
    return lambda index: f"{name}[{', '.join(map(str, index))}]" if index else name


def are_counts(values: NDArray[Any]) -> bool:
    """Whether a numeric array holds only whole numbers from 0 to MAX_COUNT."""
    if values.size == 0:
        return True
    in_range = values.item(values.argmin()) >= 0 and values.item(values.argmax()) <= MAX_COUNT
    return in_range and (values.dtype.kind != "f" or bool((values == np.floor(values)).all()))


def numeric(values: Any, place: Place) -> NDArray[Any]:
    """The values as an array of integers or floats, without a copy if they are one already."""
    if isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(float), np.nan)
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError("rows of counts must all have one length: pad them with zeros") from None
    if array.dtype.kind in "iuf":
        return array
    # NumPy turns [5, "x"] into two strings, so look for the culprit among the originals.
    array = np.asarray(values, dtype=object)
    for index, value in np.ndenumerate(array):
        _check_count(value, place, index)
    return array.astype(float)


def refuse_bad_count(values: NDArray[Any], place: Place) -> None:
    """Raise for the first value of a numeric array that is not a count."""
    as_floats = values.astype(float)
    good = (as_floats >= 0) & (as_floats <= MAX_COUNT) & (values == np.floor(values))
    for index in np.argwhere(~good)[:1].tolist():
        _check_count(values[tuple(index)], place, tuple(index))


def whole_numbers(values: Any, name: str) -> Floats:
    """Checked counts, as floats."""
    array = numeric(values, indexed(name))
    refuse_bad_count(array, indexed(name))
    return array.astype(float)


def _check_count(value: Any, place: Place, index: tuple[int, ...]) -> None:
    if isinstance(value, np.generic):
        value = value.item()
    if not is_number(value):
        problem = "counts must be numbers; for a list of observations pass Counter(observations)"
    elif value != value:
        problem = "a count is missing; write 0 for a category that was not seen"
    elif value < 0:
        problem = "counts cannot be negative"
    elif value > MAX_COUNT:
        problem = f"the limit is {MAX_COUNT:.0e}"
    elif value % 1:
        problem = "whole counts are needed, not proportions or normalised abundances"
    else:
        return
    raise ValueError(f"{place(index)} is {value!r}: {problem}")


def is_number(value: object) -> bool:
    """Whether the value is a real number. True and False are not."""
    return isinstance(value, (int, float, Real)) and not isinstance(value, bool)


def alphabet_size(k: Any, *, allow_infinite: bool = True) -> float:
    """The checked number of possible categories, as a float."""
    if isinstance(k, np.generic):
        k = k.item()
    if is_number(k):
        if k == math.inf:
            if allow_infinite:
                return math.inf
            raise ValueError("k is inf: a finite number of categories is needed here")
        if k > MAX_ALPHABET:
            raise ValueError(f"k is about 2^{math.log2(k):.1f}: the limit is 2^1000")
        if k >= 1 and k % 1 == 0:
            return float(k)
    raise ValueError(f"k is {k!r}: it must be a whole number of categories, at least 1")


def non_negative(value: Any, name: str) -> float:
    """A checked finite number, at least zero."""
    if not (is_number(value) and 0 <= value < math.inf):
        raise ValueError(f"{name} is {value!r}: it must be a finite number, at least 0")
    return float(value)


def nats_per_unit(base: Any) -> float:
    """ln(base): divide nats by it to get the unit that the user asked for."""
    if base is None:
        return 1.0
    if not (is_number(base) and 1 < base < math.inf):
        raise ValueError(f"base is {base!r}: it must be a number above 1, such as 2 for bits")
    return math.log(base)
