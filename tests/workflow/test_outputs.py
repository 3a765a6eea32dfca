import hashlib
import json
import re

import pandas as pd
import pytest
from workflow_runs import ROOT, snakemake

import undersampled as us

pytestmark = pytest.mark.workflow


@pytest.mark.parametrize(("paper", "figures"), [("nemenman2002", 4), ("decampos2011", 6)])
def test_every_figure_and_table_comes_in_three_forms(quick_run, paper, figures):
    folder = quick_run / "my results" / paper
    for number in range(1, figures + 1):
        assert {f.suffix for f in folder.glob(f"figures/fig{number}_*")} == {".png", ".pdf", ".csv"}
    assert {f.suffix for f in folder.glob("tables/table1_*")} == {".csv", ".md", ".tex"}


def test_provenance_has_the_config_and_true_checksums(quick_run):
    results = quick_run / "my results"
    provenance = json.loads((results / "provenance.json").read_text(encoding="utf-8"))
    assert provenance["config"]["replicates"] == 100
    assert provenance["versions"]["pandas"] == pd.__version__
    for file in results.glob("[!.]*/**/*.*"):
        if file.is_file() and file.suffix != ".log":
            checksum = hashlib.sha256(file.read_bytes()).hexdigest()
            assert provenance["sha256"][file.relative_to(results).as_posix()] == checksum


def test_the_readme_explains_every_file_and_column(quick_run):
    readme = (ROOT / "results/README.md").read_text(encoding="utf-8")
    quoted = set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", readme))))
    for file in (quick_run / "my results").glob("[!.]*/**/*.csv*"):
        assert set(pd.read_csv(file, nrows=0).columns) <= quoted, file
        if file.parent.name in ("figures", "tables", "data"):
            assert file.name.partition(".")[0] in quoted


def test_a_point_of_fig4_can_be_audited_from_the_stored_sample(quick_run):
    folder = quick_run / "my results/nemenman2002"
    sample = pd.read_csv(folder / "data/samples/zipf/1-100.csv.gz").query("replicate==1 and n==100")
    result = us.entropy(us.Fingerprint(sample["count"], sample["bins"]), 1000, method="nsb", base=2)
    plotted = pd.read_csv(folder / "figures/fig4_nsb_error.csv").set_index(["distribution", "n"])
    point = plotted.loc["zipf", 100]
    assert point["error_relative"] == pytest.approx(result.estimate / point["true_bits"] - 1)
    assert point["std_relative"] == pytest.approx(result.std / point["true_bits"])


def test_snakemakes_report_has_the_captions(finished):
    snakemake(finished, "--report", "report.html")
    assert "relative error of NSB" in (finished / "report.html").read_text(encoding="utf-8")


def test_a_typo_stops_the_run_before_any_job(tmp_path):
    run = snakemake(tmp_path, "--config", "alphabet_sise=5000", check=False)
    assert run.returncode != 0
    assert "Config error: alphabet_sise: unknown key; did you mean alphabet_size?\n" in run.stdout
    assert "Traceback" not in run.stdout
    assert not (tmp_path / "my results").exists()
