import gzip
import io
import pickle
import sys
import zipfile

import pandas as pd
import pytest

FRAME = pd.DataFrame({"oak": [5, 0], "2019": [1.0, 2.0]}, index=["007", 'a,"b"'])


def zipped(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, "a,1")
    return content.getvalue()


@pytest.mark.parametrize("frame", [FRAME, FRAME.rename_axis("site"), FRAME.reset_index()])
def test_a_wide_parquet_table(labelled, frame):
    expected = {"007": {"oak": 5, "2019": 1}, 'a,"b"': {"2019": 2}}
    assert labelled(frame.to_parquet(), "samples-in-rows") == expected


def test_parquet_records(read):
    frame = pd.DataFrame({"tree": pd.Categorical(["oak", "ash", "oak"]), "tags": [[1], [], [2]]})
    assert read(frame.to_parquet(), category_column="tree").only == [2, 1]


def test_parquet_needs_its_extra(refusal, monkeypatch):
    content = FRAME.to_parquet()
    assert "cannot be opened as a Parquet file" in refusal(content[:-9])
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    assert "extra 'parquet'" in refusal(content)


UNREAD = {
    "FASTQ": gzip.compress(b"@r1 1\nACGT\n+\nIIII\n"),
    "FASTA": b">otu1;size=5\n" + b"ACGT" * 15 + b"\n",
    "BAM": gzip.compress(b"BAM\x01\0\0\0\0"),
    "VCF": b"##fileformat=VCFv4.2\n",
    "R data": gzip.compress(b"X\n\0\0\0\x03\0\x04"),
    "pickle": pickle.dumps([1]),
    "JSON file, but no BIOM": b'{"id": 1, "oak": 5}',
    "zip archive": zipped("counts.csv"),
    "Word": zipped("word/document.xml"),
    "Kraken's list of reads": b"C\tr1\t562\t151\t562:13 0:4\n",
    "taxonomy summary": b"taxlevel\trankID\ttaxon\tdaughterlevels\ttotal\n0\t0\tRoot\t1\t9\n",
    "ganon": b"root\t1\t1\troot\t0\t0\t9\t9\t100.0\n",
    "Salmon": b"Name\tLength\tEffectiveLength\tTPM\tNumReads\nt1\t90\t40.5\t1e6\t7.000\n",
}


@pytest.mark.parametrize("name", UNREAD)
def test_a_format_that_is_not_read_is_named(refusal, name):
    assert name in refusal(UNREAD[name])
