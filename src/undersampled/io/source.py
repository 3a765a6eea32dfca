"""From a file or stream to text. A sheet of a workbook becomes tab-separated text."""

import codecs
import csv
import gzip
import io
import os
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from bs4.dammit import UnicodeDammit

from undersampled.io.options import Progress, ReadOptions
from undersampled.io.wording import listed, quoted

MAX_BYTES = 4 * 10**9  # after unpacking

_BLOCK_CHARACTERS = 2**18
_GZIP_MARK = b"\x1f\x8b"
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


@dataclass
class Source:
    """A file being read, with the notes that will make up the summary."""

    name: str
    options: ReadOptions
    progress: Progress
    text: str = ""  # its lines end in \n
    is_workbook: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def stem(self) -> str:
        """The name of the sample, in a file that holds only one."""
        return Path(self.name.removesuffix(".gz")).stem

    def error(self, problem: str, *place: str) -> ValueError:
        """The refusal 'file, row 3, column 2: problem'."""
        return ValueError(f"{', '.join((self.name, *place))}: {problem}")


def load(
    file: str | os.PathLike[str] | BinaryIO, options: ReadOptions, progress: Progress
) -> Source:
    """Read the whole file."""
    if isinstance(file, str | os.PathLike):
        with Path(file).expanduser().open("rb") as stream:
            return load(stream, options, progress)
    source = Source(
        str(getattr(file, "name", "input")).replace("<stdin>", "stdin"), options, progress
    )
    data = _read_within_limit(file, source)
    if data.startswith(_GZIP_MARK):
        try:
            data = _read_within_limit(gzip.GzipFile(fileobj=io.BytesIO(data)), source)
        except (OSError, EOFError, zlib.error) as error:
            raise source.error(f"the gzip file is damaged or incomplete ({error})") from None
    if not data:
        raise source.error("the file is empty")
    if data.startswith((b"\x89HDF", b'{"id"')):
        raise source.error("HDF5 and JSON are not read. For BIOM, run: biom convert --to-tsv")
    if source.name.endswith((".qza", ".qzv")):
        raise source.error("a QIIME 2 archive is not read. Export it, then: biom convert --to-tsv")
    source.is_workbook = data.startswith(_WORKBOOK_MARKS)
    if options.sheet is not None and not source.is_workbook:
        raise source.error("--sheet is for workbooks, and this is not one")
    text = _sheet_as_text(data, source) if source.is_workbook else _decoded(data, source)
    del data
    if not text or text.isspace():
        raise source.error("the file is empty but for blank space")
    if "\0" in text:
        raise source.error("it holds NUL bytes: plain text, gzip or a workbook is needed")
    source.text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text
    return source


def text_blocks(source: Source) -> Iterator[str]:
    """Whole lines, a block at a time. The first blocks are small, as often no more is wanted."""
    text, start = source.text, 0
    stop = len(text) - text.endswith("\n")
    while start < stop:
        end = text.find("\n", start + min(start + 2**12, _BLOCK_CHARACTERS))
        end = stop if end < 0 else end
        source.progress(start / stop)
        yield text[start:end]
        start = end + 1


def lines_of(blocks: Iterable[str]) -> Iterator[str]:
    """The lines of the blocks, which are never all in memory."""
    return chain.from_iterable(block.split("\n") for block in blocks)


def _read_within_limit(stream: BinaryIO | gzip.GzipFile, source: Source) -> bytes:
    if isinstance(stream, io.BufferedReader):
        _check_size(size := os.fstat(stream.fileno()).st_size, source)
        if size and stream.seekable():
            return stream.read()
    data = io.BytesIO()
    while block := stream.read(2**20):
        data.write(block)
        _check_size(data.tell(), source)
    return data.getvalue()


def _check_size(size: int, source: Source) -> None:
    if size > MAX_BYTES:
        raise source.error(
            f"it holds more than the limit of {MAX_BYTES / 1e9:g} GB: split it by sample, "
            "or keep only the columns that are needed"
        )


def _decoded(data: bytes, source: Source) -> str:
    try:
        given = [codecs.lookup(source.options.encoding).name] if source.options.encoding else []
    except LookupError as error:
        raise source.error(str(error)) from None
    decoded = UnicodeDammit(data, given, user_encodings=["utf-8", "windows-1252"])
    if decoded.original_encoding != "utf-8":
        source.notes.append(f"{decoded.original_encoding} text")
    return decoded.unicode_markup or ""


def _sheet_as_text(data: bytes, source: Source) -> str:
    import python_calamine as calamine

    try:
        if data.startswith(b"PK"):
            parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
            _check_size(sum(part.file_size for part in parts), source)
        workbook = calamine.load_workbook(io.BytesIO(data))
        wanted, names = source.options.sheet, workbook.sheet_names
        if wanted is not None and wanted not in names:
            raise source.error(f"there is no sheet {quoted(wanted)}, only {listed(names, 20)}")
        sheets = {
            name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(
                False, preserve_errors=True
            )
            for name in (names if wanted is None else [wanted])
        }
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise source.error(f"it cannot be opened as a workbook ({error})") from None
    # A sheet of notes has one column and no number.
    tables = [
        name
        for name, rows in sheets.items()
        if any(len(row) > 1 or isinstance(row[0], int | float) for row in rows)
    ] or [name for name, rows in sheets.items() if rows]
    if len(tables) > 1:
        raise source.error(f"choose a sheet with --sheet: {listed(tables, 20)}")

    def as_text(cell: object) -> object:
        if isinstance(cell, float):
            return int(cell) if cell.is_integer() else cell
        return cell.value if isinstance(cell, calamine.CellError) else cell

    text = io.StringIO()
    for name in tables:
        source.notes.append(f"sheet {quoted(name)}")
        csv.writer(text, "excel-tab").writerows(map(as_text, row) for row in sheets[name])
    return text.getvalue()
