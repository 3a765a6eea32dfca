"""The Jensen-Shannon divergence under the learned strength.

The table has a row for each category and a column for each sample. With M = (P + Q) / 2,

    JS = (mean of ln[P / M] over the first sample + mean of ln[Q / M] over the second) / 2.

Given a strength s, a category with the counts a and b has P : Q = G_1 / N_1 : G_2 / N_2, where G_1
and G_2 are Gamma variables with the shapes A = a + s t_1 and B = b + s t_2. Frullani's integral for
the logarithm turns the expectation into one over their Laplace transforms:

    E ln[P / (P + Q)] = integral of (1 + z / N_1)^-A [(1 + z / N_2)^-B - 1] dz / z.

Each power is a factor for the counts times a factor for the strength, so the trapezoid rule in ln z
is a matrix product. Rows have no favourite here, but some may be outliers.
"""

import math

import numpy as np
from scipy.special import psi, rel_entr

from undersampled.measures.learned_strength import choices, walk
from undersampled.measures.learned_strength.posterior import (
    Mixture,
    chi_square_noise,
    growth_of_variance,
    variance_from_form,
)
from undersampled.measures.learned_strength.prior_means import (
    chance_of_repeating,
    class_tilts,
    log_rising,
)
from undersampled.numerics.arrays import Floats
from undersampled.numerics.distinct import distinct


def plugin_divergence(counts: Floats, copies: Floats | float = 1.0) -> float:
    """The divergence of the observed frequencies. ``counts`` has a row for each sample."""
    p = counts * copies
    p = p / p.sum(axis=1, keepdims=True)
    return min(max(float(rel_entr(p, p.mean(axis=0)).sum()) / 2, 0.0), math.log(2))


def divergence_quantiles(counts: Floats) -> Floats:
    """The posterior's quantiles. ``counts`` has a row for each sample, and no column of zeros."""
    pooled, copies = _pooled(counts)
    totals, depths = pooled.sum(axis=0), counts.sum(axis=1)
    n, classes = depths.sum(), walk.class_of(totals)
    votes = (pooled * copies / totals).ravel()
    tilts, tilt_evidence = class_tilts(
        np.tile(classes, 2), np.arange(2).repeat(len(totals)), votes, depths / n
    )

    # The axes are (sample, category, strength), and rows of one class share their prior.
    s, repeat = walk.strengths(n), chance_of_repeating(depths)
    effective_depths = np.exp(psi(depths))  # about N - 1/2, which matches the psi of the counts
    prior = (tilts * effective_depths / np.exp(psi(n))).T[:, :, None] * s
    count, depth = pooled[:, :, None], depths[:, None, None]
    log_evidence, ratio = -log_rising(s, totals[:, None]), np.empty((*pooled.shape, len(s)))
    for index in np.unique(classes):
        rows = classes == index
        means = (tilts[index] * repeat)[:, None, None]
        log_evidence[rows] += log_rising(s * means, count[:, rows]).sum(axis=0)
        ratio[:, rows] = log_ratios(pooled[:, rows], prior[:, index], effective_depths)

    weight, pseudocount = count / (2 * depth), prior[:, classes]
    # Q / (P + Q) is how far an error in ln P carries over to ln[P / M].
    other = np.maximum(1 - np.exp(ratio) / 2, 0)
    part = weight * ratio
    square = weight / (2 * depth) * (ratio**2 + 2 * other * chi_square_noise(count, pseudocount))
    # Only cells with a count of 0 or 1 are in doubt, and deep samples have few of them.
    thin = pooled.min(axis=0) <= 1
    single, excess = np.zeros((2, *log_evidence.shape))
    cells = (values[:, thin] for values in (count, pseudocount, other))
    single[thin], excess[thin] = _doubts(depth, *cells)
    terms = [part.sum(axis=0) - excess, part[0], square.sum(axis=0), single, excess]
    sums = walk.sum_by_class(log_evidence, terms, classes, copies, n, list(choices.OUTLIERS))
    private = walk.chance_of_private_tail(counts.sum(axis=0), depths / n)
    found = walk.average(sums, list(choices.OUTLIERS.values()), depths / n, private)

    mean, first, square, single, excess = found.means
    sampling = square - first**2 / depths[0] - (mean + excess - first) ** 2 / depths[1]
    variance = found.variance + np.maximum(sampling, 0) + variance_from_form(single, excess)
    mean = mean + plugin_divergence(counts) - plugin_divergence(pooled, copies)
    growth = growth_of_variance(np.clip(mean / math.log(2), 0, 1), 4 / (1 / depths).sum())
    mixture = Mixture(found.weights, mean, variance, growth)
    return mixture.or_independent(found.log_evidence + tilt_evidence).quantiles(math.log(2))


def log_ratios(counts: Floats, pseudocounts: Floats, depths: Floats) -> Floats:
    """E ln[P / M] and E ln[Q / M], with the axes (sample, category, strength).

    Where a sample's count is 0, its value has no weight, and is rough.
    """
    # The rule's error is exp(-pi^2 / step), well below 1 / N. Toward z = 0 the steps lengthen.
    log_n = math.log(depths.sum())
    step = math.pi**2 / (log_n + 6)
    u = np.arange(-9.5, log_n + 12, step)
    z, weights = np.exp(u - np.exp(-6 - u)), step * (1 + np.exp(-6 - u))
    logs = np.log1p(z / depths[:, None])
    # Powers stop well above the smallest float, below which arithmetic is slow.
    first = np.exp(np.maximum(-counts[:, :, None] * logs[:, None], -150))
    second = np.exp(np.maximum(-logs[:, :, None] * pseudocounts[:, None], -150))
    weighted = second * weights[:, None]
    ratios: Floats = (first[0] * first[1]) @ (second[0] * weighted[1]) - first @ weighted
    return math.log(2) + ratios


def _doubts(
    depth: Floats, count: Floats, pseudocount: Floats, other: Floats
) -> tuple[Floats, Floats]:
    """Each category's part in the two arguments of `variance_from_form`.

    The deep sample's draws are also in doubt where the shallow sample missed their category, unless
    it should have seen it. At equal depths the doubt of the cells seen once is enough.
    """
    total, share = count.sum(axis=0), depth / depth.sum()
    missed = (count[::-1] == 0) * np.maximum(2 * share - 1, 0) / (1 + total * (1 - share)) ** 2
    doubt = (count == 1) / (1 + pseudocount)
    doubt += choices.DOUBT_OF_A_MISSED_CATEGORY * missed / (1 + pseudocount[::-1])
    single = count * np.sqrt(other) * doubt / (2 * depth)
    p = (count + pseudocount) / (total + pseudocount.sum(axis=0))
    excess = ((count == 1) * (1 - p) - (count == 0) * total * p) / (2 * depth)
    return single.sum(axis=0), excess.sum(axis=0)


def _pooled(counts: Floats) -> tuple[Floats, Floats]:
    """Categories that are alike, replaced by their mean; and how many each mean stands for.

    They are alike if both counts agree, exactly up to 3 and then to a factor of 1.6, and if they
    lie equally many standard deviations from equal populations, to a third. The cost then hardly
    grows with depth. The little divergence that this hides is added back from the plug-in values.
    """
    a, b = counts
    depths = counts.sum(axis=1)
    deviate = (a * depths[1] - b * depths[0]) / np.sqrt((a + b) * depths.prod())
    sizes = np.minimum(counts, 4) + np.round(2 * np.log1p(counts))
    group = distinct(*sizes, np.round(3 * deviate.clip(-3, 3)) + 9)[1]
    copies = np.bincount(group).astype(float)
    return np.array([np.bincount(group, a), np.bincount(group, b)]) / copies, copies
