"""Mutual information and conditional entropy under the learned strength.

The mutual information is the mean over draws of ln[P(x, y) / (P(x) P(y))]. For a draw in a cell
that holds n_xy, the counts measure

    psi(n_xy) - E psi(n_xy),

where E is the mean over shuffles of the other draws' labels. That is exactly 0 on average under
independence. In a well-filled table it is psi(n_xy) - psi(n_x) - psi(n_y) + psi(N), which needs no
prior. With a third variable z, all of this holds within each value of z.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, psi

from undersampled.counts.fingerprint import Fingerprint
from undersampled.estimators.posterior import Caveat, Posterior
from undersampled.measures import shuffling
from undersampled.measures.entropy import entropy
from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength import choices, prior, remainder
from undersampled.measures.learned_strength.entropies import (
    lonely_draws,
    noise_of_entropy,
    with_entropies,
)
from undersampled.measures.learned_strength.lean import leans
from undersampled.measures.learned_strength.posterior import (
    DEVIATES,
    FEW_COINCIDENCES,
    MEDIAN,
    Mixture,
    TabulatedPosterior,
    freedom_of,
    growth_of_variance,
    sampling_variance,
)
from undersampled.measures.learned_strength.thinning import mean_psi
from undersampled.numerics.arrays import Floats
from undersampled.numerics.distinct import codes, distinct

_ONE_CATEGORY = "one category: a variable never varied, so the data say nothing about dependence"
_BOTH_UNDERSAMPLED = (
    "both undersampled: both variables have many categories that were seen once, so dependence "
    "among rare categories may be missed"
)


class Information(NamedTuple):
    """What is known of the mutual information. The mixture leaves out its sampling noise.

    That noise is, to first order, that of the mean of ``pointwise`` over the draws.
    """

    mixture: Mixture
    sampling_variance: float
    chance_of_independence: Floats
    pointwise: Floats  # for each cell of the table
    dependence: float  # its share of the most that it could be, from 0 to 1


def learned_strength(joint: Joint, *, conditional: bool) -> Posterior:
    """The mutual information or, if ``conditional``, the entropy of the columns given the rows."""
    found = information(joint)
    noisy = found.mixture.plus(0, found.sampling_variance)
    ceiling = min(map(highest_entropy, (joint.row_totals, joint.column_totals), joint.k))
    growth = growth_of_variance(found.dependence, joint.n)
    quantiles = noisy.or_zero(found.chance_of_independence).quantiles(growth, 0, ceiling)[0]
    if conditional:
        quantiles = _entropy_left(joint, found, quantiles[MEDIAN], growth)
    return TabulatedPosterior.of(quantiles[None], _caveats(joint))


def information(joint: Joint) -> Information:
    """The measured part and the remainder, checked against separate entropies."""
    row, column, stratum = joint.totals_of_cells
    totals = np.minimum(row, column), np.maximum(row, column), stratum
    block, lean = leans(joint)
    examples, kind = distinct(block, *totals[: 2 if joint.strata is None else 3])
    rarer, commoner, n = (values[examples] for values in totals)
    # A draw's own label is left out of the frequency, or coincidences would look too likely.
    overall = np.where(n > 1, np.maximum(commoner - 1, 0.5) / np.maximum(n - 1, 1), 1)
    frequency = np.minimum(overall * lean[block[examples]], 1)
    unmeasured = _remainder_if_independent(rarer, commoner, n)
    if (lean != 1).any():
        # The blocks measure the part of the remainder that their leans account for.
        both = np.array([frequency, overall])
        leaning, plain = mean_psi(rarer, both) - np.log(both)
        unmeasured = np.maximum(unmeasured + leaning - plain, 0)
    measured = psi(joint.counts) - (psi(rarer) + psi(commoner) - psi(n) + unmeasured)[kind]

    classes, draws = prior.class_of(rarer), np.bincount(kind, joint.counts).astype(float)
    bands = (np.log(frequency) / -choices.WIDTH_OF_A_BAND).astype(np.intp)
    group = codes(classes * (bands.max() + 1) + bands)
    of_group = np.empty(group.max() + 1, np.intp)
    of_group[group] = classes
    groups = remainder.Groups(
        of_group,
        remainder.rare_counts(group[kind], joint.counts, len(of_group)),
        *prior.expected(prior.Draws(group, draws, rarer, frequency), of_group),
    )
    total, freedom = float(joint.counts @ measured), _freedom(joint)
    deviate = total / joint.n / math.sqrt(_sampling_variance(joint, measured, freedom))
    drawn, left = (np.bincount(classes, x).astype(float) for x in (draws, draws * unmeasured))
    labels = np.array(max(map(_size, joint.margins[:2]))[1:], float)
    sums = remainder.Classes(drawn, left, total, deviate)
    fit = remainder.fit(groups, sums, remainder.hidden_share(labels))

    pointwise = measured + fit.share * unmeasured[kind]
    most = draws @ (psi(n) - psi(commoner)) / joint.n
    dependence = min(max(fit.mixture.mean / (most + 1e-300), 0), 1)
    noise = _sampling_variance(joint, pointwise, freedom)
    mixture = with_entropies(joint, fit, dependence, noise)
    return Information(mixture, noise, fit.chance_of_independence, pointwise, dependence)


def _remainder_if_independent(rarer: Floats, commoner: Floats, n: Floats) -> Floats:
    """E psi(n_xy) - [psi(n_x) + psi(n_y) - psi(N)] for a draw, if the others are shuffled."""
    others = rarer - 1, commoner - 1, n - 1
    thin = shuffling.mean_and_variance(*others)[0] < shuffling.LARGEST_VARIANCE
    mean = shuffling.summed(_mean_psi, *(x[thin] for x in others))
    found = np.zeros(len(n))
    found[thin] = mean - (psi(rarer) + psi(commoner) - psi(n))[thin]
    return found


def _mean_psi(counts: Floats, chances: Floats) -> Floats:
    """E psi(k + 1), for rows of successive counts k. It grows by 1 / k from each to the next."""
    rises = (1 / counts[:, 1:]).cumsum(axis=1)
    return np.asarray(psi(counts[:, 0] + 1) + np.vecdot(chances[:, 1:], rises))


def _entropy_left(joint: Joint, found: Information, estimate: float, growth: float) -> Floats:
    """The quantiles of H(Y | X) = H(Y) - I, around the difference of those two estimates."""
    totals = joint.column_totals
    of_y, sides = entropy(Fingerprint.of_sums(totals), joint.k[1]), np.sign(DEVIATES)
    reach = np.abs(np.subtract(of_y.interval(), of_y.estimate)) / ndtri(0.975)
    whole = np.maximum(of_y.estimate + DEVIATES * np.where(sides < 0, *reach), 0)
    # The sampling errors of the two partly cancel, so they are taken together.
    pointwise = found.pointwise + psi(totals)[joint.columns]
    noise = noise_of_entropy(totals)
    freedom = _freedom(joint, conditional=True)
    noisy = found.mixture.plus(0, _sampling_variance(joint, pointwise, freedom))
    noisy = noisy.or_else(found.chance_of_independence, Mixture(*np.array([[1], [0], [noise]])))
    spread = estimate - noisy.quantiles(growth, -math.inf, math.inf)[0, ::-1]
    share = 1 - found.dependence * lonely_draws(joint) / max(int(np.count_nonzero(totals == 1)), 1)
    unseen = share**2 * np.maximum((whole - whole[MEDIAN]) ** 2 - noise * DEVIATES**2, 0)
    distance = np.sqrt(np.maximum(sides * spread, 0) ** 2 + unseen)
    most = math.log(joint.k[1] or math.inf)
    return np.asarray(
        np.clip(whole[MEDIAN] - estimate + sides * distance, 0, np.minimum(whole, most))
    )


def _sampling_variance(joint: Joint, pointwise: Floats, freedom: float) -> float:
    """Of the mean of ``pointwise`` over the draws."""
    deviations = pointwise - joint.counts @ pointwise / joint.n
    return float(sampling_variance(joint.counts @ deviations**2, freedom)) / joint.n**2


def _freedom(joint: Joint, *, conditional: bool = False) -> float:
    rows, columns, strata, cells = (freedom_of(x).sum() for x in (*joint.margins, joint.counts))
    return float(cells - rows if conditional else cells - rows - columns + strata)


def _size(totals: Floats) -> list[int]:
    """How many labels were seen, and how many once, twice and three times.

    That orders the two variables, whichever was given first.
    """
    return [len(totals), *np.bincount(np.minimum(totals, 4).astype(np.intp), minlength=4)[1:4]]


def highest_entropy(totals: Floats, k: float | None) -> float:
    """ln(categories). Without k, the most that Chao's estimate adds to those seen is allowed."""
    alone = np.count_nonzero(totals == 1)
    return math.log(k or max(len(totals), 2) + alone * (alone - 1) / 2)


def _caveats(joint: Joint) -> list[Caveat]:
    (_, alone, *_), (more, *_) = sorted(map(_size, joint.margins[:2]))
    return [
        (np.array([applies]), reason)
        for applies, reason in (
            (min(len(joint.row_totals), len(joint.column_totals)) == 1, _ONE_CATEGORY),
            (joint.n - more < choices.FEWEST_COINCIDENCES, FEW_COINCIDENCES),
            (alone > choices.LARGEST_SHARE_OF_SINGLE_COLUMNS * joint.n, _BOTH_UNDERSAMPLED),
        )
    ]
