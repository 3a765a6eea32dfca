"""Wall time and peak memory of whole workflow runs, each from nothing and on all cores.

    python benchmarks/workflow.py [name ...] [--beside COMMIT]

Memory is that of the largest single process. With --beside, that commit's workflow takes its turn
after `papers` and after `everything`, under the same libraries.
"""

import argparse
import io
import os
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parents[1]
SWEEP = {
    "distributions": [{"family": "zipf", "exponent": [step / 10 for step in range(1, 21)]}],
    "estimators": ["nsb", "plugin", "panzeri_treves"],
    "against": "exponent",
}
RUNS = {
    "papers": ["papers"],
    "default": [],
    "everything": ["all", "study", "measures", "datasets"],
    "sweep": ["study", "--config", f"study={SWEEP}"],
    "k10": ["--config", "alphabet_size=10"],
    "k1e6": ["--config", "alphabet_size=1e6"],
    "replicates": ["papers", "--config", "replicates=10000"],
    "large_alphabet": ["--configfile", str(ROOT / "config/large_alphabet.yaml")],
}


def run(root, arguments, folder):
    command = [sys.executable, "-m", "snakemake", "--snakefile", root / "Snakefile", *arguments]
    environment = os.environ | {"PYTHONPATH": str(root / "src")}
    log, start = Path(folder, "log"), time.perf_counter()
    with log.open("w") as file:
        process = subprocess.Popen(command, cwd=folder, env=environment, stdout=file, stderr=file)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(log.read_text())
    return time.perf_counter() - start, usage.ru_maxrss / 1000


def unpacked(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    subprocess.check_call([sys.executable, "-m", "compileall", "-q", folder / "src"])
    return folder


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("names", nargs="*", default=RUNS)
parser.add_argument("--beside", metavar="COMMIT")
options = parser.parse_args()
for name in options.names:
    with tempfile.TemporaryDirectory() as folder:
        seconds, megabytes = run(ROOT, RUNS[name], folder)
        again, _ = run(ROOT, RUNS[name], folder)
    print(f"{name:15} {seconds:6.1f} s {megabytes:6.0f} MB, then {again:.1f} s with nothing to do")
    if options.beside and name in ("papers", "everything"):
        with tempfile.TemporaryDirectory() as folder:
            other, _ = run(unpacked(options.beside, Path(folder, "code")), RUNS[name], folder)
        print(f"{'':15} {other:6.1f} s at {options.beside}: a ratio of {seconds / other:.2f}")
