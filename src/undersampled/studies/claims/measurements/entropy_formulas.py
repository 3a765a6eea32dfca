"""The first paper's formulas, evaluated where its text speaks of them."""

import math

import numpy as np
import pandas as pd
from scipy.special import digamma, entr
from scipy.stats import betabinom, binom

import undersampled as us
from undersampled.numerics.arrays import Floats
from undersampled.simulate import families
from undersampled.studies.printed import ALPHABET_SIZE as K
from undersampled.studies.printed import DISTRIBUTIONS, Distribution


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

    Each is a sum over categories of a function of the category's count, so its mean needs only the
    expected number of categories with each count. At a fixed beta it is the posterior mean, Eq. 8
    with counts:

        psi(N + kappa + 1) - sum (n_i + beta) psi(n_i + beta + 1) / (N + kappa)
    """
    rows = []
    for name, distribution in DISTRIBUTIONS.items():
        k = distribution.k
        for n in (10, 30, 100, 300):
            count = np.arange(n + 1)
            bins, truth = _expected_fingerprint(distribution, n)
            means = {"plugin": bins @ entr(count / n)}
            for prior, beta in {
                "schurmann-grassberger": 1 / k,
                "jeffreys": 0.5,
                "laplace": 1,
            }.items():
                a, total = count + beta, n + k * beta
                means[prior] = digamma(total + 1) - bins @ (a * digamma(a + 1)) / total
            rows += [(name, n, which, mean / math.log(2) - truth) for which, mean in means.items()]
    return pd.DataFrame(rows, columns=["distribution", "n", "estimator", "bias_bits"])


def _expected_fingerprint(distribution: Distribution, n: int) -> tuple[Floats, float]:
    """How many categories are expected to hold 0, 1, ... n of n draws, and the entropy in bits.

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
    bins[0] += distribution.empty_categories
    return bins, entropy


def fixed_laws() -> pd.DataFrame:
    """The entropies of Zipf's law and of 50 - 4 (ln i)^2, and how often each law is negative."""
    i = np.arange(1, K + 1)
    rows = [
        (
            name,
            K,
            np.count_nonzero(weights < 0),
            families.entropy_bits(families.FAMILIES[name].function(K)),
            DISTRIBUTIONS[name].entropy_bits,
        )
        for name, weights in {"zipf": 1 / i, "rough": 50 - 4 * np.log(i) ** 2}.items()
    ]
    columns = ["distribution", "k", "negative_bins", "true_bits", "printed_bits"]
    return pd.DataFrame(rows, columns=columns)
