import hashlib
import json
from urllib.parse import unquote

import pytest
from browser import layouts, needs_chromium
from bs4 import BeautifulSoup

pytestmark = pytest.mark.workflow


def test_the_page_shows_every_figure_and_table_and_its_links_hold(quick_run):
    results = quick_run / "my results"
    page = BeautifulSoup((results / "index.html").read_bytes(), "html.parser")
    made = [*results.rglob("*.png"), *results.rglob("*.tex")]
    stems = sorted(file.relative_to(results).with_suffix("").as_posix() for file in made)
    assert sorted(figure["id"] for figure in page.select("figure")) == stems
    ids = [element["id"] for element in page.select("[id]")]
    assert len(ids) == len(set(ids))
    for link in page.select("a:not([href^='https://'])"):
        path, _, anchor = map(unquote, link["href"].partition("#"))
        assert (results / path).is_file() if path else anchor in ids, link


@needs_chromium
@pytest.mark.parametrize("name", ["index.html", "evidence.html", "README.html"])
def test_no_row_of_a_real_page_is_hidden(quick_run, tmp_path, name):
    found = layouts(quick_run / "my results" / name, tmp_path)
    for layout in found.values():
        assert layout["rows"] > 50
        assert (layout["hidden"], layout["labels_lost"], layout["page_overflows"]) == (0, 0, False)
    assert found["print"]["too_wide"] == 0


def test_the_provenance_covers_the_page(quick_run):
    results = quick_run / "my results"
    checksums = json.loads((results / "provenance.json").read_bytes())["sha256"]
    page = (results / "index.html").read_bytes()
    assert checksums["index.html"] == hashlib.sha256(page).hexdigest()
    assert f"{checksums['claims.csv']}  claims.csv".encode() in page
