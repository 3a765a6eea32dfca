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
_PARENT = re.compile(r"(.*)(?:\||; ?)(?=[a-z]_)")


def choose_rank(source: Source, present: set[str]) -> str:
    """The rank that the user asks for; else the only one, or species."""
    ranks = [rank for rank in RANKS if rank in present] or sorted(filter(None, present))
    chosen = source.obey("rank") or (ranks[0] if len(ranks) == 1 else "species")
    if not ranks:
        raise source.error("no read was given a taxon")
    if chosen not in ranks:
        choice = Setting("rank"), f": {', '.join(ranks)}"
        raise source.error(f"it has no rank {chosen!r}. Choose one of its ranks with ", *choice)
    source.notes.append(f"rank {chosen}")
    return str(chosen)


def one_rank(source: Source, samples: Samples) -> Samples:
    """Keep the clades of one rank, if the categories are those of a profile."""
    labels = samples.categories or []
    if not any(re.match(r"[a-z]_.*[|;] ?[a-z]_", text) for text in labels[:1000]):
        return samples
    matches = [_PARENT.match(text) for text in labels]
    parents = [found[1] if found else "" for found in matches]
    clades = [
        text[found.end() if found else 0 :] for text, found in zip(labels, matches, strict=True)
    ]
    ranks = [RANK_OF_LETTER.get(clade[:1], "") if clade[1:2] == "_" else "" for clade in clades]
    rank_of = dict(zip(labels, ranks, strict=True))
    # With semicolons, a short lineage is usually a read that was identified no further.
    has_bars = any(map(_CLADE.match, labels[:1000]))
    is_listed = [parent in rank_of for parent in parents if parent]
    if not (any(is_listed) if has_bars else all(is_listed)) and not (
        has_bars and source.options.rank
    ):
        return samples
    chosen = choose_rank(source, set(ranks))
    # Both a domain and a kingdom within it may be written 'k__'.
    return samples.with_categories(
        rank == chosen != rank_of.get(parent) for rank, parent in zip(ranks, parents, strict=True)
    )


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
    if header_with(grid, "clade_name", "relative_abundance") and not options.count_column:
        if not options.totals:
            what = "a MetaPhlAn profile of relative abundances"
            raise refusal(source, what, "They come from the coverage of markers, not from counts")
        numeric = [table.find("relative_abundance")]
    if len(numeric := table.given("count_column") or numeric) == 1:
        # Two taxa may share a lineage. Beside another column, they may be two samples' records.
        return read_column(table, numeric[0], [0], "separate" if len(table.used) == 2 else "")
    columns = [i for i in range(1, len(is_taxid)) if not is_taxid[i]]
    return read_wide(table, in_rows=False, known=(0, columns))


def _is_clade(grid: Grid, row: int) -> bool:
    return bool(re.match(r"\s*([a-z]__?\w|(?i:unclassified|unknown))", grid.top[row].cells[0]))
