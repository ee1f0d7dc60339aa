"""Games that go on from a given one share its curve up to there."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rush.history import curve
from ...rush.timeline import Timeline
from ..compiled.playouts import CURVE_POINT
from ..compiled.state import Records, states_of
from ..feel import Feel


def past_points(start: Timeline) -> Records:
    """The game just after each of its deals, the latest too."""
    return np.array([it for it in curve(start, to_the_present=False) if it.deal], CURVE_POINT)


def with_past(past: Records, points: Records, last_deals: NDArray[Any]) -> Records:
    """`points` has each game's curve from the start's deal on. The result has them from deal 1."""
    shared = len(past)
    own = np.split(points, np.cumsum(last_deals - shared + 1)[:-1])
    # A game's first point stands for the start, unless the game ended there: then it is its end.
    parts = ((past, it[1:]) if len(it) > 1 else (past[:-1], it[:shared]) for it in own)
    return np.concatenate([part for pair in parts for part in pair])


def states_after(timeline: Timeline) -> Records:
    """As `states_of`, with what the game has counted of its feel so far."""
    states = states_of(timeline.position)
    for name, count in vars(Feel.of(timeline)).items():
        states[name] = count
    return states
