"""Separate posteriors, side by side as one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from undersampled.estimators.posterior import Caveat, Posterior
from undersampled.numerics.arrays import Floats, Indices


@dataclass
class Series(Posterior):
    """Posteriors with one entry each, joined into one with an entry for each index in ``shown``.

    ``is_falling`` says that the true quantity cannot rise from one of the ``parts`` to the next.
    Each value is then replaced by the least among the parts up to it.
    """

    parts: Sequence[Posterior]
    shown: Indices
    is_falling: bool

    @classmethod
    def of(
        cls, parts: Sequence[Posterior], shown: Indices | None = None, *, is_falling: bool = False
    ) -> "Series":
        """All parts are shown, unless some are named."""
        shown = np.arange(len(parts)) if shown is None else shown
        std = np.hstack([part.std for part in parts])[shown]
        series = cls(std, std, parts, shown, is_falling)
        series.estimate = series._joined([part.estimate for part in parts])
        return series

    def quantiles(self, probabilities: Floats) -> Floats:
        return self._joined([part.quantiles(probabilities) for part in self.parts])

    def interval(self, level: float) -> Floats:
        return self._joined([part.interval(level) for part in self.parts])

    def caveats(self) -> Sequence[Caveat]:
        return [
            (applies & (self.shown == index), reason)
            for index in np.unique(self.shown)
            for applies, reason in self.parts[index].caveats()
        ]

    def _joined(self, values: list[Floats]) -> Floats:
        joined = np.hstack(values)
        if self.is_falling:
            joined = np.where(np.isnan(joined), np.nan, np.fmin.accumulate(joined, axis=-1))
        return joined[..., self.shown]
