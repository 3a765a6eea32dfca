"""A file being read: its bytes or text, the user's options, and the notes for the summary."""

import bz2
import gzip
import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from bs4.dammit import UnicodeDammit

from undersampled.io.options import Progress, ReadOptions
from undersampled.io.wording import Refusal, Setting, quoted

File: TypeAlias = str | os.PathLike[str] | BinaryIO

MAX_BYTES = 4 * 10**9  # after unpacking
# What the zipfile module raises at bad offsets, names, flags, passwords or compressed data.
ZIP_FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    ValueError,
)
_PACKED: dict[bytes, Callable[[BinaryIO], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\0": lzma.open,
    **{b"BZh%d1AY&SY" % level: bz2.open for level in range(1, 10)},
}


@dataclass
class Source:
    """``obeyed`` gathers the options, and the names in them, that had an effect."""

    name: str
    options: ReadOptions
    progress: Progress = lambda share: None
    obeyed: set[str | tuple[str, str]] = field(default_factory=set)
    allows_fractions: bool = False
    kind: str = ""  # its format or layout, once that is known
    rank: str = ""  # of a taxonomic profile
    path: Path | None = None
    data: bytes = b""
    text: str = ""  # its lines end in \n
    separator: str | None = None  # is known for text that was made from a workbook or the like
    notes: list[str] = field(default_factory=list)

    def obey(self, option: str) -> Any:
        """The value of an option. One that no part of the reader asks for is refused in the end."""
        self.obeyed.add(option)
        return getattr(self.options, option)

    def names(self, option: str, *names: str) -> bool:
        """Whether ``ignore`` or ``keep`` lists one of the names that a row or column goes by."""
        found = [(option, name) for name in getattr(self.options, option) if name in names]
        self.obeyed.update(found)
        return bool(found)

    def error(self, *problem: str | Setting, at: str = "") -> Refusal:
        """The refusal 'file, row 3, column 2: problem'."""
        return Refusal(f"{self.name}, {at}: " if at else f"{self.name}: ", *problem)

    def check_size(self, size: float) -> None:
        """Refuse what would unpack to more than the limit."""
        if size > MAX_BYTES:
            raise self.error(
                f"unpacked, it holds more than the limit of {MAX_BYTES / 1e9:g} GB: split it by "
                "sample, or keep only the columns that are needed"
            )

    def decode(self) -> None:
        """Turn the bytes into text, and free them."""
        if encoding := self.obey("encoding"):
            try:
                text = self.data.decode(encoding).removeprefix("\ufeff")
            except (LookupError, UnicodeError) as error:
                given = Setting("encoding", encoding)
                raise self.error("it cannot be read with ", given, f": {error}") from None
        else:
            decoded = UnicodeDammit(self.data, user_encodings=["utf-8", "windows-1252"])
            text = decoded.unicode_markup or ""
            if text and decoded.contains_replacement_characters:  # they would merge labels
                raise self.error("it is not text in a usual encoding: say ", Setting("encoding"))
            if decoded.original_encoding != "utf-8":
                self.notes.append(f"{decoded.original_encoding} text")
            del decoded
        self.data = b""
        if "\0" in text:
            problem = "it holds NUL bytes, and is of no format that is read. If it is text, say "
            raise self.error(problem, Setting("encoding"))
        self.text = text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def load(file: File, options: ReadOptions | None = None, **how: Any) -> Source:
    """Read a whole file, and unpack it if it is compressed."""
    if isinstance(file, str | os.PathLike):
        with Path(file).expanduser().open("rb") as stream:
            return load(stream, options, **how)
    name = str(getattr(file, "name", "input")).replace("<stdin>", "stdin")
    source = Source(name, options or ReadOptions(), **how)
    if isinstance(file, io.BufferedReader) and file.seekable():
        source.check_size(os.fstat(file.fileno()).st_size)
        source.path, source.data = None if name == "stdin" else Path(name), file.read()
    else:
        source.data = _within_limit(file, source, share_read=lambda: 1)
    for mark, unpacked in _PACKED.items():
        if source.data.startswith(mark):
            source.data = _unpack(source, unpacked)
    if not source.data:
        raise source.error("the file is empty")
    return source


def stem(name: str) -> str:
    """A file's name without its folder and extension, as the name of its only sample."""
    path = Path(name)
    return Path(path.stem).stem if path.suffix in (".gz", ".bz2", ".xz") else path.stem


def _unpack(source: Source, unpacked: Callable[[BinaryIO], Any]) -> bytes:
    packed = io.BytesIO(source.data)
    try:
        return _within_limit(unpacked(packed), source, lambda: packed.tell() / len(source.data))
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        problem = f"the compressed file is damaged or incomplete: {quoted(str(error))}"
        raise source.error(problem) from None


def _within_limit(stream: BinaryIO, source: Source, share_read: Callable[[], float]) -> bytes:
    data = io.BytesIO()
    while block := stream.read(2**20):
        size = data.tell() + data.write(block)
        # Once a fair part is unpacked, it foretells the whole, long before memory runs out.
        source.check_size(size / share_read() if 16 * size > MAX_BYTES else size)
    return data.getvalue()
