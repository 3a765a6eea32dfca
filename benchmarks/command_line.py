"""Time ``undersampled entropy`` as a whole process, beside pandas reading the same file.

    python benchmarks/command_line.py [--quick] ["FILE OPTIONS" ...]

The inputs are simulated. Each further argument is a real file with its options, such as
"reads.hist --layout histogram". Each figure is that of the fastest of three runs, or of the one run
if it takes more than five seconds. Needs Linux or macOS.
"""

import argparse
import compileall
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

COMMAND = [str(Path(sys.executable).with_name("undersampled")), "entropy"]
# Where pyarrow is installed, pandas loads it and is slower, which would flatter the comparison.
PANDAS = (
    "import sys; sys.modules['pyarrow'] = None; import pandas; "
    "pandas.read_csv(sys.argv[1], sep=sys.argv[2], on_bad_lines='skip')"
)
METHODS = {"nsb": ["--method", "nsb", "--k", "2^42"], "default": []}


class Case(NamedTuple):
    name: str
    path: Path
    options: list[str]


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.cpu_seconds:.2f} s CPU), {self.megabytes:.0f} MB"


def community(rng: np.random.Generator, samples: int, categories: int) -> np.ndarray:
    """Log-normal abundances that vary between samples, with about 20,000 reads in each."""
    shared = rng.normal(0, 2, categories)
    weights = (np.exp(shared + rng.normal(0, 1, categories)) for _ in range(samples))
    return np.array([rng.poisson(20_000 * w / w.sum()).astype(np.int32) for w in weights])


def write_table(
    path: Path, counts: np.ndarray, corner: str, row: str, column: str, suffix=""
) -> None:
    with path.open("w") as file:
        print(corner, *(f"{column}{j}" for j in range(counts.shape[1])), sep=",", file=file)
        for i, line in enumerate(counts):
            cells = f"{suffix},".join(map(str, line.tolist()))
            print(f"{row}{i},{cells}{suffix}", file=file)


def kmer_histogram(rng: np.random.Generator) -> np.ndarray:
    """Sequencing errors, a genome at 45-fold coverage, and repeats: about 4.4e10 k-mers in all."""
    count = np.arange(1, 10_001)
    errors = 2e9 * count**-5.0
    genome = 6e8 * np.exp(-0.5 * ((count - 45) / 9) ** 2) / (9 * np.sqrt(2 * np.pi))
    repeats = np.where(count > 45, 2.2e10 * count**-2.35, 0)
    return np.column_stack([count, rng.poisson(errors + genome + repeats)])


def simulate(folder: Path, quick: bool) -> list[Case]:
    return list(_simulated(folder, np.random.default_rng(2002), [500] if quick else [500, 5000]))


def _simulated(folder: Path, rng: np.random.Generator, sizes: list[int]) -> Iterator[Case]:
    rows, columns = ["--layout", "samples-in-rows"], ["--layout", "samples-in-columns"]
    write_table(path := folder / "small.csv", community(rng, 5, 200), "site", "s", "sp")
    yield Case("5 x 200, in rows", path, rows)
    np.savetxt(path := folder / "kmers.hist", histogram := kmer_histogram(rng), fmt="%d")
    yield Case(
        f"k-mer histogram, N = {histogram.prod(1).sum():.1e}", path, ["--layout", "histogram"]
    )
    for samples in sizes:
        counts, size = community(rng, samples, 20_000), f"{samples:,} x 20,000"
        write_table(path := folder / f"rows{samples}.csv", counts, "site", "s", "otu")
        yield Case(f"{size}, in rows", path, rows)
        write_table(path := folder / f"columns{samples}.csv", counts.T, "otu", "otu", "s")
        yield Case(f"{size}, in columns", path, columns)
        if samples > sizes[0]:
            continue
        write_table(path := folder / "biom.csv", counts.T, "#OTU ID", "otu", "s", suffix=".0")
        yield Case(f"{size}, BIOM (2.0)", path, [])
        records = (f"s{i},otu{j},{counts[i, j]}\n" for i, j in np.argwhere(counts).tolist())
        (path := folder / "long.csv").write_text("sample,otu,reads\n" + "".join(records))
        named = ["--sample-column", "sample", "--category-column", "otu", "--count-column", "reads"]
        yield Case(f"{size}, long", path, named)


def cost(command: list[str]) -> Cost:
    runs: list[Cost] = []
    while len(runs) < 3 and not (runs and runs[0].seconds > 5):
        with tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                sys.exit(f"{shlex.join(command)} failed:\n{errors.read().decode()}")
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        runs.append(Cost(seconds, usage.ru_utime + usage.ru_stime, megabytes))
    return min(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", metavar='"FILE OPTIONS"')
    parser.add_argument("--quick", action="store_true", help="skip the tenfold tables")
    arguments = parser.parse_args()
    # An installer does this, and has done it for pandas. An editable install may lack it.
    compileall.compile_dir(Path(__file__).parents[1] / "src", quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        # A child's peak memory starts from its parent's, so this process must stay small.
        with ProcessPoolExecutor(1) as pool:
            cases = pool.submit(simulate, Path(folder), arguments.quick).result()
        for file, *options in map(shlex.split, arguments.files):
            cases.append(Case(Path(file).name, Path(file), options))
        print("| Input | pandas.read_csv | NSB | NSB / pandas | Default |\n|---|---|---|---|---|")
        for name, path, options in cases:
            separator = "," if ".csv" in path.suffixes else r"\s+"
            pandas = cost([sys.executable, "-c", PANDAS, str(path), separator])
            nsb, default = (cost([*COMMAND, str(path), *options, *how]) for how in METHODS.values())
            ratio = nsb.seconds / pandas.seconds
            print(f"| {name} | {pandas} | {nsb} | {ratio:.2f} | {default} |", flush=True)


if __name__ == "__main__":
    main()
