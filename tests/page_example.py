"""A small results folder with awkward names and a long, wide table, and its pages."""

import json
from collections import defaultdict
from types import SimpleNamespace

import pandas as pd
from matplotlib.figure import Figure
from workflow_runs import ROOT

from undersampled.io.csvfiles import write_csv
from undersampled.io.typeset import save_table
from undersampled.studies.claims.judging import COLUMNS
from undersampled.studies.report import page

MARKUP = """<b id='mine'>"Tom" & *Jo*</b> | [a](b) {{ 7 * 7 }}"""
CLAIMS = [
    ("headline", "reproduced", "A main claim"),
    ("claim", "reproduced", "A detail"),
    ("claim", "not reproduced", "A failed detail"),
    ("cell", "qualified", MARKUP),
    ("unpublished", "not reproduced", "A comment"),
]
FIGURES = {  # with the data of each
    "my_study/bias": "n,replicates\n5,1\n3000,1\n",
    "datasets/a #1 é/bias": "n\n7\n",
    "datasets/b/bias": "n\n7\n",
    "by_alphabet_size/k_100/figures/bias": "k\n100\n",
    "by_alphabet_size/figures/bias": "k\n100\n",
    "my_study/figures/bias": "replicates\n2\n",  # a total over both N
    "extensions/bias": "n,replicates\n10,200\n",
}


def write_results(folder):
    claims = pd.DataFrame(CLAIMS, columns=["kind", "verdict", "claim"]).assign(
        id=[f"c{n}" for n in range(len(CLAIMS))],
        rows=[f"n == {n}" for n in range(len(CLAIMS))],
        paper="nemenman2002",
        evidence="evidence.csv",
        figure="extensions/bias",
        sentence="It is otherwise.",
        borderline=False,
        cases="1 of 1",
    )
    write_csv(claims.reindex(columns=COLUMNS, fill_value="Text"), folder / "claims.csv")
    write_csv(pd.DataFrame({"n": range(9)}).eval("value = n + 0.5"), folder / "evidence.csv")
    for stem, data in FIGURES.items():
        (folder / stem).parent.mkdir(parents=True)
        Figure(figsize=(7, 2)).savefig(folder / f"{stem}.png", dpi=100)
        (folder / f"{stem}.csv").write_text(data)
        about = {"name": f"{stem.split('/')[1]} {MARKUP}", "description": MARKUP, "read": MARKUP}
        (folder / stem).with_name("about.json").write_text(json.dumps(about))
    data = pd.DataFrame({"n": range(1, 61), "replicates": 20})
    shown = pd.DataFrame({"Group": [MARKUP] + [""] * 59, "N": data["n"], MARKUP: "7"})
    shown = shown.assign(**{f"Column {i}": "0.000123 to 0.000456" for i in range(10)})
    files = {suffix: folder / f"extensions/sizes.{suffix}" for suffix in ("csv", "md", "tex")}
    files["json"] = folder / ".page/extensions/sizes.json"
    files["json"].parent.mkdir(parents=True)
    save_table(data, shown, f"The sizes. Of {MARKUP}", SimpleNamespace(**files))
    (folder / "bias.rst").write_text("The *bias*, for N < K.")
    (folder / "sizes.rst").write_text("The sizes.")
    (folder / "provenance.json").touch()


def write_pages(folder):
    shown = [{"stem": stem, "suffixes": ["png", "csv"]} for stem in FIGURES]
    shown.append({"stem": "extensions/sizes", "suffixes": ["csv", "md", "tex"]})
    config = {"alphabet_size": [100, 1000], "seed": 0, "name": MARKUP}
    run = {"config": config, "commit": None, "versions": defaultdict(str)}
    pages = {
        "index.html": page.render(folder, folder, [folder / "claims.csv"], shown=shown, run=run),
        "evidence.html": page.render_evidence(folder),
        "README.html": page.render_readme(ROOT / "results/README.md"),
    }
    for name, html in pages.items():
        (folder / name).write_text(html, encoding="utf-8")
