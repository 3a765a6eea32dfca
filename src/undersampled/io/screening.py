"""Tell counts from the other numbers in a table: totals, identifiers and measurements."""

import shlex
from collections import defaultdict
from collections.abc import Mapping
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from undersampled.io.headings import heads_measurements, heads_names, heads_totals
from undersampled.io.source import Source
from undersampled.io.wording import counted, listed, quoted
from undersampled.numerics.arrays import Flags, Indices

EDGE = 12  # totals and metadata stand within this many lines of a table's edge


class Lines(NamedTuple):
    """The rows of a matrix of counts, which are the file's rows or its columns."""

    kind: str  # "row" or "column"
    numbers: Indices  # in the file, from 1
    labels: list[str]  # blank where the file has none

    def name(self, line: int) -> str:
        """What the line is called in the options and in the output."""
        return self.labels[line] or self.place(line)

    def place(self, line: int) -> str:
        """Where the line is, for a message."""
        return f"{self.kind} {self.numbers[line]}"

    def take(self, kept: Flags) -> "Lines":
        """The chosen lines."""
        labels = list(compress(self.labels, kept.tolist()))
        return Lines(self.kind, self.numbers[kept], labels)

    def edges(self) -> list[int]:
        """The first and last few lines."""
        everything = range(len(self.labels))
        return sorted({*everything[:EDGE], *everything[-EDGE:]})


def refuse_unless_kept(source: Source, lines: Lines, suspects: list[int], doubt: str) -> None:
    """Stop at numbers that may not be counts, unless the user has said that they are."""
    suspects = [line for line in suspects if lines.name(line) not in source.options.keep][:EDGE]
    if suspects:
        names = list(map(lines.name, suspects))
        words = [shlex.quote(name) if name.isprintable() else quoted(name) for name in names]
        ignore, keep = (
            " ".join(f"--{verb} {word}" for word in words) for verb in ("ignore", "keep")
        )
        subject = listed(names) if lines.labels[suspects[0]] else "it"
        raise source.error(f"{subject} {doubt}. Say {ignore}, or {keep}", lines.place(suspects[0]))


def unignored(source: Source, rows: Lines, ignored_columns: Mapping[str, int] = {}) -> Flags:
    """The rows that --ignore does not name. A name that is nowhere is a typing error."""
    kept = np.ones(len(rows.labels), dtype=bool)
    columns = {*ignored_columns, *(f"column {i + 1}" for i in ignored_columns.values())}
    for name in source.options.ignore:
        named = [i for i, text in enumerate(rows.labels) if name in (text, rows.place(i))]
        if named and name in columns:
            both = f"'{rows.place(named[0])}' or 'column {ignored_columns[name] + 1}'"
            raise source.error(f"{quoted(name)} names a row and a column: ignore {both}")
        if not named and name not in columns:
            raise source.error(f"there is no row or column {quoted(name)} to ignore")
        kept[named] = False
    if source.options.ignore:
        source.notes.append(f"ignored {listed(source.options.ignore)}")
    if not kept.any():
        raise source.error("--ignore leaves no rows")
    return kept


def find_totals(source: Source, counts: NDArray[Any], lines: Lines, across: Lines) -> Flags:
    """The lines that both their name and their values show to be totals.

    A line that shows only one of the two signs is refused, because either guess could be wrong.
    """
    sums = counts.sum(axis=1, dtype=float)
    is_total = np.zeros(len(sums), dtype=bool)
    large = np.flatnonzero((4 * sums >= sums.sum()) & (sums > 0)).tolist()
    if not large:
        return is_total
    # Where a total row meets a total column, the cell is often blank.
    compared = np.ones(counts.shape[1], dtype=bool)
    compared[[line for line in across.edges() if heads_totals(across.labels[line])]] = False
    everything = counts.sum(axis=0, dtype=float)[compared]
    others = np.count_nonzero(sums) - 1
    for line in large:
        name = lines.labels[line]
        adds_up = others >= 2 and np.array_equal(2.0 * counts[line, compared], everything)
        if name in source.options.keep:
            continue
        if adds_up and heads_totals(name) and name != "all":
            is_total[line] = True
            source.notes.append(f"left out the total {lines.kind} {quoted(name)}")
        elif heads_totals(name):
            refuse_unless_kept(source, lines, [line], "may be a total")
        elif adds_up and line in (0, len(sums) - 1):
            # A few small numbers add up by chance.
            is_last_of_many = line > 0 and others >= 5 and sums[line] >= 100
            if is_last_of_many or (np.count_nonzero(everything) >= 3 and sums[line] >= 30):
                refuse_unless_kept(source, lines, [line], f"is the sum of the other {lines.kind}s")
    return is_total


def refuse_by_name(source: Source, lines: Lines, doubt: str) -> None:
    """Refuse a suspect name near the table's edge, and a subtotal anywhere."""
    subtotals = [
        line for line, text in enumerate(lines.labels) if "Total" in text or "btotal" in text
    ]
    suspects = [
        line
        for line in sorted({*lines.edges(), *subtotals})
        if any(
            heads(lines.labels[line]) for heads in (heads_names, heads_measurements, heads_totals)
        )
    ]
    refuse_unless_kept(source, lines, suspects, doubt)


def repeated(lines: Lines) -> list[list[int]]:
    """The groups of lines that share a label."""
    if len(set(lines.labels)) == len(lines.labels):
        return []
    groups = defaultdict(list)
    for line, text in enumerate(lines.labels):
        groups[text].append(line)
    return [group for text, group in groups.items() if text and len(group) > 1]


def repeat_error(source: Source, lines: Lines, group: list[int], advice: str) -> ValueError:
    """The refusal of a label that stands twice."""
    first, second = group[:2]
    problem = f"{quoted(lines.labels[first])} is also in {lines.place(first)}. {advice}"
    return source.error(problem, lines.place(second))


def merge_repeats(
    source: Source, counts: NDArray[Any], categories: Lines, default: str | None
) -> tuple[NDArray[Any], list[str]]:
    """Add up the lines of one category, if that is what the user wants. Also gives the labels."""
    choice = source.options.repeats or default
    groups = repeated(categories) if choice != "separate" else []
    labels = list(map(categories.name, range(len(counts))))
    if not groups:
        return counts, labels
    if choice is None:
        advice = "Say --repeats add for one category, or --repeats separate for two"
        raise repeat_error(source, categories, groups[0], advice)
    names = listed([categories.labels[group[0]] for group in groups], 2)
    source.notes.append(f"added up {counted(len(groups), 'repeated category')} ({names})")
    merged = np.array([counts[group].sum(axis=0) for group in groups])
    single = np.delete(np.arange(len(counts)), np.concatenate(groups))
    order = [*single, *(group[0] for group in groups)]
    return np.vstack([counts[single], merged]), [labels[line] for line in order]
