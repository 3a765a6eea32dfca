"""What every estimator returns."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.count_checks import count_caveats
from undersampled.numerics.arrays import Flags, Floats

Caveat = tuple[Flags, str]  # the samples that it applies to, and "short name: plain reason"


@dataclass
class Posterior:
    """What is known of a measure: one entry for each sample, in nats if the measure has a unit.

    The moments are computed at once, and the rest only when asked for. A subclass overrides what
    its method provides. What a method does not provide is NaN.
    """

    estimate: Floats
    std: Floats

    def quantiles(self, probabilities: Floats) -> Floats:
        """A row for each probability, with the value that has so much of the posterior below it."""
        return np.full((len(probabilities), len(self.estimate)), np.nan)

    def interval(self, level: float) -> Floats:
        """Two rows: the ends of the credible interval with equal tails."""
        return self.quantiles(np.array([1 - level, 1 + level]) / 2)

    def caveats(self) -> Sequence[Caveat]:
        """Reasons not to trust an estimate. The first that applies to a sample is its status."""
        return []


@dataclass
class EntropyPosterior(Posterior):
    """The entropy behind each sample of a table, among k categories (None if that is unknown)."""

    table: FingerprintTable
    k: float | None

    def caveats(self) -> Sequence[Caveat]:
        """Those that follow from the counts alone."""
        return [(self.table.n == 0, "no data"), *count_caveats(self.table, self.k)]

    def beta_cl(self) -> Floats:
        """For NSB, the beta that maximises the evidence."""
        return np.full(self.table.size, np.nan)
