"""Phrases for the reader's summary and refusals."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """'1 category', '2,574 categories'."""
    plural = noun[:-1] + "ies" if noun.endswith("y") else noun + "s"
    return f"{number:,} {noun if number == 1 else plural}"


def quoted(text: str) -> str:
    """A user's text in quotes, on one short line and free of control characters."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def listed(texts: Sequence[str], most: int = 4) -> str:
    """The first few of a user's texts."""
    more = f" and {len(texts) - most:,} more" if len(texts) > most else ""
    return ", ".join(map(quoted, texts[:most])) + more
