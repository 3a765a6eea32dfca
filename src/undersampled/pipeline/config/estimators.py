"""An entry in a list of estimators."""

import math
from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

import undersampled as us
from undersampled.estimators.registry import DEFAULT_METHOD, METHODS
from undersampled.pipeline.config.fields import Name, NotEmpty, Number, Section, distinct
from undersampled.pipeline.config.sweeps import Sweepable, every_combination


def _method(name: str) -> str:
    if (method := name.lower().replace("-", "_")) not in METHODS:
        raise ValueError(f"{name!r} is unknown: choose from {', '.join(METHODS)}")
    return method


class MethodChoice(Section):
    """Which estimator to run, for an entry of `estimators` and for a dataset."""

    method: Annotated[str, AfterValidator(_method)] = DEFAULT_METHOD
    """One of the methods below."""
    beta: Number | None = None
    """The pseudocount, for the methods that take one."""
    entropy_range: tuple[Number, Number] | None = None
    """For `nsb`, `[low, high]`: what is known of the entropy beforehand. It is in bits in the
    study, and in the unit of `base` for a dataset."""

    @property
    def arguments(self) -> dict[str, Any]:
        """These keys, as `undersampled.entropy` takes them."""
        keys = set(MethodChoice.model_fields)
        return self.model_dump(mode="json", include=keys, exclude_none=True)


class EstimatorEntry(MethodChoice, Sweepable):
    """An estimator to test. A method's name alone will do, as in `[mixture, nsb]`. Its `beta` may
    be a list, which gives an estimator for each value."""

    numbers = frozenset({"beta"})

    k: Literal["known", "unknown"] = "known"
    """Whether a method that can use k is told the true one: `known` or `unknown`. For `nsb`,
    unknown means infinite."""
    name: Name | None = None
    """Its title in figures and tables. By default, the method and its settings."""

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.k == "unknown" and us.METHODS[self.method].k == "finite":
            raise ValueError(f"method {self.method!r} needs k, so k cannot be unknown")
        return self

    @property
    def _is_told_k(self) -> bool:
        return self.k == "known" and us.METHODS[self.method].k != "unused"

    @property
    def id(self) -> str:
        """Its name in data files."""
        is_withheld = self.k == "unknown" and us.METHODS[self.method].k != "unused"
        parts = [self.method, *(["unknown_k"] if is_withheld else [])]
        parts += [] if self.beta is None else [f"beta_{self.beta:.15g}"]
        return "_".join(parts + [f"{end:.15g}" for end in self.entropy_range or ()])

    @property
    def label(self) -> str:
        """Its name for people."""
        return self.label_without(())

    def label_without(self, keys: Collection[str]) -> str:
        """That name, for a figure that has these settings on its axes."""
        method = us.METHODS[self.method]
        parts = [method.label]
        if self.beta is not None and "beta" not in keys:
            parts.append(f"β = {self.beta:.15g}")
        if self.entropy_range:
            parts.append("{:.15g} to {:.15g} bits".format(*self.entropy_range))
        if method.k != "unused":
            parts.append(f"K {self.k}")
        return self._name_without(keys) or ", ".join(parts)

    def arguments_for(self, k: int) -> dict[str, Any]:
        """The arguments of `undersampled.entropy`, on a distribution with k categories."""
        unknown = math.inf if us.METHODS[self.method].k == "finite or infinite" else None
        return self.arguments | {"k": k if self._is_told_k else unknown}


_OR_ITS_METHOD = BeforeValidator(lambda e: {"method": e} if isinstance(e, str) else e)
Estimators = Annotated[
    list[Annotated[EstimatorEntry, _OR_ITS_METHOD]],
    NotEmpty,
    every_combination(EstimatorEntry),
    distinct(lambda entry: entry.id),
    distinct(lambda entry: entry.label),
]


def check_options(key: str, estimators: list[EstimatorEntry], smallest_k: int) -> None:
    """Refuse options that a method cannot take, by trying the method on a sample of one draw."""
    for estimator in estimators:
        try:
            us.entropy([1], base=2, **estimator.arguments_for(smallest_k))
        except ValueError as error:
            raise ValueError(f"{key}[{estimator.place}]: {error}") from None
