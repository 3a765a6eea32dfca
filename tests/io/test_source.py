import gzip
import io
from pathlib import Path

import pytest
import xlsxwriter

import undersampled as us
from undersampled.io import source

ROWS = "samples-in-rows"
TEXT = "site,oak,ash\nZürich \u2013 Nord,5,1\nÅre,0,2\n"
COUNTS = {"Zürich \u2013 Nord": [5, 1], "Åre": [2]}
CELLS = [["site", "oak", "ash"], ["Zürich \u2013 Nord", 5, 1], ["Åre", "", 2.0]]


def workbook(**sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, line_end):
    assert read(TEXT.replace("\n", line_end).encode(encoding), ROWS).counts == COUNTS


def test_a_named_encoding(read, refusal):
    data = "site,a,b\nМосква,1,2\n".encode("cp1251")  # noqa: RUF001
    assert read(data, ROWS, encoding="cp1251").counts == {"Москва": [2, 1]}
    assert "unknown encoding" in refusal(data, ROWS, encoding="cyrilic")


def test_gzip(read, refusal):
    packed = gzip.compress(TEXT.encode())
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
    for content in (b"1\n" * 5000, gzip.compress(b"1\n" * 5000), workbook(data=CELLS)):
        assert "limit" in refusal(content, "counts")


def test_a_file_past_the_limit_is_not_read(tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(source.MAX_BYTES + 1)
    with (tmp_path / "huge.csv").open("rb") as file:
        with pytest.raises(ValueError, match="limit of 4 GB"):
            us.read_counts(file)
        assert file.tell() == 0


def test_a_workbook_with_notes_and_an_offset_table(read):
    table = [["Survey"], [], *(["", *row] for row in CELLS)]
    found = read(workbook(notes=[["Read me"]], data=table), ROWS)
    assert found.counts == COUNTS
    assert "sheet 'data'" in found.summary


def test_two_sheets_of_data_need_a_choice(read, refusal):
    book = workbook(spring=CELLS, autumn=CELLS[:2])
    assert "--sheet: 'spring', 'autumn'" in refusal(book, ROWS)
    assert list(read(book, ROWS, sheet="autumn").counts.values()) == [[5, 1]]
    assert "no sheet 'winter'" in refusal(book, ROWS, sheet="winter")


def test_a_spreadsheet_error_is_not_a_blank(refusal):
    book = workbook(data=[*CELLS, ["Bern", float("inf"), 1]])
    assert "row 4, column 2 ('oak'): '#DIV/0!'" in refusal(book, ROWS)


@pytest.mark.parametrize("name", ["plots.xls", "plots.ods"])  # written by xlwt and odfpy
def test_other_workbooks(read, name):
    content = (Path(__file__).parent / "data" / name).read_bytes()
    assert read(content, ROWS).counts == {"N": [5, 1], "Süd": [2], "7": [1, 1]}
