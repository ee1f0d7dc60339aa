"""A net's weights as one array. The general net is folded here, as `FoldedNet` does row by row."""

import functools

import numpy as np
from numpy.typing import NDArray

from ...rush.bots.general import GAIN_BITS, FoldedNet
from ...rush.bots.net import HIDDEN, ROWS, BaseNet, Net


def weights_of(net: BaseNet) -> NDArray[np.int16]:
    """The rows of `net`, end to end."""
    return np.frombuffer(net.weights, "<i2") if isinstance(net, Net) else _folded(net)


@functools.lru_cache(maxsize=16)
def _folded(net: FoldedNet) -> NDArray[np.int16]:
    shared = np.frombuffer(net.general.weights, "<i2").reshape(-1, HIDDEN)
    rows = np.array(list(net.recipe.rows_in_use()))
    parts = [net.recipe.parts(row) for row in rows.tolist()]
    counts = np.array([len(row) for row in parts])
    sums = np.zeros((ROWS, HIDDEN), np.int64)
    for place in range(counts.max()):
        sums[rows[counts > place]] += shared[[row[place] for row in parts if len(row) > place]]
    folded: NDArray[np.int64] = (sums * net.gains + (1 << (GAIN_BITS - 1))) >> GAIN_BITS
    return folded.astype(np.int16).ravel()
