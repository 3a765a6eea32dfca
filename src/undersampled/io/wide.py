"""Tables with samples in rows or in columns."""

import re
from collections.abc import Collection
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from undersampled.counts.table import CountTable
from undersampled.io import screening
from undersampled.io.body import read_body
from undersampled.io.cells import BLANK, label
from undersampled.io.columns import Columns, find_columns
from undersampled.io.grid import Grid
from undersampled.io.headings import heads_names, heads_taxon, key
from undersampled.io.options import flag
from undersampled.io.screening import Lines
from undersampled.io.source import lines_of
from undersampled.io.wording import counted, listed, quoted


def is_mothur(grid: Grid) -> bool:
    """Whether the header is that of a mothur .shared file."""
    return list(map(key, grid.head[0].cells[:3])) == ["label", "group", "numotus"]


def read_rows(grid: Grid) -> CountTable:
    """One sample a row."""
    if is_mothur(grid):
        return _read(_one_level(grid), "sample_column", name_column=1, unread={0, 2})
    if grid.source.options.otu_level is not None:
        raise grid.source.error("--otu-level is for mothur .shared files, and this is not one")
    return _read(find_columns(grid), "sample_column")


def read_columns(grid: Grid) -> CountTable:
    """One sample a column."""
    if is_mothur(grid):
        raise grid.source.error("a mothur .shared file needs --layout samples-in-rows")
    return _read(find_columns(grid), "category_column")


def _one_level(grid: Grid) -> Columns:
    """A mothur file stacks a table for each clustering level. Blank out all but one."""
    source, header = grid.source, grid.head[0]

    def level_of(line: str) -> str:
        return line.partition(grid.separator)[0].strip('" ')

    below = islice(lines_of(grid.blocks()), header.last, None)
    found = dict.fromkeys(level_of(line) for line in below if line.strip("\t,; "))
    levels = [level for level in found if key(level) != "label"]
    wanted = source.options.otu_level or (levels[0] if len(levels) == 1 else None)
    if levels and wanted not in levels:
        raise source.error(f"choose a clustering level with --otu-level: {listed(levels, 40)}")
    grid.describe(header)
    source.notes.append(f"mothur level {quoted(wanted or '')}")
    tidy = grid.rewrite or (lambda line: line.rstrip("\t,; "))
    level = replace(grid, rewrite=lambda line: tidy(line) if level_of(tidy(line)) == wanted else "")
    first = level.top[0]
    codes = level.codes(first)
    otus = int(codes[2]) if len(codes) > 3 else 0
    if not 0 < otus <= len(codes) - 3 or (codes[3 + otus :] > BLANK).any():
        raise source.error("numOtus is not the number of counts after it", f"row {first.number}")
    return Columns(level, header._replace(cells=header.cells[: len(codes)]), level.top)


def _read(
    columns: Columns, option: str, name_column: int | None = None, unread: Collection[int] = ()
) -> CountTable:
    """``option`` is the field of the options that names the column of row labels."""
    source = columns.grid.source
    ignored = {
        column
        for column in range(len(columns.headings) if source.options.ignore else 0)
        if {columns.name(column), f"column {column + 1}"} & set(source.options.ignore)
    }
    if given := getattr(source.options, option):
        name_column = columns.find(given)
    elif name_column is None:
        name_column = _name_column(columns, ignored)
    counts, rows, headed = _counts(columns, name_column, {*ignored, *unread})
    kept_rows = screening.unignored(source, rows, {columns.name(i): i for i in ignored})
    counts, rows = (counts, rows) if kept_rows.all() else (counts[kept_rows], rows.take(kept_rows))

    total_rows = screening.find_totals(source, counts, rows, headed)
    total_columns = screening.find_totals(source, counts.T, headed, rows)
    if total_rows.any() or total_columns.any():
        counts = counts[~total_rows][:, ~total_columns]
        rows, headed = rows.take(~total_rows), headed.take(~total_columns)
    _refuse_metadata(columns, counts, headed, name_column, option)

    if option == "sample_column":
        samples, categories, counts = rows, headed, counts.T
    else:
        samples, categories = headed, rows
    # A row of means is harmless as a sample of its own, but not within a sample.
    if name_column is not None and (categories is rows or source.options.pool):
        screening.refuse_by_name(source, rows, "may hold no counts")
    for group in screening.repeated(samples):
        advice = "Each sample needs its own name; for one record a row, use --layout long"
        raise screening.repeat_error(source, samples, group, advice)
    counts, labels = screening.merge_repeats(source, counts, categories, default=None)
    if source.options.pool:
        source.notes.append(f"pooled {counted(counts.shape[1], 'sample')}")
        return CountTable(counts.sum(1, dtype=float)[None], [source.stem], labels)
    return CountTable(counts.T, list(map(samples.name, range(counts.shape[1]))), labels)


def _name_column(columns: Columns, ignored: set[int]) -> int | None:
    """The column that labels the rows, if one clearly does."""
    used = [i for i in np.flatnonzero(columns.used).tolist() if i not in ignored]
    keep = columns.grid.source.options.keep

    def is_headed_as_names(column: int) -> bool:
        heading = columns.headings[column]
        return bool(columns.header) and heads_names(heading) and columns.name(column) not in keep

    def rank(column: int) -> tuple[bool, bool]:
        cells = columns.first_cells(column)
        is_row_number = column == 0 and columns.has_row_numbers
        return len(set(cells)) == len(cells), is_headed_as_names(column) and not is_row_number

    is_text = (columns.numbers <= 0.5).tolist()
    candidates = [i for i in used if is_text[i] or (i == used[0] and is_headed_as_names(i))]
    if not candidates and used and is_headed_as_names(used[-1]):
        return used[-1]
    # Among the counts, a column with some numbers in it is counts gone wrong.
    candidates = [
        i for i in candidates if i == used[0] or not columns.numbers[i] or is_headed_as_names(i)
    ]
    return max(candidates, key=rank, default=None)


def _counts(
    columns: Columns, name_column: int | None, ignored: set[int]
) -> tuple[NDArray[Any], Lines, Lines]:
    """The matrix of counts as it stands in the file, with its rows and columns."""
    source, headings = columns.grid.source, np.array(columns.headings, dtype=object)
    is_read = np.ones(len(headings), dtype=bool)
    is_read[list(ignored)] = False
    names = [] if name_column is None else [name_column]
    is_read[names] = False
    if name_column and columns.has_row_numbers and "column 1" not in source.options.keep:
        is_read[0] = False
        source.notes.append("left out the row numbers in column 1")
    is_filler = ~columns.used & (headings == "")
    if not columns.header:
        is_filler[:-1] = False  # without headings, only a trailing separator shows a filler
    looks_like_text = is_read & ((columns.numbers == 0) | is_filler)
    text_columns = np.flatnonzero(looks_like_text).tolist()
    count_columns = np.flatnonzero(is_read & ~looks_like_text)
    body = read_body(
        columns,
        count_columns.tolist(),
        names,
        text_columns=text_columns,
        is_wide=True,
        skip_rows=source.options.ignore,
    )

    is_empty = (body.blanks == len(body.rows)) & (headings[count_columns] == "")
    kept = ~body.is_text & ~is_empty
    if not kept.any():
        raise source.error("no column holds counts; for one observation a row, use --layout long")
    left_out = [i for i in text_columns if not is_filler[i]] + count_columns[body.is_text].tolist()
    if left_out:
        shown = listed([columns.name(i) for i in sorted(left_out)])
        source.notes.append(f"left out {counted(len(left_out), 'text column')} ({shown})")
    if blanks := int(body.blanks[kept].sum()):
        source.notes.append(f"read {counted(blanks, 'blank cell')} as zero")
    labels = body.labels[names[0]].tolist() if names else [""] * len(body.rows)
    return (
        body.counts if kept.all() else body.counts[:, kept],
        Lines("row", body.rows, labels),
        Lines("column", count_columns[kept] + 1, headings[count_columns[kept]].tolist()),
    )


def _refuse_metadata(
    columns: Columns, counts: NDArray[Any], headed: Lines, name_column: int | None, option: str
) -> None:
    """Numeric identifiers and measurements would pass for counts."""
    source = columns.grid.source
    doubt = "may hold no counts"
    if name_column is None:
        doubt += f" (if it labels the rows, give it to {flag(option)})"

    if columns.header:
        screening.refuse_by_name(source, headed, doubt)
    if option == "sample_column":  # QIIME 2 puts the samples' metadata after the taxa
        taxa = [i for i, text in enumerate(headed.labels) if heads_taxon(text)]
        if taxa and taxa[0] == 0:
            after = list(range(taxa[-1] + 1, len(headed.labels)))
            screening.refuse_unless_kept(source, headed, after, doubt)
    first = counts[:, 0].astype(np.int64)
    steps = np.diff(first)
    if name_column is None:
        is_running = len(first) >= 3 and (steps > 0).all()
    else:
        is_running = len(first) >= 5 and (steps == 1).all()
    # 'sp1' beside 'sp2', or 'a' beside 'b', is a column of counts like its neighbour.
    stems = {re.sub(r"^.$|[\d_. -].*", "", label(text)) for text in headed.labels[:2]}
    is_like_next = bool(columns.header) and len(stems) == 1
    may_be_ids = (
        name_column is None
        and columns.header is not None
        and len(np.unique(first[first > 0])) == len(first) > 1
    )
    if (is_running or may_be_ids) and not is_like_next:
        screening.refuse_unless_kept(source, headed, [0], doubt)
