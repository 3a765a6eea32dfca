"""Read the registered figures and tables, ready to be set in the page."""

import base64
import json
import re
import struct
from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from docutils.core import publish_parts  # type: ignore[import-untyped]
from markupsafe import Markup

from undersampled.studies.report.outline import SECTIONS, Section, dataset_of, section_of, title_of

_PAGE_PIXELS_PER_PIXEL = 0.62  # sets a figure's 8-point text at about the size of its caption
_SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z])")
_WORD = re.compile(r"\w+")


class Picture(NamedTuple):
    """A PNG to embed, and its size on the page."""

    base64: str
    width: int
    height: int


class Table(NamedTuple):
    """The cells of a table, headings first, and a note to put under it."""

    rows: list[list[str]]
    note: str


class Item(NamedTuple):
    """A figure, which has a picture, or a table."""

    stem: str
    suffixes: list[str]
    title: str
    caption: Markup
    picture: Picture | None
    table: Table | None


class Group(NamedTuple):
    """A section's items, or one dataset's with the content of its about.json."""

    about: Mapping[str, Any] | None
    items: list[Item]


def read_sections(
    results: Path, captions: Path, shown: Iterable[Mapping[str, Any]]
) -> dict[Section, list[Group]]:
    """Sort the ``shown`` stems, each with its suffixes, into sections. They keep their order."""
    found: dict[Section, dict[str | None, Group]] = {section: {} for section in SECTIONS}
    for entry in shown:
        groups, dataset = found.setdefault(section_of(entry["stem"]), {}), dataset_of(entry["stem"])
        if dataset not in groups:
            about = dataset and json.loads(
                (results / "datasets" / dataset / "about.json").read_bytes()
            )
            groups[dataset] = Group(about or None, [])
        groups[dataset].items.append(_read_item(results, captions, **entry))
    return {section: list(groups.values()) for section, groups in found.items() if groups}


def _read_item(results: Path, captions: Path, stem: str, suffixes: list[str]) -> Item:
    caption = _caption(captions / f"{PurePosixPath(stem).name}.rst")
    picture = _picture(results / f"{stem}.png") if "png" in suffixes else None
    table = _table(results / f".page/{stem}.json", caption) if "md" in suffixes else None
    return Item(stem, suffixes, title_of(stem), caption, picture, table)


def _caption(path: Path) -> Markup:
    text = path.read_text(encoding="utf-8")
    # A fault in the markup stops the job, where it would otherwise be printed in the page.
    parts = publish_parts(text, str(path), writer="html5", settings_overrides={"halt_level": 2})
    return Markup(parts["fragment"])


def _picture(path: Path) -> Picture:
    png = path.read_bytes()
    width, height = (
        round(_PAGE_PIXELS_PER_PIXEL * size) for size in struct.unpack(">II", png[16:24])
    )
    return Picture(base64.b64encode(png).decode(), width, height)


def _table(path: Path, caption: Markup) -> Table:
    cells = json.loads(path.read_bytes())
    # The table has a caption of its own, with this run's values. Keep the sentences that add any.
    said = set(_WORD.findall(caption.striptags()))
    added = [new for new in _SENTENCE_END.split(cells["caption"]) if set(_WORD.findall(new)) - said]
    return Table(cells["rows"], " ".join(added))
