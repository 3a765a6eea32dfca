"""Hit rates and interval scores of the default entropy and of Hill numbers.

    python benchmarks/calibration.py [samples]

The first table is for the populations of config/long_study.yaml, on which the prior was tuned. The
second is for populations drawn at random, on which it was not. A cell is one population at one N.
The interval score is the width plus 40 times any miss, in nats, so lower is better.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml
from scipy.special import entr
from scipy.stats import gmean

import undersampled as us
from undersampled.pipeline.config.distributions import Distribution
from undersampled.pipeline.simulation.samples import tabulate
from undersampled.simulate import families
from undersampled.simulate.sampling import sampler, seeded

CONFIG = Path(__file__).parents[1] / "config"
RANDOM_POPULATIONS = 200
FEWEST_OK = 10  # samples of a cell, below which their own hit rate says little


def long_study():
    study = yaml.safe_load((CONFIG / "long_study.yaml").read_text())["study"]
    for entry in study["distributions"]:
        path = {"path": str(CONFIG / entry["path"])} if "path" in entry else {}
        population = Distribution(**entry | path).resolve(alphabet_size=1000)
        q = tabulate(population, seed=0)["probability"]
        yield from ((population.label, q, n) for n in study["sample_sizes"])


def random_populations():
    """One to three parts, each of 10 to a million categories, at an N from 30 to 30,000."""
    rng = np.random.RandomState(np.random.PCG64(2027))
    kinds = [
        lambda k: families.zipf(k, exponent=rng.uniform(0.3, 1.8)),
        lambda k: families.lognormal(k, sigma=rng.uniform(0.3, 3)),
        lambda k: rng.dirichlet(np.full(k, 10 ** rng.uniform(-1.5, 1))),
        families.uniform,
    ]
    for number in range(RANDOM_POPULATIONS):
        masses = rng.dirichlet(np.ones(rng.choice([1, 1, 2, 3])))
        parts = [mass * kinds[rng.choice(4)](int(10 ** rng.uniform(1, 6))) for mass in masses]
        yield f"Population {number}", np.concatenate(parts), int(10 ** rng.uniform(1.5, 4.5))


def fingerprints(samples):
    return [us.Fingerprint(*np.unique(counts, return_counts=True)) for counts in samples]


def scores(result, truth, in_nats=np.asarray):
    estimate, low, high = in_nats([result.estimate, *result.interval()])
    miss = np.maximum(low - truth, truth - high).clip(0)
    hits = miss < 1e-9  # an interval may end at ln k, which the truth can pass by rounding
    ok = result.status == "ok"
    return {
        "hit rate": hits.mean(),
        "if ok": hits[ok].mean() if ok.sum() >= FEWEST_OK else np.nan,
        "score": np.mean(high - low + 40 * miss),
        "error": np.sqrt(np.mean((estimate - truth) ** 2)),
    }


def measured(cells, size):
    earlier = None
    for name, q, n in cells:
        draw, rng, entropy = sampler(q), seeded(name, n), entr(q).sum()
        counts = [draw(n, rng) for _ in range(size)]
        samples, found = fingerprints(counts), {}
        ks = {"unknown": None, "known": len(q), "twice": 2 * len(q), "ten times": 10 * len(q)}
        for label, k in ks.items():
            found[f"Entropy, k {label}"] = scores(us.entropy(samples, k), entropy)
        found["NSB, k known"] = scores(us.entropy(samples, len(q), method="nsb"), entropy)
        for order in (0.5, 2, 4):
            truth = np.log(np.sum(q**order)) / (1 - order)
            for label in ("unknown", "known"):
                result = us.diversity(samples, order, ks[label])
                found[f"Order {order}, k {label}"] = scores(result, truth, np.log)
        if earlier:  # the cell before, which has another depth
            difference = us.entropy_difference(samples, earlier[0])
            found["Difference"] = scores(difference, entropy - earlier[1])
        earlier = samples, entropy
        if np.mean([np.sum(x == 1) for x in counts]) >= 15 and n >= 1000:
            filtered = fingerprints(x[x > 1] for x in counts)
            doubted = [us.entropy(x, method="plugin").status != "ok" for x in filtered]
            found["Singletons removed: has a status"] = {"hit rate": np.mean(doubted)}
        for measure, values in found.items():
            yield {"measure": measure, "cell": f"{name}, N = {n}", **values}


def summary(cells):
    return pd.Series(
        {
            "hit rate": cells["hit rate"].mean(),
            "score": gmean(cells["score"]),
            "RMS error": gmean(cells["error"]),
            "lowest if ok": cells["if ok"].min(),
            "cells under 70%": (cells["if ok"] < 0.7).sum(),
            "worst": cells["if ok"].fillna(1).idxmin(),
        }
    )


if __name__ == "__main__":
    for cells in (long_study, random_populations):
        table = pd.DataFrame(measured(cells(), int(sys.argv[1]) if sys.argv[1:] else 100))
        by_measure = table.set_index("cell").groupby("measure", sort=False).apply(summary)
        print(cells.__name__, by_measure.round(3).to_string(), sep="\n", flush=True)
