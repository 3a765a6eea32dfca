"""Name the layout of a file that leaves no doubt, and list the readings of any other."""

from undersampled.io.cells import BLANK
from undersampled.io.columns import padded_codes
from undersampled.io.grid import Grid
from undersampled.io.headings import heads_counts, key
from undersampled.io.options import Layout
from undersampled.io.separators import is_uniq_c
from undersampled.io.wide import is_mothur

_READINGS: dict[Layout, str] = {
    "samples-in-rows": "each row is a sample, and each column a category",
    "samples-in-columns": "each column is a sample, and each row a category",
    "counts": "one sample, with a count for each category",
    "long": "one record a row (add --category-column, perhaps --sample-column and --count-column)",
    "histogram": "each row is a count, and how many categories have it",
    "symbols": "each line is one observation",
}


def detect_layout(grid: Grid) -> Layout:
    """The only layout that fits."""
    possible = _possible(grid)
    if len(possible) > 1:
        choices = "".join(f"\n  --layout {name:<19} {_READINGS[name]}" for name in possible)
        raise grid.source.error(f"it can be read in more than one way. Choose one:{choices}")
    return possible[0]


def _possible(grid: Grid) -> list[Layout]:
    options, headings = grid.source.options, grid.head[0].cells
    if is_mothur(grid):
        return ["samples-in-rows"]
    if any(cell.startswith("#") and key(cell) == "otuid" for cell in headings):  # classic BIOM
        return ["samples-in-columns"]
    is_airr = {"sequenceid", "vcall", "junction"} <= set(map(key, headings[:200]))
    if is_airr or (options.category_column and options.sample_column):
        return ["long"]

    rows = grid.head[1:] or grid.head  # the first may be a header
    codes = padded_codes(grid, rows, max(len(row.cells) for row in rows))
    codes = codes[:, (codes != BLANK).any(0)]
    is_number = codes > BLANK
    numeric = is_number.sum(0) > 0.5 * (codes != BLANK).sum(0)
    if is_uniq_c(grid.source):
        return ["counts", "histogram"] if numeric.tolist() == [True, True] else ["counts"]
    if len(numeric) == 1 and not options.category_column:
        if is_number.mean() < 0.5:
            # A first line that does not recur may be a heading.
            is_plain = options.header is not None or headings in (
                row.cells for row in grid.head[1:]
            )
            return ["symbols"] if is_plain else ["symbols", "long"]
        return ["counts"] if heads_counts(headings[0]) else ["counts", "symbols"]
    if len(grid.head) == 1 and numeric.all():
        return ["counts", "histogram"] if len(numeric) == 2 else ["counts", "samples-in-columns"]
    if numeric.tolist() == [True, True]:
        return ["counts", "histogram", "samples-in-rows", "samples-in-columns", "long"]
    has_one_count = len(numeric) == 2 and numeric.any()
    if grid.separator == " ":  # labels may hold spaces
        ends = grid.values.of(row.cells[end] for row in rows for end in (0, -1)) > BLANK
        first, last = ends.reshape(-1, 2).mean(0) > 0.5
        has_one_count = first != last and is_number.sum() < 1.5 * len(rows)
    if has_one_count:
        labels = {tuple(c for c in row.cells if grid.values[c] <= BLANK) for row in rows}
        has_repeats = len(labels) < len(rows) and any(map(any, labels))
        return ["counts", "long"] if has_repeats else ["counts"]
    if not numeric.any():
        return ["long"] if options.category_column else ["long", "symbols"]
    if options.category_column and options.count_column:
        return ["long"]
    return ["samples-in-rows", "samples-in-columns", "long", "counts"]
