import base64
import json
from types import SimpleNamespace
from urllib.parse import unquote

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from docutils.utils import SystemMessage
from matplotlib.figure import Figure
from workflow_runs import ROOT

from undersampled.io.csvfiles import write_csv
from undersampled.io.typeset import save_table
from undersampled.studies.report.page import render

MARKUP = """<b id='mine'>"Tom" & *Jo*</b> | [a](b) {{ 7 * 7 }}"""
CLAIMS = [
    ("headline", "reproduced", "A main claim"),
    ("claim", "reproduced", "A detail"),
    ("claim", "not reproduced", "A failed detail"),
    ("cell", "qualified", MARKUP),
]
FIGURES = ["my_study/bias", "datasets/a #1 é/bias", "datasets/b/bias", "extensions/bias"]


@pytest.fixture
def results(tmp_path):
    claims = pd.DataFrame(CLAIMS, columns=["kind", "verdict", "claim"]).rename_axis("id")
    constant = {"paper": "nemenman2002", "evidence": "extensions/bias.csv", "borderline": False}
    claims = claims.reset_index().assign(published="1", ours="", criterion="Equal", **constant)
    write_csv(claims, tmp_path / "claims.csv")
    for stem in FIGURES:
        folder = (tmp_path / stem).parent
        folder.mkdir(parents=True)
        Figure(figsize=(2, 1)).savefig(folder / "bias.png", dpi=100)
        (folder / "bias.csv").touch()
        about = {"name": f"{folder.name} {MARKUP}", "description": MARKUP, "read": MARKUP}
        (folder / "about.json").write_text(json.dumps(about))
    table = pd.DataFrame({MARKUP: [MARKUP], "N": [7]})
    files = {suffix: tmp_path / f"extensions/sizes.{suffix}" for suffix in ("csv", "md", "tex")}
    files["json"] = tmp_path / ".page/extensions/sizes.json"
    files["json"].parent.mkdir(parents=True)
    save_table(table, table, f"The sizes. Of {MARKUP}", SimpleNamespace(**files))
    (tmp_path / "bias.rst").write_text("The *bias*, for N < K.")
    (tmp_path / "sizes.rst").write_text("The sizes.")
    (tmp_path / "provenance.json").touch()
    return tmp_path


def page_of(results):
    shown = [{"stem": stem, "suffixes": ["png", "csv"]} for stem in FIGURES]
    shown.append({"stem": "extensions/sizes", "suffixes": ["csv", "md", "tex"]})
    config = {"alphabet_size": 10, "sample_sizes": [5], "replicates": 1, "seed": 0, "name": MARKUP}
    files = [results / "claims.csv"]
    html = render(results, results, files, shown=shown, config=config, versions={"python": "3"})
    return BeautifulSoup(html, "html.parser")


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def test_it_leads_with_the_main_claims_and_every_failure(results):
    page = page_of(results)
    assert page.main.section["id"] == "summary"
    assert "Of 3 claims, 2 are reproduced and 1 is not reproduced." in texts(page, "#summary")[0]
    assert texts(page, "#summary ul.reproduced a") == ["A main claim"]
    assert texts(page, "#summary ul.not-reproduced a") == ["A failed detail"]
    assert len(page.select("#claims tbody tr")) == len(CLAIMS)


def test_each_dataset_and_each_unforeseen_folder_has_a_section(results):
    page = page_of(results)
    assert texts(page, "h2")[1:-2] == ["Beyond the papers", "Datasets", "My study"]
    assert texts(page, ".dataset > h3") == [f"a #1 é {MARKUP}", f"b {MARKUP}"]
    assert texts(page, ".dataset figcaption p:first-child") == ["The bias, for N < K."] * 2


def test_users_text_stays_text(results):
    page = page_of(results)
    assert not page.select("b, #mine, [href=b]")
    assert texts(page, ".scrolls th") == [MARKUP, "N"]
    assert texts(page, ".scrolls td") == [MARKUP, "7"]
    assert texts(page, "figcaption .note") == [f"Of {MARKUP}"]
    assert texts(page, "details td")[0].startswith(MARKUP)


def test_pictures_are_embedded_and_every_link_leads_somewhere(results):
    page = page_of(results)
    png = base64.b64encode((results / "extensions/bias.png").read_bytes()).decode()
    assert [tag["src"] for tag in page.select("[src]")] == [f"data:image/png;base64,{png}"] * 4
    for link in page.select("a"):
        path, _, anchor = map(unquote, link["href"].partition("#"))
        assert (results / path).is_file() if path else page.find(id=anchor), link


def test_a_fault_in_a_caption_stops_the_page(results):
    (results / "bias.rst").write_text("An *unfinished emphasis")
    with pytest.raises(SystemMessage, match=r"bias\.rst"):
        page_of(results)


def test_no_caption_is_a_template_which_only_snakemakes_report_would_fill_in():
    captions = [file.read_text("utf-8") for file in (ROOT / "workflow/report").glob("*.rst")]
    assert captions
    assert not [text for text in captions if "{{" in text or "{%" in text]
