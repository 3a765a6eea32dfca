"""What a user can say about a file. Each field is an option of ``undersampled entropy`` too."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from undersampled.io.cells import label

SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "space": " "}
CHOICES = {"repeats": ("add", "separate"), "separator": tuple(SEPARATORS), "decimal": (".", ",")}

Layout: TypeAlias = Literal[
    "samples-in-rows", "samples-in-columns", "counts", "long", "histogram", "symbols"
]
Progress: TypeAlias = Callable[[float], None]  # is told what share of the work is done


@dataclass(kw_only=True)
class ReadOptions:
    """A column is given by its heading or, if no heading matches, by its number from 1."""

    sample_column: str | None = None
    category_column: str | None = None
    count_column: str | None = None
    otu_level: str | None = None  # the clustering level of a mothur file
    ignore: Sequence[str] = ()  # rows or columns to leave out
    keep: Sequence[str] = ()  # rows or columns that are counts, whatever they look like
    repeats: str | None = None  # for a category that is listed twice
    pool: bool = False  # add up all samples, category by category, into one
    header: bool | None = None  # whether the first row holds headings
    separator: str | None = None
    decimal: str | None = None  # the other mark then separates thousands
    sheet: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        # A config file or a caller may well give 2 for "2", or one name for a list of one.
        for name in ("sample_column", "category_column", "count_column", "otu_level", "sheet"):
            if getattr(self, name) is not None:
                setattr(self, name, str(getattr(self, name)))
        self.ignore, self.keep = (
            [label(str(name)) for name in ([names] if isinstance(names, str | int) else names)]
            for names in (self.ignore, self.keep)
        )
        for name, allowed in CHOICES.items():
            if getattr(self, name) not in (None, *allowed):
                raise ValueError(f"{name} is {getattr(self, name)!r}: choose from {allowed}")


def flag(field: str) -> str:
    """The command line's name for a field of ReadOptions."""
    return "--" + field.replace("_", "-")
