"""Cell Ranger's contig annotations: a row for each receptor chain, and so several for a cell."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from undersampled.io.generic.body import BodyReader
from undersampled.io.generic.grid import Grid, Row
from undersampled.io.generic.long import of_each_sample, read_long
from undersampled.io.generic.table import Table, header_with
from undersampled.io.samples import Labels, Samples, combined, tally
from undersampled.io.wording import Setting, counted

_NOTHING = ("", "None", "NA")  # as Cell Ranger writes it, and R after it
_FALSE = ("False", "false", "FALSE", "F")


def matches(grid: Grid) -> Row | None:
    """The header."""
    return header_with(grid, "barcode", "contig_id", "raw_clonotype_id")


def read(grid: Grid) -> Samples:
    """Cells by clonotype, unless the user asks for a column such as 'umis' to be added up."""
    if grid.source.options.count_column and grid.source.options.category_column:
        return read_long(grid)
    table = Table(grid, matches(grid))
    given = table.given("category_column")
    sample = table.given("sample_column") or table.present("sample", "donor")[:1]
    category = given or [table.find("raw_clonotype_id")]
    samples = count_cells(table, table.find("barcode"), category, sample)
    is_numbered = table.find("raw_clonotype_id") in category
    return replace(samples, own_numbering="clonotypes" if is_numbered else "")


def count_cells(table: Table, cell: int, category: list[int], sample: list[int]) -> Samples:
    """Count each cell once. Its category is the set of its chains' labels."""
    source, about, is_cell = table.source, table.about_samples(), table.present("is_cell")
    sample = sample or [column for name, column in about.items() if name == source.options.pool_by]
    body = BodyReader(table, [], [cell, *category, *sample, *is_cell, *about.values()]).read()
    columns = [body.labels[column] for column in category]
    blanked = [Labels(c.codes, ["" if t in _NOTHING else t for t in c.distinct]) for c in columns]
    samples = body.labels[sample[0]] if sample else Labels(np.zeros(len(body.rows), int), [""])
    is_kept = ~body.labels[is_cell[0]].among(*_FALSE) if is_cell else np.ones(len(body.rows), bool)
    for line in np.flatnonzero(body.labels[cell].among(*_NOTHING))[:1]:
        problem = "it names no cell. If the row holds no data, say "
        ignore = Setting("ignore", f"row {body.rows[line]}")
        raise source.error(problem, ignore, at=f"row {body.rows[line]}, {table.place(cell)}")
    chains = defaultdict[tuple[int, str], set[str]](set)
    records = samples.codes.tolist(), body.labels[cell].tolist(), combined(blanked).tolist()
    for kept, owner, barcode, text in zip(is_kept.tolist(), *records, strict=True):
        chains[owner, barcode].update([text] if kept and text else [])
    typed = {place: ";".join(sorted(texts)) for place, texts in chains.items() if texts}
    source.notes.append(f"cells by {' and '.join(map(table.place, category))}")
    if untyped := len(chains) - len(typed):
        source.notes.append(f"left out {counted(untyped, 'barcode')} without one")
    owners = Labels(np.array([owner for owner, _ in typed], dtype=int), samples.distinct)
    found = tally(owners if sample else None, Labels.of(typed.values()), np.ones(len(typed)))
    for name, column in about.items():
        found.about[name] = of_each_sample(source, name, samples, body.labels[column])
    return found
