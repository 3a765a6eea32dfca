import numpy as np
import pytest

ROWS = "samples-in-rows"
COUNTS = {"n": {"oak": 4, "ash": 2, "elm": 1}, "s": {"ash": 2, "elm": 1}}
SHARES = "site,oak,ash,elm\nn,0.571,0.286,0.143\ns,0,0.667,0.333\n"


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("site,reads,oak,ash,elm\nn,7,0.571,0.286,0.143\ns,3,0,0.667,0.333\n", ROWS),
        ("site;oak;ash;elm;reads\nn;57,1%;28,6%;14,3%;7\ns;;66,7%;33,3%;3\n", ROWS),
        ("site,oak,ash,elm,reads\nn,571429,285714,142857,7\ns,0,666667,333333,3\n", ROWS),
        ("tree,n,s\noak,0.57,0\nash,0.29,0.67\nelm,0.14,0.33\nreads,7,3\n", "samples-in-columns"),
    ],
)
def test_totals_in_the_table(labelled, text, layout):
    assert labelled(text, layout, totals="reads") == COUNTS


def test_totals_in_the_metadata_or_one_for_all(labelled, write):
    metadata = write("m.csv", "id,reads,soil\ns,3,wet\nn,7,wet\n")
    assert labelled(SHARES, ROWS, totals="reads", metadata=metadata) == COUNTS
    pooled = labelled(SHARES, ROWS, totals="reads", metadata=metadata, pool_by="soil")
    assert pooled == {"wet": {"oak": 4, "ash": 4, "elm": 2}}
    assert labelled("a,0.5\nb,0.3\nc,0.2\n", totals=10) == {"input": {"a": 5, "b": 3, "c": 2}}


def test_shares_without_totals_name_the_option(refusal):
    assert "--totals" in refusal(SHARES, ROWS)


@pytest.mark.parametrize("style", [".17g", ".6g", ".4f", ".3e"])
def test_counts_come_back_with_the_right_total_only(read, style):
    counts = np.bincount(np.random.default_rng(5).zipf(1.4, 3001) % 500)
    text = "".join(f"c{i},{count / 3001:{style}}\n" for i, count in enumerate(counts))
    assert read(text, totals=3001).only == sorted(counts[counts > 0], reverse=True)
    for wrong in (1000, 2900, 3100, 6002, 10**6):
        with pytest.raises(ValueError, match="do not turn back"):
            read(text, totals=wrong)


@pytest.mark.parametrize(
    ("text", "total"), [("a,0.52\nb,0.48\n", 7), ("a,0.5\nb,0.3\n", 10), ("a,0.5\nb,0.5\n", 0)]
)
def test_shares_that_are_not_of_this_total(read, text, total):
    with pytest.raises(ValueError, match="do not turn back"):
        read(text, totals=total)
