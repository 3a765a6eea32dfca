import math

import numpy as np
import pandas as pd
import pytest

from undersampled.io import typeset, writers
from undersampled.io.csvfiles import read_csv, read_last_column, write_csv
from undersampled.pipeline.storage import leftovers


@pytest.mark.parametrize("name", ["table.csv", "table.csv.gz"])
def test_a_csv_keeps_every_digit_and_name(tmp_path, name):
    frame = pd.DataFrame(
        {
            "label": ["NA", "007", "=1+1", "'=1", 'a,"b'],
            "value": [0.1 + 0.2, math.inf, math.nan, 5e-324, -1 / 3],
        }
    )
    write_csv(frame, tmp_path / name)
    assert read_csv(tmp_path / name).equals(frame)
    assert pd.read_csv(tmp_path / name)["label"][2] == "'=1+1"


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_csv_has_the_bytes_that_pandas_writes(monkeypatch, separator):
    monkeypatch.setattr(writers, "_ROWS_AT_ONCE", 4)
    frame = pd.DataFrame(
        {
            'a "float", named': [0.0, -0.0, math.nan, 1e16, 1e-5, -math.inf],
            "whole": [10**18, -1, 0, 0, 7, 7],
            "flag": [True, False] * 3,
            "text": ["a,b", "a\tb", 'say "a"', "two\nlines", None, "β"],
            "mixed": np.array([1, 1.0, True, "1", None, np.float64(0.1)], dtype=object),
            "whole or missing": pd.array([1, None, 3, 4, None, 6], dtype="Int64"),
        }
    )
    for table in (frame, frame[:0], frame[["text"]]):
        expected = table.to_csv(sep=separator, index=False, lineterminator="\n")
        assert writers.as_csv(dict(table), separator).decode() == expected


def test_the_last_column_is_read_with_every_digit(tmp_path):
    values = np.random.default_rng(0).random(50) ** 200
    write_csv({"bin": np.arange(50), "probability": values}, tmp_path / "table.csv.gz")
    assert read_last_column(tmp_path / "table.csv.gz").tolist() == values.tolist()


def test_markdown_keeps_a_name_as_text():
    row = typeset.markdown(pd.DataFrame({"Name": ["a|<b>*c*"], "N": [1]}), "").splitlines()[-1]
    assert row == r"| a\|\<b\>\*c\* | 1 |"


def test_leftovers_leave_out_the_results_of_another_config(tmp_path):
    current = ["paper/new.csv"]
    old = ["dropped/a.csv", "old.csv", "paper/data/old.csv"]
    for name in [
        *current,
        *old,
        "README.md",
        ".hidden",
        "overlay/paper/new.csv",
        "overlay/.records/lock",
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    assert leftovers(tmp_path, current) == old
