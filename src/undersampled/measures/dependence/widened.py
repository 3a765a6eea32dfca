"""Any posterior, shifted and widened by the excess that dependence gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri, stdtrit

from undersampled.estimators.posterior import Caveat, EntropyPosterior, Posterior
from undersampled.measures.dependence.excess import Excess
from undersampled.numerics.arrays import Floats


@dataclass
class Widened(Posterior):
    """A quantile that lay d from the estimate, at the normal deviate z, now lies at

        sqrt(d^2 + max(t^2 between - z^2 within, 0) + z^2 guessed),

    where t is Student's deviate. So the sampling noise gets its t interval, and the estimator's
    own uncertainty about unseen categories stays. A method without an interval keeps its value.
    """

    plain: Posterior
    excesses: Sequence[Excess]
    least: Floats | float
    most: float
    # For a measure that is 0 under independence, the p-value of that. Lower quantiles are 0.
    chance_of_zero: Floats | float

    def __post_init__(self) -> None:
        numbers = np.array([excess[:-1] for excess in self.excesses]).T
        shift, self._between, self._within, self._guessed, self._freedom = numbers
        is_changed = (numbers[:-1] != 0).any(axis=0) | (self.chance_of_zero > 0)
        self._is_widened = is_changed & np.isfinite(self.plain.std)
        shifted = np.clip(self.plain.estimate + shift, self.least, self.most)
        self._centre = np.where(self._is_widened, shifted, self.plain.estimate)
        self.estimate = np.where(self._is_widened & (self.chance_of_zero > 0.5), 0, self._centre)
        added = np.maximum(self._between - self._within, 0) + self._guessed
        self.std = np.hypot(self.plain.std, np.sqrt(added))

    def quantiles(self, probabilities: Floats) -> Floats:
        return self._moved(self.plain.quantiles(probabilities), probabilities[:, None])

    def interval(self, level: float) -> Floats:
        return self._moved(self.plain.interval(level), np.array([[1 - level], [1 + level]]) / 2)

    def caveats(self) -> Sequence[Caveat]:
        """Missing data comes first, and then groups that are too few."""
        reasons, plain = np.array([each.caveat for each in self.excesses]), self.plain.caveats()
        own = [(reasons == reason, reason) for reason in sorted(set(reasons.tolist()) - {""})]
        return sorted([*own, *plain], key=lambda caveat: caveat[1] != "no data")

    def p_values(self, of_plain: Floats) -> Floats:
        """The p-value of 0: one less the level at which the interval just reaches it."""
        low, high = np.abs(self.plain.interval(0.95) - self.plain.estimate) / ndtri(0.975)
        deviates = np.linspace(0, 8, 321)[:, None]
        plain = deviates * np.where(self._centre > 0, low, high)
        distances = np.sqrt(plain**2 + self._added(ndtr(-deviates)))
        found = of_plain.copy()
        for row in self._is_widened.nonzero()[0]:
            found[row] = 2 * ndtr(
                -np.interp(abs(self._centre[row]), distances[:, row], deviates[:, 0])
            )
        return found

    def _added(self, probabilities: Floats) -> Floats:
        z, t = ndtri(probabilities), stdtrit(self._freedom, probabilities)
        sampling = np.maximum(t**2 * self._between - z**2 * self._within, 0)
        return np.asarray(sampling + z**2 * self._guessed)

    def _moved(self, plain: Floats, probabilities: Floats) -> Floats:
        added, sides = self._added(probabilities), np.sign(probabilities - 0.5)
        with np.errstate(invalid="ignore"):  # an infinite estimate is not widened
            distance = plain - self.plain.estimate
            further = np.nan_to_num(np.sqrt(distance**2 + added) - np.abs(distance))
            moved = np.clip(self._centre + distance + sides * further, self.least, self.most)
        is_zero = (probabilities <= 0.5) & (probabilities < self.chance_of_zero)
        return np.where(self._is_widened, np.where(is_zero, 0, moved), plain)


def widened(
    plain: Posterior,
    excesses: Sequence[Excess],
    least: Floats | float = 0.0,
    most: float = np.inf,
    chance_of_zero: Floats | float = 0.0,
) -> Posterior:
    """The posterior with an excess for each sample, between the least and most that is possible."""
    if not any(excess != Excess() for excess in excesses):
        return plain
    return Widened(plain.estimate, plain.std, plain, excesses, least, most, chance_of_zero)


def p_values_of_zero(posterior: Posterior, of_plain: Callable[[], Floats]) -> Floats:
    """For a result of `widened`, whose plain posterior has these p-values."""
    return posterior.p_values(of_plain()) if isinstance(posterior, Widened) else of_plain()


@dataclass
class WidenedEntropy(Widened, EntropyPosterior):
    """The same, for an entropy."""

    plain: EntropyPosterior

    def beta_cl(self) -> Floats:
        return self.plain.beta_cl()


def widened_entropy(
    plain: EntropyPosterior,
    excesses: Sequence[Excess],
    least: Floats | float = 0.0,
    most: float = np.inf,
) -> EntropyPosterior:
    """`widened`, for an entropy, which is also at most ln(k)."""
    if most == np.inf and not any(excess != Excess() for excess in excesses):
        return plain
    of_counts, most = (plain.table, plain.k), min(most, np.log(plain.k or np.inf))
    return WidenedEntropy(plain.estimate, plain.std, *of_counts, plain, excesses, least, most, 0.0)
