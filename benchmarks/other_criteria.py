"""Speed and accuracy of coverage under other losses and prior means.

    python benchmarks/other_criteria.py

Accuracy is against plain Monte Carlo, at a weak prior and at the strengths that should cover SHARES
of the simplex. The simulation interpolates each category's gain on a fine grid of its own.
"""

import itertools
import time

import numpy as np

from undersampled import dominance
from undersampled.dominance.losses import LOSSES
from undersampled.simulate.families import uniform, zipf

SHARES, WEAK = [0.1, 0.5, 0.9], 0.05
DRAWS = {2: 10**6, 3: 10**6, 6: 500_000, 12: 300_000, 13: 300_000, 40: 200_000, 1000: 100_000}
CASES = {
    "matrix": [(np.inf, zipf)],
    "total": [(np.inf, zipf)],
    "absolute": list(itertools.product([3, 100, 1000], [uniform, zipf])),
    "kl": list(itertools.product([3, 100, 1000], [uniform, zipf])),
}


def simulated(strengths, k, n, criterion, mean):
    rng, draws = np.random.default_rng(k), DRAWS[k]
    top = min(1, 25 / k)
    nodes = 3000 + (round(50 * n * top) if criterion == "absolute" else 0)
    grid = top * (np.arange(1, nodes + 1) / nodes) ** 2
    loss = None if criterion == "matrix" else LOSSES[criterion](grid, n)
    gains, left, tables = np.zeros((len(strengths), draws)), np.ones(draws), {}
    for after, t in zip(range(k - 1, -1, -1), mean, strict=True):
        theta = left * (-np.expm1(-rng.standard_exponential(draws) / after) if after else 1)
        left = left - theta
        if loss is None:
            gains += 2 / strengths[:, None] / k - (theta - t) ** 2 / theta
            continue
        if t not in tables:
            tables = {t: [loss.gain(np.array([t]), s) for s in strengths]}
        place = (np.sqrt(theta / top) * nodes - 1).clip(0, nodes - 1.000001)
        below, part = place.astype(int), place % 1
        for total, table in zip(gains, tables[t], strict=True):
            total += table[below] * (1 - part) + table[below + 1] * part
    return (gains >= 0).mean(axis=1)


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def main():
    dominance.max_strength(3, region="exact")  # imports the root finder
    print("criterion     k      n  mean     max_strength  coverage  coverage gap  std error")
    for (criterion, cases), k in itertools.product(CASES.items(), DRAWS):
        for n, family in cases:
            mean = family(k)
            test = {"n": n, "region": "exact", "criterion": criterion, "prior_mean": mean}
            solved = [timed(dominance.max_strength, k, share, **test) for share in SHARES]
            strengths = np.unique([WEAK, *(s for s, _ in solved if s > 0)])
            found, times = np.transpose(
                [timed(dominance.coverage, s, k, **test) for s in strengths]
            )
            gap = abs(found - simulated(strengths, k, n, criterion, mean)).max()
            print(
                f"{criterion:9} {k:5} {n:6} {family.__name__:8}"
                f"{max(seconds for _, seconds in solved):11.2f} s {times.max():7.2f} s"
                f"{gap:14.4f} {0.5 / DRAWS[k] ** 0.5:10.4f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
