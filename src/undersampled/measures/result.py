"""The result that users get from any measure: an estimate with its error bar and status."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from undersampled.counts.validation import is_number
from undersampled.estimators.posterior import Posterior
from undersampled.numerics.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd


def unit_name(nats_per_unit: float) -> str:
    """The name of the unit of entropy that is worth so many nats."""
    names = {1.0: "nats", math.log(2): "bits", math.log(10): "dits"}
    return names.get(nats_per_unit, f"base-{math.exp(nats_per_unit):g} digits")


class Estimate:
    """A `posterior`, in the user's unit and in the shape that the counts came in.

    Each value is a scalar for one sample, an array for an array of samples, and a labelled Series
    for a DataFrame. A value that the method does not give is NaN. ``shape`` and ``names`` are those
    of a `CountTable`. A measure without a unit has no ``nats_per_unit``.
    """

    def __init__(
        self,
        posterior: Posterior,
        method: str,
        shape: tuple[int, ...] = (),
        names: Any = None,
        nats_per_unit: float | None = None,
    ) -> None:
        self.posterior, self.method = posterior, method
        self._shape, self._names, self._nats_per_unit = shape, names, nats_per_unit
        self.estimate = self._shaped(self._in_unit(posterior.estimate))
        self.std = self._shaped(self._in_unit(posterior.std))

    @property
    def unit(self) -> str | None:
        """The unit of ``estimate``, ``std`` and ``interval``, if the measure has one."""
        return None if self._nats_per_unit is None else unit_name(self._nats_per_unit)

    @cached_property
    def status(self) -> Any:
        """``"ok"``, ``"no data"``, or ``"name: reason"`` where the number is not to be trusted."""
        status = np.full(len(self.posterior.estimate), "ok", dtype=object)
        for applies, reason in reversed(self.posterior.caveats()):
            status[applies] = reason
        return self._shaped(status)

    def interval(self, level: float = 0.95) -> tuple[Any, Any]:
        """The credible interval ``(low, high)`` that leaves equal probability in both tails."""
        if not (is_number(level) and 0 < level < 1):
            raise ValueError(f"level is {level!r}: it must lie between 0 and 1, such as 0.95")
        low, high = self._in_unit(self.posterior.interval(float(level)))
        return self._shaped(low), self._shaped(high)

    def columns(self, level: float = 0.95) -> dict[str, list[Any]]:
        """`to_frame` as plain lists, which needs no pandas."""
        size, (low, high) = len(self.posterior.estimate), self.interval(level)
        values = {"estimate": self.estimate, "std": self.std, "low": low, "high": high}
        return {
            "sample": list(range(size) if self._names is None else self._names),
            "method": [self.method] * size,
            **{name: np.ravel(value).tolist() for name, value in values.items()},
            **({"unit": [self.unit] * size} if self.unit else {}),
            "status": np.ravel(self.status).tolist(),
        }

    def to_frame(self, level: float = 0.95) -> "pd.DataFrame":
        """A row for each sample, with its interval from ``low`` to ``high``."""
        import pandas as pd

        return pd.DataFrame(self.columns(level))

    def _in_unit(self, values: Floats) -> Floats:
        return values / (self._nats_per_unit or 1.0)

    def _shaped(self, values: NDArray[Any]) -> Any:
        if self._names is None or isinstance(self._names, list):
            return values.reshape(self._shape) if self._shape else values.item()
        import pandas as pd

        return pd.Series(values, index=self._names)

    def __repr__(self) -> str:
        shown = ("estimate", "std", "unit", "method", "status")
        values = ", ".join(f"{name}={getattr(self, name)!r}" for name in shown)
        return f"{type(self).__name__}({values})"


class Comparison(Estimate):
    """An estimate that comes with a test. ``test()`` gives a p-value for each entry."""

    def __init__(self, test: Callable[[], Any], *arguments: Any, **keywords: Any) -> None:
        self._test = test
        super().__init__(*arguments, **keywords)

    @cached_property
    def p_value(self) -> Any:
        """Of independence, or of no difference. It is computed when it is first asked for."""
        return self._shaped(np.atleast_1d(self._test()))
