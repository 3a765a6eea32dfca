"""The density of the entropy before any data, at a fixed beta and under NSB's prior (Eq. 11).

The paper calls this density P(S) too hard to compute (Eq. 7), and so we draw from it.
"""

import math

import numpy as np
import pandas as pd
from scipy.special import entr

import undersampled as us
from undersampled.measures.prior_entropy import beta_expecting
from undersampled.numerics.arrays import Floats
from undersampled.simulate.sampling import seeded

STEPS = 100  # equal parts of the range of entropy, from 0 to log2 K
# In one part of the range, NSB's density is so near the threshold of a verdict that it takes a
# million draws to tell on which side it lies.
_VALUES_OF_XI, _DRAWS_AT_EACH, _DRAWS_AT_FIXED_BETA = 2000, 500, 50_000
_CATEGORIES_DRAWN = 10


def draw_entropies(k: int, beta: Floats, draws: int, rng: np.random.RandomState) -> Floats:
    """The entropies in bits of so many Dirichlet distributions at each beta, at any K.

    The categories are drawn in the order in which a sample would meet them, so the large ones come
    first. The j-th takes a Beta(1 + beta, (K - j) beta) share of what is left. The remaining
    categories are again a Dirichlet distribution. Either they hold little, or they are so many that
    their entropy is close to normal. So we draw it from the normal law with the moments of Eqs. 8
    and 9.
    """
    drawn, shape = min(_CATEGORIES_DRAWN, k - 1), (draws, len(beta))
    left, nats = np.ones(shape), np.zeros(shape)
    for j in range(1, drawn + 1):
        share = rng.beta(1 + beta, (k - j) * beta, shape)
        nats += entr(left * share)
        left *= 1 - share
    xi, sigma = us.prior_entropy(k - drawn, beta)
    of_the_rest = rng.normal(xi, sigma, shape).clip(0, math.log(k - drawn))
    bits: Floats = (nats + entr(left) + left * of_the_rest) / math.log(2)
    return bits.ravel()


def tabulate(k: int, seed: int) -> pd.DataFrame:
    """How many of the draws from each prior fall into each step of entropy.

    At K = 1000 the fixed priors are those of the paper's Fig. 3.
    """
    most = math.log2(k)
    # Eq. 11 with P(beta) = 1 is uniform in xi, so evenly spaced values of xi stand for it.
    xi = (np.arange(_VALUES_OF_XI) + 0.5) / _VALUES_OF_XI * most
    priors = {"NSB": (beta_expecting(xi, k), _DRAWS_AT_EACH)}
    for beta in sorted([1 / k, 20 / k, 1]):
        priors[f"β = {beta:.3g}"] = np.array([beta]), _DRAWS_AT_FIXED_BETA
    curves = []
    for prior, (betas, repeats) in priors.items():
        bits = draw_entropies(k, betas, repeats, seeded(seed, "prior density", k, prior))
        draws, edges = np.histogram(bits.clip(0, most), STEPS, (0, most))
        curve = {"prior": prior, "k": k, "from_bits": edges[:-1], "to_bits": edges[1:]}
        curves.append(pd.DataFrame(curve | {"draws": draws, "over_flat": draws / draws.mean()}))
    return pd.concat(curves, ignore_index=True)
