"""Run all three stages for a batch of the study's cells, in one job."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import pandas as pd

from undersampled.io.csvfiles import read_csv, read_last_column, write_csv
from undersampled.pipeline.digests import file_digest
from undersampled.pipeline.simulation.estimates import estimate
from undersampled.pipeline.simulation.plan import Cell
from undersampled.pipeline.simulation.samples import draw, tabulate

Update = Callable[..., None]  # `cells.update`, for this job


def simulate(
    listing: Path, update: Update, cells: Sequence[Cell], sample_sizes: Sequence[int], seed: int
) -> None:
    """Bring the cells' files up to date, and list their files of estimates in ``listing``."""
    data = listing.parents[1]
    files = [_simulate_cell(data, update, cell, sample_sizes, seed) for cell in cells]
    names = [file.relative_to(data).as_posix() for file in files]
    write_csv(pd.DataFrame({"file": names, "sha256": map(file_digest, files)}), listing)


def listed_estimates(listings: Iterable[str]) -> Iterator[Path]:
    """The files of estimates that these batches have made."""
    for listing in map(Path, listings):
        yield from (listing.parents[1] / name for name in read_csv(listing)["file"])


def _simulate_cell(
    data: Path, update: Update, cell: Cell, sample_sizes: Sequence[int], seed: int
) -> Path:
    id_, population = cell.population.id, cell.population.unnamed()
    distribution = data / f"distributions/{id_}.csv.gz"
    samples = data / f"samples/{id_}/{cell.chunk}.csv.gz"
    truths = data / f"samples/{id_}/{cell.chunk}.truth.csv"
    estimates = data / f"estimates/estimators/{id_}/{cell.chunk}.csv.gz"

    def write_distribution(kept: set[str]) -> None:
        write_csv(tabulate(population, seed), distribution)

    def write_samples(kept: set[str]) -> None:
        probabilities = read_last_column(distribution)
        how = {"population": population, "sample_sizes": sample_sizes, "seed": seed}
        drawn = draw(probabilities, cell.chunk, redraw=False, **how)  # type: ignore[arg-type]
        for table, file in zip(drawn, (samples, truths), strict=True):
            write_csv(table, file)

    def write_estimates(kept: set[str]) -> None:
        tables = [read_csv(estimates)] if kept else []
        if new := [each for each in cell.estimators if each.id not in kept]:
            stored = read_csv(samples), read_csv(truths)
            tables.append(estimate(*stored, distribution=id_, k=population.k, estimators=new))
        rows = pd.concat(tables).groupby("estimator")
        write_csv(pd.concat(rows.get_group(each.id) for each in cell.estimators), estimates)

    update([distribution], [], {"distribution": (population, seed)}, write_distribution)
    sampling = {"samples": (population, sample_sizes, seed)}
    update([samples, truths], [distribution], sampling, write_samples)
    estimators = {each.id: (each, population.k) for each in cell.estimators}
    update([estimates], [samples, truths], estimators, write_estimates)
    return estimates
