"""A played game seen as a score curve, and as a list of turns."""

import itertools
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .actions import Deal, Line, Move, Shuffle, moves_among
from .events import Merged
from .position import Position
from .timeline import Timeline, changes_rules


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


def extend_curve(points: list[CurvePoint], position: Position) -> None:
    """Add the point of a new deal. The deal that ends a game updates the last point instead."""
    if position.over:
        points[-1] = point_at(position)
    elif position.deals > points[-1].deal:
        points.append(point_at(position))


def curve(timeline: Timeline, *, to_the_present: bool = True) -> list[CurvePoint]:
    """The game just after each deal. With `to_the_present`, the last point is as it stands now."""
    points = [point_at(timeline.position_after(0))]
    for step in timeline.replay():
        if not step.position.over:
            extend_curve(points, step.position)
    return [*points[:-1], point_at(timeline.position)] if to_the_present else points


def chains_by_stretch(timeline: Timeline, most: int) -> list[int]:
    """The longest chain in each of up to `most` equal stretches of the game's turns."""
    turns = [0]
    for step in timeline.replay():
        if isinstance(step.action, Deal) and not step.position.over:
            turns.append(0)
        turns[-1] = max([turns[-1], *(it.step for it in step.events if isinstance(it, Merged))])
    count = min(most, len(turns))
    ends = [len(turns) * it // count for it in range(count + 1)]
    return [max(turns[start:end]) for start, end in itertools.pairwise(ends)]


LAST_DEAL = 200
"""Without a deal limit a game may go on for ever, so reviews end here."""


@dataclass(frozen=True)
class Turn:
    """What the player did between one deal and the next.

    `start` is the game just after the deal. If the turn has a shuffle or a change of rules, `start`
    is just after the last of those, because earlier moves can't be compared with a bot's.
    """

    start: Timeline
    end: Timeline
    is_complete: bool
    has_change: bool

    @property
    def deal(self) -> int:
        return self.start.position.deals

    @property
    def moves(self) -> Line:
        return moves_among(map(self.end.action, range(self.start.length, self.end.length)))


def turns_of(game: Timeline) -> Iterator[Turn]:
    """The game's turns, up to `LAST_DEAL`. Only the last turn can be incomplete."""
    start, has_change = game.up_to(0), False
    for length, action, _, position in game.replay():
        if isinstance(action, Deal):
            yield Turn(start, game.up_to(length - 1), is_complete=True, has_change=has_change)
            if position.over or position.deals > LAST_DEAL:
                return
            start, has_change = game.up_to(length), False
        elif isinstance(action, Shuffle) or changes_rules(start.position, position.config):
            start, has_change = game.up_to(length), True
    yield Turn(start, game, is_complete=False, has_change=has_change)


def after(start: Timeline, line: Iterable[tuple[int, int]]) -> Timeline:
    """The game after the moves of `line`."""
    for source, target in line:
        start, _ = start.play(Move(source, target))
    return start
