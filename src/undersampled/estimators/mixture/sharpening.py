"""Correct the entropy under each kept shape for how that shape misfits the sample."""

import numpy as np

from undersampled.estimators.mixture import choices
from undersampled.estimators.mixture.selection import WEIGHTS
from undersampled.numerics.arrays import Floats

_LONGEST_MOVE = 15.0  # nats; counts that no population could give would otherwise overflow


def sharpened(mean: Floats, variance: Floats, misfits: Floats) -> tuple[Floats, Floats]:
    """Each shape's moments, moved to where they would be if it fitted the sample exactly.

    The move follows a linear regression of the means on the misfits, over the kept shapes. The
    misfits have unit noise, which enters the regression and adds to the variance. This is the
    update of an ensemble Kalman filter.
    """
    centred = misfits - np.vecmat(WEIGHTS, misfits)[:, None]
    weighted, identity = centred.mT * WEIGHTS, np.eye(misfits.shape[2])
    covariance = (weighted @ centred) * (1 + choices.DAMPING * identity) + identity
    # Subtracting one of the means changes no slope, and keeps the digits of a very deep sample.
    slopes = np.linalg.solve(covariance, weighted @ (mean - mean[:, :1])[..., None])
    moves = -(misfits @ slopes)[..., 0].clip(-_LONGEST_MOVE, _LONGEST_MOVE)
    doubt = (choices.DOUBT_OF_MOVE * np.vecdot(WEIGHTS, moves)[:, None]) ** 2
    return mean + moves, variance + (slopes**2).sum(axis=1) + doubt
