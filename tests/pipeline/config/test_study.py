import math

import pytest
from workflow_runs import settings

import undersampled as us


def study(*estimators):
    return settings(study={"estimators": list(estimators)}).study


@pytest.mark.parametrize(
    ("entry", "arguments"),
    [
        ("mixture", {"method": "mixture", "k": 50}),
        ({"method": "mixture", "k": "unknown"}, {"method": "mixture", "k": None}),
        ({"method": "NSB", "k": "unknown"}, {"method": "nsb", "k": math.inf}),
        ("Chao-Shen", {"method": "chao_shen", "k": None}),
        ({"method": "dirichlet", "beta": "1e-2"}, {"method": "dirichlet", "beta": 0.01, "k": 50}),
    ],
)
def test_an_entry_becomes_the_arguments_of_entropy(entry, arguments):
    assert study(entry).estimators_for(50)[0].arguments == arguments


def test_every_method_and_option_of_the_registry_can_be_chosen():
    values = {"beta": 1, "entropy_range": [1, 2]}
    entries = [{"method": n, **{o: values[o] for o in m.options}} for n, m in us.METHODS.items()]
    assert [entry.method for entry in study(*entries).estimators] == list(us.METHODS)


@pytest.mark.parametrize(
    ("estimators", "message"),
    [
        (["nbs"], "study.estimators[0].method: 'nbs' is unknown: choose from mixture"),
        (["pym", {"method": "nsb", "beta": 1}], "study.estimators[1]: beta is not an option"),
        (["dirichlet"], "study.estimators[0]: "),
        ([{"method": "james_stein", "k": "unknown"}], "needs k"),
        ([{"method": "nsb", "k": 1000}], "'known' or 'unknown'"),
        ([{"method": "nsb", "entropy_range": [11, 12]}], "k allows at most 9.96"),
        (["pym", {"method": "pym", "k": "unknown"}], "'pym' is listed twice"),
        (["pym", {"method": "nsb", "name": "PYM"}], "'PYM' is listed twice"),
    ],
)
def test_a_mistake_names_the_entry(estimators, message):
    with pytest.raises(SystemExit) as stop:
        study(*estimators)
    assert message in stop.value.code


def test_a_population_too_large_to_hold_is_refused_before_any_job():
    with pytest.raises(SystemExit) as stop:
        settings(
            study={"distributions": [{"family": "zipf", "alphabet_size": 1e7, "padding": 100}]}
        )
    assert "1,010,000,000 categories with its padding" in stop.value.code
