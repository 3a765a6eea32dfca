"""Wall time and peak memory of whole workflow runs, each from nothing and on all cores.

    python benchmarks/workflow.py [name ...]

Memory is that of the largest single process.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
RUNS = {
    "papers": ["papers"],
    "default": [],
    "k10": ["--config", "alphabet_size=10"],
    "k1e6": ["--config", "alphabet_size=1e6"],
    "replicates": ["papers", "--config", "replicates=10000"],
    "large_alphabet": ["--configfile", str(ROOT / "config/large_alphabet.yaml")],
}


def run(arguments, folder):
    command = [sys.executable, "-m", "snakemake", "--snakefile", ROOT / "Snakefile", *arguments]
    log, start = Path(folder, "log"), time.perf_counter()
    with log.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, stdout=file, stderr=file)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(log.read_text())
    return time.perf_counter() - start, usage.ru_maxrss / 1000


for name in sys.argv[1:] or RUNS:
    with tempfile.TemporaryDirectory() as folder:
        seconds, megabytes = run(RUNS[name], folder)
        again, _ = run(RUNS[name], folder)
    print(
        f"{name:15} {seconds:6.1f} s {megabytes:6.0f} MB   then, with nothing to do, {again:.1f} s"
    )
