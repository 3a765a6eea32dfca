"""Run the workflow, or load its config, as the tests need it."""

import re
import subprocess
import sys
from pathlib import Path

import yaml
from snakemake.utils import update_config

from undersampled.pipeline.config.loading import load

ROOT = Path(__file__).parents[1]


def settings(**changes):
    """The default config with these changes merged in, checked."""
    config = yaml.safe_load((ROOT / "config/config.yaml").read_text(encoding="utf-8"))
    update_config(config, changes)
    return load(config, [ROOT / "config/config.yaml"])


def population(k=1000, **entry):
    """One entry of a list of distributions, resolved."""
    return (
        settings(nemenman2002={"distributions": [entry]}).nemenman2002.distributions[0].resolve(k)
    )


def command_for(folder, *arguments, **changes):
    """The command that runs quick.yaml with these changes in ``folder``."""
    overlay = folder / "overlay.yaml"
    overlay.write_text(yaml.safe_dump({"pathvars": {"results": "my results"}, **changes}))
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile"]
    return [*command, *arguments, "--configfile", ROOT / "config/quick.yaml", overlay]


def snakemake(folder, *arguments, check=True, env=None, **changes):
    """Run that command. All messages are in ``.stdout``."""
    command = command_for(folder, *arguments, **changes)
    run = subprocess.run(
        command, cwd=folder, env=env, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    assert run.returncode == 0 or not check, run.stdout
    return run


def planned(folder, *arguments, **options):
    """The rules that a run would execute, once for each job."""
    log = snakemake(folder, *arguments, "--dry-run", **options).stdout
    return sorted(re.findall(r"^(?:local)?rule (\w+):", log, re.MULTILINE))
