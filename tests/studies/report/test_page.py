import base64
from urllib.parse import unquote

import pytest
from bs4 import BeautifulSoup
from docutils.utils import SystemMessage
from page_example import CLAIMS, MARKUP, write_pages
from workflow_runs import ROOT


def page_of(results, name="index.html"):
    return BeautifulSoup((results / name).read_bytes(), "html.parser")


def texts(page, selector):
    return [" ".join(element.text.split()) for element in page.select(selector)]


def test_it_leads_with_every_failure_and_counts_only_claims(results):
    page = page_of(results)
    assert page.main.section["id"] == "summary"
    assert "Of 3 claims, 2 are reproduced and 1 is not reproduced." in texts(page, "#summary")[0]
    assert texts(page, "#summary li > a") == ["It is otherwise.", "A main claim"]
    rows = texts(page, "#claims tbody tr")
    assert len(rows) == len(CLAIMS)
    assert rows[0].startswith("A failed detail")
    assert texts(page, "#unpublished ~ table td:first-child") == ["A comment"]


def test_each_verdict_links_to_its_figure_and_to_its_own_rows(results):
    page, evidence = page_of(results), page_of(results, "evidence.html")
    for n, (_, _, claim) in enumerate(CLAIMS):
        figure, rows = (a["href"] for a in page.find(id=f"claim-nemenman2002-c{n}").select("a"))
        assert page.find(id=figure[1:]).img
        section = evidence.find(id=rows.removeprefix("evidence.html#"))
        assert texts(section, "h2") == [claim]
        assert [texts(row, "th, td") for row in section.select("tbody tr")] == [[f"{n}", f"{n}.5"]]


def test_each_subfolder_and_each_unforeseen_folder_has_a_heading(results):
    page = page_of(results)
    sections = ["Several K side by side", "Beyond the papers", "Datasets", "My study"]
    assert texts(page, "h2")[1:-2] == sections
    assert texts(page, "#by_alphabet_size h3") == ["Bias", "K = 100"]
    assert texts(page, "#datasets .group > h3") == [f"a #1 é {MARKUP}", f"b {MARKUP}"]
    assert texts(page, "#datasets figcaption p:first-child") == ["The bias, for N < K."] * 2


def test_each_section_states_its_own_sizes_and_replicates(results):
    page = page_of(results)
    assert texts(page, "#more-my_study .sampling") == ["N = 5 to 3,000 · 1 replicate"]
    assert texts(page, "#datasets .sampling") == ["N = 7 · no replicates"] * 2
    assert texts(page, "#extensions .sampling") == [
        "N = 1 to 60 · 20 to 200 replicates",
        "N = 10 · 200 replicates",
        "N = 1 to 60 · 20 replicates",
    ]


def test_users_text_stays_text(results):
    page = page_of(results)
    for each in (page, page_of(results, "evidence.html")):
        assert not each.select("b, #mine, [href=b]")
    assert texts(page, ".data .group") == [f"Group: {MARKUP}"]
    assert texts(page, ".data thead th")[1] == MARKUP
    assert texts(page, "figcaption .note")[1] == f"Of {MARKUP}"
    assert texts(page, "#cells ~ table td")[0] == MARKUP


def test_pictures_are_embedded_and_every_link_leads_somewhere(results):
    pages = {file.name: page_of(results, file.name) for file in results.glob("*.html")}
    png = base64.b64encode((results / "extensions/bias.png").read_bytes()).decode()
    sources = {tag["src"] for page in pages.values() for tag in page.select("[src]")}
    assert sources == {f"data:image/png;base64,{png}"}
    assert pages["index.html"].find("a", string="results/README.md")["href"] == "README.html"
    assert "claims.csv" in texts(pages["README.html"], "h2")
    for name, page in pages.items():
        for link in page.select("a:not([href^='https://'])"):
            path, _, anchor = map(unquote, link["href"].partition("#"))
            assert pages[path or name].find(id=anchor) if anchor else (results / path).is_file()


def test_a_fault_in_a_caption_stops_the_page(results):
    (results / "bias.rst").write_text("An *unfinished emphasis")
    with pytest.raises(SystemMessage, match=r"bias\.rst"):
        write_pages(results)


def test_no_caption_is_a_template_which_only_snakemakes_report_would_fill_in():
    captions = [file.read_text("utf-8") for file in (ROOT / "workflow/report").glob("*.rst")]
    assert captions
    assert not [text for text in captions if "{{" in text or "{%" in text]
