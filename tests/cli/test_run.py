import subprocess
import sys

import pytest
import yaml


def run(folder, *arguments):
    command = [sys.executable, "-c", "from undersampled.cli import main; main()", "run", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


@pytest.mark.workflow
def test_an_edited_copy_of_the_config_runs_in_the_current_folder(tmp_path):
    (folder := tmp_path / "my papers").mkdir()
    assert run(folder, "--write-config", "mine.yaml").returncode == 0
    config = yaml.safe_load((folder / "mine.yaml").read_text(encoding="utf-8"))
    config["decampos2011"]["table_categories"] = [77]
    (folder / "mine.yaml").write_text(yaml.safe_dump(config))
    table = "results/decampos2011/tables/table1_max_strength.md"
    assert run(folder, "-c1", "--configfile", "mine.yaml", "--", table).returncode == 0
    assert " 77 " in (folder / table).read_text(encoding="utf-8")
    assert run(folder, "no_such_rule").returncode == 1


def test_writing_the_config_keeps_an_existing_file(tmp_path):
    (tmp_path / "mine.yaml").write_text("seed: 7")
    refused = run(tmp_path, "--write-config", "mine.yaml")
    assert refused.returncode == 2
    assert "File exists: 'mine.yaml'" in refused.stderr
    assert (tmp_path / "mine.yaml").read_text() == "seed: 7"
