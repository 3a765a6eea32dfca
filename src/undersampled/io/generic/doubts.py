"""Tell counts from the other numbers in a table: totals, identifiers and measurements."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undersampled.io.generic.headings import are_alike, has_unit, heads
from undersampled.io.generic.lines import Lines
from undersampled.io.wording import Setting, listed, quoted
from undersampled.numerics.arrays import Flags

_EDGE = 12  # totals and measurements stand within this many lines of a table's edge
_COMMON_WORDS = {"the", "and", "was", "that", "with", "you", "all"}
_LINEAGE = re.compile(r"([a-z]|D_0)__|Unassigned")  # as QIIME 2 writes it
RANGE: tuple[str | Setting, ...] = (
    "where the counts begin and end with ",
    Setting("counts_from"),
    " and ",
    Setting("counts_to"),
)


def ask_about_measurements(
    lines: Lines, sums: NDArray[Any], ends: Sequence[object], text_after: Sequence[int] = ()
) -> None:
    """Ask once where the counts begin and end, if there is a sign of measurements among them.

    The ``ends`` that the user gave settle their half of the table.
    ``text_after`` lists the lines that a column of text parts from the next.
    """
    labels, size = lines.labels, len(lines.labels)
    edges = {*range(size)[:_EDGE], *range(size)[-_EDGE:]}
    edges |= {i for i, text in enumerate(labels) if "Total" in text or "btotal" in text}
    usual = {i for i in edges if heads(labels[i], "names", "measurements")}
    # In a table of words, 'time' and 'day' are words too. But an 'all' at an end may be a total.
    words = _COMMON_WORDS.intersection(labels)
    if words == {"all"} and (line := labels.index("all")) in (0, size - 1):
        others = np.delete(sums, [*usual, line])
        if len(others) > 1 and sums[line] >= others.sum():
            words, usual = set(), usual | {line}
    suspects = set() if words else usual
    for i in () if words else edges:
        beside = [text for text in labels[max(i - 1, 0) : i + 2] if not has_unit(text)]
        if has_unit(labels[i]) and not any(are_alike(labels[i], text) for text in beside):
            suspects.add(i)
    for i in text_after:
        if not are_alike(labels[i], labels[i + 1]):  # then the shorter side is in doubt
            suspects.update(range(i + 1) if 2 * (i + 1) <= size else range(i + 1, size))
    if _LINEAGE.match(labels[0]):  # QIIME 2 puts the samples' metadata after the taxa
        last_taxon = next(i for i in reversed(range(size)) if _LINEAGE.match(labels[i]))
        suspects.update(range(last_taxon + 1, size) if lines.kind == "column" else ())
    shown = listed(labels, 20) + (f", up to {quoted(labels[-1])}" if size > 20 else "")
    lines.ask(
        [i for i in sorted(suspects) if ends[2 * i >= size] is None],
        f"may hold no counts, and nor may other {lines.kind}s. Say ",
        *RANGE,
        f", among {shown}. Or say ",
    )


def ask_about_unlabelled(lines: Lines) -> None:
    """A stray cell outside the table makes a row or column that has no label."""
    if "" in lines.labels and any(lines.labels):
        suspects = [line for line, text in enumerate(lines.labels) if not text]
        lines.ask(suspects, f"has no label, unlike the other {lines.kind}s. Say ")


def without_totals(counts: NDArray[Any], rows: Lines, columns: Lines) -> tuple[Any, Lines, Lines]:
    """The table without its total row and total column."""
    is_row, is_column = ~_are_totals(rows, counts, columns), ~_are_totals(columns, counts.T, rows)
    if is_row.all() and is_column.all():
        return counts, rows, columns
    return counts[is_row][:, is_column], rows.take(is_row), columns.take(is_column)


def _are_totals(lines: Lines, counts: NDArray[Any], across: Lines) -> Flags:
    """The lines that both their name and their values show to be totals.

    A line that shows only one of the two signs is refused, because either guess could be wrong.
    """
    sums = counts.sum(axis=1, dtype=float)
    is_total = np.zeros(len(sums), dtype=bool)
    # Where a total row meets a total column, the cell is often blank, so it is not compared.
    first, last = (heads(across.labels[end], "totals") for end in (0, -1))
    compared = slice(first, len(across.labels) - last) if len(across.labels) > 1 else slice(None)
    others = np.count_nonzero(sums) - 1
    is_large = (4 * sums >= sums.sum()) & (sums > 0)
    for line in np.flatnonzero(is_large & ~lines.named_by("keep")).tolist():
        name, everything = lines.labels[line], counts.sum(axis=0, dtype=float)[compared]
        adds_up = others >= 2 and np.allclose(2.0 * counts[line, compared], everything, 1e-13, 0)
        if adds_up and heads(name, "totals") and name != "all":
            is_total[line] = True
            lines.source.notes.append(f"left out the total {lines.kind} {quoted(name)}")
        elif heads(name, "totals") and (adds_up or name != "all"):
            lines.ask([line], "may be a total. Say ")
        elif adds_up and line in (0, len(sums) - 1) and not _LINEAGE.match(name):
            # A few small numbers add up by chance.
            is_last_of_many = line > 0 and others >= 5 and sums[line] >= 100
            if is_last_of_many or (np.count_nonzero(everything) >= 3 and sums[line] >= 30):
                lines.ask([line], f"is the sum of the other {lines.kind}s. Say ")
    return is_total
