"""One record a row, with a column for its category and perhaps for its sample and count."""

import numpy as np

from undersampled.io.generic.body import BodyReader
from undersampled.io.generic.grid import Grid
from undersampled.io.generic.headings import heads, key
from undersampled.io.generic.table import EITHER_HEADER, Table, below_titles, header_with
from undersampled.io.samples import Labels, Samples, combined, tally
from undersampled.io.source import Source
from undersampled.io.wording import Setting, counted, listed, quoted
from undersampled.numerics.arrays import Flags, Floats

_SAMPLE_HEADINGS = ("sample", "sampleid", "site", "plot", "repertoireid")


def read_long(grid: Grid) -> Samples:
    """Records may be all words, so the header is known by the category column's name."""
    source, rows = grid.source, below_titles(grid)
    wanted = (*source.options.category_column, "")[0]
    header = header_with(grid, wanted) if key(wanted) and not wanted.isdecimal() else None
    has_header = source.obey("header")
    if has_header is None and wanted.isdecimal() and wanted not in map(key, rows[0].cells):
        raise source.error("with numbered columns, say ", *EITHER_HEADER)
    table = Table(grid, None, rows) if has_header is False else Table(grid, header or rows[0])
    if not wanted:
        known = f": {listed(table.headings, 40)}"
        raise source.error("name the column of categories with ", Setting("category_column"), known)
    category, sample, count = map(table.given, ("category_column", "sample_column", "count_column"))
    chosen = {*category, *sample, *count, *table.about_samples().values()}
    for heading in (text for i, text in enumerate(table.headings) if i not in chosen):
        if not count and (heads(heading, "counts") or key(heading).endswith("count")):
            source.notes.append(f"each row counts once: {quoted(heading)} is not the count column")
        if not sample and key(heading) in _SAMPLE_HEADINGS:
            source.notes.append(f"rows are pooled: {quoted(heading)} is not the sample column")
    return read_records(table, category, sample, count)


def read_records(table: Table, category: list[int], sample: list[int], count: list[int]) -> Samples:
    """Tally the records of each sample and category. ``sample`` and ``count`` may be empty."""
    source, about = table.source, table.about_samples()
    sample = sample or [column for name, column in about.items() if name == source.options.pool_by]
    if len({*category, *sample, *count}) < len(category + sample + count):
        raise source.error("the category, sample and count columns must differ")
    by_rows = Setting("category_column", list(map(table.name, category)))
    remedy = ". To count each row once, say ", by_rows, " without ", Setting("count_column")
    body = BodyReader(table, count, [*category, *sample, *about.values()], blank=remedy).read()
    for role, chosen in (("categories", category), ("samples", sample), ("counts", count)):
        if chosen:
            source.notes.append(f"{role} from {' and '.join(map(table.place, chosen))}")
    categories = combined([body.labels[column] for column in category])
    samples = body.labels[sample[0]] if sample else None
    if "" in categories.distinct:
        blanks = counted(categories.among("").sum(), "row")
        source.notes.append(f"left out {blanks} with no category")
    weights = body.counts[:, 0] if count else np.ones(len(body.rows), np.uint8)
    found = tally(samples, categories, weights)
    is_category = _are_kept(source, categories.distinct, found.sums(0))
    if samples:
        if "" in samples.distinct and (is_bad := samples.among("") & ~categories.among("")).any():
            at = f"row {body.rows[is_bad.argmax()]}, {table.place(sample[0])}"
            raise source.error("the sample's name is blank", at=at)
        is_sample = _are_kept(source, samples.distinct, found.sums(1))
        found = found.with_samples(is_sample)
        for name, column in about.items():
            records = (
                texts.take(is_sample[samples.codes]) for texts in (samples, body.labels[column])
            )
            found.about[name] = of_each_sample(source, name, *records)
    return found.with_categories(is_category)


def of_each_sample(source: Source, heading: str, samples: Labels, values: Labels) -> list[str]:
    """The value that all of a sample's records have in a column."""
    codes = np.zeros(len(samples.distinct), dtype=np.intp)
    codes[samples.codes] = values.codes
    for line in np.flatnonzero(codes[samples.codes] != values.codes)[:1]:
        name = samples.distinct[samples.codes[line]]
        raise source.error(f"the sample {quoted(name)} has more than one {quoted(heading)}")
    return Labels(codes, values.distinct).tolist()


def _are_kept(source: Source, labels: list[str], sums: Floats) -> Flags:
    """All but a blank label, and one like 'Total' whose count is the sum of the others."""
    is_kept = np.fromiter(map(bool, labels), bool)
    for code in np.flatnonzero(4 * sums >= max(sums.sum(), 1)).tolist():
        name = labels[code]
        is_settled = source.names("keep", name) or name in source.options.ignore
        if heads(name, "totals") and name.casefold() != "all" and not is_settled:
            if 2 * sums[code] != sums.sum():
                doubt = f"{quoted(name)} may be a total, though it is not the sum of the rest. Say "
                raise source.error(doubt, Setting("ignore", name), " or ", Setting("keep", name))
            source.notes.append(f"left out the totals named {quoted(name)}")
            is_kept[code] = False
    return is_kept
