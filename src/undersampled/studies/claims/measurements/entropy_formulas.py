"""The first paper's formulas, evaluated where its text speaks of them."""

import math
from functools import cache

import numpy as np
import pandas as pd
from scipy.special import digamma, entr
from scipy.stats import betabinom, binom

import undersampled as us
from undersampled.numerics.arrays import Floats
from undersampled.simulate import families
from undersampled.simulate.ranks import exact_law, head_law, tail_law
from undersampled.simulate.sampling import seeded
from undersampled.studies.claims.measurements import printed_draws
from undersampled.studies.claims.measurements.monte_carlo import Statistic, ratio, rms_ratio, tail
from undersampled.studies.claims.wording import TYPICAL
from undersampled.studies.printed import ALPHABET_SIZE as K
from undersampled.studies.printed import DISTRIBUTIONS, Distribution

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
        mean = K * np.average(entr(count / n), weights=binom.pmf(count, n, 1 / K))
        rows.append((K, n, *np.array([mean, mean - math.log(K), (K - 1) / (2 * n)]) / math.log(2)))
    return pd.DataFrame(rows, columns=["k", "n", "mle_bits", "bias_bits", "correction_bits"])


def usual_bias() -> pd.DataFrame:
    """The exact bias of the usual estimators on the paper's distributions, while N is below K.

    Each is a sum over bins of a function of the bin's count, so its mean needs only the expected
    number of bins with each count. At a fixed beta it is the posterior mean, Eq. 8 with counts:

        psi(N + kappa + 1) - sum (n_i + beta) psi(n_i + beta + 1) / (N + kappa)
    """
    rows = []
    for name, distribution in DISTRIBUTIONS.items():
        k = distribution.k
        for n in (10, 30, 100, 300):
            count = np.arange(n + 1)
            bins, truth = _expected_bins(distribution, n)
            means = {"mle": bins @ entr(count / n)}
            for prior, beta in {
                "schurmann_grassberger": 1 / k,
                "jeffreys": 0.5,
                "laplace": 1,
            }.items():
                a, total = count + beta, n + k * beta
                means[prior] = digamma(total + 1) - bins @ (a * digamma(a + 1)) / total
            rows += [(name, n, which, mean / math.log(2) - truth) for which, mean in means.items()]
    return pd.DataFrame(rows, columns=["distribution", "n", "estimator", "bias_bits"])


def _expected_bins(distribution: Distribution, n: int) -> tuple[Floats, float]:
    """How many bins are expected to hold 0, 1, ... n of n draws, and the entropy in bits.

    For a Dirichlet distribution, both are means over its prior.
    """
    count = np.arange(n + 1)
    if distribution.family == "dirichlet":
        beta = distribution.parameters["beta"]
        bins = K * betabinom.pmf(count, n, beta, (K - 1) * beta)
        entropy = float(us.prior_entropy(K, beta, base=2).estimate)
    else:
        q = families.FAMILIES[distribution.family].function(K, **distribution.parameters)
        bins, entropy = np.sum(binom.pmf(count[:, None], n, q), axis=1), families.entropy_bits(q)
    bins[0] += distribution.empty_bins
    return bins, entropy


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
        draws = _sorted_draws(seed, beta)
        for name, (law, at) in laws.items():
            for rank, q in zip(at, law(at, K, beta), strict=True):
                drawn = draws[:, -rank]
                rows.append((beta, name, rank, q, np.median(drawn), *tail(drawn, q, q)))
    columns = ["beta", "law", "rank", "probability", "median", *Statistic._fields]
    return pd.DataFrame(rows, columns=columns)


def prior_draws(seed: int) -> pd.DataFrame:
    """The entropies of Dirichlet draws, against the mean and the deviation of Eqs. 8 and 9."""
    rows = []
    for name in TYPICAL:
        xi, sigma = us.prior_entropy(K, DISTRIBUTIONS[name].parameters["beta"], base=2)
        z = (_entropies(seed, name) - xi) / sigma
        rows += [(name, "mean_z", len(z), *ratio(z)), (name, "rms_z", len(z), *rms_ratio(z))]
    return pd.DataFrame(
        rows, columns=["distribution", "statistic", "replicates", *Statistic._fields]
    )


def printed_entropies(seed: int) -> pd.DataFrame:
    """Where the entropies in the labels of Figs. 1 and 4 lie among ours."""
    ours = {name: _entropies(seed, name) for name in TYPICAL}
    ours["zipf"] = pd.Series(families.entropy_bits(families.zipf(K)))
    rows = [(name, *printed_draws.entropy(name, draws)) for name, draws in ours.items()]
    return pd.DataFrame(rows, columns=printed_draws.COLUMNS).drop(columns=["n", "replicates"])


def _entropies(seed: int, name: str) -> "pd.Series[float]":
    draws = _sorted_draws(seed, float(DISTRIBUTIONS[name].parameters["beta"]))
    return pd.Series(list(map(families.entropy_bits, draws)))


@cache
def _sorted_draws(seed: int, beta: float) -> Floats:
    rng = seeded(seed, "ranks", beta)
    return np.sort([families.dirichlet(K, beta=beta, rng=rng) for _ in range(_DRAWS)])
