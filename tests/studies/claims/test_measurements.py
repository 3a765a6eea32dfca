import itertools
import math

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import undersampled as us
from undersampled.simulate import families
from undersampled.studies.claims.measurements import (
    entropy_formulas,
    estimators,
    every_sample,
    monte_carlo,
    rivals,
)


def test_the_limits_of_a_share_are_wilsons():
    level = 1 - 2 * stats.norm.sf(3)
    limits = stats.binomtest(7, 200).proportion_ci(level, method="wilson")
    assert monte_carlo.share(np.arange(200) < 7) == pytest.approx((0.035, *limits))


@pytest.mark.parametrize(
    "statistic",
    [monte_carlo.ratio, monte_carlo.rms_ratio, lambda top, _: monte_carlo.median(top)],
)
def test_limits_are_three_times_the_spread_over_seeds(statistic):
    bottom, noise = np.random.default_rng(0).gamma(9, size=(2, 500, 400))
    value, low, high = np.transpose(list(map(statistic, bottom + noise, bottom)))
    assert np.mean(high - low) / 6 == pytest.approx(value.std(), rel=0.1)


def test_a_printed_value_is_placed_with_its_rounding():
    draws = np.array([4.452] * 98 + [math.inf])
    assert monte_carlo.tail(draws, 4.45, 4.55).value == 0.99
    assert monte_carlo.tail(draws, 4.35, 4.45).value == 0.01
    assert monte_carlo.tail(draws, 190, 191).value == 0.02


def test_the_moments_at_beta_cl_are_each_samples_own():
    fingerprints = {1: ([1, 2], [28, 1]), 2: ([1], [30]), 3: ([30], [1]), 4: ([3, 27], [1, 1])}
    rows = [(r, c, b) for r, pairs in fingerprints.items() for c, b in zip(*pairs, strict=True)]
    keys = {"redrawn": True, "n": 30}
    samples = pd.DataFrame(rows, columns=["replicate", "count", "bins"]).assign(**keys)
    nsb = pd.DataFrame({"replicate": list(fingerprints), "beta_cl": [0.04, math.inf, 0, 0.001]})
    nsb = nsb.assign(**keys, true_bits=1, estimate_bits=1, std_bits=1)
    (found,) = rivals.at_beta_cl(samples, nsb, 1000)

    def alone(replicate, beta):
        sample = us.Fingerprint(*fingerprints[replicate])
        result = us.entropy(sample, 1000, method="dirichlet", beta=beta, base=2)
        counts = np.repeat(sample.counts, sample.bins.astype(int))
        counts = np.pad(counts, (0, 1000 - len(counts)))
        below, peak, above = (
            stats.dirichlet_multinomial.logpmf(counts, np.full(1000, times * beta), 30)
            for times in (0.5, 1, 2)
        )
        return replicate, result.estimate, result.std, peak - max(below, above)

    columns = ["replicate", "estimate_bits", "std_bits", "peak_drop"]
    expected = np.array([alone(1, 0.04), alone(4, 0.001)])  # the other two have no peak
    assert found[columns].to_numpy() == pytest.approx(expected, abs=1e-9)


def test_the_exact_mean_of_the_mle_agrees_with_sampling():
    counts = np.random.default_rng(0).multinomial(100, np.full(1000, 0.001), size=2000)
    sampled = stats.entropy(counts, base=2, axis=1)
    exact = entropy_formulas.mle_bias().set_index("n").loc[100, "mle_bits"]
    assert exact == pytest.approx(sampled.mean(), abs=4 * stats.sem(sampled))


def test_a_distribution_without_entropy_dominates_no_statistic():
    nsb = pd.DataFrame({"true_bits": [1e-9] + [1.0] * 99, "replicate": range(100)})
    nsb = nsb.assign(estimate_bits=nsb["true_bits"] + 0.05, std_bits=1, beta_cl=1)
    rows = estimators.of_nsb(nsb.assign(estimator="nsb", redrawn=True, n=30))
    found = {statistic: value for _, _, _, statistic, _, _, value, *_ in rows}
    assert found["bias"] == pytest.approx(5 / 99)
    assert found["median_error"] == pytest.approx(0.05)
    assert max(map(abs, found.values())) <= 1


def test_every_sample_has_the_chance_that_polyas_urn_gives_it():
    chances = {}
    for seats in itertools.product(
        range(4), repeat=4
    ):  # each draw's category, in order of appearance
        chance, counts = 1, []
        for draws, seat in enumerate(seats):
            if seat == len(counts):
                chance, counts = chance * (1000 - len(counts)) * 0.02, [*counts, 1]
            elif seat < len(counts):
                chance *= counts[seat] + 0.02
                counts[seat] += 1
            else:
                chance = 0
            chance /= draws + 20
        name = " ".join(f"{counts.count(count)}x{count}" for count in sorted(set(counts)))
        chances[name] = chances.get(name, 0) + chance
    samples = every_sample.tabulate(4).query("distribution == 'dirichlet_0.02'")
    found = samples.set_index("fingerprint")["probability"].to_dict()
    assert found == pytest.approx({name: chance for name, chance in chances.items() if chance})


def test_the_exact_bias_agrees_with_the_simulation(simulation):
    *_, nsb, audit = simulation
    exact = audit["estimators"].query("statistic == 'bias' and n == 30 and low == high")
    assert len(exact) == 3
    for name, bias in zip(exact["distribution"], exact["value"], strict=True):
        own = nsb[(nsb["distribution"] == name) & nsb["redrawn"] & (nsb["n"] == 30)]
        _, low, high = monte_carlo.ratio(own["estimate_bits"] - own["true_bits"], own["true_bits"])
        assert low < bias < high


@pytest.mark.parametrize("name", ["zipf", "dirichlet_0.02_padding_1"])
def test_the_exact_bias_of_the_usual_estimators_agrees_with_sampling(name):
    rng = np.random.default_rng(0)
    if name == "zipf":
        chances = np.tile(families.zipf(1000), (1000, 1))
    else:
        chances = np.pad(rng.dirichlet(np.full(1000, 0.02), size=1000), ((0, 0), (0, 1000)))
    counts, k = rng.multinomial(30, chances), chances.shape[1]
    exact = entropy_formulas.usual_bias().set_index(["distribution", "n", "estimator"])["bias_bits"]
    betas = {"schurmann-grassberger": 1 / k, "jeffreys": 0.5, "laplace": 1}
    methods = {which: {"method": "dirichlet", "beta": beta} for which, beta in betas.items()}
    for which, method in (methods | {"plugin": {"method": "plugin"}}).items():
        estimates = us.entropy(counts, k, base=2, axis=1, **method).estimate
        errors = estimates - stats.entropy(chances, base=2, axis=1)
        assert exact[name, 30, which] == pytest.approx(errors.mean(), abs=4 * stats.sem(errors))


def test_a_ratio_that_every_replicate_shares_has_no_error():
    assert monte_carlo.ratio([2, 6, 20], [1, 3, 10]) == pytest.approx((2, 2, 2))
