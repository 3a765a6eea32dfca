"""AIRR rearrangement tables: a row for each receptor sequence. See docs.airr-community.org."""

from dataclasses import replace

from undersampled.io.formats.contigs import count_cells
from undersampled.io.generic.grid import Grid, Row
from undersampled.io.generic.long import read_long, read_records
from undersampled.io.generic.table import Table, header_with
from undersampled.io.samples import Samples
from undersampled.io.wording import Setting

_CLONES = "clone_id", "clone"


def matches(grid: Grid) -> Row | None:
    """The header, by fields that the standard requires."""
    return header_with(grid, "sequence_id", "v_call", "junction") or header_with(
        grid, "sequence_id", "v_call", "junction_aa"
    )


def read(grid: Grid) -> Samples:
    """Clones, or failing that junctions, in each repertoire; counted by cells or by duplicates.

    Change-O's older tables call the fields CLONE, SAMPLE and DUPCOUNT.
    A user who names the category column chooses the other columns too, as in any long table.
    """
    if grid.source.options.category_column:
        return read_long(grid)
    table = Table(grid, matches(grid))

    def filled(*headings: str) -> list[int]:
        """The first of these fields that has values: the standard lets any be empty."""
        columns = table.present(*headings)
        return [i for i in columns if set(table.first_cells(i)) - {"", "NA"}][:1]

    category = filled(*_CLONES, "junction", "junction_aa")
    if not category:
        problem = "it has neither clones nor junctions: name the categories with "
        raise grid.source.error(problem, Setting("category_column"))
    sample = table.given("sample_column") or filled("repertoire_id", "sample_id", "sample")
    count = table.given("count_column")
    if not count and (cell := filled("cell_id")):
        samples = count_cells(table, cell[0], category, sample)
    else:
        count = count or filled("duplicate_count", "dupcount", "umi_count")
        samples = read_records(table, category, sample, count)
        grid.source.notes.extend([] if count else ["each row counts once"])
    return replace(samples, own_numbering="clones" if category == filled(*_CLONES) else "")
