"""The log of a game, from which any of its positions can be had again."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..core.errors import IllegalMoveError
from . import rules
from .actions import Action, Configure, Fork, Move, Shuffle, apply
from .assists import Assist, changes_rules
from .events import Event
from .opening import Opening
from .position import Position
from .terms import IN_A_CHALLENGE

# Keeping every 64th position bounds both the memory and the work of going back.
CHECKPOINT_EVERY = 64

Watch = Callable[[Position], None]
"""Is shown each position that an action is about to be played on, while a game is loaded."""


class _Stretch(NamedTuple):
    """A checkpoint, and the actions from there to the next."""

    start: Position
    actions: tuple[Action, ...] = ()


@dataclass(frozen=True, slots=True, eq=False)
class _Undone:
    """A stack. The next action to redo is on top."""

    action: Action
    below: _Undone | None


@dataclass(frozen=True, slots=True, eq=False)
class Timeline:
    """A whole game as one value that never changes; nor may its `position` be changed.

    An action makes a new timeline, which shares nearly everything with the old. A `Game` takes it
    in a single assignment, so even an interrupt leaves the game before the action or after it.
    """

    opening: Opening
    opening_events: tuple[Event, ...]
    assists: frozenset[Assist]
    position: Position
    _earlier: tuple[_Stretch, ...] = field(repr=False)
    _latest: _Stretch = field(repr=False)
    _undone: _Undone | None = field(default=None, repr=False)

    @classmethod
    def start(cls, opening: Opening) -> Timeline:
        position, events = rules.start(opening.config, opening.seed, opening.slots)
        assists: frozenset[Assist] = frozenset([] if opening.slots is None else ["slots"])
        return cls(opening, tuple(events), assists, position, (), _Stretch(position))

    # Looking

    @property
    def length(self) -> int:
        """How many actions have been played. Unlike `played`, it costs the same in any game."""
        return len(self._earlier) * CHECKPOINT_EVERY + len(self._latest.actions)

    @property
    def played(self) -> tuple[Action, ...]:
        stretches = *self._earlier, self._latest
        return tuple(itertools.chain.from_iterable(it.actions for it in stretches))

    @property
    def can_undo(self) -> bool:
        """Not past a fork, behind which lie the deals of the game that it came from."""
        return self.length > 0 and not isinstance(self.action(self.length - 1), Fork)

    @property
    def can_redo(self) -> bool:
        return self._undone is not None

    def undone(self) -> Iterator[Action]:
        """What can be redone, next first."""
        stack = self._undone
        while stack:
            yield stack.action
            stack = stack.below

    def action(self, index: int) -> Action:
        return self._stretch_of(index).actions[index % CHECKPOINT_EVERY]

    def position_after(self, count: int) -> Position:
        """A position of the caller's own."""
        start, actions = self._stretch_of(count)
        position = start.copy()
        for action in actions[: count % CHECKPOINT_EVERY]:
            apply(action, position)
        return position

    def _stretch_of(self, index: int) -> _Stretch:
        number = index // CHECKPOINT_EVERY
        return self._earlier[number] if number < len(self._earlier) else self._latest

    # Going on

    def play(self, action: Action) -> tuple[Timeline, tuple[Event, ...]]:
        return self._advance(action, None)

    def redo(self) -> tuple[Timeline, tuple[Event, ...]]:
        assert self._undone
        return self._advance(self._undone.action, self._undone.below)

    def rewind(self, count: int) -> Timeline:
        """As it stood after `count` actions. The later ones can be redone."""
        undone = self._undone
        for index in reversed(range(count, self.length)):
            undone = _Undone(self.action(index), undone)
        start, actions = self._stretch_of(count)
        return replace(
            self,
            position=self.position_after(count),
            _earlier=self._earlier[: count // CHECKPOINT_EVERY],
            _latest=_Stretch(start, actions[: count % CHECKPOINT_EVERY]),
            _undone=undone,
        )

    def take_back(self, count: int) -> Timeline:
        """As `rewind`, for a player: it is an assist, but for this turn's moves under a limit."""
        only_moves = all(isinstance(self.action(it), Move) for it in range(count, self.length))
        if only_moves and self.position.config.move_limit is not None:
            return self.rewind(count)
        return self.rewind(count).with_assists("undo")

    def fork(self, seed: int) -> Timeline:
        """With other deals ahead, and so outside any challenge."""
        return replace(self, opening=replace(self.opening, title=None)).play(Fork(seed))[0]

    def with_player(self, player: str | None) -> Timeline:
        return replace(self, opening=replace(self.opening, player=player))

    def with_assists(self, *assists: Assist) -> Timeline:
        return replace(self, assists=self.assists.union(assists))

    def _advance(
        self, action: Action, undone: _Undone | None
    ) -> tuple[Timeline, tuple[Event, ...]]:
        if self.opening.title is not None and isinstance(action, Configure):
            IN_A_CHALLENGE.check_change(self.position.config, action.config)
        position, assists = self.position.copy(), self.assists
        events = tuple(apply(action, position))
        if isinstance(action, Shuffle):
            assists = assists.union(["shuffle"])
        if isinstance(action, Fork):
            if self.opening.title is not None:
                raise IllegalMoveError("a fork belongs to no challenge")
            assists = assists.union(["fork"])
        if changes_rules(self.position, position.config):
            assists = assists.union(["rules"])
        earlier = self._earlier
        latest = _Stretch(self._latest.start, (*self._latest.actions, action))
        if len(latest.actions) == CHECKPOINT_EVERY:
            earlier, latest = (*earlier, latest), _Stretch(position)
        opening = self.opening, self.opening_events
        return Timeline(*opening, assists, position, earlier, latest, undone), events
