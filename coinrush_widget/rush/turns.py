"""A game cut into turns. A turn is what the player did between one deal and the next."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .actions import Deal, Move, Shuffle
from .assists import changes_rules
from .timeline import Timeline

LAST_DEAL = 200
"""Without a deal limit a game may go on for ever, so reviews and their futures end here."""

Line = tuple[tuple[int, int], ...]
"""Some moves in a row, each as `(source, target)`."""


@dataclass(frozen=True)
class Turn:
    """`start` is the game just after the deal, or after the turn's last change if it has one.

    A change is a shuffle or new rules. Moves that came before it can't be compared with a bot's.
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
        actions = map(self.end.action, range(self.start.length, self.end.length))
        return tuple((it.source, it.target) for it in actions if isinstance(it, Move))


def turns_of(game: Timeline) -> Iterator[Turn]:
    """In order, up to `LAST_DEAL`. Only the last turn of an unfinished game is not complete."""
    start = now = Timeline.start(game.opening)
    has_change = False
    for action in game.played:
        before, (now, _) = now, now.play(action)
        if isinstance(action, Deal):
            yield Turn(start, before, is_complete=True, has_change=has_change)
            if now.position.over or now.position.deals > LAST_DEAL:
                return
            start, has_change = now, False
        elif isinstance(action, Shuffle) or changes_rules(before.position, now.position.config):
            start, has_change = now, True
    yield Turn(start, now, is_complete=False, has_change=has_change)


def after(start: Timeline, line: Iterable[tuple[int, int]]) -> Timeline:
    for source, target in line:
        start, _ = start.play(Move(source, target))
    return start
