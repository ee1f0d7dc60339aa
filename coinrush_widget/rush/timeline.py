"""The log of a game, which can rebuild any of its positions, and the help that it had."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from ..core.errors import IllegalMoveError
from ..core.rng import SplitMix64
from . import rules
from .actions import Action, Configure, Fork, Move, Shuffle, apply
from .config import GameConfig
from .events import Event
from .opening import IN_A_CHALLENGE, Opening
from .playtest import Playtest
from .position import Position

Assist = Literal["undo", "hint", "bot", "slots", "rules", "shuffle", "fork"]
"""A kind of help that keeps a game from setting a best score."""

ASSISTS: tuple[Assist, ...] = get_args(Assist)


def changes_rules(position: Position, config: GameConfig) -> bool:
    """Whether `config` would change the rules of play. Colours don't, nor does a late change."""
    if position.over or config is position.config:
        return False
    return config.rules != position.config.rules


# Keeping every 64th position bounds both the memory and the work of going back.
CHECKPOINT_EVERY = 64
VEIL_SALT = 0x7E117E117E117E11

Watch = Callable[[Position], None]
"""A callback that gets the position before each action, while a game is being loaded."""


class ReplayStep(NamedTuple):
    """One action of a replay. The next step changes `position`, so copy it in order to keep it."""

    length: int
    action: Action
    events: list[Event]
    position: Position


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
    """A whole game as one immutable value. Treat its `position` as immutable too.

    An action makes a new timeline, which shares nearly everything with the old. A `Game` takes it
    in a single assignment, so even an interrupt leaves the game before the action or after it.
    """

    opening: Opening
    opening_events: tuple[Event, ...]
    assists: frozenset[Assist]
    position: Position
    _undo_lapses: bool = field(default=False, kw_only=True, repr=False)
    """The only undo that was an assist came after the end, and redoing leads back to that end."""
    _earlier: tuple[_Stretch, ...] = field(repr=False)
    _latest: _Stretch = field(repr=False)
    _undone: _Undone | None = field(default=None, repr=False)
    playtest: Playtest | None = None
    _veil: int | None = field(default=None, kw_only=True, repr=False)
    """In a bot's copy, the seed of the fork that it takes before anything can show a deal."""

    @classmethod
    def start(cls, opening: Opening) -> Timeline:
        position, events = rules.start(opening.config, opening.seed, opening.slots)
        assists: frozenset[Assist] = frozenset([] if opening.slots is None else ["slots"])
        playtest = Playtest() if opening.is_playtest else None
        return cls(
            opening, tuple(events), assists, position, (), _Stretch(position), None, playtest
        )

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
        """Whether there is an action to undo. A fork stays: undoing it would reveal deals."""
        return self.length > 0 and not isinstance(self.action(self.length - 1), Fork)

    @property
    def can_redo(self) -> bool:
        return self._undone is not None

    @property
    def lasting_assists(self) -> frozenset[Assist]:
        """The assists that a record states. Opening it finds again an undo that may yet lapse."""
        return self.assists - {"undo"} if self._undo_lapses else self.assists

    @property
    def rating(self) -> int | None:
        return self.playtest.rating if self.playtest else None

    def undone(self) -> Iterator[Action]:
        """The actions that can be redone, the next one first."""
        stack = self._undone
        while stack:
            yield stack.action
            stack = stack.below

    def action(self, index: int) -> Action:
        return self._stretch_of(index).actions[index % CHECKPOINT_EVERY]

    def position_after(self, count: int) -> Position:
        """The position after `count` actions, as a copy that the caller may change."""
        start, actions = self._stretch_of(count)
        position = start.copy()
        for action in actions[: count % CHECKPOINT_EVERY]:
            apply(action, position)
        return position

    def replay(self, start: int = 0) -> Iterator[ReplayStep]:
        """Play the log again, from after its first `start` actions. Yields a step per action."""
        position = self.position_after(start)
        for index in range(start, self.length):
            action = self.action(index)
            yield ReplayStep(index + 1, action, apply(action, position), position)

    def _stretch_of(self, index: int) -> _Stretch:
        number = index // CHECKPOINT_EVERY
        return self._earlier[number] if number < len(self._earlier) else self._latest

    # Going on

    def play(self, action: Action) -> tuple[Timeline, tuple[Event, ...]]:
        if self._undo_lapses and [action] == list(self.undone()):
            return self.redo()
        return self._advance(action, None)

    def redo(self) -> tuple[Timeline, tuple[Event, ...]]:
        assert self._undone
        redone, events = self._advance(self._undone.action, self._undone.below)
        if self._undo_lapses and redone.position.over:
            return replace(redone, assists=self.lasting_assists), events
        return replace(redone, _undo_lapses=self._undo_lapses), events

    def up_to(self, count: int) -> Timeline:
        """The game as it stood after `count` actions, with nothing to redo."""
        start, actions = self._stretch_of(count)
        return replace(
            self,
            position=self.position_after(count),
            _undo_lapses=False,
            _earlier=self._earlier[: count // CHECKPOINT_EVERY],
            _latest=_Stretch(start, actions[: count % CHECKPOINT_EVERY]),
            _undone=None,
            playtest=self.playtest and self.playtest.up_to(count),
        )

    def rewind(self, count: int) -> Timeline:
        """The game as it stood after `count` actions. The later ones can be redone."""
        undone = self._undone
        for index in reversed(range(count, self.length)):
            if not self._is_veil(index):
                undone = _Undone(self.action(index), undone)
        earlier = self.up_to(count - 1 if self._is_veil(count - 1) else count)
        return replace(earlier, _undone=undone, _undo_lapses=self._undo_lapses)

    def take_back(self, count: int) -> Timeline:
        """Rewind for a player. That is an assist, except for this turn's moves under a limit."""
        only_moves = all(isinstance(self.action(it), Move) for it in range(count, self.length))
        rewound = self.rewind(count)
        is_free = rewound.position.over or (only_moves and self.position.config.move_limit)
        if is_free or "undo" in self.assists:
            return rewound
        return replace(rewound.with_assists("undo"), _undo_lapses=self.position.over)

    def fork(self, seed: int) -> Timeline:
        """The game with other deals ahead. It no longer belongs to a challenge."""
        opening = replace(self.opening, title=None, is_playtest=False)
        return replace(self, opening=opening, playtest=None, _veil=None).play(Fork(seed))[0]

    def veiled(self) -> Timeline:
        """The game for a bot to try things on: dealing there never shows the real deals ahead.

        It forks only when it must, so a bot that just looks finds the log as it is.
        """
        return replace(self, _veil=SplitMix64(self.position.rng.state ^ VEIL_SALT).next())

    def behind_veil(self) -> Timeline:
        """The game after the fork that `veiled` has put off, if there is one."""
        if self._veil is None or self.position.fork_seed == self._veil or self.position.over:
            return self
        return replace(self.fork(self._veil), _veil=self._veil)

    def _is_veil(self, index: int) -> bool:
        return self._veil is not None and index >= 0 and self.action(index) == Fork(self._veil)

    def with_player(self, player: str | None) -> Timeline:
        return replace(self, opening=replace(self.opening, player=player))

    def with_playtest(self, playtest: Playtest | None) -> Timeline:
        return replace(self, playtest=playtest)

    def with_rating(self, rating: int | None) -> Timeline:
        """The playtest with that rating. Any other game stays as it is."""
        return self.with_playtest(self.playtest and replace(self.playtest, rating=rating))

    def with_assists(self, *assists: Assist) -> Timeline:
        lapses = self._undo_lapses and "undo" not in assists
        return replace(self, assists=self.assists.union(assists), _undo_lapses=lapses)

    def _advance(
        self, action: Action, undone: _Undone | None
    ) -> tuple[Timeline, tuple[Event, ...]]:
        if self.opening.title is not None and isinstance(action, Configure):
            IN_A_CHALLENGE.check_change(self.position.config, action.config)
        if not isinstance(action, Move) and (forked := self.behind_veil()) is not self:
            return Timeline._advance(forked, action, undone)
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
        rest = assists, position, earlier, latest, undone, self.playtest
        return Timeline(opening[0], opening[1], *rest, _veil=self._veil), events
