import shutil

import pytest
from workflow_runs import snakemake


@pytest.fixture(scope="session")
def quick_run(tmp_path_factory):
    """A folder, away from the Snakefile, after a whole quick run. Tests only read it."""
    folder = tmp_path_factory.mktemp("runs") / "with a space"
    folder.mkdir()
    (folder / "console.txt").write_text(snakemake(folder).stdout)
    return folder


@pytest.fixture
def finished(quick_run, tmp_path):
    """A copy of that folder for a test to change."""
    return shutil.copytree(quick_run, tmp_path / "a copy")
