"""Draw samples as counts, at a cost that grows with the smaller of N and K."""

import hashlib
import json
from collections.abc import Callable

import numpy as np

from undersampled.numerics.arrays import Floats, Indices, run_lengths


def seeded(*identity: object) -> np.random.RandomState:
    """A generator that depends only on the given numbers, strings, lists and dicts.

    Seeding by what a thing is, not by its place in a list, keeps its numbers when the list changes.
    NumPy has frozen the streams of `RandomState`. Those of `Generator` change between versions.
    """
    digest = hashlib.sha256(json.dumps(identity, sort_keys=True).encode()).digest()
    return np.random.RandomState(np.random.PCG64(int.from_bytes(digest)))


def sampler(probabilities: Floats) -> Callable[[int, np.random.RandomState], Indices]:
    """A function ``(n, rng)`` that draws n times and returns the occupied categories' counts.

    >>> sampler(np.array([0.0, 1.0, 0.0]))(5, seeded(0))
    array([5])
    """
    # Largest first, because the multinomial stops as soon as it has placed every draw.
    support = -np.sort(-probabilities[probabilities > 0])
    support /= support.sum()
    edges = support.cumsum()[:-1]

    def draw(n: int, rng: np.random.RandomState) -> Indices:
        if n < len(support):
            return run_lengths(edges.searchsorted(np.sort(rng.random(n)), side="right"))[1]
        counts = rng.multinomial(n, support)
        return counts[counts > 0]

    return draw


def multinomials(totals: Indices, probabilities: Floats, rng: np.random.RandomState) -> Indices:
    """A multinomial draw for each total and row of probabilities, as binomials column by column."""
    remaining = probabilities[:, ::-1].cumsum(axis=1)[:, ::-1]
    shares = np.divide(probabilities, remaining, out=np.zeros_like(remaining), where=remaining > 0)
    counts = np.empty(shares.shape, dtype=np.intp)
    for column, share in enumerate(shares.T):
        counts[:, column] = rng.binomial(totals, share)
        totals = totals - counts[:, column]
    return counts


def polya_counts(k: int, n: int, rng: np.random.RandomState, *, beta: float) -> Indices:
    """The counts above 0 in n draws from a fresh Dirichlet(beta) distribution on k categories.

    Polya's urn integrates the distribution out: after t draws, the next is a uniform category with
    probability kappa / (kappa + t), and otherwise repeats one of the t. No cost grows with k.
    """
    earlier = np.arange(n)
    pick = (rng.random(n) * (earlier + k * beta)).clip(max=earlier)
    # A draw whose source is itself picks a new category at random. Any other copies an earlier
    # draw, so follow each chain of copies back to its origin.
    source = pick.astype(np.intp)
    while not np.array_equal(origin := source[source], source):
        source = origin
    return run_lengths(np.sort(rng.randint(k, size=n)[source]))[1]
