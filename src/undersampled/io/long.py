"""One record a row, with a column for its category and perhaps for its sample and count."""

import numpy as np

from undersampled.counts.table import CountTable
from undersampled.counts.validation import MAX_COUNT
from undersampled.io.body import Labels, read_body
from undersampled.io.columns import Columns
from undersampled.io.grid import Grid
from undersampled.io.headings import heads_counts, heads_totals, key
from undersampled.io.source import Source
from undersampled.io.wording import counted, listed, quoted
from undersampled.numerics.arrays import Flags, Floats

_SAMPLE_HEADINGS = ("sample", "sampleid", "site", "plot", "repertoireid")


def read_long(grid: Grid) -> CountTable:
    """Tally the records of each sample and category."""
    source, options = grid.source, grid.source.options
    columns = _columns(grid)
    if not options.category_column:
        known = listed(columns.headings, 40)
        raise source.error(f"name the column of categories with --category-column: {known}")
    category, sample, count = (
        [columns.find(name)] if name else []
        for name in (options.category_column, options.sample_column, options.count_column)
    )
    chosen = category + sample + count
    if len(set(chosen)) < len(chosen):
        raise source.error("the category, sample and count columns must differ")
    _describe(columns, category, sample, count)
    body = read_body(columns, count, sorted(category + sample), blank_is_zero=False)
    weights = body.counts[:, 0].astype(float) if count else np.ones(len(body.rows))
    categories = body.labels[category[0]]
    samples = body.labels[sample[0]] if sample else Labels(np.zeros_like(body.rows), [source.stem])

    is_blank = _has_label(categories, [""])
    for line in np.flatnonzero(_has_label(samples, [""]) & ~is_blank)[:1]:
        place = f"row {body.rows[line]}", columns.place(sample[0])
        raise source.error("the sample's name is blank", *place)
    if is_blank.any():
        source.notes.append(f"left out {counted(is_blank.sum(), 'row')} with no category")
    no_sample = ["", *_totals(source, samples, weights)]
    total_categories = _totals(source, categories, weights)
    kept = ~is_blank & ~_has_label(samples, no_sample) & ~_has_label(categories, total_categories)

    records = slice(None) if kept.all() else kept  # a slice copies nothing
    of_sample, of_category = samples.codes[records], categories.codes[records]
    weights = weights[records]
    named = [code for code, name in enumerate(samples.distinct) if name not in no_sample]
    from scipy.sparse import csr_array

    shape = len(samples.distinct), len(categories.distinct)
    cells = csr_array((weights, (of_sample, of_category)), shape)[named]
    if options.pool:
        source.notes.append(f"pooled {counted(len(named), 'sample')}")
        return CountTable(cells.sum(axis=0)[None], [source.stem], categories.distinct)
    if cells.data.max(initial=0) > MAX_COUNT:
        raise source.error(f"a category's counts add up to more than the limit of {MAX_COUNT:.0e}")
    return CountTable(cells, [samples.distinct[code] for code in named], categories.distinct)


def _columns(grid: Grid) -> Columns:
    """Records may be all words, so the header is known by the category column's name."""
    options = grid.source.options
    wanted = key(options.category_column or "")
    is_heading = wanted and not wanted.isdecimal()
    named = [row for row in grid.top if is_heading and wanted in map(key, row.cells)]
    header = max(named, key=lambda row: row.filled > 1, default=grid.head[0])  # not a title
    grid.describe(header)
    start = grid.top.index(header)
    if options.header is False:
        return Columns(grid, None, grid.top[start:])
    if options.header is None and wanted.isdecimal() and wanted not in map(key, header.cells):
        raise grid.source.error("with numbered columns, say --header or --no-header")
    return Columns(grid, header, grid.top[start + 1 :])


def _describe(columns: Columns, category: list[int], sample: list[int], count: list[int]) -> None:
    notes = columns.grid.source.notes
    for role, chosen in (("categories", category), ("samples", sample), ("counts", count)):
        notes.extend(f"{role} from {columns.place(column)}" for column in chosen)
    for column, heading in enumerate(columns.headings):
        if column in category + sample + count:
            continue
        if not count and (heads_counts(heading) or key(heading).endswith("count")):
            notes.append(f"each row counts once, as --count-column {quoted(heading)} was not given")
        if not sample and key(heading) in _SAMPLE_HEADINGS:
            notes.append(f"rows are pooled, as --sample-column {quoted(heading)} was not given")


def _has_label(labels: Labels, wanted: list[str]) -> Flags:
    codes = [labels.distinct.index(text) for text in wanted if text in labels.distinct]
    return np.isin(labels.codes, codes, kind="sort")


def _totals(source: Source, labels: Labels, weights: Floats) -> list[str]:
    """The labels like 'Total' whose counts are the sum of the others."""
    sums = np.bincount(labels.codes, weights)
    found = []
    for code in np.flatnonzero(4 * sums >= max(sums.sum(), 1)).tolist():
        name = labels.distinct[code]
        if heads_totals(name) and name.casefold() != "all" and name not in source.options.keep:
            if 2 * sums[code] != sums.sum():
                raise source.error(
                    f"{quoted(name)} may be a total, though it is not the sum of the other rows. "
                    f"Delete those rows, or count them with --keep {quoted(name)}"
                )
            source.notes.append(f"left out the totals named {quoted(name)}")
            found.append(name)
    return found
