"""The tables of information, divergence and diversity, for the command line and the workflow.

Each has the columns of `Estimate.columns`, the counts behind each row, and the plug-in value.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from undersampled.counts.table import CountTable
from undersampled.measures.difference import entropy_difference
from undersampled.measures.divergence import jensen_shannon
from undersampled.measures.diversity import diversities
from undersampled.measures.information import LEARNED_STRENGTH, entropy_left_in, information_of
from undersampled.measures.joint import Joint, joint_of_split_table, joint_of_table
from undersampled.measures.result import Comparison
from undersampled.measures.sequences import block_entropy, entropy_rate
from undersampled.numerics.arrays import Indices

if TYPE_CHECKING:
    import pandas as pd

Table = dict[str, list[Any]]


def information_table(
    samples: CountTable,
    *,
    given: Sequence[tuple[str, str]] | None = None,
    conditional: bool = False,
    level: float = 0.95,
    k: Any = None,
    method: str = LEARNED_STRENGTH,
    base: float | None = None,
) -> Table:
    """One row: what a category tells about its sample, or its entropy given the sample.

    ``given`` splits each of the table's categories into a value of a third variable, which is
    taken as known, and the category proper.
    """
    joint = joint_of_table(samples) if given is None else joint_of_split_table(samples, given)
    tallies: Table = {
        "measure": ["conditional entropy" if conditional else "mutual information"],
        "n": [int(joint.n)],
        "samples": [len(joint.row_totals)],
        "seen": [len(joint.column_totals)],
    }
    if conditional and given is not None:  # what is known is the sample and the third variable
        joint = Joint(joint.places[0], joint.columns, joint.counts, draws=joint.draws)
        k = k and (k[0] and k[0] * len({known for known, _ in given}), k[1])
    measure = entropy_left_in if conditional else information_of
    result = measure(joint, k, method, base)
    found = result.columns(level)
    del found["sample"]
    if isinstance(result, Comparison):
        found["p_value"] = [result.p_value]
    return _joined(tallies, found, [measure(joint, None, "plugin", base).estimate])


def divergence_table(samples: CountTable, *, level: float = 0.95, **arguments: Any) -> Table:
    """A row for each pair of samples."""
    result = jensen_shannon(samples, **arguments)
    found, pairs = result.columns(level), np.triu_indices(len(samples), 1)
    tallies = {name: found.pop(name) for name in ("sample", "other")}
    tallies["n"], tallies["other_n"] = (list(map(int, samples.n[each])) for each in pairs)
    found["p_value"] = np.asarray(result.p_value)[pairs].tolist()
    plugin = jensen_shannon(samples, method="plugin", base=arguments.get("base"))
    return _joined(tallies, found, np.asarray(plugin.estimate)[pairs].tolist())


def diversity_table(
    samples: CountTable,
    orders: Sequence[float],
    *,
    level: float = 0.95,
    progress: Callable[[float], None] = lambda share: None,
    **arguments: Any,
) -> Table:
    """A row for each sample and order, with a sample's rows together."""
    results = diversities(samples, orders, progress=progress, **arguments)
    plugins = diversities(samples.fingerprints, orders, method="plugin")
    parts = []
    for order, result, plugin in zip(orders, results, plugins, strict=True):
        found = result.columns(level)
        for name in ("estimate", "std", "low", "high"):
            found[name] = np.where(samples.n > 0, found[name], np.nan).tolist()
        tallies = {
            "sample": found.pop("sample"),
            "order": [float(order)] * len(samples),
            "n": list(map(int, samples.n)),
            "seen": list(map(int, samples.seen)),
        }
        parts.append(_joined(tallies, found, np.ravel(plugin.estimate).tolist()))
    rows = range(len(samples))
    return {name: [part[name][row] for row in rows for part in parts] for name in parts[0]}


def comparison_table(
    samples: CountTable,
    first: int,
    second: int,
    *,
    level: float,
    k: float | None,
    base: float | None,
) -> Table:
    """A row for the difference of two samples' entropies, and one for their divergence.

    Samples whose categories cannot be matched have no divergence.
    """
    a, b = (samples.take(np.array([row]), with_cells=True) for row in (first, second))
    measures: dict[str, Callable[..., Comparison]] = {
        "entropy difference": partial(entropy_difference, k=k)
    }
    if samples.cells is not None:
        measures["divergence"] = jensen_shannon
    rows = []
    for name, measure in measures.items():
        result, plugin = measure(a, b, base=base), measure(a, b, base=base, method="plugin")
        found = result.columns(level) | {"p_value": np.ravel(result.p_value).tolist()}
        del found["sample"]
        tallies = {"measure": [name], "sample": a.names, "other": b.names}
        tallies |= {"n": [int(a.n[0])], "other_n": [int(b.n[0])]}
        rows.append(_joined(tallies, found, np.ravel(plugin.estimate).tolist()))
    return _stacked(rows)


def sequence_table(
    symbols: Indices,
    longest: int,
    level: float,
    progress: Callable[[float], None],
    **arguments: Any,
) -> Table:
    """For each length of word, a row for its entropy and one for that of its last symbol."""
    lengths = list(range(1, longest + 1))
    parts: list[Table] = []
    for name, measure, less in (
        ("block entropy", block_entropy, 0),
        ("entropy rate", entropy_rate, 1),
    ):
        progress(less / 2)
        found = measure(symbols, [length - less for length in lengths], **arguments).columns(level)
        del found["history" if less else "length"]
        parts.append({"measure": [name] * longest, "length": lengths, **found})
    return _stacked(parts)


def spanning(table: "pd.DataFrame", most: int) -> list[str]:
    """At most so many samples with data, evenly spaced in rank from the lowest estimate up."""
    ranked = table.dropna(subset="estimate").sort_values("estimate", kind="stable")
    places = np.linspace(0, len(ranked) - 1, min(most, len(ranked))).round().astype(int)
    return ranked.iloc[places].sort_index()["sample"].tolist()


def _stacked(parts: Sequence[Table]) -> Table:
    return {name: [value for part in parts for value in part[name]] for name in parts[0]}


def _joined(tallies: Table, found: Table, plugin: list[float]) -> Table:
    last: Table = {name: found.pop(name) for name in ("p_value", "status") if name in found}
    return {**tallies, **found, "plugin": plugin, **last}
