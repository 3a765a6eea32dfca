"""Profiles in MetaPhlAn's style ("mpa"), which list every rank: d__Bacteria|g__Blautia|s__hansenii.

A clade's count includes those of its lower ranks, so ranks must never be added together.
"""

import re

from undersampled.io.formats.unread import refusal
from undersampled.io.generic.grid import Grid
from undersampled.io.generic.headings import key
from undersampled.io.generic.lists import read_column, read_list
from undersampled.io.generic.table import Table, header_with
from undersampled.io.generic.wide import read_wide
from undersampled.io.options import RANKS
from undersampled.io.samples import Samples
from undersampled.io.source import Source
from undersampled.io.wording import Setting

RANK_OF_LETTER = dict(zip("dkpcofgst", RANKS, strict=True))
_CLADE = re.compile(r"[a-z]__?[^|]*\|[a-z]_")
_METAPHLAN = re.compile(r"#mpa_v|(.*\n)?#SampleID\tMetaphlan2?_Analysis")
_NEXT_CLADE = re.compile(r"(?:\||; ?)(?=[a-z]_)")


def choose_rank(source: Source, present: set[str]) -> str:
    """The rank that the user asks for; else the only one, or species."""
    ranks = [rank for rank in RANKS if rank in present] or sorted(filter(None, present))
    chosen = source.obey("rank") or (ranks[0] if len(ranks) == 1 else "species")
    if ranks and chosen not in ranks:
        choice = Setting("rank"), f": {', '.join(ranks)}"
        raise source.error(f"it has no rank {chosen!r}. Choose one of its ranks with ", *choice)
    source.notes.append(f"rank {chosen}")
    source.rank = chosen
    return str(chosen)


def one_rank(source: Source, samples: Samples) -> Samples:
    """Keep the clades of one rank, if the categories are those of a profile."""
    labels = samples.categories or []
    if not any(re.match(r"[a-z]_.*[|;] ?[a-z]_", text) for text in labels[:1000]):
        return samples
    lineages = [tuple(_NEXT_CLADE.split(text)) for text in labels]
    listed = set(lineages)
    if any(map(_CLADE.match, labels[:1000])):
        has_ancestor = (line[:i] in listed for line in lineages for i in range(1, len(line)))
        is_profile = source.options.rank or any(has_ancestor)
    else:  # with semicolons, a short lineage is usually a read that was identified no further
        is_profile = all(line[:-1] in listed for line in lineages if len(line) > 1)
    if not is_profile:
        return samples
    chosen = choose_rank(source, {_rank_of(line) for line in lineages})
    # Both a domain and a kingdom within it may be written 'k__'.
    return samples.with_categories(
        _rank_of(line) == chosen != _rank_of(line[:-1]) for line in lineages
    )


def _rank_of(lineage: tuple[str, ...]) -> str:
    return RANK_OF_LETTER.get(lineage[-1].partition("_")[0], "") if lineage else ""


def matches_profile(grid: Grid) -> bool:
    """Whether the first column holds clades."""
    return any(_CLADE.match(row.cells[0].strip()) for row in grid.top)


def read_profile(grid: Grid) -> Samples:
    """A clade, and a column for each sample."""
    source, options = grid.source, grid.source.options
    if grid.separator == " ":
        return read_list(grid)
    first = next(i for i, row in enumerate(grid.top) if _is_clade(grid, i))
    header = grid.top[first - 1] if first and grid.top[first - 1].filled > 1 else None
    table = Table(grid, header, grid.top[first:])
    is_taxid = [key(heading).endswith("taxid") for heading in table.headings]
    numeric = [i for i in table.used[1:] if table.numbers[i] > 0.5 and not is_taxid[i]]
    has_shares = header_with(grid, "clade_name", "relative_abundance")
    # Percentages may happen to be whole, as where one species has them all.
    is_percent = _METAPHLAN.match(source.text) and (table.codes[:, numeric] <= 100).all()
    if (has_shares or is_percent) and not (options.count_column or options.totals):
        what = "a MetaPhlAn profile of relative abundances"
        raise refusal(source, what, "They come from the coverage of markers, not from counts")
    if has_shares:
        numeric = [table.find("relative_abundance")]
    if len(numeric := table.given("count_column") or numeric) == 1:
        # Two taxa may share a lineage. Beside another column, they may be two samples' records.
        return read_column(table, numeric[0], [0], "separate" if len(table.used) == 2 else "")
    columns = [i for i in range(1, len(is_taxid)) if not is_taxid[i]]
    return read_wide(table, in_rows=False, known=(0, columns))


def _is_clade(grid: Grid, row: int) -> bool:
    return bool(re.match(r"\s*([a-z]_|(?i:unclassified|unknown))", grid.top[row].cells[0]))
