"""Users' labels, and refusals that can be worded for the command line or for a config file."""

import json
import shlex
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple


class Setting(NamedTuple):
    """An option of the reader that a message names, perhaps with the value or values to give it."""

    name: str
    value: bool | int | str | list[str] | None = None

    def on_command_line(self) -> str:
        """As in ``--ignore year --ignore depth``."""
        flag = ("--no-" if self.value is False else "--") + self.name.replace("_", "-")
        if self.value is None or isinstance(self.value, bool):
            return flag
        values = self.value if isinstance(self.value, list) else [str(self.value)]
        return " ".join(f"{flag} {shlex.quote(v) if v.isprintable() else repr(v)}" for v in values)

    def in_config(self) -> str:
        """As in ``ignore: ["year", "depth"]``. JSON is YAML too, and keeps "0.10" a label."""
        if self.value is None:
            return self.name
        return f"{self.name}: {json.dumps(self.value, ensure_ascii=False)}"


class Refusal(ValueError):
    """Why a file was not read. Its arguments are pieces of text, and the settings between them."""

    def __str__(self) -> str:
        return "".join(p.on_command_line() if isinstance(p, Setting) else p for p in self.args)

    def in_config(self) -> str:
        """The message on one line, with config keys in place of command-line options."""
        text = "".join(p.in_config() if isinstance(p, Setting) else p for p in self.args)
        return " ".join(map(str.strip, text.splitlines()))


def counted(number: int, noun: str) -> str:
    """'1 category', '2,574 categories'."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def quoted(text: str) -> str:
    """A user's text in quotes, on one short line and free of control characters."""
    return repr(text if len(text) <= 40 else f"{text[:15]}...{text[-22:]}")


def listed(texts: Sequence[str], most: int = 4) -> str:
    """The first few of a user's texts."""
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more


def label(cell: str) -> str:
    """A label without the differences that nobody can see: padding, and how accents are stored."""
    text = cell.strip()
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")
