"""Fill in the template. All text is escaped, and the page loads nothing from anywhere else."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import pandas as pd
import yaml
from markupsafe import Markup, escape

from undersampled.io.csvfiles import read_csv
from undersampled.pipeline import provenance
from undersampled.studies.claims.judging import NOT_REPRODUCED, VERDICTS
from undersampled.studies.report.items import read_sections
from undersampled.studies.report.outline import section_of

Claim = dict[Any, Any]


class Paper(NamedTuple):
    """One paper's claims. The cells of its tables are kept apart, and out of the tally."""

    title: str
    claims: list[Claim]
    cells: list[Claim]
    tally: dict[str, int]
    leading: dict[str, list[Claim]]  # by verdict: the headline claims, and all that failed


def by_paper(claims: pd.DataFrame) -> list[Paper]:
    """The papers, in the order of the file."""
    papers = []
    for name, rows in claims.astype(object).fillna("").groupby("paper", sort=False):
        records = rows.to_dict("records")
        own = [claim for claim in records if claim["kind"] != "cell"]
        cells = [claim for claim in records if claim["kind"] == "cell"]
        leading: dict[str, list[Claim]] = {verdict: [] for verdict in VERDICTS}
        for claim in sorted(own, key=lambda claim: claim["kind"] != "headline"):
            if claim["kind"] == "headline" or claim["verdict"] == NOT_REPRODUCED:
                leading[claim["verdict"]].append(claim)
        papers.append(Paper(section_of(f"{name}/").title, own, cells, tally(own), leading))
    return papers


def tally(claims: list[Claim]) -> dict[str, int]:
    """How many claims have each verdict that occurs."""
    counts = Counter(claim["verdict"] for claim in claims)
    return {verdict: counts[verdict] for verdict in sorted(counts, key=VERDICTS.index)}


def typeset(text: str) -> Markup:
    """Escape a claim's plain text, set its subscripts, and keep each equation on one line."""
    unbroken = re.sub(" ([=<>≈≪]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", str(text))
    return escape(unbroken).replace("_cl", Markup("<sub>cl</sub>"))


def render(
    results: Path,
    captions: Path,
    files: Iterable[str],
    *,
    shown: Sequence[Mapping[str, Any]],
    config: Mapping[str, Any],
    versions: Mapping[str, str],
) -> str:
    """The page for a results folder. It lists the checksums of ``files``."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(tally=tally, typeset=typeset)
    papers = by_paper(read_csv(results / "claims.csv"))
    return environment.get_template("page.html").render(
        stylesheet="page.css",
        papers=papers,
        claims=[claim for paper in papers for claim in paper.claims],
        sections=read_sections(results, captions, shown),
        stems={entry["stem"] for entry in shown},
        config=config,
        config_yaml=yaml.safe_dump(
            dict(config), sort_keys=False, allow_unicode=True, default_flow_style=None
        ),
        versions=versions,
        checksums=provenance.record(results, files)["sha256"],
    )
