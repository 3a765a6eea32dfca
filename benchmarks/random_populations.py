"""Hit rates of every measure on populations drawn at random, to find failures before users do.

    python benchmarks/random_populations.py [--seed 2029] [--populations 300] [--samples 30]

A population is an independent table plus one to three features, none of which is the prior of any
estimator. It is sampled at one random depth. The model of dependence was tuned on other seeds.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import argparse

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import entr

import undersampled as us
from undersampled.simulate.joint_populations import true_information

MOST_CELLS = 100_000


def log_uniform(rng, low, high):
    return np.exp(rng.uniform(np.log(low), np.log(high)))


def marginal(rng, size):
    if rng.random() < 0.6:
        return np.arange(1.0, size + 1) ** -rng.uniform(0, 1.4)
    return -np.sort(-rng.lognormal(0, rng.uniform(0, 2), size))


# Each feature turns an independent table into a dependent one.


def spikes(rng, table):
    """A few cells hold everything."""
    chosen = rng.choice(table.size, int(log_uniform(rng, 1, len(table))), replace=False)
    spiked = np.zeros(table.size)
    spiked[chosen] = rng.lognormal(0, 1, len(chosen))
    return spiked.reshape(table.shape)


def blocks(rng, table):
    """Rows and columns fall into groups, and meet only within them."""
    groups = int(log_uniform(rng, 2, table.shape[1] + 1))
    rows, columns = (rng.permutation(size) % groups for size in table.shape)
    return table * (rows[:, None] == columns)


def band(rng, table):
    """Two noisy measurements of one quantity, in bins."""
    rows, columns = (np.linspace(0, 1, size) for size in table.shape)
    return table * np.exp(-(((rows[:, None] - columns) / log_uniform(rng, 0.02, 0.5)) ** 2) / 2)


def private_tail(rng, table):
    """Each of the rarer rows has one column, from among some or all of them."""
    first = int(log_uniform(rng, 0.02, 0.5) * len(table))
    owners = rng.choice(table.shape[1], rng.choice([1, table.shape[1]]), replace=False)
    private = rng.choice(owners, len(table))[:, None] == np.arange(table.shape[1])
    return np.r_[table[:first], (table.sum(axis=1, keepdims=True) * private)[first:]]


def noise(rng, table):
    """Every cell is off by a factor of its own."""
    return table * rng.lognormal(0, log_uniform(rng, 0.05, 1.5), table.shape)


FEATURES = (spikes, blocks, band, private_tail, noise)


def population(rng, columns=None):
    """A description, and P(x, y)."""
    columns = columns or int(log_uniform(rng, 2, 300))
    rows = int(log_uniform(rng, max(columns, 5), min(20_000, MOST_CELLS / columns)))
    independent = np.outer(marginal(rng, rows), marginal(rng, columns))
    features = [FEATURES[i] for i in rng.choice(len(FEATURES), rng.randint(1, 4))]
    parts = [independent, *(feature(rng, independent) for feature in features)]
    table = sum(log_uniform(rng, 0.003, 1) * part / part.sum() for part in parts)
    names = " + ".join(feature.__name__ for feature in features)
    return f"{rows} by {columns}: {names}", table / table.sum()


def draw(rng, table, n):
    return rng.multinomial(n, table.ravel()).reshape(table.shape)


def cells(rng, samples):
    """For one population of each kind: (measure, population, depth, truth, results)."""
    n = int(log_uniform(rng, 100, 300_000))
    name, table = population(rng)
    drawn = [sparse.coo_array(draw(rng, table, n)) for _ in range(samples)]
    found = [us.mutual_information(table=each) for each in drawn]
    yield "mutual information", name, n, true_information(table), found
    for axis, drawn_as in ((1, drawn), (0, [each.T for each in drawn])):
        left = entr(table).sum() - entr(table.sum(axis=axis)).sum()
        found = [us.conditional_entropy(table=each) for each in drawn_as]
        yield f"entropy of {('rows', 'columns')[axis]}, given the other", name, n, left, found

    # Each value of z has the same table, with its labels in another order.
    strata = rng.dirichlet(np.ones(int(log_uniform(rng, 2, 30))))
    orders = [np.array([rng.permutation(size) for _ in strata]) for size in table.shape]
    found, labelled = [], min(n, 30_000)
    for _ in range(samples):
        z = rng.choice(len(strata), labelled, p=strata)
        x, y = np.divmod(rng.choice(table.size, labelled, p=table.ravel()), table.shape[1])
        found.append(us.mutual_information(orders[0][z, x], orders[1][z, y], given=z))
    yield "conditional information", name, labelled, true_information(table), found

    name, table = population(rng, columns=2)
    p, q = (table / table.sum(axis=0)).T
    depths = rng.permutation([n, max(100, int(n / rng.choice([1, log_uniform(rng, 1, 100)])))])
    pairs = [(draw(rng, p, depths[0]), draw(rng, q, depths[1])) for _ in range(samples)]
    size, truth = "{} + {}".format(*depths), true_information(np.c_[p, q] / 2)
    yield "divergence", name, size, truth, [us.jensen_shannon(a, b) for a, b in pairs]
    found = [us.entropy_difference(a, b) for a, b in pairs]
    yield "entropy difference", name, size, entr(p).sum() - entr(q).sum(), found


def scored(measure, name, n, truth, found):
    low, high = np.transpose([each.interval() for each in found])
    hits = (low - 1e-12 <= truth) & (truth <= high + 1e-12)
    is_ok = np.array([each.status == "ok" for each in found])
    bias = np.mean([each.estimate for each in found]) - truth
    return measure, name, n, truth, bias, np.mean(high - low), hits.mean(), is_ok.mean()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in (("--seed", 2029), ("--populations", 300), ("--samples", 30)):
        parser.add_argument(option, type=int, default=default)
    asked = parser.parse_args()
    rows = [
        scored(*cell)
        for index in range(asked.populations)
        for cell in cells(
            np.random.RandomState(np.random.PCG64([asked.seed, index])), asked.samples
        )
    ]
    columns = ["measure", "population", "n", "truth", "bias", "width", "hit rate", "ok"]
    for measure, scores in pd.DataFrame(rows, columns=columns).groupby("measure", sort=False):
        hits = scores["hit rate"]
        print(f"\n{measure}: mean hit rate {hits.mean():.1%}, {(hits < 0.8).mean():.1%} under 80%")
        worst = scores.nsmallest(6, "hit rate").drop(columns="measure")
        print(worst.to_string(index=False, float_format="{:.3g}".format))
