"""The information that the counts cannot measure, from the numbers of rare cells.

Draws fall into classes by how often their rarer label was seen. In each class,

    information = measured part + remainder under independence - remainder under the prior.

Only the last term needs the prior, and it vanishes as the cells fill.

Several tables may be fitted at once, along a first axis that all the arrays have. A number that
belongs to a whole table is kept in a last axis of length 1.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit, xlogy

from undersampled.measures.learned_strength import choices, walk
from undersampled.measures.learned_strength.posterior import Mixture
from undersampled.numerics.arrays import Floats, Indices


class Groups(NamedTuple):
    """Cells that are counted together. The last two fields are those of `prior.expected`."""

    classes: Indices  # the same for all tables
    rare_cells: Floats  # how many hold 1, 2, ... draws
    expected_cells: Floats
    remainder: Floats


class Classes(NamedTuple):
    """Sums over the draws of each class, and what the counts measure in all classes together."""

    draws: Floats
    remainder: Floats  # under independence, exactly
    measured: Floats | float
    deviate: Floats | float  # the measured part over its standard deviation


class Fit(NamedTuple):
    """The information, as a mean over the draws and without its sampling noise."""

    mixture: Mixture
    noise: Floats  # how much less it would be, if the hidden tail were noise
    share: Floats  # of the remainder under independence that is information
    chance_of_independence: Floats


def rare_counts(groups: Indices, counts: Floats, size: int, copies: Floats | None = None) -> Floats:
    """How many cells of each group hold 1, 2, ... draws."""
    width = choices.RARE_COUNTS + 2
    places = groups * width + np.minimum(counts, width - 1).astype(np.intp)
    return np.bincount(places, copies, size * width).reshape(size, width)[:, 1:-1].astype(float)


def hidden_share(labels: Floats) -> Floats:
    """The share of the labels seen once that may be a hidden tail.

    ``labels`` says how many were seen once, twice and three times.
    """
    tail = choices.ALLOWANCE_FOR_A_HIDDEN_TAIL * _unexplained(labels)
    return np.minimum(tail / np.maximum(labels[..., 0], 1), 1.0)[..., None]


def fit(groups: Groups, classes: Classes, hidden: Floats, depth_ratio: Floats | float = 1) -> Fit:
    """Average over the prior's states. ``hidden`` is the labels' `hidden_share`.

    A hidden tail lies among the labels seen once. At unequal depths it also takes in one draw of
    each label whose other draws would be lost in cutting the deeper sample to the ``depth_ratio``.
    """
    order = np.arange(classes.draws.shape[-1])
    members = (groups.classes == order[:, None]).astype(float)
    left, cells = _by_class(members, groups.remainder), members @ groups.rare_cells
    independent = left[..., :1, -1:]
    gained = independent - left
    # The table is rough. Its error cancels at independence, and this takes it out at the other end.
    error = classes.remainder[..., None, None] - independent
    gained += np.maximum(gained, 0) / (independent + 1e-300) * error

    sizes, log_likelihood = 2.0**order, _log_likelihood(members, groups)
    alone = (1 - depth_ratio) ** (sizes - 1) / sizes
    terms = np.array([gained, alone[..., None, None] * left])
    top = ((classes.draws > 0) * order).max(axis=-1)
    found = walk.average(log_likelihood, terms, left[..., 0, :].sum(axis=-2), top)

    n, (gained, left_if_alone) = _total(classes.draws), found.sums
    mean = (classes.measured + gained) / n
    dependence = np.maximum(mean, 0) / (np.maximum(mean, 0) + choices.WEAK_DEPENDENCE)
    # A deeper sample's cells are fuller, but they are compared with the shallower's, and are as
    # uncertain. So each cell seen once also stands for its counterpart there.
    singles = _total(cells[..., 1:, 0]) * (2 - depth_ratio)
    error_of_form = choices.ERROR_OF_A_SINGLE_DRAW * dependence * singles
    mixture = Mixture(found.weights, mean, (found.variance + error_of_form**2) / n**2)

    log_evidence = found.log_evidence[..., None] - _total(log_likelihood[..., 0, -1])
    chance = _chance_of_independence(log_evidence, classes.deviate, n)
    # Nothing that looks independent speaks against a private tail, which keeps its whole chance.
    private = choices.CHANCE_OF_A_HIDDEN_TAIL / (1 - chance)
    mixture = mixture.or_else(private, mixture.moved(hidden * left_if_alone / n))
    most = _total(alone * classes.remainder)
    noise = _loss_to_noise(cells, dependence, hidden, left_if_alone, most)
    share = _total(found.weights * gained) / (_total(classes.remainder) + 1e-9)
    return Fit(mixture, _total(found.weights * noise) / n, share.clip(0, 1), chance)


def _total(values: Floats) -> Floats:
    return np.asarray(np.add.reduce(values, axis=-1, keepdims=True))


def _by_class(members: Floats, values: Floats) -> Floats:
    """Add up the groups of each class, for each form and strength."""
    sums: Floats = members @ values.reshape(*values.shape[:-2], -1)
    return sums.reshape(*sums.shape[:-1], *values.shape[-2:])


def _log_likelihood(members: Floats, groups: Groups) -> Floats:
    """Of each class's rare cells under each state, as Poisson numbers.

    Where even the best state fits badly, it is tempered in proportion, as a quasi-likelihood is.
    """
    observed, expected = groups.rare_cells, groups.expected_cells
    best = _total(xlogy(observed, observed) - observed)[..., None]
    logs = np.einsum("...k,...kfs->...fs", observed, np.log(expected + 1e-9))
    deviance = 2 * _by_class(members, best - logs + expected.sum(axis=-3))
    freedom = np.maximum(members @ _total(np.sign(observed)), 3)[..., None]
    dispersion = 1 + deviance.min(axis=(-2, -1), keepdims=True) / freedom
    return np.asarray(deviance / (-2 * dispersion))


def _chance_of_independence(log_evidence: Floats, deviate: Floats | float, n: Floats) -> Floats:
    """The evidence against it is the rare cells', or else the measured part's by Schwarz's rule."""
    of_measured = (np.maximum(deviate, 0) ** 2 - np.log(n)) / 2
    chance = expit(logit(choices.CHANCE_OF_AN_EXTREME) - np.maximum(log_evidence, of_measured))
    return np.asarray(np.minimum(chance, choices.HIGHEST_CHANCE_OF_INDEPENDENCE))


def _loss_to_noise(
    cells: Floats, dependence: Floats, hidden: Floats, left: Floats, most: Floats
) -> Floats:
    """The information that would be lost if the hidden tail were noise.

    ``left`` and ``most`` are the remainders of the labels seen once, under the prior and under
    independence.
    """
    # Noise may hide among the cells seen once, in labels that could fill one with three draws.
    # A power law leaves up to half of them unexplained too, so their share counts as its cube.
    singles = np.maximum(cells[..., 2:, 0], 1)
    in_excess = _total(_unexplained(cells[..., 2:, :]) ** 3 / singles**2)
    # If it shows in any label that repeated, it may also make up the hidden ones. That matters
    # where nearly all of them are unexplained, and were taken to tell nearly all that they could.
    told = np.maximum(1 - left / (most + 1e-9), 0)
    in_labels = (_total(cells[..., 1:, 0]) > 0) * (hidden * told) ** 2 * most
    return np.asarray(choices.REMAINDER_OF_NOISE * dependence * in_excess + in_labels)


def _unexplained(seen: Floats) -> Floats:
    """How many of the things seen once are more than those seen two and three times account for.

    If f_j were seen j times, equally rare things give f_1 = 2 f_2^2 / (3 f_3). Any more than that
    are rarer still and have hardly repeated, so nothing in the sample speaks for them.
    """
    once, twice, thrice = seen[..., 0], seen[..., 1], seen[..., 2]
    return np.asarray(np.maximum(once - 2 * twice**2 / (3 * np.maximum(thrice, 1)), 0))
