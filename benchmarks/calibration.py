"""How often the default estimator's 95% interval holds the truth, and how large its error is.

    uv run python benchmarks/calibration.py --words Alice alice.txt --words Breton breton.txt \
        --pooled BCI BCI.csv samples-in-rows

It prints Markdown: a line for each population and N, then the targets. `--others` swaps the
simulated populations for ones that played no part in choosing the model.
"""

import argparse
import sys
import zlib
from unittest.mock import patch

import numpy as np
import pandas as pd
from scipy.special import entr

import undersampled as us
from undersampled.estimators.mixture import model
from undersampled.simulate import families

K = 1000
MANY_SINGLETONS = 15  # on average; samples with fewer are not tried with their singletons removed
TRANSPOSED = {"samples-in-rows": "samples-in-columns", "samples-in-columns": "samples-in-rows"}


def fixed(weights):
    weights = np.asarray(weights, dtype=float)
    return lambda rng: weights / weights.sum()


def dirichlet(k, beta):
    return lambda rng: families.dirichlet(k, beta=beta, rng=rng)


def ranks(k):
    return np.arange(1.0, k + 1)


# A population is a function of a random generator. A Dirichlet is drawn afresh for each sample.
TARGETED = {
    "Dirichlet 0.02": dirichlet(K, 0.02),
    "Dirichlet 1": dirichlet(K, 1),
    "Uniform": fixed(families.uniform(K)),
    "Rough": fixed(families.rough(K)),
    "Zipf 0.6": fixed(families.zipf(K, exponent=0.6)),
    "Zipf 1": fixed(families.zipf(K)),
    "Zipf 1.5": fixed(families.zipf(K, exponent=1.5)),
    "Log-normal 2": fixed(families.lognormal(K, sigma=2)),
}
OTHERS = {
    "Dirichlet 0.1, K = 3000": dirichlet(3000, 0.1),
    "Dirichlet 0.5, K = 300": dirichlet(300, 0.5),
    "Uniform, K = 250": fixed(families.uniform(250)),
    "Zipf 0.75, K = 4000": fixed(families.zipf(4000, exponent=0.75)),
    "Zipf 1.1, K = 10000": fixed(families.zipf(10_000, exponent=1.1)),
    "Zipf 1.8, K = 500": fixed(families.zipf(500, exponent=1.8)),
    "(i + 8)^-1.4, K = 2000": fixed((ranks(2000) + 8) ** -1.4),
    "0.99^i, K = 600": fixed(0.99 ** ranks(600)),
    "Log-series, K = 1500": fixed(np.random.default_rng(0).logseries(0.998, 1500)),
    "Log-normal 1.5, K = 2500": fixed(families.lognormal(2500, sigma=1.5)),
}
TWO_LEVELS = {"Two levels": fixed([1 / 20] * 20 + [1 / (K - 20)] * (K - 20))}


def words(path):
    (sample,) = us.read_counts(path, "counts")
    return fixed(sample.counts.repeat(sample.bins.astype(int)))


def pooled(path, layout):
    """Read the table the other way round: each category's total is then its number of draws."""
    totals = us.read_counts(path, TRANSPOSED[layout]).n
    return fixed(totals[totals > 0])


def measure(name, population, n, samples):
    rng = np.random.default_rng([zlib.crc32(name.encode()), n])
    probabilities = np.array([population(rng) for _ in range(samples)])
    counts, truth = rng.multinomial(n, probabilities), entr(probabilities).sum(axis=1)
    k = counts.shape[1]
    results = {
        "known": us.entropy(counts, k),
        "unknown": us.entropy(counts),
        "nsb": us.entropy(counts, k, method="nsb"),
        "cwj": us.entropy(counts, method="chao_wang_jost"),
    }
    cell = {"population": name, "n": n}
    for label, result in results.items():
        low, high = result.interval(0.95)
        cell |= {
            f"{label}_rms": np.sqrt(np.mean((result.estimate - truth) ** 2)),
            f"{label}_std": result.std.mean(),
            # An interval may end at ln k, which a computed entropy can pass by rounding.
            f"{label}_hit": np.mean((low <= truth) & (truth <= high * (1 + 1e-12))),
            f"{label}_width": np.mean(high - low),
            f"{label}_status": np.mean(result.status != "ok"),
        }
    with patch.object(model, "CAP", 100 * model.CAP):
        moved = us.entropy(counts).estimate - results["unknown"].estimate
    shift = np.abs(moved / results["unknown"].std)[counts.max(axis=1) > 1]
    cell |= {"mean_shift": shift.mean(), "largest_shift": shift.max()}
    if n >= 1000 and (counts == 1).sum(axis=1).mean() >= MANY_SINGLETONS:
        filtered = np.where(counts > 1, counts, 0)
        cell["filtered"] = min(np.mean(us.entropy(filtered, x).status != "ok") for x in (k, None))
    return cell


def print_cells(cells):
    print(
        "| Population | N | Mixture, true k | Mixture, k unknown | NSB | Chao-Wang-Jost | Status |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|")
    for cell in cells.to_dict("records"):
        columns = [cell["population"], str(cell["n"])]
        for label in ("known", "unknown", "nsb"):
            columns.append(f"{cell[f'{label}_rms']:.3f} / {cell[f'{label}_hit']:.0%}")
        status = max(cell["known_status"], cell["unknown_status"])
        print("|", " | ".join([*columns, f"{cell['cwj_rms']:.3f}", f"{status:.1%}"]), "|")


def ratio(cells, above, below):
    """The geometric mean over cells."""
    return np.exp(np.log(cells[above] / cells[below]).mean())


def print_targets(cells, heavy_names):
    two_levels = cells[cells.population.isin(TWO_LEVELS) & (cells.n >= 1000)]
    cells = cells[~cells.population.isin(TWO_LEVELS)]
    heavy = cells[cells.population.isin(heavy_names) & (cells.n <= 1000)]
    drawn = cells[cells.population.str.startswith("Dirichlet")]
    alarms = cells.loc[cells.n >= 300, ["known_status", "unknown_status"]].max(axis=None)
    at_least = [
        ("True k: lowest hit rate", cells.known_hit.min(), 0.8),
        ("True k: mean hit rate", cells.known_hit.mean(), 0.92),
        ("k unknown: lowest hit rate", cells.unknown_hit.min(), 0.7),
        ("k unknown: mean hit rate", cells.unknown_hit.mean(), 0.88),
        ("Two levels, N >= 1000, true k: lowest hit rate", two_levels.known_hit.min(), 0.8),
        ("Two levels, N >= 1000, k unknown: lowest hit rate", two_levels.unknown_hit.min(), 0.7),
        ("Singletons removed, N >= 1000: lowest status rate", cells.filtered.min(), 0.8),
    ]
    at_most = [
        ("Intact samples, N >= 300: highest status rate", alarms, 0.05),
        ("k unknown: RMS error / Chao-Wang-Jost's", ratio(cells, "unknown_rms", "cwj_rms"), 1),
        ("k unknown: std / RMS error", ratio(cells, "unknown_std", "unknown_rms"), 1.5),
        ("Zipf 1 and words: RMS error / NSB's", ratio(heavy, "known_rms", "nsb_rms"), 0.5),
        (
            "Zipf 1 and words: RMS error / Chao-Wang-Jost's",
            ratio(heavy, "known_rms", "cwj_rms"),
            0.5,
        ),
        ("Dirichlet: RMS error / NSB's", ratio(drawn, "known_rms", "nsb_rms"), 1.2),
        ("Dirichlet: interval width / NSB's", ratio(drawn, "known_width", "nsb_width"), 1.2),
    ]
    print("\n| Measure | Result | Target | |\n|---|--:|--:|---|")
    for targets, words, sign in ((at_least, "at least", 1), (at_most, "at most", -1)):
        for name, value, target in targets:
            if not np.isnan(value):
                verdict = "met" if sign * value >= sign * target else "MISSED"
                print(f"| {name} | {value:.3f} | {words} {target} | {verdict} |")
    print(
        "\nShift of the estimate, in standard deviations, when the cap on K is 100 times as high:"
    )
    for n, at_n in cells.groupby("n"):
        print(f"N = {n}: mean {at_n.mean_shift.mean():.3f}, largest {at_n.largest_shift.max():.3f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    files = {"action": "append", "default": []}
    parser.add_argument("--words", nargs=2, metavar=("NAME", "FILE"), **files)
    parser.add_argument("--pooled", nargs=3, metavar=("NAME", "FILE", "LAYOUT"), **files)
    parser.add_argument("--others", action="store_true")
    parser.add_argument("--samples", type=int, default=400)
    parser.add_argument("--sizes", type=int, nargs="+", default=[100, 300, 1000, 3000])
    given = parser.parse_args()
    texts = {name: words(path) for name, path in given.words}
    tables = {name: pooled(path, layout) for name, path, layout in given.pooled}
    cells = []
    for name, population in (
        (OTHERS if given.others else TARGETED) | tables | texts | TWO_LEVELS
    ).items():
        print(name, file=sys.stderr)
        cells += [measure(name, population, n, given.samples) for n in given.sizes]
    cells = pd.DataFrame(cells).reindex(columns=[*dict.fromkeys([*cells[0], "filtered"])])
    print("RMS error in nats / hit rate of the 95% interval\n")
    print_cells(cells)
    print_targets(cells, ["Zipf 1", *texts])


if __name__ == "__main__":
    main()
