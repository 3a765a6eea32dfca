import numpy as np
import pytest
from scipy import optimize, special

import undersampled as us
from undersampled.counts.containers import as_table
from undersampled.counts.table import CountTable
from undersampled.estimators.count_checks import _shortfall
from undersampled.measures import entropy as entropy_module
from undersampled.simulate import families

ZIPF = np.random.default_rng(0).multinomial(3000, families.zipf(2000), 5)


def statuses(counts, k, method):
    options = {"beta": 1} if method == "dirichlet" else {}
    result = us.entropy(counts, k, method=method, **options)
    return {status.partition(":")[0] for status in result.status}


@pytest.mark.parametrize("method", us.METHODS)
@pytest.mark.parametrize("smallest_kept", [2, 3, 5])
def test_filtered_rare_categories_are_noticed(smallest_kept, method):
    filtered = np.where(smallest_kept <= ZIPF, ZIPF, 0)
    assert statuses(filtered, 2000, method) == {"singletons missing"}


@pytest.mark.parametrize("method", us.METHODS)
def test_intact_samples_get_no_status(method):
    assert statuses(ZIPF, 2000, method) == {"ok"}


@pytest.mark.parametrize("method", us.METHODS)
def test_singletons_alone_give_only_a_lower_bound(method):
    assert statuses([[1] * 20], 1000, method) == {"no coincidences"}


@pytest.mark.parametrize("method", ["mixture", "nsb", "plugin"])
def test_nothing_is_missing_when_every_category_was_seen(method):
    counts = [[2] * 8 + [3]]
    assert statuses(counts, 100, method) == {"singletons missing"}
    assert "singletons missing" not in statuses(counts, 9, method)


DENOISED = [900, 400, 150, 60, 30, 14, 9, 6, 4, 3, 3, 2, 2, 2]


def test_a_table_shows_a_filter_that_no_sample_shows_and_the_numbers_ignore_it():
    alone, together = us.entropy(DENOISED), us.entropy([DENOISED] * 30 + [[*DENOISED[:-1], 1]])
    assert alone.status == "ok"
    assert [status[:10] for status in together.status] == ["singletons"] * 30 + ["ok"]
    assert together.estimate[0] == alone.estimate


def test_a_table_that_is_estimated_in_blocks_is_still_judged_as_a_whole(monkeypatch):
    monkeypatch.setattr(entropy_module, "_BLOCK", 1)
    samples = CountTable(np.array([DENOISED] * 30), list(map(str, range(30))))
    assert entropy_module.entropy_table(samples)["status"][0].startswith("singletons missing")


@pytest.mark.parametrize(
    ("smallest_kept", "n", "samples"),
    [(9, 3000, 30), (20, 3000, 30), (9, 50_000, 1), (20, 50_000, 1)],
)
def test_counts_that_start_high_are_noticed(smallest_kept, n, samples):
    counts = np.random.default_rng(0).multinomial(n, families.zipf(2000), samples)
    assert statuses(np.where(counts < smallest_kept, 0, counts), None, "mixture") == {
        "singletons missing"
    }


@pytest.mark.parametrize("n", [2, 3, 4, 10, 100, 3000])
@pytest.mark.parametrize("k", [2, 6, 200])
def test_a_long_table_of_intact_even_samples_is_not_taken_for_filtered(k, n):
    counts = np.random.default_rng(0).multinomial(n, families.uniform(k), 5000)
    assert (
        np.mean([s.startswith("singletons") for s in us.entropy(counts, method="plugin").status])
        < 0.05
    )


@pytest.mark.parametrize("method", ["mixture", "plugin"])
@pytest.mark.parametrize(
    ("counts", "bins", "status"),
    [
        ([1, 2, 3, 16, 10_001], [900, 200, 60, 2, 1], "ok"),
        ([1, 2, 3, 4, 5, 80, 120], [40, 12, 6, 3, 2, 9, 1], "lumped counts"),
        ([1, 2, 3, 4, 5, 72, 77, 80, 85, 120], [40, 12, 6, 3, 2, 2, 2, 3, 2, 1], "ok"),
        ([1, 25], [1, 20], "ok"),
    ],
)
def test_a_pile_of_categories_at_one_high_count_is_noticed(counts, bins, status, method):
    assert statuses([us.Fingerprint(counts, bins)], None, method) == {status}


def test_a_filter_at_a_count_that_few_categories_have_is_mostly_noticed():
    samples = np.random.default_rng(0).multinomial(100_000, families.zipf(2000), 40)
    found = [us.entropy(x[x >= 50], method="plugin").status != "ok" for x in samples]
    assert np.mean(found) >= 0.8


@pytest.mark.parametrize("f", [[0, 12, 5], [3, 40, 30]])
def test_the_deviance_is_against_the_likeliest_fingerprint_that_a_population_can_have(f):
    def deviance(logs):
        singletons, doubletons = np.exp(logs)
        return (
            2
            * special.kl_div(f, [singletons, doubletons, 2 / 3 * doubletons**2 / singletons]).sum()
        )

    found = _shortfall(as_table(us.Fingerprint([1, 2, 3], f)).fingerprints)[2]
    assert found.item() == pytest.approx(optimize.minimize(deviance, [2, 2]).fun, rel=1e-5)


def test_a_pile_is_told_from_the_peak_of_an_even_group_in_each_sample_of_a_table():
    even = np.random.default_rng(0).poisson(np.repeat([0.8, 30], [9000, 3000]))
    without_tail = np.repeat([0, 1, 30], [11_979, 1, 20])
    found = us.entropy([even, even.clip(0, 25), even, without_tail], method="plugin").status
    assert [status.partition(":")[0] for status in found] == ["ok", "lumped counts", "ok", "ok"]
