import csv
import io
import json
import math
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from python_calamine import load_workbook

import undersampled as us
from undersampled.cli import main, output

ROWS = "--layout samples-in-rows"
TABLE = "site,a,b,c,d\nempty,0,0,0,0\nlone,9,0,0,0\nsmall,2,1,1,0\nlarge,500,80,3,1\n"
NAMES = ["=1+1", "-2", "@x", "007", r"$\bad{$", "[bold]é", "{=1}"]
NAMED = "site,a,b\n" + "".join(f"{name},3,1\n" for name in NAMES)
SCRIPT = [sys.executable, "-c", "from undersampled.cli import main; main()", "entropy"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(text, options=""):
    return CliRunner().invoke(main, f"entropy {options}", input=text, catch_exceptions=False)


def rows(text, options=""):
    result = run(text, options)
    assert result.exit_code == 0, result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout)))


def one(counts, options=""):
    (row,) = rows("\n".join(map(str, counts)), f"--layout counts {options}")
    return row


def test_the_columns_and_the_summary():
    result = run(TABLE, f"{ROWS} --method plugin")
    assert result.stdout.splitlines()[0] == (
        "sample,n,seen,singletons,k,method,estimate,std,low,high,unit,effective_number,plugin,status"
    )
    (summary,) = result.stderr.splitlines()
    assert "as samples-in-rows: 4 samples, 597 observations" in summary


@pytest.mark.parametrize(("base", "unit", "value"), [("e", "nats", math.log(2)), ("2", "bits", 1)])
def test_every_output_names_its_unit(base, unit, value):
    row = one([5, 5], f"--method plugin --base {base}")
    assert row["unit"] == unit
    assert float(row["estimate"]) == float(row["plugin"]) == pytest.approx(value)
    assert float(row["effective_number"]) == pytest.approx(2)


@pytest.mark.parametrize("method", us.METHODS)
def test_every_sample_gets_a_row_of_its_own(method):
    beta = "--beta 1" if "beta" in us.METHODS[method].options else ""
    k = "" if us.METHODS[method].k == "unused" else "--k 50"
    options = f"{ROWS} --method {method} {k} {beta}"
    empty, lone, small, large = rows(TABLE, options)
    assert empty["status"] == "no data"
    assert {empty[name] for name in ("estimate", "std", "low", "effective_number", "plugin")} == {
        ""
    }
    assert (lone["n"], lone["seen"], small["singletons"]) == ("9", "1", "2")
    without_small = rows(TABLE.replace("small,2,1,1,0\n", ""), options)
    assert float(without_small[-1]["estimate"]) == pytest.approx(float(large["estimate"]), rel=1e-9)


def test_options_reach_the_library():
    row = one([4, 2, 1, 1], "--method nsb --k 100 --base 2 --level 0.8 --entropy-range 2 4")
    expected = us.entropy([4, 2, 1, 1], 100, method="nsb", base=2, entropy_range=(2, 4))
    found = [float(row[name]) for name in ("estimate", "std", "low", "high")]
    assert found == pytest.approx([expected.estimate, expected.std, *expected.interval(0.8)])


def test_more_samples_than_one_block():
    table = "site,a,b\n" + "".join(f"s{i},{i},1\n" for i in range(1, 301))
    found = [float(row["estimate"]) for row in rows(table, f"{ROWS} --method plugin")]
    assert found == pytest.approx(
        [math.log(i + 1) - i * math.log(i) / (i + 1) for i in range(1, 301)]
    )


def test_empty_columns_do_not_raise_the_default():
    assert float(one([10] * 5 + [0] * 9995)["estimate"]) == pytest.approx(1.6, abs=0.1)


def test_singletons_only():
    assert "lower bound" in one([1] * 20)["status"]
    row = one([1] * 20, "--method nsb --k 1000")
    assert (float(row["estimate"]), float(row["std"])) == pytest.approx((6.1256054, 0.5802350))


def test_a_huge_alphabet_and_huge_counts():
    (row,) = rows("1 999900\n2 50\n", "--layout histogram --method nsb --k 1e10")
    assert (float(row["estimate"]), float(row["std"])) == pytest.approx((22.967, 0.045), abs=5e-4)
    assert float(one(["5e9", "1e9"], "--method nsb --k 10")["estimate"]) == pytest.approx(0.4505612)


@pytest.mark.parametrize(("typed", "shown"), [("2^64", 2**64), ("1e9", 10**9), ("inf", "inf")])
def test_large_k(typed, shown):
    row = one([3, 2, 1, 1], f"--method nsb --k {typed}")
    assert row["k"] == str(shown)
    assert float(row["estimate"]) > float(row["plugin"])


def test_filtered_rare_categories():
    assert "singletons" in one([2] * 200 + [3] * 120 + [4] * 80 + [5] * 50 + [40] * 9)["status"]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("0.5\n0.3\n0.2", "--layout counts", "not proportions"),
        (TABLE + "late,1,x,1,1", ROWS, "row 6, column 3 ('b')"),
        (TABLE, "", "--layout samples-in-columns"),
        (TABLE, f"{ROWS} --k 3", "sample 'large' has 4 categories"),
        (TABLE, f"{ROWS} --method nsb", "needs k"),
        (TABLE, f"{ROWS} --method plugin --beta 1", "beta is not an option"),
        (TABLE, f"{ROWS} --level 95", "--level"),
        (TABLE, f"{ROWS} --base 1", "base is 1"),
        (TABLE, f"{ROWS} --plot plot.doc", ".png"),
        (TABLE, f"{ROWS} --plot nowhere/plot.png", "no folder"),
        (TABLE, "absent.csv", "No such file"),
        *((TABLE, f"{ROWS} --k {k}", "--k") for k in ("2.5", "1.000", "many", "9^9^9", "2^99999")),
    ],
)
def test_a_refusal_leaves_everything_as_it_was(text, options, message):
    Path("out.csv").write_text("earlier")
    result = run(text, f"{options} --output out.csv")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


def test_the_input_is_never_overwritten():
    Path("in.csv").write_text(TABLE)
    Path("link.csv").symlink_to("in.csv")
    for name in ("in.csv", "link.csv"):
        assert "is the input" in run("", f"in.csv {ROWS} -o {name}").stderr
    with Path("in.csv").open() as redirected:
        process = subprocess.run([*SCRIPT, "-o", "in.csv"], stdin=redirected, capture_output=True)
    assert b"is the input" in process.stderr
    assert Path("in.csv").read_text() == TABLE


def test_a_failed_write_keeps_the_earlier_file(monkeypatch):
    def fail(*paths):
        raise OSError("No space left on device")

    Path("out.csv").write_text("earlier")
    monkeypatch.setattr(os, "replace", fail)
    assert run(TABLE, f"{ROWS} --method plugin -o out.csv").exit_code == 2
    assert [path.read_text() for path in Path().iterdir()] == ["earlier"]


def test_a_closed_pipe_ends_quietly():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*SCRIPT, "--method", "plugin"], **pipes) as process:
        process.stdout.close()
        _, errors = process.communicate(b"a 2\nb 1\n")
    assert len(errors.splitlines()) == 1  # the summary


def test_names_stay_text():
    options = f"{ROWS} --method nsb --k inf"
    assert [row["sample"] for row in rows(NAMED, options)] == ["'=1+1", "'-2", "'@x", *NAMES[3:]]
    for name in ("out.json", "out.xlsx", "out.tsv"):
        assert run(NAMED, f"{options} -o {name}").stdout == ""
    found = json.loads(Path("out.json").read_bytes(), parse_constant=pytest.fail)
    assert [(row["sample"], row["k"]) for row in found] == [(name, "inf") for name in NAMES]
    sheet = load_workbook("out.xlsx").get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert [row[:2] for row in sheet[1:]] == [[name, 4] for name in NAMES]
    assert Path("out.tsv").read_bytes().splitlines()[1].startswith(b"'=1+1\t4\t")


@pytest.mark.parametrize(("suffix", "mark"), [("png", b"PNG"), ("pdf", b"%PDF"), ("svg", b"<svg")])
def test_plot_formats(suffix, mark):
    assert len(rows(NAMED, f"{ROWS} --method nsb --k 9 --plot plot.{suffix}")) == len(NAMES)
    assert mark in Path(f"plot.{suffix}").read_bytes()[:300]


@pytest.mark.parametrize("patience", [0, 1000])
def test_only_long_work_shows_a_bar(monkeypatch, capsys, patience):
    monkeypatch.setattr(output, "_PATIENCE_SECONDS", patience)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with output.progress_bar("Reading") as progress:
        progress(0.5)
    assert ("50%" in capsys.readouterr().err) == (patience == 0)


def test_a_plain_run_imports_nothing_heavy():
    process = subprocess.run(
        [sys.executable, "-X", "importtime", *SCRIPT[1:], "--method", "nsb", "--k", "9"],
        input=b"a 2\nb 1\n",
        capture_output=True,
        check=True,
    )
    imported = {line.split()[-1] for line in process.stderr.decode().splitlines()}
    assert "numpy" in imported
    assert not imported & {"pandas", "matplotlib", "rich", "h5py", "scipy.stats"}


@pytest.mark.parametrize("suffix", [".xls", ".html"])
def test_csv_is_not_written_under_the_name_of_another_format(suffix):
    result = run(TABLE, f"{ROWS} -o out{suffix}")
    assert result.exit_code == 2
    assert f"{suffix} is not written" in result.stderr
    assert not Path(f"out{suffix}").exists()


def test_several_files_and_their_metadata_are_inputs():
    for name, text in (("a.txt", "x 2\ny 1\n"), ("b.txt", "y 4\n"), ("m.csv", "id,g\na,G\nb,G\n")):
        Path(name).write_text(text)
    assert [(row["sample"], row["n"]) for row in rows("", "a.txt b.txt")] == [
        ("a", "3"),
        ("b", "4"),
    ]
    options = "a.txt b.txt --metadata m.csv --pool-by g"
    assert [(row["sample"], row["seen"]) for row in rows("", options)] == [("G", "2")]
    for name in ("b.txt", "m.csv"):
        assert "is the input" in run("", f"{options} -o {name}").stderr


def in_shell(rest):
    Path("in.txt").write_text("a 2\nb 1\n")
    command = f"umask 022; {shlex.join(SCRIPT)} --method plugin {rest}"
    return subprocess.run(command, shell=True, capture_output=True, text=True)


posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")


@posix
def test_a_new_file_gets_the_usual_mode_and_an_old_one_keeps_its_own():
    Path("old.csv").touch(0o600)
    Path("link.csv").symlink_to("old.csv")
    in_shell("in.txt -o new.csv")
    in_shell("in.txt -o link.csv --plot new.svg")
    modes = {name: Path(name).stat().st_mode & 0o777 for name in ("new.csv", "new.svg", "old.csv")}
    assert modes == {"new.csv": 0o644, "new.svg": 0o644, "old.csv": 0o600}
    assert Path("old.csv").read_text() == Path("new.csv").read_text()


@posix
@pytest.mark.parametrize("output", ["/dev/stdout >> log", "/dev/fd/3 3>> log"])
def test_a_log_is_added_to(output):
    Path("log").write_text("earlier\n")
    assert in_shell(f"in.txt -o {output}").returncode == 0
    assert Path("log").read_text().startswith("earlier\nsample,n,")


@posix
@pytest.mark.parametrize(("rest", "message"), [("<&-", "name a FILE"), ("in.txt >&-", "closed")])
def test_a_closed_stream_gives_one_line(rest, message):
    process = in_shell(rest)
    (line,) = process.stderr.splitlines()
    assert (process.returncode, message in line) == (2, True)
