"""What a claim is, how numbers become a verdict, and how they are put in words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

REPRODUCED, QUALIFIED, NOT_REPRODUCED = "reproduced", "qualified", "not reproduced"
NOT_APPLICABLE = "not applicable"
VERDICTS = REPRODUCED, QUALIFIED, NOT_REPRODUCED, NOT_APPLICABLE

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
    """Our numbers in words, whether the claim holds as stated, and else whether it does in part."""

    ours: str
    reproduced: Condition
    qualified: Condition = False

    def verdicts(self) -> list[str]:
        """At the measured values, then at the worst and at the best."""
        return [
            REPRODUCED if fully else QUALIFIED if partly else NOT_REPRODUCED
            for fully, partly in zip(
                *map(_three_ways, (self.reproduced, self.qualified)), strict=True
            )
        ]


def case_by_case(ours: str, cases: Iterable[Condition]) -> Finding:
    """Reproduced if every case holds, and qualified if some do."""
    cases = list(cases)
    return Finding(ours, every(cases), some(cases))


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


class Claim(NamedTuple):
    """A claim in our words. Its ``test`` sees the ``evidence`` file and nothing else."""

    paper: str
    id: str
    kind: str  # headline, claim or cell
    claim: str
    published: str
    criterion: str
    evidence: str
    test: Test


class Claims(list[Claim]):
    """Claims of one paper."""

    def __init__(self, paper: str) -> None:
        super().__init__()
        self.paper = paper

    def add(
        self,
        claim: str,
        *,
        published: str,
        criterion: str,
        evidence: str,
        kind: str = "claim",
        id: str = "",
    ) -> Callable[[Test], Test]:
        """Decorate a claim's test, whose name is its id unless one is given."""

        def register(test: Test) -> Test:
            texts = claim, published, criterion, evidence
            self.append(Claim(self.paper, id or test.__name__, kind, *texts, test))
            return test

        return register


def judge(claims: Iterable[Claim], read: Callable[[str], pd.DataFrame]) -> pd.DataFrame:
    """claims.csv. ``read`` loads a result file by its path in the results folder."""
    read, rows = cache(read), []
    for claim in claims:
        try:
            finding = claim.test(read(claim.evidence))
            ours, verdicts = finding.ours, finding.verdicts()
        except NotApplicableError as reason:
            ours, verdicts = str(reason), [NOT_APPLICABLE]
        judged = {"ours": ours, "verdict": verdicts[0], "borderline": len(set(verdicts)) > 1}
        rows.append(claim._asdict() | judged)
    asked = ["paper", "claim", "published", "ours", "criterion", "verdict", "evidence"]
    return pd.DataFrame(rows)[[*asked, "id", "kind", "borderline"]]


ESTIMATORS, DRAWS = "audit/estimators.csv", "audit/printed_draws.csv"

TYPICAL = ("dirichlet_0.0007", "dirichlet_0.02", "dirichlet_1")
ATYPICAL = ("half_empty", "zipf", "rough")
LABELS = dict(
    zip(
        TYPICAL + ATYPICAL,
        ["β = 0.0007", "β = 0.02", "β = 1", "half empty", "Zipf", "rough"],
        strict=True,
    )
)


def span(rows: pd.DataFrame, form: str) -> str:
    """The least and the greatest ``value``, or the one if they read the same."""
    ends = (format(end, "z" + form) for end in (rows["value"].min(), rows["value"].max()))
    return " to ".join(dict.fromkeys(ends))


def each(cases: Mapping[str, pd.DataFrame], form: str) -> str:
    """The `span` of each case.

    >>> each({"Zipf": pd.DataFrame({"value": [0.9, 0.3]})}, ".0%")
    '30% to 90% (Zipf)'
    """
    return ", ".join(f"{span(rows, form)} ({label})" for label, rows in cases.items())
