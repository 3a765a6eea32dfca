"""The settings for the look of every figure."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator

from undersampled.pipeline.config.count_files import FilePath
from undersampled.pipeline.config.fields import Ascending, Nullable, Section, either


def _settings_of(style: Path | dict[str, Any] | None) -> dict[str, Any]:
    if not style:
        return {}
    from undersampled.plotting.style import checked  # Matplotlib is slow to import

    return checked(style)


def _drawable(style: Any) -> Any:
    _settings_of(style)
    return style


class Figures(Section):
    """The files and the look of every figure. A change here redraws, and computes nothing anew."""

    formats: Annotated[list[Literal["png", "pdf", "svg"]], Ascending] = []  # noqa: RUF012
    """`[svg]` adds SVG. PNG and PDF are always written."""
    style: Annotated[
        dict[str, Any] | Path | None,
        either(dict[str, Any], if_given=dict, otherwise=Annotated[FilePath | None, Nullable]),
        AfterValidator(_drawable),
    ] = None
    """A Matplotlib style file, or its settings as keys, such as `{font.size: 9}`. Of
    `figure.figsize` only the width is used, since the height follows from the panels."""

    @property
    def suffixes(self) -> list[str]:
        """Of a figure's pictures. The page shows the first."""
        return list(dict.fromkeys(["png", "pdf", *self.formats]))

    @property
    def style_settings(self) -> dict[str, Any]:
        """The style as plain values, so that an edit to its file is seen."""
        return _settings_of(self.style)
