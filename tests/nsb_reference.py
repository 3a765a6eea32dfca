"""NSB in arbitrary precision, straight from the published formulas and with none of the library.

A sample is a dict from each count to the number of categories that have it.
"""

import mpmath as mp


def _digits(k, beta, n):
    # Enough to survive ln Gamma(kappa) - ln Gamma(N + kappa) and E[S^2] - E[S]^2.
    return 30 + 2 * int(mp.log10(1 + k * beta + n))


def _draws(sample):
    return sum(count * bins for count, bins in sample.items())


def _raw_moments(sample, k, beta):
    """E[S] and E[S^2]: Wolpert & Wolf (1995), Theorems 8 and 9, summed over pairs of categories."""
    groups = [(c + beta, b) for c, b in {**sample, 0: k - sum(sample.values())}.items() if b]
    total = _draws(sample) + k * beta
    psi_total, psi1_total = mp.psi(0, total + 2), mp.psi(1, total + 2)
    first = mp.psi(0, total + 1) - sum(b * a * mp.psi(0, a + 1) for a, b in groups) / total
    single = [(a, b, a * (mp.psi(0, a + 1) - psi_total)) for a, b in groups]
    pairs = sum(b * x for _, b, x in single) ** 2 - sum(b * x * x for _, b, x in single)
    pairs -= psi1_total * (total**2 - sum(b * a * a for a, b in groups))
    same = sum(
        b * a * (a + 1) * ((mp.psi(0, a + 2) - psi_total) ** 2 + mp.psi(1, a + 2) - psi1_total)
        for a, b in groups
    )
    return first, (pairs + same) / (total * (total + 1))


def log_evidence(sample, k, beta):
    of_categories = sum(b * (mp.loggamma(c + beta) - mp.loggamma(beta)) for c, b in sample.items())
    return mp.loggamma(k * beta) - mp.loggamma(_draws(sample) + k * beta) + of_categories


def fixed_beta(sample, k, beta):
    """Mean and standard deviation."""
    with mp.workdps(_digits(k, mp.mpf(beta), _draws(sample))):
        first, second = _raw_moments(sample, k, mp.mpf(beta))
        return float(first), float(mp.sqrt(second - first**2))


def _log_weight(sample, k, log_beta):
    with mp.workdps(_digits(k, mp.exp(log_beta), _draws(sample))):
        beta = mp.exp(log_beta)
        slope = k * mp.psi(1, k * beta + 1) - mp.psi(1, beta + 1)
        return log_evidence(sample, k, beta) + mp.log(beta * slope)


def _argmax(function, low, high, tolerance):
    """Golden-section search."""
    ratio = (mp.sqrt(5) - 1) / 2
    inner, value = low + ratio * (high - low), None
    while abs(high - low) > tolerance:
        value = function(inner) if value is None else value
        other = inner + (1 - ratio) * (low - inner)
        if (trial := function(other)) > value:
            high, inner, value = inner, other, trial
        else:
            low, high = high, other
    return inner


def _average(sample, k, nodes):
    """Mean and standard deviation over (ln beta, weight) pairs."""
    norm = first = second = 0
    for log_beta, weight in nodes:
        with mp.workdps(_digits(k, mp.exp(log_beta), _draws(sample))):
            moments = _raw_moments(sample, k, mp.exp(log_beta))
        norm, first, second = (
            norm + weight,
            first + weight * moments[0],
            second + weight * moments[1],
        )
    return float(first / norm), float(mp.sqrt(second / norm - (first / norm) ** 2))


@mp.workdps(70)
def nsb(sample, k):
    """Mean and standard deviation, by small even steps in ln(beta) outwards from the mode."""
    mode = _argmax(lambda t: _log_weight(sample, k, t), -mp.log(k) - 8, mp.mpf(60), 1e-7)
    peak, step = _log_weight(sample, k, mode), mp.mpf(0.3)
    while peak - min(_log_weight(sample, k, mode + side) for side in (-step, step)) > 0.02:
        step /= 1.5
    nodes = [(mode, 1)]
    for direction in (-step, step):
        t = mode + direction
        while (log_weight := _log_weight(sample, k, t) - peak) > -36:
            nodes.append((t, mp.exp(log_weight)))
            t += direction
    return _average(sample, k, nodes)


@mp.workdps(30)
def nsb_in_range(sample, k, low, high):
    """The same for low < xi < high, by a Gauss-Legendre rule in xi."""

    def log_beta_at(xi):
        def excess(t):
            return mp.psi(0, k * mp.exp(t) + 1) - mp.psi(0, mp.exp(t) + 1) - xi

        return mp.findroot(excess, (-mp.log(k) - 20, 20), solver="bisect", tol=1e-18)

    points, weights = mp.gauss_quadrature(48, "legendre")
    nodes = []
    for point, weight in zip(points, weights, strict=True):
        t = log_beta_at(low + (high - low) * (point + 1) / 2)
        nodes.append((t, weight * mp.exp(log_evidence(sample, k, mp.exp(t)))))
    return _average(sample, k, nodes)


@mp.workdps(400)
def beta_cl(sample, k):
    """The maximum of the evidence, for a sample that has a finite one."""
    best = _argmax(lambda t: log_evidence(sample, k, mp.exp(t)), -mp.log(k) - 8, mp.mpf(70), 1e-9)
    return float(mp.exp(best))
