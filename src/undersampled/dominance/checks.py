"""Checks on this package's arguments. Each returns a float array, or names the bad value."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike

from undersampled.counts.validation import MAX_ALPHABET, indexed, is_number
from undersampled.numerics.arrays import Flags, Floats

Criterion: TypeAlias = Literal["matrix", "total"]
Region: TypeAlias = Literal["epsilon", "exact"]

_SUM_TOLERANCE = 1e-6  # lets single-precision probabilities through


def strength(values: ArrayLike) -> Floats:
    return _checked(values, "strength", lambda s: s >= 0, "a number, at least 0")


def categories(values: ArrayLike) -> Floats:
    def is_good(k: Floats) -> Flags:
        return (k >= 2) & (k <= float(MAX_ALPHABET)) & np.equal(k, np.floor(k))

    return _checked(values, "k", is_good, "a whole number of categories, from 2 to 2^1000")


def draws(values: ArrayLike) -> Floats:
    def is_good(n: Floats) -> Flags:
        return (n >= 1) & np.equal(n, np.floor(n))

    return _checked(values, "n", is_good, "a whole number of draws, at least 1, or inf")


def share(values: ArrayLike, name: str) -> Floats:
    return _checked(values, name, lambda x: (x >= 0) & (x <= 1), "a number from 0 to 1")


def chances(values: ArrayLike, name: str) -> Floats:
    """Probability vectors along the last axis."""
    array = share(values, name)
    if array.ndim == 0 or array.shape[-1] < 2:
        raise ValueError(f"{name} needs a probability for each of at least 2 categories")
    totals = array.sum(axis=-1)
    for index in np.argwhere(abs(totals - 1) > _SUM_TOLERANCE)[:1].tolist():
        place = indexed(name)(tuple(index))
        raise ValueError(f"{place} sums to {totals[tuple(index)]:.9g}: it must sum to 1")
    normalised: Floats = array / totals[..., None]
    return normalised


def choice(value: object, name: str, choices: Any) -> None:
    """Check a string against a Literal type."""
    if not isinstance(value, str) or value not in get_args(choices):
        raise ValueError(f"{name} is {value!r}: choose from {', '.join(get_args(choices))}")


def _checked(values: ArrayLike, name: str, is_good: Callable[[Floats], Flags], need: str) -> Floats:
    try:
        given = np.asarray(values)
    except ValueError:
        raise ValueError(f"the rows of {name} must all have one length") from None
    if given.dtype.kind in "iuf":
        array: Floats = given.astype(float)
    else:  # integers beyond 64 bits, or something that is no number
        given = np.asarray(values, dtype=object)
        usable = [is_number(x) and (abs(x) < 2**1023 or x == np.inf) for x in given.flat]
        array = np.where(np.reshape(usable, given.shape), given, np.nan).astype(float)
    for index in np.argwhere(~is_good(array))[:1].tolist():
        place = indexed(name)(tuple(index))
        raise ValueError(f"{place} is {given.item(*index)!r}: it must be {need}")
    array[array == 0] = 0  # -0.0 would turn 2 / s negative
    return array
