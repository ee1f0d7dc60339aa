"""A game's course, as one point for each deal."""

from typing import NamedTuple

from .actions import apply
from .position import Position
from .timeline import Timeline


class CurvePoint(NamedTuple):
    """`fill` is the share of the open slots' capacity that coins take up."""

    deal: int
    score: int
    level: int
    fill: float


def point_at(position: Position) -> CurvePoint:
    capacity = position.config.slot_capacity
    coins = sum(min(capacity, len(coins)) for coins in position.slots)
    fill = coins / (position.unlocked * capacity)
    return CurvePoint(position.deals, position.score, position.level, fill)


def curve(timeline: Timeline, *, to_the_present: bool = True) -> list[CurvePoint]:
    """The game just after each deal. With `to_the_present`, the last point is as it stands now."""
    position = timeline.position_after(0)
    points = [point_at(position)]
    for action in timeline.played:
        apply(action, position)
        if position.deals > points[-1].deal:
            points.append(point_at(position))
    return [*points[:-1], point_at(position)] if to_the_present else points
