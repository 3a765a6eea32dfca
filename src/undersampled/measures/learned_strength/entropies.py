"""What the default entropy adds to the model of dependence."""

import math

import numpy as np
from scipy.special import psi

from undersampled.counts.fingerprint import Fingerprint
from undersampled.measures.entropy import entropy
from undersampled.measures.joint import Joint
from undersampled.measures.learned_strength import choices
from undersampled.measures.learned_strength.posterior import Mixture
from undersampled.measures.learned_strength.remainder import Fit
from undersampled.numerics.arrays import Floats


def with_entropies(joint: Joint, fit: Fit, dependence: float, noise: float) -> Mixture:
    """Mend the information with the entropies of the rows, the columns and the cells, in two ways.

    A draw that is alone in its row and in its column stands for unseen categories, whose entropy is
    information too, to the degree of the ``dependence``.

    And the entropies add up to a second estimate. It knows nothing of independence, but it is not
    tied to a few forms. The two are weighted by their precision, and any gap adds to the variance.
    ``noise`` is the information's sampling variance.

    Last comes the chance of a hidden tail of noise. The entropies have no say there, since they
    pool the cells of all labels, and the rarer labels' cells then cover it up.
    """
    own, mixture = _mended(joint, fit, dependence, noise)
    return mixture.or_else(choices.CHANCE_OF_A_HIDDEN_TAIL, own.moved(-fit.noise))


def _mended(joint: Joint, fit: Fit, dependence: float, noise: float) -> tuple[Mixture, Mixture]:
    """The information after the first of those steps, and after the second."""
    mixture, parts = fit.mixture, [*joint.margins, joint.counts]
    singles = np.array([np.count_nonzero(counts == 1) for counts in parts])
    # A label seen once is one cell seen once, whatever the dependence. So the entropies can only
    # tell something if most such cells lie in labels that repeated, and if there is much to tell.
    say = max(1 - 2 * singles[:2].max() / singles[-1], 0) if singles[-1] else 0.0
    say *= (mixture.variance > noise / 10) * (1 - fit.chance_of_independence.item())
    lonely = lonely_draws(joint)
    if not say and not lonely:
        return mixture, mixture
    seen = np.array([counts @ (psi(joint.n) - psi(counts)) / joint.n for counts in parts])
    estimates, variances = seen.copy(), np.zeros(len(parts))
    thin = [counts for counts, some in zip(parts, singles, strict=True) if some]
    found = entropy([Fingerprint.of_sums(counts) for counts in thin])
    estimates[singles > 0] = found.estimate
    variances[singles > 0] = np.maximum(found.std**2 - list(map(noise_of_entropy, thin)), 0)

    side = int(estimates[:2].argmin())
    share = dependence * lonely / max(singles[side], 1)
    mixture = mixture.plus(share * (estimates - seen)[side], share**2 * variances[side])

    mean, variance = mixture.mean, mixture.variance
    rival = variances @ singles / joint.n  # their errors largely cancel, unless many are alone
    weight = say * variance / (say * variance + rival) if rival > 0 else 0.0
    gap = estimates @ [1, 1, -1, -1] - mean
    means = mean + weight * gap + math.sqrt(1 - weight) * (mixture.means - mean)
    variances = (1 - weight) * (mixture.variances + weight * gap**2)
    return mixture, Mixture(mixture.weights, means, variances)


def noise_of_entropy(counts: Floats) -> float:
    """The sampling variance of an entropy, to second order."""
    n, logs = counts.sum(), np.log(counts)
    first_order = counts @ (logs - counts @ logs / n) ** 2
    return float((first_order + np.count_nonzero(counts > 1) / 2) / n**2)


def lonely_draws(joint: Joint) -> int:
    """How many draws are alone in their row and in their column, but not in their stratum."""
    row, column, stratum = joint.totals_of_cells
    return int(np.count_nonzero((row == 1) & (column == 1) & (stratum > 1)))
