"""Subsample a fingerprint without expanding it."""

import numpy as np
from scipy.special import gammaln, softmax

from undersampled.counts.fingerprint import Fingerprint

# A binomial law is cut at this many standard deviations plus this many counts from its mean. Less
# than 1e-20 of it lies beyond.
_REACH = 12


def thin(sample: Fingerprint, share: float, rng: np.random.RandomState) -> Fingerprint:
    """Keep each observation with probability ``share``, which must lie between 0 and 1.

    Given its size, the result is a subsample drawn without replacement. A category of count c keeps
    Binomial(c, share). Where many categories have the same count, a single multinomial draw decides
    how many of them keep 0, 1, 2, ... observations. So billions of categories cost no more than
    thousands.
    """
    counts, bins = sample.counts.astype(np.int64), sample.bins.astype(np.int64)
    reach = _REACH * (np.sqrt(counts * share * (1 - share)) + 1)
    is_crowded = bins > 4 * reach
    kept = [rng.binomial(np.repeat(counts[~is_crowded], bins[~is_crowded]), share)]
    kept[0], times = np.unique(kept[0], return_counts=True)
    how_many = [times]
    for c, b, width in zip(counts[is_crowded], bins[is_crowded], reach[is_crowded], strict=True):
        j = np.arange(max(0, int(c * share - width)), min(c, int(c * share + width)) + 1)
        law = softmax(j * np.log(share / (1 - share)) - gammaln(j + 1) - gammaln(c - j + 1))
        kept.append(j)
        how_many.append(rng.multinomial(b, law))
    return Fingerprint(np.concatenate(kept), np.concatenate(how_many))
