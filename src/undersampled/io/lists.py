"""Layouts that hold one sample: its counts, their histogram, or the observations themselves."""

import re
from collections import Counter
from itertools import chain, islice

import numpy as np

from undersampled.counts.fingerprint import Fingerprint, FingerprintTable
from undersampled.counts.table import CountTable
from undersampled.io import screening
from undersampled.io.body import read_body
from undersampled.io.cells import BLANK, WORD, CellValues, label
from undersampled.io.columns import Columns, find_columns, padded_codes
from undersampled.io.grid import Grid, skip_comments, with_free_labels
from undersampled.io.headings import heads_counts, heads_names
from undersampled.io.screening import Lines
from undersampled.io.separators import is_uniq_c
from undersampled.io.source import Source, lines_of, text_blocks
from undersampled.io.wording import counted, listed, quoted


def list_columns(grid: Grid) -> Columns:
    """The columns of a list, whose labels may hold spaces even where spaces separate."""
    if grid.separator == " ":
        rows = grid.top[len(grid.top) // 3 :]
        ends = grid.values.of(chain.from_iterable((row.cells[0], row.cells[-1]) for row in rows))
        first, last = (ends.reshape(-1, 2) > BLANK).mean(0) > 0.5
        widths = {len(row.cells) for row in rows}
        numeric_columns = (padded_codes(grid, rows, max(widths)) > BLANK).all(0).sum()
        is_table = len(widths) == 1 and (numeric_columns > 1 or widths == {1})
        if is_uniq_c(grid.source) or (first != last and not is_table):
            _refuse_spaced_thousands(grid.source, count_first=bool(first))
            grid = with_free_labels(grid, count_first=bool(first))
    return find_columns(grid)


def _refuse_spaced_thousands(source: Source, count_first: bool) -> None:
    """'the 1 644' may count 1644, unless a line like 'of 1200' or 'route 66 5' shows otherwise."""
    if source.options.separator or is_uniq_c(source):
        return
    line = r"(?m)^ *(?:{}) .*" if count_first else r"(?m) (?:{}) *$"
    doubt = re.search(line.format(r"[1-9]\d{0,2} \d{3}"), source.text)
    if doubt and not re.search(line.format(r"\d{4,}|\d+ (?!\d{3}\b)\d+"), source.text):
        row = source.text.count("\n", 0, doubt.start()) + 1
        raise source.error(
            f"the space in {quoted(doubt[0].strip())} may separate thousands. If so, put a tab "
            "between labels and counts. If a label holds a number, say --separator space",
            f"row {row}",
        )


def read_list(grid: Grid) -> CountTable:
    """Bare counts, or a label and a count in either order."""
    source, options = grid.source, grid.source.options
    columns = list_columns(grid)
    only_row = columns.codes[0, columns.used]
    is_across = len(columns.first_rows) == 1 and (
        (only_row > BLANK).all() or (len(only_row) > 2 and not columns.header)
    )
    if is_across and not (options.count_column or is_uniq_c(source)):
        across = np.flatnonzero(columns.used)
        body = read_body(columns, across.tolist(), [])
        lines = Lines("column", across + 1, [columns.headings[column] for column in across])
        counts, repeats = body.counts.T, "separate"
    else:
        count_column = _count_column(columns)
        others = [i for i in np.flatnonzero(columns.used).tolist() if i != count_column]
        named = [columns.find(options.category_column)] if options.category_column else others
        name_column = sorted(named, key=lambda i: not heads_names(columns.headings[i]))[:1]
        body = read_body(columns, [count_column], name_column, skip_rows=options.ignore)
        labels = body.labels[name_column[0]].tolist() if name_column else [""] * len(body.rows)
        counts, lines = body.counts, Lines("row", body.rows, labels)
        repeats = "add" if len(named) == 1 else "separate"
        source.notes.append(f"counts from {columns.place(count_column)}")
        if body.blanks[0]:
            source.notes.append(f"read {counted(body.blanks[0], 'blank cell')} as zero")

    kept = screening.unignored(source, lines)
    kept[kept] = ~screening.find_totals(
        source, counts[kept], lines.take(kept), Lines("column", np.array([1]), [""])
    )
    if repeats == "add" and "" in lines.labels:
        is_unlabelled = kept & (np.array(lines.labels, dtype=object) == "")
        if is_unlabelled.any():
            rows, total = counted(is_unlabelled.sum(), "row"), counts[is_unlabelled].sum()
            source.notes.append(f"left out {rows} with no label (count {total:,})")
        kept &= ~is_unlabelled
    counts, labels = screening.merge_repeats(
        source, counts[kept], lines.take(kept), default=repeats
    )
    return CountTable(counts.T, [source.stem], labels)


def _count_column(columns: Columns) -> int:
    source = columns.grid.source
    if source.options.count_column:
        return columns.find(source.options.count_column)
    if is_uniq_c(source):
        return 0
    numeric = np.flatnonzero(columns.numbers > 0.5).tolist()
    numeric = numeric or np.flatnonzero(columns.numbers > 0).tolist()
    if columns.has_row_numbers:
        del numeric[0]
    if source.options.category_column:
        numeric = [i for i in numeric if i != columns.find(source.options.category_column)]
    if not numeric:
        raise source.error(
            "no column holds counts; for one observation a row, use --layout symbols or long"
        )
    headed = [i for i in numeric if heads_counts(columns.headings[i])]
    unnamed = [i for i in numeric if not (columns.header and heads_names(columns.headings[i]))]
    for candidates in (numeric, headed, unnamed):
        if len(candidates) == 1:
            return int(candidates[0])
    choices = listed([columns.name(i) for i in numeric], 10)
    raise source.error(f"several columns hold numbers: choose one with --count-column: {choices}")


def read_histogram(grid: Grid) -> CountTable:
    """A count, and the number of categories that have it."""
    source = grid.source
    columns = find_columns(grid)
    pair = np.flatnonzero(columns.numbers > 0).tolist()
    if len(pair) == 3 and columns.has_row_numbers:
        del pair[0]
    if len(pair) != 2:
        raise source.error(
            "a histogram has two columns of numbers, a count and how many categories have it, "
            f"but this file has {len(pair)}"
        )
    body = read_body(columns, pair, [], blank_is_zero=False)
    counts, bins = body.counts.T.astype(float)
    first_rises, second_rises = ((np.diff(values) > 0).all() for values in (counts, bins))
    if source.options.count_column:
        count_column = columns.find(source.options.count_column)
        if count_column not in pair:
            raise source.error("it holds no counts", columns.place(count_column))
    elif first_rises or not (second_rises or len(np.unique(counts)) < len(counts)):
        count_column = pair[0]
    elif second_rises and heads_counts(columns.headings[pair[1]]):
        count_column = pair[1]
    else:
        raise source.error(
            "it does not rise from row to row, so the two columns may be swapped: say which holds "
            f"the counts with --count-column {pair[0] + 1} or --count-column {pair[1] + 1}",
            columns.place(pair[0]),
        )
    if count_column == pair[1]:
        counts, bins = bins, counts
    source.notes.append(f"counts from {columns.place(count_column)}")
    before_last = bins[counts.argsort()][-11:]
    if len(before_last) == 11 and before_last[-1] > 10 * max(before_last[:-1].max(), 1):
        source.notes.append(
            f"the last bin jumps from {before_last[-2]:,.0f} to {before_last[-1]:,.0f} categories "
            "and may be an overflow bin, but was read as written"
        )
    return CountTable.of_fingerprints(
        FingerprintTable.of([Fingerprint(counts, bins)]), [source.stem]
    )


def read_symbols(source: Source) -> CountTable:
    """One observation a line. The whole line is the symbol."""
    skip_comments(source)
    spellings = Counter(lines_of(text_blocks(source)))
    tally: Counter[str] = Counter()
    for line, times in spellings.items():
        tally[label(line)] += times
    del tally[""]
    if not tally:
        raise source.error("the file has only comments")
    first = next(iter(tally))
    if source.options.header:
        tally[first] -= 1
        source.notes.append(f"skipped the heading {quoted(first)}")
    elif source.options.header is None and _may_be_heading(first, tally):
        raise source.error(
            f"{quoted(first)} may be a heading or an observation: say --header or --no-header"
        )
    else:
        source.notes.append(f"counted every line from {quoted(first)} on")
    counts = np.fromiter(tally.values(), np.int64, len(tally))
    return CountTable(counts[None], [source.stem], list(tally))


def _may_be_heading(first: str, tally: Counter[str]) -> bool:
    """A first line is an observation if it recurs, is a number, or is a code like the rest."""
    if tally[first] > 1 or len(tally) == 1:
        return heads_names(first)
    if CellValues(".", comma_separated=False)[first] != WORD:
        return False
    others = list(islice(tally, 1, 1000))
    return set(map(len, others)) != {len(first)} or not set(first) <= set("".join(others))
