"""Each choice of the learned strength is needed: without it, some population is estimated worse."""

from functools import cache

import numpy as np
import pytest
from scipy import sparse

import undersampled as us
from undersampled.measures.joint import joint_of_table
from undersampled.measures.learned_strength import choices
from undersampled.measures.learned_strength.information import information
from undersampled.measures.learned_strength.prior import LOG_STRENGTHS
from undersampled.simulate.joint_populations import true_information

RANKS = np.arange(3000)
ZIPF = 1 / (RANKS + 1.0)


def one_each(rows, columns):
    return np.eye(columns)[np.arange(rows) % columns]


def stacked(*parts):
    """Rows of several kinds, each given with its share of the draws."""
    return np.concatenate([share * part / part.sum() for share, part in parts])


def fading(rows, columns):
    """Common rows have one column, and rarer ones less and less so."""
    share = 1 / np.sqrt(1 + RANKS[:rows, None] / 30)
    return ZIPF[:rows, None] * (share * one_each(rows, columns) + (1 - share) / columns)


POPULATIONS = {
    "independent": lambda: np.outer(ZIPF, np.ones(8)),
    "independent, even": lambda: np.ones((200, 100)),
    "weak": lambda: 1 + 0.35 * np.kron(np.eye(2), np.ones((100, 50))),
    "noisy channel": lambda: 0.6 * one_each(200, 100) + 0.004,
    "rarer tells less": lambda: fading(3000, 8),
    "private rare rows": lambda: stacked((0.6, np.ones((20, 4))), (0.4, one_each(1000, 4))),
    "private tail": lambda: stacked((0.9, np.ones((300, 2))), (0.1, one_each(50_000, 2))),
    "one more diverse": lambda: np.c_[ZIPF**1.3 / (ZIPF**1.3).sum(), ZIPF**0.7 / (ZIPF**0.7).sum()],
    "uneven margins": lambda: np.outer(ZIPF[:300], ZIPF[:40] ** 2) * (1 + 40 * one_each(300, 40)),
    "blocks in noise": lambda: np.kron(np.eye(10), np.ones((20, 4))) + 0.01,
    "blocks in faint noise": lambda: (
        ZIPF[:300, None] ** 0.5 * (one_each(300, 30).repeat(4, 1) + 0.002)
    ),
    "equal": lambda: np.outer(ZIPF, np.ones(2)),
}


@cache
def score_as_chosen(name, n):
    return score(name, n)


def score(name, n):
    """The mean interval score (Gneiting and Raftery 2007), and the RMS error."""
    p = POPULATIONS[name]()
    p, rng = p / p.sum(), np.random.default_rng(0)
    if isinstance(n, tuple):
        found = [us.jensen_shannon(*rng.multinomial(n, 2 * p.T)) for _ in range(12)]
    else:
        tables = rng.multinomial(n, p.ravel(), 12).reshape(-1, *p.shape)
        found = [us.mutual_information(table=sparse.csr_array(table)) for table in tables]
    values = [(each.estimate, *each.interval()) for each in found]
    error, low, high = np.transpose(values) - true_information(p)
    misses = np.maximum(low, 0) + np.maximum(-high, 0)
    return np.array([np.mean(high - low + 40 * misses), np.sqrt(np.mean(error**2))])


WITHOUT = {
    "FORMS": ((1.0, 1e-300, 1e-300, 1e-300), "noisy channel", 1500),
    "CHANCE_OF_AN_EXTREME": (1e-12, "independent", 3000),
    "HIGHEST_CHANCE_OF_INDEPENDENCE": (0.92, "weak", 20_000),
    "STEP_SPREAD": (1e-3, "rarer tells less", 1000),
    "CHANCE_OF_A_JUMP": (1e-100, "private rare rows", 600),
    "SHARE_OF_A_COMMON_LABEL": (2, "one more diverse", 1000),
    "WIDTH_OF_A_BAND": (1e9, "uneven margins", 3000),
    "PRIOR_DRAWS": (1e-6, "equal", (50, 2000)),
    "ERROR_OF_A_SINGLE_DRAW": (0, "blocks in noise", 1000),
    "WEAK_DEPENDENCE": (1e-12, "independent, even", 10_000),
    "CHANCE_OF_A_HIDDEN_TAIL": (0, "private tail", 5000),
    "ALLOWANCE_FOR_A_HIDDEN_TAIL": (0, "private tail", 5000),
    "REMAINDER_OF_NOISE": (0, "blocks in faint noise", 6000),
}


@pytest.mark.parametrize("choice", WITHOUT)
def test_a_choice_is_needed(choice, monkeypatch):
    value, name, n = WITHOUT[choice]
    with_it = score_as_chosen(name, n)
    monkeypatch.setattr(choices, choice, value)
    assert (score(name, n) / with_it).max() > 1.2


def test_ten_repeated_draws_are_the_fewest_that_are_trusted():
    def statuses(repeats):
        table = np.r_[np.ones((repeats, 2)), one_each(100, 2)]
        found = us.mutual_information(table=table), us.jensen_shannon(*table.T)
        return {each.status.split(":")[0] for each in found}

    assert (statuses(9), statuses(10)) == ({"few coincidences"}, {"ok"})


def test_a_tenth_of_the_draws_may_be_alone_in_their_column():
    def status(alone):
        return us.mutual_information(table=np.diag([45, 45] + [1] * alone)).status.split(":")[0]

    assert (status(10), status(11)) == ("ok", "both undersampled")


def test_a_cell_of_five_draws_speaks_for_itself():
    """The strength's posterior depends on the cells with four draws, but not on fuller ones."""

    def posterior(fewer):
        row = np.array([fewer, 12 - fewer])
        table = np.r_[np.tile([row, row[::-1]], (10, 1)), np.ones((30, 2))]
        weights = information(joint_of_table(table)).mixture.weights[: len(LOG_STRENGTHS)]
        return weights / weights.sum()

    assert posterior(5) == pytest.approx(posterior(6), rel=1e-6)
    assert posterior(4) != pytest.approx(posterior(5), rel=0.1)


def test_no_choice_goes_untested():
    just_above = {"FEWEST_COINCIDENCES", "LARGEST_SHARE_OF_SINGLE_COLUMNS", "RARE_COUNTS"}
    assert set(filter(str.isupper, vars(choices))) == {*WITHOUT, *just_above}
