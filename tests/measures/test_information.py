import math
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.stats import binom
from scipy.stats import entropy as plain_entropy
from sklearn.metrics import mutual_info_score

import undersampled as us

RNG = np.random.default_rng(0)
X = RNG.zipf(1.5, 400) % 256
Y = (X + (RNG.random(400) < 0.3) * RNG.integers(4, size=400)) % 4
TABLE = pd.crosstab(X, Y)
BITS = (X[:, None] >> np.arange(8)) & 1


def numbers(found):
    return [found.estimate, found.std, *found.interval(), *found.interval(0.5)]


def test_plugin_is_the_textbook_value():
    assert us.mutual_information(X, Y, method="plugin").estimate == pytest.approx(
        mutual_info_score(X, Y)
    )
    left = np.average(plain_entropy(TABLE, axis=1, base=2), weights=TABLE.sum(axis=1))
    for arguments in ({"y": Y, "given": X}, {"table": TABLE}):
        found = us.conditional_entropy(**arguments, method="plugin", base=2)
        assert (found.estimate, found.unit) == (pytest.approx(left), "bits")
        assert np.isnan([found.std, *found.interval()]).all()


@pytest.mark.parametrize("k", [(256, 4), None])
def test_nsb_is_three_entropies(k):
    sizes = (*k, 1024) if k else (math.inf,) * 3
    x, y, both = (
        us.entropy(Counter(labels), size, method="nsb")
        for labels, size in zip((X, Y, zip(X, Y, strict=True)), sizes, strict=True)
    )
    found = us.mutual_information(X, Y, method="nsb", k=k)
    assert found.estimate == pytest.approx(x.estimate + y.estimate - both.estimate)
    assert found.std == pytest.approx(math.hypot(x.std, y.std, both.std), rel=0.01)


@pytest.mark.parametrize(
    "arguments",
    [
        {"x": Y, "y": X},
        {"x": X.tolist(), "y": iter(Y)},
        {"x": X.astype(str), "y": "".join(map(str, Y))},
        {"x": -X / 7, "y": pd.Categorical(Y, categories=range(9))},
        {"x": pd.Series(X), "y": pd.Series(Y).astype("category")},
        {"x": BITS, "y": Y[:, None]},
        {"x": BITS.tolist(), "y": Y},
        {"x": pd.DataFrame(BITS.astype(bool)), "y": Y},
        {"x": sparse.csr_array(BITS), "y": Y},
        {"table": TABLE},
        {"table": np.pad(TABLE.to_numpy()[::-1].T, 2)},
        {"table": sparse.coo_array((np.ones(400), (Y, X * 10**9)))},
        {"table": Counter(zip(X, Y, strict=True))},
        {"table": pd.DataFrame({"x": X, "y": Y}).value_counts()},
    ],
)
def test_every_container_and_order_gives_one_result(arguments):
    expected = numbers(us.mutual_information(X, Y))
    assert numbers(us.mutual_information(**arguments)) == pytest.approx(expected, rel=1e-8)


def test_nsb_without_k_or_coincidences_gives_no_number():
    found = us.mutual_information([0, 0, 1, 1], [0, 1, 0, 1], method="nsb")
    assert math.isnan(found.estimate)
    assert found.status.startswith("no coincidences")


def test_a_tie_between_the_variables_is_symmetric():
    table = np.array([[9, 1, 0, 0], [0, 3, 7, 0], [0, 3, 0, 7], [1, 3, 3, 3]])
    assert numbers(us.mutual_information(table=table)) == pytest.approx(
        numbers(us.mutual_information(table=table.T)), rel=1e-9
    )


def test_labels_that_only_look_alike_stay_apart():
    labels = [1, "1", "001", "nan", "NA"] * 20
    found = us.mutual_information(labels, labels, method="plugin")
    assert found.estimate == pytest.approx(math.log(5))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"x": [1, 2], "y": [1]}, "x has 2 observations and y has 1"),
        ({"x": [1, None], "y": [1, 2]}, "x has no label at position 1"),
        ({"x": [1, 2], "y": np.array([np.nan, 2])}, "y has no label at position 0"),
        ({"x": [(0, 1), (0, np.nan)], "y": [1, 2]}, "x has no label at position 1"),
        ({"x": pd.Series(["a", pd.NA]), "y": [1, 2]}, "x has no label at position 1"),
        ({"x": np.ma.array([1, 2], mask=[0, 1]), "y": [1, 2]}, "x has no label at position 1"),
        ({"x": pd.Series([1, 2]), "y": pd.Series([1, 2], [1, 0])}, "different indexes"),
        ({"x": Counter("aab"), "y": Counter("abb")}, "For counts, pass table="),
        ({"x": np.zeros((2, 2, 2)), "y": [1, 2]}, "3 dimensions"),
        ({"x": [{1}, {2}], "y": [1, 2]}, "cannot be a label"),
        ({"x": TABLE}, "or their counts as table="),
        ({"x": X, "y": Y, "table": TABLE}, "pass either"),
        ({"x": X, "y": Y, "given": [1]}, "y has 400 observations and given has 1"),
        ({"x": [1, 2], "y": [1, 2], "given": [1, None]}, "given has no label at position 1"),
        ({"table": TABLE, "given": X}, "given needs the labels"),
        ({"table": [1, 2, 3]}, "two dimensions"),
        ({"table": [[0.5, 0.2], [0.1, 0.2]]}, r"\[0, 0\] is 0.5.*proportions"),
        ({"table": [us.Fingerprint([1], [5])] * 2}, "histogram"),
        ({"table": TABLE, "k": 300}, "must be a pair"),
        ({"table": TABLE, "k": (None, 3)}, "k is 3, but its variable has 4"),
        ({"table": TABLE, "method": "best"}, "choose from learned_strength"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, message):
    with pytest.raises(ValueError, match=message):
        us.mutual_information(**arguments)


@pytest.mark.parametrize(
    ("x", "y", "status"),
    [
        ([], [], "no data"),
        ([1], [1], "one category"),
        (X, 0 * Y, "one category"),
        (np.arange(400), Y, "few coincidences"),
        (X, X[::-1], "both undersampled"),
        (X, Y, "ok"),
    ],
)
def test_status(x, y, status):
    assert us.mutual_information(x, y).status.startswith(status)
    assert us.conditional_entropy(y, given=x).status.startswith(status)


def test_random_tables_stay_in_range():
    rng = np.random.default_rng(1)
    for _ in range(60):
        shape = rng.integers(2, 7, size=2)
        table = rng.integers(10 ** rng.integers(1, 13), size=shape) * (rng.random(shape) < 0.5)
        table[0, 0] += 1
        for measure, k in ((us.mutual_information, min(shape)), (us.conditional_entropy, shape[1])):
            found = measure(table=table, k=tuple(shape))
            low, high = found.interval(0.999)
            assert 0 <= low <= found.estimate <= high <= math.log(k) + 1e-12
            assert high > low


@pytest.mark.parametrize("scale", [10**4, 10**11])
def test_a_full_table_gives_the_plugin_value_and_the_delta_method(scale):
    table = np.array([[5, 1, 2], [1, 4, 3]]) * scale
    p = table / table.sum()
    given_row = p / p.sum(axis=1, keepdims=True)
    given_column = p / p.sum(axis=0)
    for found, terms in (
        (us.mutual_information(table=table), np.log(given_row / p.sum(axis=0))),
        (us.conditional_entropy(table=table), -np.log(given_row)),
        (us.conditional_entropy(table=table.T), -np.log(given_column)),
    ):
        mean = (p * terms).sum()
        std = math.sqrt((p * (terms - mean) ** 2).sum() / table.sum())
        assert found.estimate == pytest.approx(mean, abs=0.1 * std)
        assert found.std == pytest.approx(std, rel=0.05)


@pytest.mark.parametrize(("y", "given"), [(X, Y), (Y, X), (X, X[::-1]), (X, Y[::-1]), (Y, Y)])
def test_information_and_conditional_entropy_add_up_to_the_entropy(y, given):
    shared, left = us.mutual_information(y, given), us.conditional_entropy(y, given=given)
    whole = us.entropy(Counter(y))
    assert shared.estimate + left.estimate == pytest.approx(whole.estimate, abs=0.005)
    assert left.estimate <= whole.estimate
    assert left.interval()[1] <= whole.interval()[1] + 1e-12


def test_plugin_given_a_third_variable_is_the_mean_over_its_values():
    z = np.arange(400) % 3
    expected = sum(np.mean(z == i) * mutual_info_score(X[z == i], Y[z == i]) for i in range(3))
    assert us.mutual_information(X, Y, given=z, method="plugin").estimate == pytest.approx(expected)


def test_a_constant_third_variable_changes_nothing():
    found, expected = us.mutual_information(X, Y, given=0 * X), us.mutual_information(X, Y)
    assert [*numbers(found), found.p_value] == pytest.approx([*numbers(expected), expected.p_value])


@pytest.mark.parametrize("copied", [0, 0.3])
def test_information_given_a_common_cause_holds_the_truth(copied):
    """Both variables are shifted by z. Apart from that, y is sometimes a copy of x's last digit."""
    rng, found = np.random.default_rng(2), []
    for _ in range(30):
        z, x, y = rng.integers([[8], [100], [5]], size=(3, 1500))
        y = np.where(rng.random(1500) < copied, x % 5, y)
        found.append(us.mutual_information(x + 30 * z, y + z, given=z))
    truth = math.log(5) - plain_entropy((1 - copied) / 5 + copied * np.eye(5)[0])
    low, high = np.transpose([each.interval() for each in found])
    hits = np.count_nonzero((low <= truth + 1e-12) & (truth <= high))
    assert binom.cdf(hits, len(found), 0.9) > 0.05  # not significantly below 90%
    assert np.mean([each.estimate for each in found]) == pytest.approx(truth, abs=0.06)


def test_a_third_variable_that_never_repeats_leaves_nothing_to_tell():
    found = us.mutual_information(X, Y, given=np.arange(400))
    assert (found.status.split(":")[0], found.p_value) == ("few coincidences", 1)


def test_a_result_can_be_pickled_and_tabulated():
    found = pickle.loads(pickle.dumps(us.mutual_information(X, Y)))
    assert found.to_frame()[["low", "high"]].to_numpy().tolist() == [list(found.interval())]
    assert found.p_value == us.mutual_information(X, Y).p_value
