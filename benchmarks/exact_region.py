"""Speed and accuracy of the exact dominance region: `python benchmarks/exact_region.py`.

Accuracy is against plain Monte Carlo, at the strengths that should cover SHARES of the simplex.
The strength gap is at a coverage of one half, where the simulation's own noise is least.
"""

import time

import numpy as np

from undersampled import dominance

SHARES = np.array([0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999])
DRAWS = 2_000_000
LARGEST_SIMULATED_K = 1000


def simulated_limits(k):
    """For uniform draws of theta, the largest strength that dominates there."""
    rng, blocks = np.random.default_rng(k), []
    for _ in range(DRAWS // 1000):
        theta = rng.dirichlet(np.ones(k), 1000)
        squares = np.vecdot(theta, theta)
        blocks.append([(1 / theta).sum(axis=1) / k**2 - 1, (squares - 1 / k) / (1 - squares)])
    return 2 / np.hstack(blocks)


def timed(function, *arguments, **options):
    start = time.process_time()
    result = function(*arguments, region="exact", **options)
    return result, 1000 * (time.process_time() - start)


def main():
    dominance.max_strength(3, region="exact")  # imports the root finder
    print("criterion        k  max_strength  coverage  coverage gap  in std errors  strength gap")
    for k in [3, 7, 20, 60, 100, 1000, 10**6]:
        limits = simulated_limits(k) if k <= LARGEST_SIMULATED_K else [None, None]
        for criterion, simulated in zip(["matrix", "total"], limits, strict=True):
            half, solving = timed(dominance.max_strength, k, criterion=criterion)
            _, measuring = timed(dominance.coverage, half, k, criterion=criterion)
            line = f"{criterion:9} {k:8} {solving:10.1f} ms {measuring:6.1f} ms"
            if simulated is not None:
                strengths = dominance.max_strength(k, SHARES, region="exact", criterion=criterion)
                gaps = abs((simulated >= strengths[:, None]).mean(axis=1) - SHARES)
                errors = gaps / np.sqrt(SHARES * (1 - SHARES) / DRAWS)
                ratio = np.median(simulated) / half
                line += f" {gaps.max():13.5f} {errors.max():14.1f} {abs(ratio - 1):13.2%}"
            print(line)


if __name__ == "__main__":
    main()
