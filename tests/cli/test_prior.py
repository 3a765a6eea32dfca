import io
import json
import math
import shlex
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from undersampled.cli import main
from undersampled.dominance import max_strength

PAPER, EXACT = "Largest safe (paper's rule)", "Largest safe (exact region)"


def run(options):
    return CliRunner().invoke(main, ["prior", *shlex.split(options)])


def advice(options):
    result = run(options)
    assert result.exit_code == 0, result.output
    return pd.read_csv(io.StringIO(result.stdout), index_col="prior")


def test_add_one_supplies_nearly_all_the_mass_of_a_sparse_sample():
    add_one = advice("--k 10000 --n 50").loc["Bayes/Laplace"]
    assert add_one.pseudocount == 1
    assert f"{add_one.mass_share:.1%}" == "99.5%"
    assert add_one.entropy == pytest.approx(sum(1 / j for j in range(2, 10_001)))


def test_two_categories_give_the_papers_strength():
    table = advice("--k 2 --base 2")
    assert table.strength[[PAPER, EXACT]].tolist() == pytest.approx([6, 6])
    assert table.entropy["Bayes/Laplace"] == pytest.approx(0.5 / math.log(2))
    assert set(table.unit) == {"bits"}
    assert table.mass_share.isna().all()


@pytest.mark.parametrize(
    "options", ["--k 3", "--k 1e6 --n 30", "--k 2^64", "--k 2^1000", "--k 100 --criterion total"]
)
def test_the_safe_priors_reach_the_coverage_asked_for(options):
    table = advice(f"{options} --coverage 0.9")
    assert [table.coverage_paper[PAPER], table.coverage_exact[EXACT]] == pytest.approx([0.9, 0.9])
    assert table.strength[EXACT] > table.strength[PAPER]
    assert np.isfinite(table.entropy).all()


def test_with_very_few_draws_any_strength_is_safe():
    row = advice("--k 2 --n 2").loc[PAPER]
    assert [row.strength, row.mass_share, row.entropy] == [math.inf, 1, pytest.approx(math.log(2))]
    assert "any is safe" in run("--k 2 --n 2").stderr


def test_output_to_a_file(tmp_path):
    path = tmp_path / "advice.json"
    assert run(f"--k 3 --output {shlex.quote(str(path))}").stdout == ""
    assert json.loads(path.read_text())[0]["strength"] == pytest.approx(math.sqrt(2))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--k"),
        ("--k 1", "k is 1"),
        ("--k inf", "k is inf"),
        ("--k many", "not a whole number"),
        ("--k 5 --n 0", "n is 0"),
        ("--k 5 --coverage 50", "from 0 to 1"),
        ("--k 5 --base 1", "base is 1"),
        ("--k 5 --criterion absolute", "n is inf"),
        ("--prior-mean zipf", "--k"),
        ("--k 1e9 --prior-mean zipf", "limit is 100,000"),
        ("--k 5 --prior-mean 1,2", "2 categories, but k is 5"),
        ("--prior-mean 1,-2", "--prior-mean: -2"),
        ("--k 5 --prior-mean zipff", "there is no file"),
        ("--k 5 --prior-mean '{family'", "no list or family"),
    ],
)
def test_bad_input_is_refused(options, message):
    result = run(options)
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_the_manuals_example_is_current():
    page = (Path(__file__).parents[2] / "docs/dominance.md").read_text()
    command, *shown = page.split("$ undersampled prior ")[1].split("```")[0].splitlines()
    for line, (name, row) in zip(shown[2:], advice(command).iterrows(), strict=True):
        numbers = [float(cell) for cell in line.removeprefix(name).split()[:-1]]
        assert numbers == pytest.approx(row.iloc[:-1].tolist(), rel=1e-4)


def test_a_prior_mean_may_be_a_family_a_list_or_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a,b.txt").write_text("the 6\nof 3\nand 2\n")
    expected = max_strength(3, region="exact", prior_mean=np.array([6, 3, 2]) / 11)
    for mean in ["zipf --k 3", "'{family: zipf, exponent: 1}' --k 3", "6,3,2", "a,b.txt"]:
        assert advice(f"--prior-mean {mean}").strength[EXACT] == pytest.approx(expected)
    Path("mean.csv").write_text("the,6\nof,3\n")
    assert "is the input" in run("--prior-mean mean.csv -o mean.csv").stderr


def test_the_other_criteria_have_no_epsilon_set():
    table = advice("--k 30 --n 100 --criterion kl")
    assert PAPER not in table.index
    assert table.coverage_paper.isna().all()
    assert table.coverage_exact[EXACT] == pytest.approx(0.5, abs=0.001)
