"""Turn relative abundances back into the counts that they were made from."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from undersampled.io.generic.cells import CellValues
from undersampled.io.samples import Samples
from undersampled.io.wording import Refusal, quoted
from undersampled.numerics.arrays import Floats

_SLACK = 0.01  # of one count, for the rounding of arithmetic
_MANY_CATEGORIES = 10  # the counts of so many share a factor by chance once in a thousand times


def as_counts(samples: Samples, totals: list[str]) -> Samples:
    """Multiply each sample's shares by its total, and refuse it unless whole counts come out."""
    cells = csr_array(samples.cells, dtype=float, copy=True)
    cells.eliminate_zeros()
    for row, (name, text) in enumerate(zip(samples.names or (), totals, strict=True)):
        shares, total = cells.data[cells.indptr[row] : cells.indptr[row + 1]], CellValues()[text]
        if total < 0:
            raise Refusal(f"the total of {quoted(name)} is {quoted(text)}, which is not a count")
        if problem := _scale(shares, total):
            raise Refusal(
                f"the relative abundances of {quoted(name)} do not turn back into whole counts "
                f"with the total {total:,.0f}: {problem}"
            )
    return replace(samples, cells=cells)


def _scale(shares: Floats, total: float) -> str:
    """Replace the shares by counts, or say why not. They may add up to 1, 100, a million, ..."""
    if not (len(shares) and total):
        return "only one of the two is zero" if len(shares) or total else ""
    whole = 10.0 ** np.round(np.log10(shares.sum()))
    exact = shares * total / whole
    counts = exact.round()
    # A share was rounded to its last digit. One whose last digits are zeros hides them, so it is
    # held to the precision of the others.
    decimals = np.full(len(shares), 16.0)
    for digits in range(15, -1, -1):
        decimals[shares.round(digits) == shares] = digits
    rounding = 0.5 * 10**-decimals * total / whole
    rounding[rounding >= 0.5] = rounding.min() if rounding.min() < 0.5 else 0
    for i in np.flatnonzero(abs(exact - counts) > rounding + _SLACK)[:1]:
        return f"{shares[i]:g} would be {exact[i]:.2f}. The total is wrong, or digits were lost"
    if counts.sum() != total:
        return f"they give {counts.sum():,.0f}. Categories or digits were lost"
    if len(counts) >= _MANY_CATEGORIES and (factor := np.gcd.reduce(counts.astype(int))) > 1:
        return f"all would be multiples of {factor}. The total is too large, or digits were lost"
    shares[:] = counts
    return ""
