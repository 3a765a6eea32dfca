"""Draw samples as counts, at a cost that grows with the smaller of N and K."""

import hashlib
import json
from collections.abc import Callable

import numpy as np

from undersampled.numerics.arrays import Floats, Indices, run_lengths


def seeded(*identity: object) -> np.random.Generator:
    """A generator that depends only on the given numbers, strings, lists and dicts.

    Seeding by what a thing is, not by its place in a list, keeps its numbers when the list changes.
    """
    digest = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def sampler(probabilities: Floats) -> Callable[[int, np.random.Generator], Indices]:
    """A function ``(n, rng)`` that draws n times and returns the occupied bins' counts.

    >>> sampler(np.array([0.0, 1.0, 0.0]))(5, seeded(0))
    array([5])
    """
    # Largest first, because the multinomial stops as soon as it has placed every draw.
    support = -np.sort(-probabilities[probabilities > 0])
    support /= support.sum()
    edges = support.cumsum()[:-1]

    def draw(n: int, rng: np.random.Generator) -> Indices:
        if n < len(support):
            return run_lengths(edges.searchsorted(np.sort(rng.random(n)), side="right"))[1]
        counts = rng.multinomial(n, support)
        return counts[counts > 0]

    return draw


def polya_counts(k: int, n: int, rng: np.random.Generator, *, beta: float) -> Indices:
    """The occupied bins' counts in n draws from a fresh Dirichlet(beta) distribution on k bins.

    Polya's urn integrates the distribution out: after t draws, the next is a uniform bin with
    probability kappa / (kappa + t), and otherwise repeats one of the t. No cost grows with k.
    """
    earlier = np.arange(n)
    pick = (rng.random(n) * (earlier + k * beta)).clip(max=earlier)
    source = pick.astype(np.intp)  # a draw that is its own source is a uniform bin
    while not np.array_equal(origin := source[source], source):
        source = origin
    return run_lengths(np.sort(rng.integers(k, size=n)[source]))[1]
