import pandas as pd
import pytest

from undersampled.studies.claims.judging import Claims, case_by_case, judge, within


@pytest.mark.parametrize(
    ("values", "verdict", "borderline"),
    [
        ([0.5, 0.5], "reproduced", False),
        ([0.5, 0.95], "reproduced", True),
        ([0.5, 1.05], "qualified", True),
        ([0.5, 2], "qualified", False),
        ([-0.05, 2], "not reproduced", True),
        ([-1, 2], "not reproduced", False),
        ([float("nan"), 2], "not reproduced", False),
    ],
)
def test_a_verdict_is_borderline_when_the_limits_straddle_a_threshold(values, verdict, borderline):
    claims = Claims("paper")

    @claims.add("Both lie in [0, 1]", published="", criterion="", evidence="file.csv")
    def both(table):
        return case_by_case("", (within(table[i : i + 1], 0, 1) for i in (0, 1)))

    table = pd.DataFrame({"value": values}).eval("low = value - 0.1\nhigh = value + 0.1")
    row = judge(claims, lambda _: table).iloc[0]
    assert (row["id"], row["verdict"], row["borderline"]) == ("both", verdict, borderline)
