"""What every rule must have, so that none escapes the records."""

import re
import subprocess
import sys

import pytest
from workflow_runs import ROOT

RULE_FILES = [ROOT / "workflow/Snakefile", *sorted(ROOT.glob("workflow/rules/*.smk"))]


def faults(text):
    """Of the rules in a file that make something."""
    for name, body in re.findall(r"^ *rule ?(\w*):\n((?: +.*\n)+)", text, re.MULTILINE):
        if re.search(r"^ +output:", body, re.MULTILINE):
            for needed in (f'record=unless_current("{name}")', f'"../scripts/{name}.py"', "log:"):
                if needed not in body:
                    yield f"rule {name} lacks {needed}"


@pytest.mark.parametrize("file", RULE_FILES, ids=lambda file: file.name)
def test_each_rule_has_its_record_its_log_and_a_script_of_its_name(file):
    assert list(faults(file.read_text("utf-8"))) == []


def test_a_shell_rule_would_be_caught():
    rule = 'rule copy:\n    output:\n        "a",\n    shell:\n        "touch {output}"\n'
    assert len(list(faults(rule))) == 3


@pytest.mark.parametrize("script", sorted(ROOT.glob("workflow/scripts/*.py")), ids=lambda f: f.name)
def test_each_script_writes_its_record(script):
    is_run = any(f"scripts/{script.name}" in file.read_text("utf-8") for file in RULE_FILES)
    assert is_run == ("\nwith job(snakemake)" in script.read_text("utf-8"))


@pytest.mark.workflow
def test_the_linter_only_advises_conda(tmp_path):
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", "--lint"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stderr
    titles = set(re.findall(r"^ +\* (.*):$", report, re.MULTILINE))
    assert titles == {"Specify a conda environment or container for each rule."}


def test_the_jobs_that_draw_samples_import_no_slow_library():
    scripts = (
        ROOT / f"workflow/scripts/{name}.py" for name in ("make_distribution", "draw_samples")
    )
    imports = [script.read_text("utf-8").partition("\nwith job")[0] for script in scripts]
    code = "\n".join([*imports, "import sys; print(*{'pandas', 'scipy'} & set(sys.modules))"])
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == []
