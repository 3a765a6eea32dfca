import pandas as pd
import pytest

from undersampled.studies.claims.judging import Claims, Finding, judge, own_rows, tally, within

ABOUT = dict.fromkeys(["section", "published", "criterion", "figure", "evidence"], "")


def judged(test, table, **about):
    claims = Claims("paper")
    claims.add("It holds", **ABOUT, **about)(test)
    return judge(claims, lambda _: table).iloc[0]


@pytest.mark.parametrize(
    ("cases", "corrected", "verdict"),
    [
        ("yyy", "", "reproduced"),
        ("yyn", "", "qualified"),
        ("ynn", "", "not reproduced"),
        ("yynn", "", "not reproduced"),
        ("n", "y", "qualified"),
        ("n", "n", "not reproduced"),
        ("ynn", "nyn", "qualified"),
        ("nnn", "ynn", "not reproduced"),
    ],
)
def test_the_one_rule(cases, corrected, verdict):
    finding = Finding("", *([case == "y" for case in text] for text in (cases, corrected)))
    row = judged(lambda _: finding, pd.DataFrame())
    assert (row["verdict"], row["cases"]) == (verdict, f"{cases.count('y')} of {len(cases)}")


@pytest.mark.parametrize(
    ("values", "verdict", "borderline"),
    [
        ([0.5, 0.5, 0.5], "reproduced", False),
        ([0.5, 0.5, 0.95], "reproduced", True),
        ([0.5, 0.5, 1.05], "qualified", True),
        ([0.5, 0.5, 2], "qualified", False),
        ([0.5, -0.05, 2], "not reproduced", True),
        ([0.5, -1, 2], "not reproduced", False),
        ([0.5, float("nan"), 2], "not reproduced", False),
    ],
)
def test_a_verdict_is_borderline_when_the_limits_straddle_a_threshold(values, verdict, borderline):
    def each_in_range(table):
        return Finding("", [within(table[i : i + 1], 0, 1) for i in range(3)])

    table = pd.DataFrame({"value": values}).eval("low = value - 0.1\nhigh = value + 0.1")
    row = judged(each_in_range, table)
    assert (row["id"], row["verdict"], row["borderline"]) == ("each_in_range", verdict, borderline)


def test_a_claim_sees_only_the_rows_that_it_names():
    table = pd.DataFrame({"law": ["a", "a", "a", "b"], "n": [1, 2, float("inf"), 1]})
    rows = {"law": "a", "n": (1, float("inf"))}
    row = judged(lambda seen: Finding(str(list(seen.index)), [True]), table, rows=rows)
    assert row["ours"] == str(list(own_rows(table, row["rows"]).index)) == "[0, 2]"


@pytest.mark.parametrize(
    ("holds", "sentence"), [(False, "No."), (True, "It holds: reproduced (7).")]
)
def test_the_sentence_about_a_failure_is_used_only_on_failure(holds, sentence):
    row = judged(lambda _: Finding("7", [holds], failure="No"), pd.DataFrame())
    assert row["sentence"] == sentence


def test_cells_and_unpublished_numbers_stay_out_of_the_count():
    kinds = ["headline", "claim", "claim", "cell", "unpublished"]
    verdicts = ["not reproduced", "reproduced", "reproduced", "qualified", "not reproduced"]
    claims = pd.DataFrame({"kind": kinds, "verdict": verdicts})
    assert list(tally(claims).items()) == [("reproduced", 2), ("not reproduced", 1)]
    assert tally(claims, ["cell"]) == {"qualified": 1}
