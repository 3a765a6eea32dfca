"""The tables of information, divergence and diversity, for the command line and the workflow.

Each has the columns of `Estimate.columns`, the counts behind each row, and the plug-in value.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from undersampled.counts.table import CountTable
from undersampled.measures.divergence import jensen_shannon
from undersampled.measures.diversity import diversity
from undersampled.measures.information import conditional_entropy, mutual_information

if TYPE_CHECKING:
    import pandas as pd

Table = dict[str, list[Any]]


def information_table(
    samples: CountTable, *, conditional: bool = False, level: float = 0.95, **arguments: Any
) -> Table:
    """One row: what a category tells about its sample, or its entropy given the sample."""
    measure = conditional_entropy if conditional else mutual_information
    found = measure(table=samples, **arguments).columns(level)
    del found["sample"]
    tallies: Table = {
        "measure": ["conditional entropy" if conditional else "mutual information"],
        "n": [int(samples.n.sum())],
        "samples": [int(np.count_nonzero(samples.n))],
        "seen": [len(np.unique(samples.sparse().indices))],
    }
    plugin = measure(table=samples, method="plugin", base=arguments.get("base"))
    return _joined(tallies, found, [plugin.estimate])


def divergence_table(samples: CountTable, *, level: float = 0.95, **arguments: Any) -> Table:
    """A row for each pair of samples."""
    found = jensen_shannon(samples, **arguments).columns(level)
    first, second = np.triu_indices(len(samples), 1)
    tallies = {name: found.pop(name) for name in ("sample", "other")}
    tallies["n"], tallies["other_n"] = (list(map(int, samples.n[each])) for each in (first, second))
    plugin = jensen_shannon(samples, method="plugin", base=arguments.get("base"))
    return _joined(tallies, found, np.asarray(plugin.estimate)[first, second].tolist())


def diversity_table(
    samples: CountTable,
    orders: Sequence[float],
    *,
    level: float = 0.95,
    progress: Callable[[float], None] = lambda share: None,
    **arguments: Any,
) -> Table:
    """A row for each sample and order, with a sample's rows together."""
    parts = []
    for done, order in enumerate(orders):
        progress(done / len(orders))
        found = diversity(samples, order, **arguments).columns(level)
        for name in ("estimate", "std", "low", "high"):
            found[name] = np.where(samples.n > 0, found[name], np.nan).tolist()
        tallies = {
            "sample": found.pop("sample"),
            "order": [float(order)] * len(samples),
            "n": list(map(int, samples.n)),
            "seen": list(map(int, samples.seen)),
        }
        plugin = diversity(samples, order, method="plugin").estimate
        parts.append(_joined(tallies, found, np.ravel(plugin).tolist()))
    rows = range(len(samples))
    return {name: [part[name][row] for row in rows for part in parts] for name in parts[0]}


def spanning(table: "pd.DataFrame", most: int) -> list[str]:
    """At most so many samples with data, evenly spaced in rank from the lowest estimate up."""
    ranked = table.dropna(subset="estimate").sort_values("estimate", kind="stable")
    places = np.linspace(0, len(ranked) - 1, min(most, len(ranked))).round().astype(int)
    return ranked.iloc[places].sort_index()["sample"].tolist()


def _joined(tallies: Table, found: Table, plugin: list[float]) -> Table:
    status = found.pop("status")
    return {**tallies, **found, "plugin": plugin, "status": status}
