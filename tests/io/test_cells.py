import pytest

TABLE = "site;a;b\nx;{};1\ny;7;1\n"
ROWS = "samples-in-rows"


@pytest.mark.parametrize(
    "cell",
    ["1200", " 1200 ", "+1200", "1200.0", "1200,00", "1.2e3", "1,2E+03", "1 200", "1\xa0200",
     "1'200", "1,200.0", "1.200,0", "1200.000", "1.200000000000000000e+03"],
)  # fmt: skip
def test_spellings_of_a_count(read, cell):
    assert read(TABLE.format(cell), ROWS).counts["x"] == [1200, 1]


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("0.5", "not proportions"),
        ("12,5", "not proportions"),
        ("-1", "negative"),
        ("1e13", "limit"),
        ("1e999", "limit"),
        ("99999999999999999999", "limit"),
        *((cell, "is not a count") for cell in ("nan", "NA", "inf", "many", "5%", "1_0", "1.2.3")),
    ],
)
def test_a_bad_cell_is_refused_by_row_and_column(refusal, cell, reason):
    message = refusal(TABLE.format(cell), ROWS)
    assert f"input, row 2, column 2 ('a'): '{cell}'" in message
    assert reason in message


@pytest.mark.parametrize(("cell", "decimal", "other"), [("2.000", ".", ","), ("2,000", ",", ".")])
def test_three_digits_after_a_mark_need_the_decimal_mark(read, refusal, cell, decimal, other):
    assert "--decimal" in refusal(TABLE.format(cell), ROWS)
    assert read(TABLE.format(cell), ROWS, decimal=decimal).counts["x"] == [2, 1]
    assert read(TABLE.format(cell), ROWS, decimal=other).counts["x"] == [2000, 1]


def test_a_comma_in_a_comma_separated_cell_separates_thousands(read):
    assert read('site,a,b\nx,"1,200","1,000,000"\n', ROWS).only == [1_000_000, 1200]


def test_counts_beyond_32_bits(read):
    samples = read("a 5000000000\nb 1000000000\n")
    assert samples.only == [5 * 10**9, 10**9]
