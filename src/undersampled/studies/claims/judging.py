"""What a claim is, and the one rule that turns its numbers into a verdict.

A claim has one criterion, and its cases are the distributions, priors, estimators or printed
numbers that the paper's sentence names. `RULE` says how the cases decide.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

REPRODUCED, QUALIFIED, NOT_REPRODUCED = "reproduced", "qualified", "not reproduced"
NOT_APPLICABLE = "not applicable"
VERDICTS = REPRODUCED, QUALIFIED, NOT_REPRODUCED, NOT_APPLICABLE
RULE = {
    REPRODUCED: "Every case meets the criterion, as the paper is written",
    QUALIFIED: "More than half do, if need be after correcting a slip that the criterion names",
    NOT_REPRODUCED: "Half or fewer do",
    NOT_APPLICABLE: "The config leaves out the simulation that the claim is about",
}

# The other kinds are `cell`, of the first paper's Table 1, and `unpublished`.
COUNTED = ("headline", "claim")

FEWEST_REPLICATES = 100  # below this, the limits of a statistic cannot be trusted


@dataclass(frozen=True)
class Outcome:
    """Whether a condition holds as measured, and at the worst and best that chance allows."""

    holds: bool
    surely: bool
    possibly: bool

    def __bool__(self) -> bool:
        raise TypeError("combine outcomes with every() and some(), which keep their uncertainty")


Condition = Outcome | bool | np.bool_


def within(rows: pd.DataFrame, least: float = -np.inf, most: float = np.inf) -> Outcome:
    """Whether the ``value`` of every row lies in a range, given its limits ``low`` and ``high``."""

    def inside(lower: str, upper: str) -> bool:
        return bool(((rows[lower] >= least) & (rows[upper] <= most)).all())

    return Outcome(inside("value", "value"), inside("low", "high"), inside("high", "low"))


def at_least(count: int, conditions: Iterable[Condition]) -> Outcome:
    """Whether so many of them hold."""
    held = np.sum([_three_ways(condition) for condition in conditions], axis=0)
    return Outcome(*(held >= count).tolist())


def every(conditions: Iterable[Condition]) -> Outcome:
    """Whether all of them hold."""
    conditions = list(conditions)
    return at_least(len(conditions), conditions)


def some(conditions: Iterable[Condition]) -> Outcome:
    """Whether any of them holds."""
    return at_least(1, conditions)


def _three_ways(condition: Condition) -> tuple[bool, ...]:
    if isinstance(condition, Outcome):
        return condition.holds, condition.surely, condition.possibly
    return (bool(condition),) * 3


class Finding(NamedTuple):
    """Our numbers in words, and whether each case meets the criterion.

    ``corrected`` has the same cases once a slip in the paper is corrected. ``failure`` says in one
    sentence what is wrong, should the claim fail. Neither lets a claim choose its own verdict.
    """

    ours: str
    cases: Sequence[Condition]
    corrected: Sequence[Condition] = ()
    failure: str = ""

    def verdicts(self) -> list[str]:
        """By the `RULE`: at the measured values, then at the worst and at the best."""
        either = map(some, zip(self.cases, self.corrected or self.cases, strict=True))
        most = at_least(len(self.cases) // 2 + 1, either)
        return [
            REPRODUCED if fully else QUALIFIED if mostly else NOT_REPRODUCED
            for fully, mostly in zip(_three_ways(every(self.cases)), _three_ways(most), strict=True)
        ]

    def held(self) -> str:
        """How many cases meet the criterion as the paper is written."""
        return f"{sum(_three_ways(case)[0] for case in self.cases)} of {len(self.cases)}"


class NotApplicableError(Exception):
    """The results lack what a claim is about, since the config has left the paper's settings."""


def pick(table: pd.DataFrame, **wanted: Any) -> pd.DataFrame:
    """The rows with these values in these columns. A tuple asks for each of its values."""
    for column, choice in wanted.items():
        values = choice if isinstance(choice, tuple) else (choice,)
        table = table[table[column].isin(values)]
        if missing := [str(value) for value in values if not (table[column] == value).any()]:
            raise NotApplicableError(
                f"this config has no such result for {column}: {', '.join(missing)}"
            )
    if "replicates" in table and table["replicates"].min() < FEWEST_REPLICATES:
        raise NotApplicableError(f"this config has fewer than {FEWEST_REPLICATES} replicates")
    return table


def one(table: pd.DataFrame, **wanted: Any) -> Any:
    """The first such row."""
    return pick(table, **wanted).iloc[0]


def slope(rows: pd.DataFrame, y: str, x: str) -> float:
    """The power of x that y follows from the first row to the last."""
    logs = np.log(rows[[y, x]].to_numpy(dtype=float))
    rise, run = logs[-1] - logs[0]
    return float(rise / run)


Test = Callable[[pd.DataFrame], Finding]


@dataclass(frozen=True, kw_only=True)
class Claim:
    """A claim in our words. Its ``test`` sees those ``rows`` of the ``evidence`` and no others."""

    paper: str
    id: str
    claim: str
    section: str  # where the paper says it
    published: str  # its number, or its own words in quotation marks
    criterion: str
    figure: str  # the stem of the figure or table that bears on it
    evidence: str
    rows: Mapping[str, Any] = field(default_factory=dict)  # as `pick` takes them
    kind: str = "claim"
    test: Test


class Claims(list[Claim]):
    """Claims of one paper."""

    def __init__(self, paper: str) -> None:
        super().__init__()
        self.paper = paper

    def add(self, claim: str, *, id: str = "", **about: Any) -> Callable[[Test], Test]:
        """Decorate a claim's test, whose name is its id unless one is given."""

        def register(test: Test) -> Test:
            name = id or test.__name__
            self.append(Claim(paper=self.paper, id=name, claim=claim, test=test, **about))
            return test

        return register


COLUMNS = ["paper", "claim", "published", "ours", "criterion", "verdict", "evidence", "id", "kind"]
COLUMNS += ["borderline", "section", "cases", "sentence", "figure", "rows"]


def judge(claims: Iterable[Claim], read: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
    """claims.csv. ``read`` loads a result file by its path in the results folder."""
    read, rows = cache(read), []
    for claim in claims:
        try:
            finding = claim.test(pick(read(claim.evidence), **claim.rows))
            verdicts = finding.verdicts()
        except NotApplicableError as reason:
            finding, verdicts = Finding(str(reason), []), [NOT_APPLICABLE]
        judged = {
            "ours": finding.ours,
            "verdict": verdicts[0],
            "borderline": len(set(verdicts)) > 1,
            "cases": finding.held(),
            "sentence": _sentence(claim, finding, verdicts[0]),
            "rows": _query(claim.rows),
        }
        rows.append(vars(claim) | judged)
    return pd.DataFrame(rows)[COLUMNS]


def _sentence(claim: Claim, finding: Finding, verdict: str) -> str:
    if verdict == NOT_REPRODUCED and finding.failure:
        return f"{finding.failure}."
    return f"{claim.claim}: {verdict} ({finding.ours})."


def _query(rows: Mapping[str, Any]) -> str:
    """The same choice as `pick` makes, for `pandas.DataFrame.query`."""
    terms = (
        f"{column} in {list(choice)}" if isinstance(choice, tuple) else f"{column} == {choice!r}"
        for column, choice in rows.items()
    )
    return " and ".join(terms) or "all"


def own_rows(evidence: pd.DataFrame, rows: str) -> pd.DataFrame:
    """The part of a claim's evidence file that its entry ``rows`` in claims.csv selects."""
    return evidence if rows == "all" else evidence.query(rows)


def tally(claims: pd.DataFrame, kinds: Collection[str] = COUNTED) -> dict[str, int]:
    """How many rows of claims.csv, of these kinds, have each verdict that occurs.

    >>> tally(pd.DataFrame({"kind": ["claim", "cell", "unpublished"], "verdict": "qualified"}))
    {'qualified': 1}
    """
    counts = claims.loc[claims["kind"].isin(kinds), "verdict"].value_counts()
    return {verdict: int(counts[verdict]) for verdict in VERDICTS if verdict in counts}
