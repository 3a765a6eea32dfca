"""`us.mutual_information` and `us.conditional_entropy`. They are this project's own."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

from undersampled.counts import validation
from undersampled.counts.fingerprint import Fingerprint
from undersampled.estimators.posterior import Caveat, Posterior
from undersampled.estimators.registry import METHODS
from undersampled.measures.dependence.variables import Variables, of_entropy_left, of_information
from undersampled.measures.dependence.widened import widened
from undersampled.measures.entropy import entropy
from undersampled.measures.independence import p_value_of_independence
from undersampled.measures.joint import Joint, joint_of_labels, joint_of_table
from undersampled.measures.learned_strength.information import highest_entropy, learned_strength
from undersampled.measures.learned_strength.posterior import DEVIATES, TabulatedPosterior
from undersampled.measures.result import Comparison, Estimate
from undersampled.numerics.arrays import Floats

LEARNED_STRENGTH = "learned_strength"
INFORMATION_METHODS = (LEARNED_STRENGTH, *METHODS)


def mutual_information(
    x: Any = None,
    y: Any = None,
    *,
    given: Any = None,
    groups: Any = None,
    table: Any = None,
    k: Sequence[float | None] | None = None,
    method: str = LEARNED_STRENGTH,
    base: float | None = None,
) -> Comparison:
    """Estimate how much two variables tell about each other: I = H(X) + H(Y) - H(X, Y).

    The result also has the ``p_value`` of their independence.

    Parameters
    ----------
    x, y
        One label of each variable for each observation. The rows of a 2-D array are words.
    given
        The labels of a third variable Z, likewise. The result is then I(X; Y | Z): what X and Y
        tell about each other once Z is known.
    groups
        The independent unit of each observation, such as its trial or subject. Without it, each
        observation may depend on those near it in the order given.
    table
        In place of ``x`` and ``y``, their counts: an array, DataFrame or sparse matrix with X in
        its rows, or counts labelled by pairs, such as ``Counter(zip(x, y))``.
    k
        How many categories X and Y can have, as a pair. Either may be None.
    method
        The default, or a name from ``undersampled.METHODS``, which estimates the three entropies
        apart. ``"plugin"`` gives the textbook value.
    base
        The base of the logarithm: nats by default, 2 for bits.

    >>> found = mutual_information(table=[[40, 10], [10, 40]], base=2)
    >>> round(found.estimate, 2), found.status
    (0.27, 'ok')
    """
    if given is not None and table is not None:
        raise ValueError("given needs the labels x and y, and not their counts as table=")
    variables = {"x": x, "y": y} | ({} if given is None else {"given": given})
    return information_of(_joint(variables, groups, table), k, method, base)


def conditional_entropy(
    y: Any = None,
    given: Any = None,
    *,
    groups: Any = None,
    table: Any = None,
    k: Sequence[float | None] | None = None,
    method: str = LEARNED_STRENGTH,
    base: float | None = None,
) -> Estimate:
    """Estimate the entropy that is left in ``y`` once ``given`` is known: H(X, Y) - H(X).

    With ``table``, it is the entropy of the columns given the rows. ``k`` is in that order too:
    first for ``given``, then for ``y``. The rest is as in `mutual_information`.
    """
    return entropy_left_in(_joint({"given": given, "y": y}, groups, table), k, method, base)


def information_of(joint: Joint, k: Any, method: str, base: float | None) -> Comparison:
    """`mutual_information`, for a table that is already counted."""
    unit = validation.nats_per_unit(base)
    joint.k = _checked_k(k, joint, "x and then y")
    plain = _posterior(joint, method, conditional=False)
    excess, p_value = of_information(joint.draws, Variables(*joint.places))
    test = partial(p_value_of_independence, joint) if p_value is None else partial(float, p_value)
    most = min(map(highest_entropy, (joint.row_totals, joint.column_totals), joint.k))
    posterior = widened(plain, [excess], 0.0, most, p_value or 0)
    return Comparison(test, posterior, method, nats_per_unit=unit)


def entropy_left_in(joint: Joint, k: Any, method: str, base: float | None) -> Estimate:
    """`conditional_entropy`, for a table that is already counted and has no strata."""
    unit = validation.nats_per_unit(base)
    joint.k = _checked_k(k, joint, "given and then y")
    plain = _posterior(joint, method, conditional=True)
    excess = of_entropy_left(joint.draws, Variables(*joint.places))
    posterior = widened(plain, [excess], 0.0, highest_entropy(joint.column_totals, joint.k[1]))
    return Estimate(posterior, method, nats_per_unit=unit)


def _joint(variables: dict[str, Any], groups: Any, table: Any) -> Joint:
    if groups is not None and table is not None:
        raise ValueError("groups needs the label of each observation, and not counts as table=")
    if any((values is None) == (table is None) for values in variables.values()):
        names = " and ".join(list(variables)[:2])
        raise ValueError(f"pass either the labels {names}, or their counts as table=")
    variables = variables | ({} if groups is None else {"groups": groups})
    return joint_of_labels(variables) if table is None else joint_of_table(table)


def _posterior(joint: Joint, method: str, *, conditional: bool) -> Posterior:
    if method not in INFORMATION_METHODS:
        raise ValueError(f"method is {method!r}: choose from {', '.join(INFORMATION_METHODS)}")
    if joint.n == 0:
        unknown = np.full((1, len(DEVIATES)), np.nan)
        return TabulatedPosterior.of(unknown, [(np.array([True]), "no data")])
    if method == LEARNED_STRENGTH:
        return learned_strength(joint, conditional=conditional)
    return _from_entropies(joint, method, conditional=conditional)


def _checked_k(k: Any, joint: Joint, names: str) -> tuple[float | None, float | None]:
    if k is None:
        return None, None
    if not isinstance(k, tuple | list) or len(k) != 2:
        raise ValueError(f"k is {k!r}: it must be a pair, for {names}")
    first, second = (None if size is None else validation.alphabet_size(size) for size in k)
    for size, totals in ((first, joint.row_totals), (second, joint.column_totals)):
        if len(totals) > (size or math.inf):
            raise ValueError(f"k is {size:.0f}, but its variable has {len(totals)} categories")
    return first, second


def _from_entropies(joint: Joint, method: str, *, conditional: bool) -> Posterior:
    """Add and subtract separate estimates, as if their errors were independent and normal."""
    # NSB has a limit for an unbounded alphabet, which stands in for a k that is not given.
    unknown = math.inf if METHODS[method].k == "finite or infinite" else None
    k_x, k_y, k_z = *joint.k, len(joint.margins[2])

    def of(counts: Floats, *sizes: float | None) -> Estimate:
        product = math.prod(size or math.inf for size in sizes)
        k = min(product, validation.MAX_ALPHABET) if all(sizes) else unknown
        return entropy(Fingerprint.of_sums(counts), k, method=method)

    rows, columns, strata = joint.margins
    x, y, both = of(rows, k_x, k_z), of(columns, k_y, k_z), of(joint.counts, k_x, k_y, k_z)
    if conditional:
        used, value, ceiling = [both, x], both.estimate - x.estimate, y.estimate
    else:
        given = [of(strata, k_z)] if k_z > 1 else []
        known = sum(part.estimate for part in given)
        used, value = [both, x, y, *given], x.estimate + y.estimate - both.estimate - known
        ceiling = max(min(x.estimate, y.estimate) - known, 0)
    std = math.hypot(*(part.std for part in used))
    caveats: list[Caveat] = [caveat for part in used for caveat in part.posterior.caveats()]
    if not math.isfinite(value):  # NSB without k and without coincidences: the status says so
        value = std = math.nan
    quantiles = np.clip(value + np.where(DEVIATES == 0, 0, std * DEVIATES), 0, ceiling)
    return TabulatedPosterior.of(quantiles[None], caveats)
