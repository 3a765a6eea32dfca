"""The first paper's formulas, evaluated where its text speaks of them."""

import math

import numpy as np
import pandas as pd
from scipy.special import entr, gammaln

import undersampled as us
from undersampled.simulate import families
from undersampled.simulate.ranks import exact_law, head_law, tail_law
from undersampled.simulate.sampling import seeded
from undersampled.studies.claims.measurements.monte_carlo import Statistic, tail
from undersampled.studies.printed import ALPHABET_SIZE as K

_DRAWS = 1000


def prior_moments() -> pd.DataFrame:
    """Eqs. 8 and 9 at the peak of sigma, at beta = 1/K, and along each limit in the text."""
    betas = np.geomspace(0.01, 100, 4001) / K
    cases = {
        "peak": [(K, betas[us.prior_entropy(K, betas).std.argmax()])],
        "schurmann_grassberger": [(K, 1 / K)],
        "ends": [(K, 1e-12), (K, 1e12)],
        "large_k": [(10**6, 0.02), (10**7, 0.02)],
        "laplace": [(10**6, 1.0), (10**7, 1.0)],
        "small_kappa": [(10**6, 1e-10), (10**6, 1e-9)],
    }
    table = pd.DataFrame(
        [
            (case, k, beta, k * beta, *us.prior_entropy(k, beta, base=2))
            for case, points in cases.items()
            for k, beta in points
        ],
        columns=["case", "k", "beta", "kappa", "xi_bits", "sigma_bits"],
    )
    # With psi defined through log2, Eq. 9 divides the variance by ln 2 once, and not twice.
    return table.assign(literal_sigma_bits=table["sigma_bits"] * math.sqrt(math.log(2)))


def mle_bias() -> pd.DataFrame:
    """The exact bias of the MLE's entropy on a uniform distribution, and Eq. 10's (K - 1) / 2N."""
    rows = []
    for n in (1, 10, 100, 1000, 10_000, 100_000, 1_000_000):
        count = np.arange(n + 1)
        ways = gammaln(n + 1) - gammaln(count + 1) - gammaln(n - count + 1)
        binomial = np.exp(ways - count * math.log(K) + (n - count) * math.log1p(-1 / K))
        mean = K * np.average(entr(count / n), weights=binomial)
        rows.append((K, n, *np.array([mean, mean - math.log(K), (K - 1) / (2 * n)]) / math.log(2)))
    return pd.DataFrame(rows, columns=["k", "n", "mle_bits", "bias_bits", "correction_bits"])


def rough_law() -> pd.DataFrame:
    """The entropy of 50 - 4 (ln i)^2, as the workflow clips it, and how often it is negative."""
    negative = np.count_nonzero(50 - 4 * np.log(np.arange(1, K + 1)) ** 2 < 0)
    entropy = families.entropy_bits(families.rough(K))
    return pd.DataFrame({"k": [K], "negative_bins": negative, "true_bits": entropy})


def ranks(seed: int) -> pd.DataFrame:
    """Where three laws for the largest and smallest probabilities lie among Dirichlet draws."""
    first, last = range(1, 11), range(K - 9, K + 1)
    laws = {"eq14": (head_law, first), "eq15": (tail_law, last), "exact": (exact_law, first)}
    rows = []
    for beta in (0.0007, 0.02, 1.0):
        rng = seeded(seed, "ranks", beta)
        draws = np.sort([families.dirichlet(K, beta=beta, rng=rng) for _ in range(_DRAWS)])
        for name, (law, at) in laws.items():
            for rank, q in zip(at, law(at, K, beta), strict=True):
                drawn = draws[:, -rank]
                rows.append((beta, name, rank, q, np.median(drawn), *tail(drawn, q, q)))
    columns = ["beta", "law", "rank", "probability", "median", *Statistic._fields]
    return pd.DataFrame(rows, columns=columns)
