import pytest

HEADER = "Representative_Sequence\ttotal\tA\tB\n"
FULL = HEADER + "s1\t7\t5\t2\ns2\t3\t0\t3\ns3\t1\t1\t0\n"
COMPRESSED = (
    "#Compressed Format: groupIndex,abundance. For example 1,6 would mean the read has 6.\n"
    f"#2,A\t5,B\t\n{HEADER}s1\t7\t2,5\t5,2\ns2\t3\t5,3\ns3\t1\t2,1\n"
)


@pytest.mark.parametrize("text", [FULL, COMPRESSED])
def test_count_tables(labelled, text):
    assert labelled(text) == {"A": {"s1": 5, "s3": 1}, "B": {"s1": 2, "s2": 3}}


def test_a_count_table_without_groups(labelled):
    assert labelled("Representative_Sequence\ttotal\ns1\t7\ns2\t3\n") == {
        "input": {"s1": 7, "s2": 3}
    }


@pytest.mark.parametrize("last", ["s4\t9\t2,5", "s4\t1\t3,1", "s4\t1\t2,x", "s4"])
def test_a_compressed_row_that_was_cut_or_changed(refusal, last):
    assert "row 7" in refusal(COMPRESSED + last)


SHARED = (
    "label\tGroup\tnumOtus\tOtu1\tOtu2\tOtu3\t\n"
    "unique\tB\t3\t2\t1\t1\t\nunique\t7\t3\t0\t4\t1\t\n0.10\tB\t2\t3\t1\t\n0.10\t7\t2\t4\t1\t\n"
)


def test_mothur_levels(read, refusal):
    assert "--otu-level unique, among 'unique', '0.10'" in refusal(SHARED)
    assert read(SHARED, otu_level="unique").counts == {"B": [2, 1, 1], "7": [4, 1]}
    assert read(SHARED, otu_level="0.10").counts == {"B": [3, 1], "7": [4, 1]}
    assert read(SHARED[: SHARED.index("0.10")]).counts["B"] == [2, 1, 1]
    assert "row 5" in refusal(SHARED[:-4], otu_level="0.10")


def test_a_shared_file_of_asvs(read):
    assert read("label\tGroup\tnumASVs\tA1\tA2\nASV\tB\t2\t5\t1\n").counts == {"B": [5, 1]}


def test_mothur_is_never_read_by_columns(refusal):
    assert "leave out --layout" in refusal(SHARED[: SHARED.index("0.10")], "samples-in-columns")
