"""Strong, Koberle, de Ruyter van Steveninck & Bialek (1998): extrapolate to endless data."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy.special import entr

from undersampled.counts.fingerprint import FingerprintTable
from undersampled.estimators.closed_form import plugin
from undersampled.estimators.posterior import Caveat, EntropyPosterior
from undersampled.numerics.arrays import Floats
from undersampled.numerics.distinct import distinct

_FEWEST_DRAWS = 4
_TOO_FEW_DRAWS = "too few draws: a quarter of the sample must hold at least one"
# The counts between two of these limits are summed together, so that the many low ones need few
# terms. Above the last limit a series takes over, which is good to 1e-6 nats.
_SUMMED_COUNTS = (0, 30, 80, 200)
_BLOCK = 256  # counts are summed this many at a time, which bounds the memory


class _Extrapolation(EntropyPosterior):
    def caveats(self) -> Sequence[Caveat]:
        no_data, *others = super().caveats()
        return [no_data, (self.table.n < _FEWEST_DRAWS, _TOO_FEW_DRAWS), *others]


def strong(table: FingerprintTable, k: float | None) -> EntropyPosterior:
    """S_0 in S(m) = S_0 + S_1 / m + S_2 / m^2, where S(m) is the plug-in entropy of m draws.

    The curve goes through all, half and a quarter of the draws, rounded down. S(m) is the mean over
    all subsamples of that size, so nothing is random. Fewer than four draws give NaN.
    """
    rows = (table.n >= _FEWEST_DRAWS).nonzero()[0]
    enough = table.take(rows)
    n, half, quarter = enough.n, enough.n // 2, enough.n // 4
    estimate, no_std = np.full((2, table.size), np.nan)
    # Lagrange's formula for the quadratic through three points, at 1 / m = 0.
    estimate[rows] = (
        plugin(enough, k).estimate * n**2 / ((n - half) * (n - quarter))
        - _subsample_entropy(enough, half) * half**2 / ((n - half) * (half - quarter))
        + _subsample_entropy(enough, quarter) * quarter**2 / ((n - quarter) * (half - quarter))
    )
    return _Extrapolation(estimate, no_std, table, k)


def _subsample_entropy(table: FingerprintTable, sizes: Floats) -> Floats:
    """The mean plug-in entropy of m of a sample's n draws, taken without replacement.

    A category with the count c keeps a hypergeometric number j, and adds -(j / m) ln(j / m).
    """
    examples, which = distinct(table.counts, table.n[table.rows])
    c, n, m = table.counts[examples], table.n[table.rows[examples]], sizes[table.rows[examples]]
    terms = _by_series(c, n, m)
    for above, highest in pairwise(_SUMMED_COUNTS):
        within = ((above < c) & (c <= highest)).nonzero()[0]
        for first in range(0, len(within), _BLOCK):
            block = within[first : first + _BLOCK]
            terms[block] = _by_sum(c[block, None], n[block, None], m[block, None], highest)
    return table.sum_over_categories(terms[which])


def _by_sum(c: Floats, n: Floats, m: Floats, highest: int) -> Floats:
    """The sum over j. The chances come from their ratios, which keep their digits at any n."""
    j = np.maximum(c + m - n, 0) + np.arange(highest + 1)
    ratios = (c - j + 1) * (m - j + 1) / np.maximum(j * (n - c - m + j), 1)
    ratios[:, 0] = 1
    chances = ratios.cumprod(axis=1)
    mean: Floats = np.vecdot(chances, entr(j / m)) / chances.sum(axis=1)
    return mean


def _by_series(c: Floats, n: Floats, m: Floats) -> Floats:
    """Taylor's series of -x ln x around p = c / n, in the central moments of x = j / m."""
    p = c / n
    second = p * (1 - p) * (n - m) / (m * (n - 1))
    third = second * (1 - 2 * p) * (n - 2 * m) / (m * (n - 2))
    fourth = 3 * second**2  # to leading order
    mean: Floats = entr(p) - second / (2 * p) + third / (6 * p**2) - fourth / (12 * p**3)
    return mean
