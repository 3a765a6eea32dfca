"""Speed and error of `us.entropy` beside ndd, in one run and on one thread; then how it scales.

    python benchmarks/library.py [section ...]

The first run builds ndd into .venv-ndd, which needs gfortran. Every time is the best of several
rounds, in which the two packages take turns.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
if hasattr(os, "sched_setaffinity"):  # or the default estimator would use every core
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])

import json
import math
import subprocess
import sys
import tempfile
import time
import tracemalloc
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.stats import gmean

import undersampled as us

ROOT = Path(__file__).parents[1]
SIZES = (10, 30, 100, 300, 1000, 3000, 10_000)
rng = np.random.default_rng(2002)


@cache
def ndd_worker():
    environment = ROOT / ".venv-ndd"
    python = environment / "bin" / "python"
    if not list(environment.glob("lib/*/site-packages/ndd")):
        install = [python, "-m", "pip", "install", "--quiet"]
        subprocess.check_call([sys.executable, "-m", "venv", environment])
        subprocess.check_call(
            [*install, "numpy==1.23.5", "setuptools==59.8.0", "wheel", "scipy<1.12"]
        )
        subprocess.check_call([*install, "--no-build-isolation", "ndd==1.10.6"])
    command = [python, Path(__file__).with_name("ndd_worker.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def run_ndd(rows, k):
    """Seconds a row, and the first row's mean and standard deviation."""
    with tempfile.NamedTemporaryFile(suffix=".npy") as file:
        np.save(file.name, rows)
        print(json.dumps({"file": file.name, "k": k}), file=ndd_worker().stdin, flush=True)
        seconds, mean, std = json.loads(ndd_worker().stdout.readline())
    return seconds / len(rows), mean, std


def seconds(function, *arguments, rounds=3, **options):
    best = math.inf
    for _ in range(rounds):
        start = time.perf_counter()
        function(*arguments, **options)
        best = min(best, time.perf_counter() - start)
    return best


def race(table, k, method, singles=200, rounds=3):
    """Seconds a row: ndd's loop over the first rows, ours over the same, and our whole table."""

    def loop():
        for row in table[:singles]:
            us.entropy(row, k, method=method)

    times = [
        (
            run_ndd(table[:singles], k)[0],
            seconds(loop, rounds=1) / singles,
            seconds(us.entropy, table, k, method=method, rounds=1) / len(table),
        )
        for _ in range(rounds)
    ]
    return np.min(times, axis=0)


def report(label, ndd, single, batch):
    print(
        f"{label:34} ndd {ndd * 1e6:8.0f} us   one call {single * 1e6:7.0f} us {ndd / single:6.2f}x"
        f"   table {batch * 1e6:8.1f} us a row {ndd / batch:7.2f}x"
    )


def populations():
    zipf = 1 / np.arange(1, 1001)
    dirichlet = {f"Dirichlet {b}": rng.dirichlet(np.full(1000, b)) for b in (0.0007, 0.02, 1)}
    return dirichlet | {"Zipf": zipf / zipf.sum()}


def mixed_table(rows, k, depths):
    """Log-normal communities that differ in richness, evenness and depth, like a survey's."""
    table = np.zeros((rows, k), dtype=int)
    for row in table:
        weights = rng.lognormal(0, rng.uniform(0.5, 3), int(k * 10 ** rng.uniform(-1.5, 0)))
        row[: len(weights)] = rng.multinomial(10 ** rng.uniform(*depths), weights / weights.sum())
        rng.shuffle(row)
    return table


def nsb():
    """NSB with its standard deviation at K = 1000; tables have 1,000 rows."""
    times = []
    for name, q in populations().items():
        for n in SIZES:
            times.append(race(rng.multinomial(n, q, 1000), 1000, "nsb"))
            report(f"{name}, N = {n}", *times[-1])
    report("geometric mean", *gmean(times))
    print(f"smallest ratio for one call: {min(ndd / single for ndd, single, _ in times):.2f}x")
    for k, depths in ((300, (2, 3)), (1000, (2, 4.5)), (5000, (3, 5.5))):
        label = f"mixed rows, K = {k}, N to 1e{depths[1]}"
        report(label, *race(mixed_table(1000, k, depths), k, "nsb", singles=1000))


def error():
    """Against arbitrary precision: the mean's error in nats, the std's relative error."""
    sys.path.append(str(ROOT / "tests"))
    import nsb_reference

    cases = [(rng.multinomial(n, q), 1000) for q in populations().values() for n in (10, 100, 1000)]
    extremes = [
        (np.repeat([1, 2], [999_900, 50]), 10**10),
        (np.array([600_000, 300_000, 100_000]), 10),
        (np.array([5, 3, 2, 2, 1, 1, 1, 1, 1, 1]), 10**12),
    ]
    for label, group in [("K = 1000, largest of 12", cases)] + [
        (f"N = {counts.sum()}, K = {k:.0e}", [(counts, k)]) for counts, k in extremes
    ]:
        errors = []
        for counts, k in group:
            distinct, bins = np.unique(counts[counts > 0], return_counts=True)
            mean, std = nsb_reference.nsb(dict(np.transpose([distinct, bins]).tolist()), k)
            ours = us.entropy(counts, k, method="nsb")
            results = (run_ndd(counts[None], k)[1:], (ours.estimate, ours.std))
            errors.append([(abs(m - mean), abs(s / std - 1)) for m, s in results])
        (a, b), (c, d) = np.max(errors, axis=0)
        print(f"{label:34} ndd mean {a:.0e}, std {b:.0e}   ours mean {c:.0e}, std {d:.0e}")


def mixture():
    """The default method at K = 1000, N = 1,000, beside ndd's NSB; tables have 200 rows."""
    for k in (1000, None):
        times = []
        for name, q in populations().items():
            times.append(race(rng.multinomial(1000, q, 200), k, "mixture", singles=100))
            report(f"{name}, k = {k}", *times[-1])
        report("geometric mean", *gmean(times))


def peak_megabytes(function, *arguments, **options):
    tracemalloc.start()
    function(*arguments, **options)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def scaling():
    """NSB against K and the number of rows. Memory is the peak beyond the input."""
    for name, counts in {
        "Zipf": rng.multinomial(1000, populations()["Zipf"]),
        "no coincidences": np.ones(100),
    }.items():
        times = [
            seconds(us.entropy, counts, 2**b, method="nsb", rounds=200) for b in (10, 30, 64, 1000)
        ]
        print(f"{name}, K = 2^10, 2^30, 2^64, 2^1000:", *(f"{t * 1e6:.0f}" for t in times), "us")
    for rows in (10_000, 100_000, 1_000_000):
        edges = np.append(0, rng.integers(10, 190, rows).cumsum())
        columns = np.arange(edges[-1]) - np.repeat(edges[:-1], np.diff(edges))
        counts = np.minimum(rng.zipf(1.8, edges[-1]), 10**6)
        table = sparse.csr_array((counts, columns, edges), shape=(rows, 10**6))
        taken = seconds(us.entropy, table, 10**6, method="nsb", rounds=1)
        peak = peak_megabytes(us.entropy, table, 10**6, method="nsb")
        print(f"{rows:9,} sparse rows of 100 entries, K = 1e6: {taken:.2f} s, {peak:.0f} MB")


def methods():
    """Every method: one Zipf sample and its interval, a mixed table, and a k-mer-like histogram."""
    counts, table = rng.multinomial(1000, populations()["Zipf"]), mixed_table(500, 1000, (2, 4.5))
    depth = np.arange(1, 10_001)
    peak = 6e7 * np.exp(-((depth - 40) ** 2) / 100)
    histogram = us.Fingerprint(depth, np.ceil(2e9 * depth**-2.2 + peak))
    for name, method in us.METHODS.items():
        options = {"method": name} | ({"beta": 0.5} if "beta" in method.options else {})

        def in_full(data, k, options=options):
            result = us.entropy(data, k, **options)
            return result.interval(), result.status

        bare = seconds(us.entropy, counts, 1000, rounds=9, **options)
        print(
            f"{name:15} one call {bare * 1e3:6.2f} ms"
            f"   with interval and status: one call {seconds(in_full, counts, 1000) * 1e3:6.2f} ms,"
            f" table {seconds(in_full, table, 1000) / len(table) * 1e3:6.3f} ms a row,"
            f" histogram {seconds(in_full, histogram, 4**21, rounds=1):5.2f} s"
        )


def imports():
    """Whole processes that only import."""
    ours, scipy = (
        seconds(subprocess.check_call, [sys.executable, "-c", f"import {name}"], rounds=15)
        for name in ("undersampled", "scipy.special")
    )
    print(f"undersampled {ours:.3f} s, scipy.special {scipy:.3f} s: {ours / scipy:.2f}x")


if __name__ == "__main__":
    sections = {f.__name__: f for f in (nsb, error, mixture, scaling, methods, imports)}
    for section in sys.argv[1:] or sections:
        print(f"\n{section}: {sections[section].__doc__}")
        sections[section]()
