import numpy as np
import pandas as pd
import pytest

from undersampled.studies.claims.catalogue import CLAIMS
from undersampled.studies.claims.judging import judge

BY_ID = {claim.id: claim for claim in CLAIMS}
SIMULATED = {
    c.id for c in CLAIMS if c.evidence in ("audit/estimators.csv", "audit/printed_draws.csv")
}
FEW = {"replicates": 3, "sample_sizes": [1, 10]}


def judged(evidence):
    return judge(CLAIMS, evidence.__getitem__).set_index("id")


def verdict(id_, table):
    return BY_ID[id_].test(table).verdicts()[0]


def not_applicable(evidence):
    return set(judged(evidence).query("verdict == 'not applicable'").index)


def test_at_the_papers_settings_every_claim_is_judged(evidence):
    assert len(BY_ID) == len(CLAIMS)
    assert not_applicable(evidence) == set()


def corruptions(table):
    """The table with its measurements changed in many ways, and its settings left alone."""
    settings = ["k", "n", "c", "at", "beta", "kappa", "printed", "replicates", "rank"]
    measured = table.select_dtypes("number").columns.difference(settings)
    order = np.random.default_rng(0).permutation(len(table))
    changes = [
        lambda x: x * 0.0001,
        lambda x: x * 10 + 1,
        lambda x: x[order],
        lambda x: 1 / (x + 1),
        lambda x: np.full(len(x), 0.01),
        lambda x: np.zeros(len(x)),
        lambda x: 1 / np.asarray(table.get("k", x)),
    ]
    for columns in [measured.difference(["coverage", "strength"]), *([name] for name in measured)]:
        for change in changes:
            yield table.assign(**{name: change(table[name].to_numpy()) for name in columns})


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("id_", BY_ID)
def test_every_verdict_depends_on_the_numbers_in_its_evidence(evidence, id_):
    claim = BY_ID[id_]
    table = evidence[claim.evidence]
    true = {verdict(id_, table), "not applicable"}
    others = (judge([claim], lambda _, t=wrong: t)["verdict"][0] for wrong in corruptions(table))
    assert any(other not in true for other in others)


@pytest.mark.parametrize(
    ("id_", "rows", "column", "value", "before", "after"),
    [
        ("sigma_peak", "case == 'peak'", "sigma_bits", 0.62, "reproduced", "not reproduced"),
        ("eq9_units", "case == 'peak'", "literal_sigma_bits", 0.61, "qualified", "reproduced"),
        (
            "wrong_priors",
            "estimator == 'beta_1' and n == 30",
            "value",
            0.6,
            "reproduced",
            "qualified",
        ),
        ("ten_percent_at_30", "n == 30", "value", 0.1, "qualified", "reproduced"),
        ("ten_percent_at_30", "n == 30", "value", 0.2, "qualified", "not reproduced"),
        ("knows_error_atypical", "n > 10", "value", 0.95, "qualified", "reproduced"),
        ("beta_cl_rises", "distribution == 'zipf'", "value", 1.1, "reproduced", "not reproduced"),
        ("entropy_rough", "k > 0", "negative_bins", 0, "qualified", "reproduced"),
        ("half_empty_column", "quantity == 'beta_cl'", "value", 0.3, "qualified", "reproduced"),
        ("table1_rough_100", "n == 100", "value", 0.01, "reproduced", "qualified"),
        ("binomial_interval_2", "strength == 2", "theta_low", 0.18, "reproduced", "not reproduced"),
        ("finite_n_helps", "k == 3 and n == 7", "strength", 1.4, "reproduced", "not reproduced"),
        ("exact_one_over_k", "k == 1000", "strength", 0.042, "not reproduced", "reproduced"),
        ("mle_wins_outside", "k > 2", "directions_won", 0, "not reproduced", "reproduced"),
    ],
)
def test_a_verdict_flips_the_right_way(evidence, id_, rows, column, value, before, after):
    table = evidence[BY_ID[id_].evidence].copy()
    assert verdict(id_, table) == before
    table.loc[table.eval(rows), column] = value
    assert verdict(id_, table) == after


def test_a_verdict_that_changes_with_the_seed_is_marked_borderline(evidence, evidence_for):
    runs = pd.concat([judged(evidence), *(judged(evidence_for(seed=seed)) for seed in (1, 2))])
    firm = runs[~runs["borderline"]].groupby("id")["verdict"].nunique()
    assert (firm == 1).all()
    assert len(firm) > 0.6 * len(CLAIMS)  # marking everything would be no answer
    assert set(runs[runs["borderline"]].index) <= SIMULATED | {
        "eq14_ranks",
        "eq15_ranks",
        "rank_law",
    }


@pytest.mark.parametrize(
    "changes", [{"alphabet_size": 50, "sample_sizes": [30]}, {"replicates": 1}, FEW]
)
def test_another_k_or_few_replicates_leave_only_the_formulas_to_judge(evidence_for, changes):
    assert not_applicable(evidence_for(**changes)) == SIMULATED


def test_a_distribution_is_known_by_its_law_and_not_by_its_name(evidence_for):
    entries = [{"family": "zipf", "name": "words"}, {"family": "uniform", "name": "rough"}]
    missing = not_applicable(evidence_for(nemenman2002={"distributions": entries}))
    about_zipf = {id_ for id_ in SIMULATED if "zipf" in id_} | {"beta_cl_rises"}
    assert SIMULATED - missing == about_zipf


def test_other_priors_of_the_first_paper_are_no_evidence(evidence_for):
    paper = {
        "distributions": [{"family": "dirichlet", "beta": 0.02}],
        "entropy_range_bits": [4, 6],
        "fixed_beta_priors": ["MLE", "Laplace"],
    }
    missing = not_applicable(evidence_for(nemenman2002=paper))
    assert SIMULATED - missing == {"entropy_dirichlet_0.02"}


@pytest.mark.parametrize(
    ("paper", "lost", "kept"),
    [
        (
            {"target_coverage": 0.9},
            {"strength_six", "one_over_k", "finite_n_helps"},
            "coverage_collapses",
        ),
        (
            {"priors": [{"name": "Perks", "coefficient": 3}]},
            {"under_half_at_3", "fig6_is_flat"},
            "one_over_k",
        ),
        (
            {"category_range": [5, 8]},
            {"coverage_collapses", "coverage_and_fitness_agree"},
            "strength_six",
        ),
        (
            {"curve_categories": [7], "table_categories": [7]},
            {"strength_twenty_four"},
            "finite_n_helps",
        ),
    ],
)
def test_other_settings_of_the_second_paper(evidence, evidence_for, paper, lost, kept):
    only_zipf = {"distributions": [{"family": "zipf"}]}
    verdicts = judged(evidence_for(decampos2011=paper, nemenman2002=only_zipf, **FEW))["verdict"]
    applies = verdicts != "not applicable"
    assert not applies[list(lost)].any()
    assert applies[kept]
    assert verdicts[applies].equals(judged(evidence)["verdict"][applies])
