"""Sobol's indices: how much of a function's variance each of its independent inputs explains."""

from collections.abc import Callable

import numpy as np

from ..results.estimates import CONFIDENCE, Floats
from .space import sobol_shares

RESAMPLES = 500
COLUMNS = ["first", "first_low", "first_high", "total", "total_low", "total_high"]


def indices(function: Callable[[Floats], Floats], inputs: int, samples: int, seed: int) -> Floats:
    """A row of `COLUMNS` for each input. `function` takes rows of numbers from 0 to 1.

    SciPy's own estimator takes no seed for its intervals, so they would differ from call to call.
    """
    a, b = np.hsplit(sobol_shares(samples, 2 * inputs, seed), 2)
    mixes = [np.where(np.arange(inputs) == index, b, a) for index in range(inputs)]
    values = np.array([function(shares) for shares in (a, b, *mixes)])
    if np.ptp(values[:2]) == 0:
        return np.full((inputs, len(COLUMNS)), np.nan)
    generator = np.random.default_rng(seed)
    draws = (generator.integers(samples, size=samples) for _ in range(RESAMPLES))
    with np.errstate(invalid="ignore", divide="ignore"):  # A resample may have no variance.
        resampled = np.array([_estimate(values[:, draw]) for draw in draws])
    tail = (1 - CONFIDENCE) / 2
    low, high = np.quantile(resampled[np.isfinite(resampled).all((1, 2))], [tail, 1 - tail], axis=0)
    return np.stack([_estimate(values), low, high], axis=1).reshape(len(COLUMNS), inputs).T


def _estimate(values: Floats) -> Floats:
    """Saltelli's estimator of the first-order indices, and Jansen's of the total ones."""
    centred = values - values[:2].mean()
    a, b, mixes = centred[0], centred[1], centred[2:]
    first, total = (b * (mixes - a)).mean(axis=1), ((a - mixes) ** 2).mean(axis=1) / 2
    return np.asarray(np.array([first, total]) / centred[:2].var())
