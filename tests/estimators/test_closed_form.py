import math
from itertools import pairwise

import mpmath as mp
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import undersampled as us

NDD = [4, 12, 4, 5, 3, 1, 5, 1, 2, 2, 2, 2, 11, 3, 4, 12, 12, 1, 2]
GIRDLED = [46, 22, 17, 15, 15, 9, 8, 6, 6, 4, 2, 2, 2, 2] + [1] * 12
LOGGED = [88, 22, 16, 15, 13, 10, 8, 8, 7, 7, 7, 5, 4, 4, 4, 3, 3, 3, 3, 2, 2, 2, 2] + [1] * 14
SMALL = [1, 2, 3, 2, 1]


@pytest.mark.parametrize(
    ("method", "counts", "options", "value", "tolerance"),
    [
        # ndd
        ("plugin", NDD, {}, 2.635, 5e-4),
        ("miller_madow", NDD, {}, 2.738, 5e-4),
        # DiscreteEntropy.jl
        ("plugin", SMALL, {}, 1.522955, 1e-6),
        ("miller_madow", SMALL, {}, 1.745177, 1e-6),
        ("chao_shen", SMALL, {}, 1.876548, 1e-6),
        ("chao_shen", [1, 2, 3, 4, 3, 2, 1], {}, 2.0775715569320012, 1e-9),
        ("chao_wang_jost", SMALL, {}, 1.84787, 1e-5),
        ("pseudocount", SMALL, {"k": 5, "beta": 1}, 1.574097, 1e-6),
        ("pseudocount", SMALL, {"k": 5, "beta": 0.5}, 1.556911, 1e-6),
        ("pseudocount", SMALL, {"k": 5, "beta": 0.6}, 1.561237, 1e-6),
        ("pseudocount", SMALL, {"k": 5, "beta": 0.2}, 1.539698, 1e-6),
        ("pseudocount", SMALL, {"k": 5, "beta": 3}, 1.597417, 1e-6),
        # infomeasure
        ("chao_shen", [2, 1], {"base": 2}, 1.53826957554, 1e-8),
        ("chao_shen", [1, 2, 3], {"base": 2}, 1.813923751653, 1e-8),
        ("chao_shen", [1] * 5, {}, 3.4868903818, 1e-8),
        ("chao_wang_jost", [2, 1], {"base": 2}, 4 / 3, 1e-8),
        ("chao_wang_jost", [3, 1], {"base": 2}, 1.021908987296349, 1e-8),
        ("chao_wang_jost", [1, 2, 3], {"base": 2}, 1.8083524887820899, 1e-8),
        ("chao_wang_jost", [1] * 5, {}, 2.921221627254949, 1e-8),
        # scikit-bio
        ("plugin", [1, 2, 3, 4], {}, 1.279854226, 1e-8),
    ],
)
def test_published_values(method, counts, options, value, tolerance):
    assert abs(us.entropy(counts, method=method, **options).estimate - value) <= tolerance


@pytest.mark.parametrize(
    ("counts", "observed", "estimated"), [(GIRDLED, 12.06, 13.826), (LOGGED, 14.421, 16.337)]
)
def test_effective_species_of_the_inext_spiders(counts, observed, estimated):
    for method, value in [("plugin", observed), ("chao_wang_jost", estimated)]:
        assert abs(us.entropy(counts, method=method).effective_number - value) <= 1e-3


def direct(sample, k, beta):
    """Each paper's formula as printed, for (count, bins) pairs, in the precision in force."""
    sample = [(mp.mpf(count), bins) for count, bins in sample]

    def total(term):
        return mp.fsum(bins * term(count) for count, bins in sample)

    def entr(p):
        return -p * mp.log(p) if p else 0

    def over_all_categories(term):
        return total(term) + (k - seen) * term(mp.mpf(0))

    def g(x):
        return mp.psi(0, x) + (-1) ** int(x) * (mp.psi(0, (x + 1) / 2) - mp.psi(0, x / 2)) / 2

    k, beta = mp.mpf(k), mp.mpf(beta)
    n, seen = total(lambda x: x), total(lambda x: 1)
    f1, f2 = total(lambda x: x == 1), total(lambda x: x == 2)
    plugin = total(lambda x: entr(x / n))
    covered = 1 - min(f1, n - 1) / n
    spread = (n - 1) * over_all_categories(lambda x: (1 / k - x / n) ** 2)
    weight = min(1, (1 - total(lambda x: (x / n) ** 2)) / spread) if spread else 1
    if f2:
        a = 2 * f2 / ((n - 1) * f1 + 2 * f2)
    elif f1:
        a = 2 / ((n - 1) * (f1 - 1) + 2)
    else:
        a = 1
    if a == 1:
        unseen = 0
    elif n < 1000:
        series = mp.fsum((1 - a) ** r / r for r in range(1, int(n)))
        unseen = (1 - a) ** (1 - n) * (-mp.log(a) - series)
    else:  # too long to add up: the same series as Lerch's integral
        with mp.workdps(60):
            ends = [0, *(mp.mpf(10) ** e for e in range(-15, 3, 2)), mp.inf]
            unseen = mp.quad(lambda t: mp.exp(-t) / (1 - (1 - a) * mp.exp(-t / n)), ends)
            unseen *= (1 - a) / n
    return {
        "plugin": plugin,
        "corrected_mle": plugin + seen / (2 * n),
        "miller_madow": plugin + (seen - 1) / (2 * n),
        "grassberger": mp.log(n) - total(lambda x: x * g(x)) / n,
        "chao_shen": total(lambda x: entr(covered * x / n) / (1 - (1 - covered * x / n) ** n)),
        "chao_wang_jost": total(lambda x: x / n * (mp.psi(0, n) - mp.psi(0, x))) + f1 / n * unseen,
        "james_stein": over_all_categories(lambda x: entr(weight / k + (1 - weight) * x / n)),
        "pseudocount": over_all_categories(lambda x: entr((x + beta) / (n + k * beta))),
    }


METHODS = list(direct([(1, 1)], 1, 1))


def assert_matches_direct(sample, k, beta):
    fingerprint = us.Fingerprint(*zip(*sample, strict=True))
    with mp.workdps(60):
        expected = direct(sample, k, beta)
    for method, value in expected.items():
        options = {"beta": beta} if method == "pseudocount" else {}
        found = us.entropy(fingerprint, k, method=method, **options).estimate
        assert found == pytest.approx(float(value), rel=1e-11, abs=1e-13), method


@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 6)), min_size=1, max_size=4),
    st.integers(0, 50),
    st.sampled_from([0, 0.02, 1, 30]),
)
def test_small_samples_match_the_printed_formulas(sample, empty, beta):
    assert_matches_direct(sample, sum(bins for _, bins in sample) + empty, beta)


@pytest.mark.parametrize(
    ("sample", "k", "beta"),
    [
        ([(10**12, 1), (1, 1)], 2, 0.5),
        ([(10**12, 3), (1, 2)], 2**1000, 1e-300),
        ([(10**12, 1)], 2**1000, 1e300),
        ([(1, 5 * 10**9)], 2**64, 1),
        ([(1, 999_900), (2, 50)], 10**10, 1e-4),
        ([(1, 3), (2, 4 * 10**9)], 10**10, 1),
        ([(1, 4), (2, 999)], 2000, 1),
        ([(1, 4), (2, 970)], 2000, 1),
        ([(1, 3 * 10**9), (2, 10**8), (40, 10**9), (10**7, 50)], 4**21, 1),
    ],
    ids=lambda value: str(value)[:24],
)
def test_extreme_samples_match_the_printed_formulas(sample, k, beta):
    assert_matches_direct(sample, k, beta)


def test_grassberger_follows_the_papers_recurrence():
    # For one category the estimate is ln n - G(n).
    g = [math.log(n) - us.entropy([n], method="grassberger").estimate for n in range(1, 9)]
    assert g[0] == pytest.approx(-np.euler_gamma - math.log(2))
    assert [b - a for a, b in pairwise(g)] == pytest.approx([2, 0, 2 / 3, 0, 2 / 5, 0, 2 / 7])


@pytest.mark.parametrize("method", METHODS)
def test_every_row_of_a_table_gets_its_own_value_and_status(method):
    table = [[0, 0, 0, 0], [7, 0, 0, 0], [1, 1, 1, 0], [1, 0, 0, 0], [5, 2, 1, 1], [0, 0, 0, 0]]
    together = us.entropy(table, 10, method=method)
    alone = [us.entropy(row, 10, method=method).estimate for row in table]
    np.testing.assert_array_equal(together.estimate, alone)
    assert np.isnan(alone).tolist() == [True, False, False, False, False, True]
    names = [status.split(":")[0] for status in together.status]
    assert names == ["no data", "ok", "no coincidences", "no coincidences", "ok", "no data"]


@pytest.mark.parametrize("method", [m for m in METHODS if us.METHODS[m].k == "unused"])
def test_singletons_give_only_a_lower_bound_unless_they_fill_the_alphabet(method):
    assert "lower bound" in us.entropy([1] * 20, method=method).status
    assert us.entropy([1] * 20, k=20, method=method).status == "ok"


def test_add_one_smoothing_swamps_a_sparse_sample():
    smoothed = us.entropy([10] * 5, k=10_000, method="pseudocount", beta=1)
    assert smoothed.estimate == pytest.approx(9.20, abs=0.005)


@pytest.mark.parametrize("beta", [-1, math.nan, math.inf, "1"])
def test_a_bad_pseudocount_is_refused(beta):
    with pytest.raises(ValueError, match="beta is"):
        us.entropy([1, 2], k=3, method="pseudocount", beta=beta)
