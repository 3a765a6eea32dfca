"""Hit rates that the study does not give: Hill numbers, differences, a loose k, and the statuses.

    python benchmarks/calibration.py [samples]

The populations and sample sizes are those of config/long_study.yaml, from N = 100.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from scipy.special import entr

import undersampled as us
from undersampled.pipeline.config.distributions import Distribution
from undersampled.pipeline.simulation.samples import tabulate
from undersampled.simulate.sampling import sampler, seeded

CONFIG = Path(__file__).parents[1] / "config"


def populations(study):
    for entry in study["distributions"]:
        path = {"path": str(CONFIG / entry["path"])} if "path" in entry else {}
        population = Distribution(**entry | path).resolve(alphabet_size=1000)
        yield population.label, tabulate(population, seed=0)["probability"].to_numpy()


def fingerprints(samples):
    return [us.Fingerprint(*np.unique(counts, return_counts=True)) for counts in samples]


def hit_rate(result, truth):
    low, high = result.interval()
    margin = 1e-9 * abs(truth)  # an interval may end at k, which the truth can pass by rounding
    return np.mean((low <= truth + margin) & (truth - margin <= high))


def cells(size):
    study, earlier = yaml.safe_load((CONFIG / "long_study.yaml").read_text())["study"], None
    for name, q in populations(study):
        draw, entropy = sampler(q), entr(q).sum()
        for n in (n for n in study["sample_sizes"] if n >= 100):
            rng = seeded(name, n)
            counts = [draw(n, rng) for _ in range(size)]
            samples, cell = fingerprints(counts), {}
            for order in (0.5, 2, 4):
                truth = np.sum(q**order) ** (1 / (1 - order))
                for label, k in (("k unknown", None), ("k known", len(q))):
                    cell[f"Order {order}, {label}"] = hit_rate(
                        us.diversity(samples, order, k), truth
                    )
            if earlier:  # the cell before, which always has another depth
                difference = us.entropy_difference(samples, earlier[0])
                cell["Difference"] = hit_rate(difference, entropy - earlier[1])
            earlier = samples, entropy
            for factor in (2, 10):
                loose = us.entropy(samples, factor * len(q))
                cell[f"Entropy, k {factor} times too large"] = hit_rate(loose, entropy)
            if np.mean([np.sum(x == 1) for x in counts]) >= 15 and n >= 1000:
                filtered = fingerprints(x[x > 1] for x in counts)
                doubted = [us.entropy(x, method="plugin").status != "ok" for x in filtered]
                cell["Singletons removed from one sample: has a status"] = np.mean(doubted)
            yield pd.Series(cell, name=f"{name}, N = {n}")


if __name__ == "__main__":
    table = pd.DataFrame(cells(int(sys.argv[1]) if sys.argv[1:] else 100))
    summary = {"mean": table.mean(), "lowest": table.min(), "at": table.idxmin()}
    print(pd.DataFrame(summary | {"cells under 70%": (table < 0.7).sum()}).round(3).to_string())
