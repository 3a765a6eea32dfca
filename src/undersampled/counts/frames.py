"""The frames of pandas, polars, Arrow and xarray, whose labels must not be lost or counted."""

import sys
from typing import Any

import numpy as np

from undersampled.counts.headings import are_alike, heads
from undersampled.counts.labels import is_missing
from undersampled.counts.validation import is_number

# What pandas and polars call the column that `size` and `len` make.
_SIZES = ("size", "len", 0)


def is_pandas(values: Any) -> bool:
    """Whether it is a Series or DataFrame. If pandas was never imported, it cannot be one."""
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(values, pandas.Series | pandas.DataFrame)


def as_pandas(values: Any) -> Any:
    """Another library's labelled container as a Series or DataFrame. Anything else is unchanged."""
    library = type(values).__module__.partition(".")[0]
    coordinates = getattr(values, "coords", {}).values() if library == "xarray" else ()
    if labelled := {dimension for labels in coordinates for dimension in labels.dims}:
        if values.ndim > 2 or labelled - set(values.indexes):
            raise ValueError(
                "labels are read from a DataArray of one or two dimensions, with an index for "
                "each that has coordinates. If the order is all that matters, pass .to_numpy()"
            )
        return values.to_pandas()
    if library == "polars" and hasattr(getattr(values, "dtype", None), "fields"):
        values = values.struct.unnest()  # as the expression value_counts() gives it
    if library in ("polars", "pyarrow") and len(getattr(values, "shape", ())) == 2:
        import pandas as pd

        headings = values.columns if library == "polars" else values.column_names
        return pd.DataFrame({heading: np.asarray(values[heading]) for heading in headings})
    return values


def refuse_column_of_labels(frame: Any, name: str) -> None:
    """Refuse a DataFrame that has labels beside its counts, and show the call to make.

    ``name`` is how the user can write the frame.
    """
    has_row_labels = frame.index.name is not None or frame.index.dtype.kind not in "iu"
    if has_row_labels or frame.empty or frame.shape[1] < 2:
        return
    headings, first = frame.columns.tolist(), frame.iloc[0].tolist()
    labels = [h for h, value in zip(headings, first, strict=True) if not _is_count_like(value)]
    counted = []
    if frame.columns.name is None:  # else it was pivoted, and the headings are a variable's values
        labels = labels or [heading for heading in headings[:1] if _may_hold_names(frame, heading)]
        counted = [heading for heading in headings_of_counts(headings) if heading not in labels]
    if not (labels or counted):
        return
    others = frame.columns.difference(labels, sort=False).tolist()
    if counted or len(others) == 1:
        column = (counted or others)[-1]
        labels = [heading for heading in headings if heading != column]
        call = f"{name}.groupby({labels!r})[{column!r}].sum() if {column!r} holds the counts"
        if len(labels) > 1:
            call += f", and add .unstack(fill_value=0) if {labels[-1]!r} alone names the categories"
    elif others:
        call = f"{name}.set_index({labels!r}) if the other columns hold counts"
    else:
        call = f"{name}.value_counts() if each row is one observation"
    place = f"{name}.loc[{frame.index[0]}, {labels[0]!r}]"
    raise ValueError(
        f"{place} is {first[headings.index(labels[0])]!r}, which seems to be a label. "
        f"Pass {call}. If every column holds counts, pass {name}.to_numpy()"
    )


def refuse_lone_category(frame: Any, axis: int, name: str) -> None:
    """Refuse one sample's counts that would pass for many samples of one category."""
    categories = frame.axes[axis]
    if len(categories) == 1 < frame.shape[1 - axis]:
        (label,) = categories.tolist()
        if categories.name is None or heads(str(label), "counts"):
            raise ValueError(
                "each sample would have one category. For one sample, pass "
                f"{name}{'' if axis else '.loc'}[{label!r}]. For many, pass {name}.to_numpy()"
            )


def _may_hold_names(frame: Any, first: Any) -> bool:
    """Whether the first column is headed as names are or, beside one other, runs as they do."""
    if frame.shape[1] == 2 and not are_alike(*map(str, frame.columns)):
        numbers = frame.iloc[:, 0].to_numpy()
        if frame.dtypes.iloc[0].kind in "iuf" and len(set(numbers)) == len(numbers) > 1:
            is_rising = len(numbers) > 3 and (numbers[1:] > numbers[:-1]).all()
            if is_rising or np.ptp(numbers) == len(numbers) - 1:
                return True
    return heads(str(first), "names")


def _is_count_like(value: Any) -> bool:
    """A missing count is refused later, as what it is."""
    return is_number(value) or is_missing(value)


def headings_of_counts(headings: list[Any]) -> list[Any]:
    """Among numbered columns 0 is just a number, and among several letters 'n' is just a letter."""
    if not any(isinstance(h, str) and (len(h) > 1 or len(headings) == 2) for h in headings):
        return []
    likely = headings if len(headings) <= 4 else [headings[0], headings[-1]]
    return [h for h in likely if heads(str(h), "counts") or h in _SIZES]
