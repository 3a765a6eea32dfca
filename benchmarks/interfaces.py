"""Time each measure through the library, the command line and the workflow, at three sizes.

    python benchmarks/interfaces.py [name ...]

The usual size is 100,000 records, or a table of 20 samples by 5,000 categories. The small size is
100 records, or 8 by 50. The large one has ten times the usual records or categories. Each figure is
the CPU time for the whole result, with its interval and any p-value.
"""

import json
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np
from command_line import community, cost

COMMAND = str(Path(sys.executable).with_name("undersampled"))
SIZES = {"small": (100, 8, 50), "usual": (10**5, 20, 5000), "large": (10**6, 20, 50_000)}
PAIR = "records.csv --sample-column x --category-column y"
TABLE = "table.csv --layout samples-in-rows"
# A call, and the command that gives the same.
MEASURES = {
    "information": (lambda us, d: us.mutual_information(d["x"], d["y"]), f"information {PAIR}"),
    "given": (
        lambda us, d: us.mutual_information(d["x"], d["y"], given=d["z"]),
        f"information {PAIR} --given-column z",
    ),
    "groups": (
        lambda us, d: us.mutual_information(d["x"], d["y"], groups=d["trial"]),
        f"information {PAIR} --group-column trial",
    ),
    "sequence": (
        lambda us, d: [us.block_entropy(d["z"], range(1, 9)), us.entropy_rate(d["z"], range(8))],
        "sequence records.csv --column z",
    ),
    "pool": (lambda us, d: us.entropy(d["table"], pool=True), f"entropy {TABLE} --pool"),
    "compare": (
        lambda us, d: [
            measure(d["table"][::2], d["table"][1::2], pool=True)
            for measure in (us.entropy_difference, us.jensen_shannon)
        ],
        f"compare {TABLE} --pool-by farm",
    ),
    "divergence": (lambda us, d: us.jensen_shannon(d["table"]), f"divergence {TABLE}"),
    "diversity": (
        lambda us, d: [us.diversity(d["table"], order) for order in (0, 1, 2)],
        f"diversity {TABLE} --order 0 --order 1 --order 2",
    ),
    "strong": (
        lambda us, d: us.entropy(d["table"], method="strong"),
        f"entropy {TABLE} --method strong",
    ),
    "panzeri_treves": (
        lambda us, d: us.entropy(d["table"], 10**5, method="panzeri_treves"),
        f"entropy {TABLE} --method panzeri_treves --k 1e5",
    ),
}
DATASETS = {
    "dataset of samples": {"path": "table.csv", "layout": "samples-in-rows"},
    "dataset of pools": {"path": "table.csv", "layout": "samples-in-rows", "pool_by": "farm"},
    "dataset in order": {"path": "records.csv", "layout": "long", "category_column": "y"},
}


def simulate(folder, records, samples, categories):
    """Words that depend on a stimulus and on a slow state, and communities from two farms."""
    import pandas as pd

    rng = np.random.default_rng(2011)
    x, z = rng.integers(20, size=records), (rng.random(records) < 0.1).cumsum() % 4
    y = np.minimum(rng.zipf(1.5, records), 10**6) + x % 3 + z
    columns = {"x": x, "y": y, "z": z, "trial": np.arange(records) * 10 // records}
    table = community(rng, samples, categories)
    pd.DataFrame(columns).to_csv(folder / "records.csv", index=False)
    frame = pd.DataFrame(table).add_prefix("otu").add_prefix("s", axis=0).rename_axis("site")
    frame.assign(farm=np.resize(["north", "south"], samples)).to_csv(folder / "table.csv")
    np.savez(folder / "arrays.npz", table=table, **columns)


def in_library(name, folder):
    import undersampled as us

    data, best = dict(np.load(folder / "arrays.npz")), np.inf
    for _ in range(2):
        start = time.process_time()
        found = MEASURES[name][0](us, data)
        for result in found if isinstance(found, list) else [found]:
            result.interval(), getattr(result, "p_value", None)
        best = min(best, time.process_time() - start)
    return best


def in_folder(folder, *command):
    found = cost(["sh", "-c", 'cd "$0" && rm -rf results && exec "$@"', str(folder), *command])
    return f"{found.cpu_seconds:.2f} s, {found.megabytes:.0f} MB"


def main():
    # A child's peak memory starts from its parent's, so all data stay in another process.
    with tempfile.TemporaryDirectory() as root, ProcessPoolExecutor(1) as pool:
        folders = [Path(root, size) for size in SIZES]
        for folder in folders:
            folder.mkdir()
            pool.submit(simulate, folder, *SIZES[folder.name]).result()
        print("| Measure | Interface |", " | ".join(SIZES), "|")
        for name in sys.argv[1:] or [*MEASURES, *DATASETS]:
            if name in MEASURES:
                times = (pool.submit(in_library, name, folder).result() for folder in folders)
                print(f"| {name} | library |", *(f"{1000 * each:.0f} ms |" for each in times))
                interface, arguments = "command", MEASURES[name][1].split()
            else:
                config = f"datasets={json.dumps([DATASETS[name]])}"
                interface, arguments = "workflow", ["run", "datasets", "--config", config]
            costs = (in_folder(folder, COMMAND, *arguments) + " |" for folder in folders)
            print(f"| {name} | {interface} |", *costs, flush=True)


if __name__ == "__main__":
    main()
