"""The keys that say where a user's file is and how to read it."""

import filecmp
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, ValidationInfo

from undersampled.io.options import ReadOptions
from undersampled.pipeline.config.fields import Section


def _find(path: Path, info: ValidationInfo) -> Path:
    """The file that the user means. The context lists the folders of the config files."""
    places = dict.fromkeys(folder / path.expanduser() for folder in (Path(), *(info.context or ())))
    try:
        found = [place for place in places if place.is_file()]
        for other in found[1:]:
            if not (other.samefile(found[0]) or filecmp.cmp(other, found[0], shallow=False)):
                raise ValueError(f"it may mean {found[0].absolute()} or {other}: give it in full")
    except OSError as error:
        raise ValueError(f"{error.filename}: {error.strerror}") from None
    if not found:
        tried = dict.fromkeys(repr(str(place.absolute())) for place in places)
        raise ValueError(f"there is no file {' or '.join(tried)}")
    return found[0]


FilePath = Annotated[Path, AfterValidator(_find)]
Labels = Annotated[list[str], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]


class Reading(Section):
    """How to read a file, for a dataset and for `family: file`. Each key is an option of
    [`undersampled entropy`](../docs/command-line.md), and is needed only where the file leaves
    doubt. Put a label such as `"0.10"` or `"007"` in quotes."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    layout: str | None = None
    """`samples-in-rows`, `samples-in-columns`, `counts`, `long`, `histogram` or `symbols`. A
    distribution may also be `weights`: one column of numbers that need not be whole."""
    sample_column: str | None = None
    """The column that names the samples: its heading, or its number from 1."""
    category_column: str | None = None
    """The column that names the categories."""
    count_column: str | None = None
    """The column of counts or weights."""
    otu_level: str | None = None
    """The clustering level of a mothur file."""
    ignore: Labels | None = None
    """Rows or columns to leave out."""
    keep: Labels | None = None
    """Rows or columns to count, though they look like totals or measurements."""
    repeats: Literal["add", "separate"] | None = None
    """`add` or `separate`, for a category that is listed twice."""
    header: bool | None = None
    """Whether the first row holds headings."""
    separator: Literal["tab", "semicolon", "comma", "space"] | None = None
    """`tab`, `semicolon`, `comma` or `space`."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark."""
    sheet: str | None = None
    """The sheet of a workbook."""
    encoding: str | None = None
    """If it is not UTF-8, UTF-16 or Windows-1252."""

    @property
    def reading(self) -> dict[str, Any]:
        """Those of these keys that were given."""
        return self.model_dump(include=set(Reading.model_fields), exclude_none=True)


@contextmanager
def refusals_in_config_terms() -> Iterator[None]:
    """Put the reader's refusal on one line, with config keys in place of command-line options."""
    try:
        yield
    except OSError as error:
        raise ValueError(f"{error.filename}: {error.strerror}") from None
    except ValueError as error:
        text = re.sub(r"\n +(--layout \S+) +([^.\n]*)", r" \1 (\2);", str(error))
        text = text.removesuffix(";").replace(";.", ".")
        text = text.replace("--header", "header: true").replace("--no-header", "header: false")
        text = text.replace("--otu-level:", "otu_level, in quotes:")  # YAML reads 0.10 as 0.1
        for key in ("layout", *(option.name for option in fields(ReadOptions))):
            flag = "--" + key.replace("_", "-")
            text = re.sub(
                rf"{flag} (?=['.,\d])" if key != "layout" else f"{flag} ", f"{key}: ", text
            )
            text = text.replace(flag, key)
        raise ValueError(" ".join(text.splitlines())) from None
