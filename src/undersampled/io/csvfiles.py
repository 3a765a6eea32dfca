"""Read and write the workflow's CSV files, so that the same numbers give the same bytes."""

import gzip
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import safer

from undersampled.io.writers import Table, as_csv, as_typed
from undersampled.numerics.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd

# Columns that hold names from the config: "007" and "NA" are names there.
_NAMES = dict.fromkeys(
    ["distribution", "estimator", "prior", "label", "estimator_label", "sample", "other"], str
)


def write_csv(table: "Table | pd.DataFrame", path: str | Path) -> None:
    """Write every digit, gzipped if the name ends in .gz.

    Text that a spreadsheet would run as a formula gets an apostrophe, which `read_csv` removes.
    """
    content = as_csv({name: table[name] for name in map(str, table)})
    if Path(path).suffix == ".gz":
        content = gzip.compress(content, compresslevel=1, mtime=0)
    with safer.open(path, "wb", temp_file=True) as file:  # two jobs may write one distribution
        file.write(content)


def read_csv(path: str | Path) -> "pd.DataFrame":
    """Read back exactly what `write_csv` wrote."""
    import pandas as pd  # it would take most of the time of a job that only draws samples

    # Before 3.1, pandas drops a number's last bits unless told not to.
    exact: dict[str, Any] = {"float_precision": "round_trip"} if pd.__version__ < "3.1" else {}
    frame: pd.DataFrame = pd.read_csv(
        path, dtype=_NAMES, keep_default_na=False, na_values=[""], **exact
    )
    for name in frame.select_dtypes(["object", "string"]):
        # A column has few distinct texts, and they rarely need a change.
        if any(as_typed(value) is not value for value in frame[name].unique()):
            frame[name] = frame[name].map(as_typed)
    return frame


def read_last_column(path: str | Path) -> Floats:
    """The numbers in a file's last column, read without pandas."""
    return np.loadtxt(path, delimiter=",", skiprows=1, usecols=-1, ndmin=1)
