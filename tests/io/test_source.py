import bz2
import gzip
import lzma
import tracemalloc

import pytest

import undersampled as us
from undersampled.io import source

ROWS = "samples-in-rows"
TEXT = "site,oak,ash\nZürich \u2013 Nord,5,1\nÅre,0,2\n"
COUNTS = {"Zürich \u2013 Nord": [5, 1], "Åre": [2]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding), ROWS).counts == COUNTS


def test_a_named_encoding(read, refusal):
    data = "site,a,b\nМосква,1,2\n".encode("cp1251")  # noqa: RUF001
    assert read(data, ROWS, encoding="cp1251").counts == {"Москва": [2, 1]}
    assert "unknown encoding" in refusal(data, ROWS, encoding="cyrilic")


@pytest.mark.parametrize("encoding", ["utf-8", "rot13"])
def test_a_named_encoding_is_obeyed(refusal, encoding):
    data = "site,a,b\nŁódź,1,2\n".encode("cp1250")
    assert f"cannot be read with --encoding {encoding}" in refusal(data, ROWS, encoding=encoding)


@pytest.mark.parametrize("packer", [gzip, bz2, lzma])
def test_compressed_files(read, refusal, packer):
    packed = packer.compress(TEXT.encode())
    assert read(packed, ROWS).counts == COUNTS
    assert "damaged or incomplete" in refusal(packed[:-12], ROWS)


def test_a_path_names_the_only_sample(tmp_path):
    path = tmp_path / "day 7.txt.gz"
    path.write_bytes(gzip.compress(b"a 2\nb 1\n"))
    samples = us.read_counts(str(path))
    assert samples.names == ["day 7"]
    assert samples["day 7"] == us.Fingerprint([1, 2], [1, 1])


@pytest.mark.parametrize("content", [b"", b" \n\n", b"\xef\xbb\xbf"])
def test_an_empty_file(refusal, content):
    assert "empty" in refusal(content)


def test_binary_files(refusal):
    assert "NUL" in refusal(b"BZh91AY\0\0")
    assert "HDF5 file is damaged" in refusal(b"\x89HDF\r\n\x1a\n\0\0\0")
    assert "workbook" in refusal(b"PK\x03\x04 cut short")


def test_the_size_limit_holds_after_unpacking_too(monkeypatch, refusal):
    monkeypatch.setattr(source, "MAX_BYTES", 8000)
    for content in (b"1\n" * 5000, gzip.compress(b"1\n" * 5000)):
        assert "limit" in refusal(content, "counts")


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    with (tmp_path / "huge.csv").open("rb") as file:
        with pytest.raises(ValueError, match="limit of 4 GB"):
            us.read_counts(file)
        assert file.tell() == 0


def test_a_file_that_would_unpack_past_the_limit_is_refused_early(monkeypatch, refusal):
    monkeypatch.setattr(source, "MAX_BYTES", 10**8)
    packed = gzip.compress(b"".join(b"a%d 1\n" % i for i in range(10**5)), 1) * 140
    tracemalloc.start()
    assert "limit" in refusal(packed)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * len(packed) + 2 * 10**7 < 10**8
