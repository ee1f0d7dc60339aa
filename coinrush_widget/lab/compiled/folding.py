"""A net's weights as one array. The general net is folded here, as `FoldedNet` does row by row."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...rush.bots.features import FEATURE_BITS, Layout
from ...rush.bots.general import (
    BASES,
    EMBEDDINGS,
    MAX_ACTIVATION,
    ROW_BITS,
    ROW_OUT,
    FoldedNet,
    Table,
)
from ...rush.bots.net import HIDDEN, ROWS, BaseNet, Net
from ...rush.config import MAX_TIERS

MOST_PARTS = 7
NO_PART = -1


class Blueprint(NamedTuple):
    """The parts of a layout's rows, as arrays. `bases` and `parts` have an entry for every row.

    `parts` index the embeddings followed by the `topics`, and are padded with `NO_PART`.
    """

    rows: NDArray[np.int64]
    bases: NDArray[np.int16]
    parts: NDArray[np.int16]
    topics: list[int]


def draw_up(layout: Layout, top_tier: int = MAX_TIERS) -> Blueprint:
    """The blueprint of the rows that a position can select, if no coin is above `top_tier`."""
    rows = list(layout.rows_in_use(top_tier))
    listed = list(map(layout.parts, rows))
    topics = sorted({topic for it in listed for topic in it.topics})
    places = {topic: place for place, topic in enumerate(topics, EMBEDDINGS.rows)}
    bases, parts = np.zeros(ROWS, np.int16), np.full((ROWS, MOST_PARTS), NO_PART, np.int16)
    bases[rows], padding = [it.base for it in listed], [NO_PART] * MOST_PARTS
    parts[rows] = [
        (*it.embeddings, *(places[topic] for topic in it.topics), *padding)[:MOST_PARTS]
        for it in listed
    ]
    return Blueprint(np.array(rows), bases, parts, topics)


def weights_of(net: BaseNet) -> NDArray[np.int16]:
    """The rows of `net`, end to end."""
    return np.frombuffer(net.weights, "<i2") if isinstance(net, Net) else _folded(net)


_blueprint = functools.lru_cache(maxsize=16)(draw_up)


@functools.lru_cache(maxsize=16)
def _folded(net: FoldedNet) -> NDArray[np.int16]:
    def array(table: Table) -> NDArray[np.int64]:
        flat = np.frombuffer(net.general.weights[table.start : table.stop], "<i2")
        return flat.reshape(table.rows, table.columns).astype(np.int64)

    rows, bases, parts, topics = _blueprint(net.layout)
    embeddings = array(EMBEDDINGS) << FEATURE_BITS - EMBEDDINGS.bits
    vectors = np.vstack([embeddings, *map(net.topic, topics), np.zeros(EMBEDDINGS.columns)])
    hidden = np.clip(sum(vectors[column] for column in parts[rows].T), 0, MAX_ACTIVATION)
    # Floats multiply far faster, and these are whole numbers that they hold exactly.
    sums = (hidden @ array(ROW_OUT).astype(float)).astype(np.int64)
    sums += array(BASES)[bases[rows]] << ROW_BITS - BASES.bits
    folded = np.zeros((ROWS, HIDDEN), np.int16)
    folded[rows] = (sums * net.gains + (1 << (ROW_BITS - 1))) >> ROW_BITS
    return folded.ravel()
