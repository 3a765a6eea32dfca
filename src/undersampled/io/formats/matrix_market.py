"""MatrixMarket files, with the labels that single-cell tools write into files beside them."""

import io
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from undersampled.io.generic.layouts import several_readings
from undersampled.io.samples import Samples
from undersampled.io.source import Source, load, stem
from undersampled.io.wording import Setting, counted, listed

_Rows = list[list[str]]
_ROWS, _COLUMNS = "samples-in-rows", "samples-in-columns"
# The words that name the file of samples, and the file of categories.
_LABEL_FILES = ("barcodes", "cells", "mtx_cols"), ("features", "genes", "peaks", "mtx_rows")


def matches(source: Source) -> bool:
    """Whether it starts with the format's banner."""
    return source.data[:20].removeprefix(b"\xef\xbb\xbf").lower().startswith(b"%%matrixmarket")


def label_files(path: Path) -> list[Path | None]:
    """Those of samples and of categories: 'a_barcodes.tsv' and 'a_genes.tsv' for 'a_matrix.mtx'."""
    if ".mtx" not in path.suffixes:
        return [None, None]
    name = stem(path.name)
    prefixes = (
        name.removesuffix("matrix"),
        f"{name}.",
        f"{name}_",
        *[""] * ("matrix" not in name[1:]),
    )
    candidates = (
        (
            path.with_name(prefix + word + suffix + packed)
            for prefix in prefixes
            for word in words
            for suffix in (".tsv", ".txt", "")
            for packed in ("", ".gz")
        )
        for words in _LABEL_FILES
    )
    return [next(filter(Path.is_file, files), None) for files in candidates]


def read(source: Source) -> Samples:
    """Cell Ranger has the cells in columns, and kallisto in rows. The label files show which."""
    from scipy.io import mminfo, mmread

    # SciPy's parser crashes the process on a line that meets a NUL byte, or the end, too early.
    data, source.data = source.data.removeprefix(b"\xef\xbb\xbf") + b"\n", b""
    try:
        if b"\0" in data:
            raise ValueError("it holds NUL bytes")
        rows, columns, entries, _, field, _ = mminfo(io.BytesIO(data))
        if field not in ("integer", "unsigned-integer", "real", "double"):
            raise ValueError(f"its entries are of the kind {field!r}")
        if 2 * entries > len(data) or max(rows, columns) > 10**8:
            raise ValueError(f"it claims {rows:,} x {columns:,} cells and {entries:,} entries")
        # As real numbers, since a 2.5 in a matrix that claims to be whole would be cut to 2.
        matrix = mmread(io.BytesIO(data.replace(b" integer", b" real", 1)), spmatrix=False)
    except (ValueError, OverflowError) as error:
        raise source.error(f"it is not a valid MatrixMarket file of counts: {error}") from None
    in_rows, names, features = _labels(source, rows, columns)
    cells = csr_array(matrix if in_rows else matrix.T)
    numbered = [f"{'row' if in_rows else 'column'} {i + 1}" for i in range(cells.shape[0])]
    is_peaks = bool(features) and features[0][1:] and features[0][1].isdecimal()
    categories = ["\t".join(row[:3]) if is_peaks else row[0] for row in features]
    samples = Samples(cells, [row[0] for row in names] or numbered, categories or None)
    is_gene = np.array([row[2:3] == ["Gene Expression"] for row in features], dtype=bool)
    if is_gene.any() and not is_gene.all():  # antibody tags, say, are another assay
        source.notes.append(f"left out {counted((~is_gene).sum(), 'feature')} of other assays")
        return samples.with_categories(is_gene)
    return samples


def _labels(source: Source, rows: int, columns: int) -> tuple[bool, _Rows, _Rows]:
    """Whether the samples are in rows, and the rows of the two label files if they fit."""
    files = label_files(source.path) if source.path else [None, None]
    names, features = (_rows_of(file) if file else [] for file in files)
    used, given = listed([file.name for file in files if file]), source.obey("layout")
    for layout, shape in ((_COLUMNS, (columns, rows)), (_ROWS, (rows, columns))):
        fits = len(names) in (0, shape[0]) and len(features) in (0, shape[1])
        if used and fits and given in (None, layout):
            source.notes.append(f"{layout}, labelled by {used}")
            return layout == _ROWS, names, features
    if given in (_ROWS, _COLUMNS):
        source.notes.append(f"{given}, without labels")
        return given == _ROWS, [], []
    if not used:
        raise several_readings(source, [_ROWS, _COLUMNS])
    raise source.error(
        f"its {rows:,} rows and {columns:,} columns do not fit the {len(names):,} samples and "
        f"{len(features):,} categories in {used}. To read it without them, say ",
        Setting("layout", _COLUMNS),
        " or ",
        Setting("layout", _ROWS),
    )


def _rows_of(file: Path) -> _Rows:
    labels = load(file)
    labels.decode()
    return [line.split("\t") for line in labels.text.split("\n") if line.strip()]
