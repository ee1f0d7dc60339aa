"""A game in progress: its log, and those who watch it."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from ..core.checks import whole_number
from ..core.errors import ConfigError, IllegalMoveError
from ..core.extras import require
from ..core.listeners import Listeners
from . import history, record, rules
from .actions import Action, Configure, Deal, parse_move
from .assists import Assist, changes_rules
from .config import GameConfig
from .events import Event, Undone
from .opening import parse_opening
from .position import Position
from .svg import draw
from .timeline import Timeline

if TYPE_CHECKING:
    import pandas


class Game:
    """One game of Coin Rush. Slots are numbered 0 to 14, and list their tiers back to front.

    >>> game = Game(slots=[[1] * 9, [1]])
    >>> [type(event).__name__ for event in game.move(1, 0)]
    ['Moved', 'Merged']
    >>> game.slots[0], game.score
    ((2, 2), 100)
    """

    def __init__(
        self,
        config: GameConfig | None = None,
        *,
        seed: int | None = None,
        slots: Iterable[Iterable[int]] | None = None,
    ) -> None:
        self._adopt(Timeline(parse_opening(config, seed, slots)), set())

    def _adopt(self, timeline: Timeline, assists: set[Assist]) -> None:
        self._timeline = timeline
        self._assists = assists
        self._is_tour_run = False
        if timeline.opening.slots is not None:
            assists.add("slots")
        self._listeners: Listeners[tuple[Event, ...]] = Listeners()
        # A cell, a player and a bot may each act from a thread of their own.
        self._lock = threading.RLock()

    # Acting

    def move(self, source: int, target: int) -> tuple[Event, ...]:
        """Take the front run of `source` to the front of `target`, or as much of it as fits."""
        return self._play(parse_move(source, target))

    def deal(self) -> tuple[Event, ...]:
        """Bring new coins. If no slot has room, the game is over."""
        return self._play(Deal())

    def configure(self, /, **changes: object) -> tuple[Event, ...]:
        """Change config fields at once. If no value changes, nothing happens."""
        with self._lock:
            config = self.config.replace(**changes)
            self._allow_config(config)
            if config == self.config:
                return ()
            if changes_rules(self._position, config):
                self._assists.add("rules")
            return self._play(Configure(config))

    def undo(self) -> tuple[Event, ...]:
        """Take back the last move, deal or config change. The same deal will come again."""
        with self._lock:
            if not self.can_undo:
                raise IllegalMoveError("there is nothing to undo")
            self._assists.add("undo")
            self._timeline.rewind(len(self._timeline.played) - 1)
            return self._tell((Undone(),))

    def redo(self) -> tuple[Event, ...]:
        """Play the last undone action again. Any other action forgets what was undone."""
        with self._lock:
            if not self.can_redo:
                raise IllegalMoveError("there is nothing to redo")
            return self._tell(self._timeline.redo())

    def subscribe(self, listener: Callable[[tuple[Event, ...]], object]) -> Callable[[], None]:
        """Call `listener(events)` after every action, until the returned function is called."""
        return self._listeners.add(listener)

    def _allow_config(self, config: GameConfig) -> None:
        if self._is_tour_run and config._rules() != self.config._rules():
            raise ConfigError("the rules are fixed during a City Tour run; game.copy() is free")

    def _play(self, action: Action) -> tuple[Event, ...]:
        with self._lock:
            return self._tell(self._timeline.play(action))

    def _tell(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        self._listeners.tell(events)
        return events

    def _note_assist(self, assist: Assist) -> None:
        with self._lock:
            if not self.over:
                self._assists.add(assist)

    # Looking

    @property
    def _position(self) -> Position:
        return self._timeline.position

    @property
    def config(self) -> GameConfig:
        return self._position.config

    @property
    def seed(self) -> int:
        return self._timeline.opening.seed

    @property
    def slots(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, self._position.slots))

    @property
    def score(self) -> int:
        return self._position.score

    @property
    def level(self) -> int:
        return self._position.level

    @property
    def over(self) -> bool:
        return self._position.over

    @property
    def opening_events(self) -> tuple[Event, ...]:
        """What happened before the first action: the opening deal, or merges in given slots."""
        return self._timeline.opening_events

    @property
    def actions(self) -> tuple[Action, ...]:
        """The log, oldest first, without what was undone."""
        return tuple(self._timeline.played)

    @property
    def can_undo(self) -> bool:
        return bool(self._timeline.played)

    @property
    def can_redo(self) -> bool:
        return bool(self._timeline.undone)

    @property
    def assists(self) -> frozenset[str]:
        """Why it can't set a best score: "undo", "hint", "bot", "slots", "rules" or "shuffle"."""
        return frozenset(self._assists)

    def legal_moves(self) -> list[tuple[int, int]]:
        """Every `(source, target)` that `move` accepts now, by source and then target."""
        return rules.legal_moves(self._position)

    def snapshot(self) -> dict[str, Any]:
        """The board and its counters, as plain data of your own."""
        position = self._position
        counters = "score", "level", "progress", "merges", "unlocked", "deals", "best_chain", "over"
        slots = [coins.copy() for coins in position.slots]
        return {"slots": slots} | {name: getattr(position, name) for name in counters}

    def statistics(self) -> dict[str, int]:
        """The best chain, highest tier, merges and moves of this game."""
        position = self._position
        names = "best_chain", "highest_tier", "merges", "moves"
        return {name: getattr(position, name) for name in names}

    def history(self) -> pandas.DataFrame:
        """`deal`, `score`, `level` and `fill` just after each deal. The last row is the present."""
        require("Game.history()", "pandas")
        import pandas

        with self._lock:
            timeline = self._timeline.copy()
        return pandas.DataFrame(history.curve(timeline))

    def to_svg(self) -> str:
        """A flat picture of the board."""
        return draw(self._position)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        ending = ", over" if self.over else ""
        return f"<Game: seed {self.seed}, level {self.level}, score {self.score}{ending}>"

    # Keeping

    def copy(self) -> Game:
        """An independent game with the same past and the same deals ahead, and no listeners."""
        with self._lock:
            return self._from_timeline(self._timeline.copy(), self._assists.copy())

    def at(self, count: int) -> Game:
        """A copy as it stood after `count` actions. `redo()` steps it forward."""
        twin = self.copy()
        twin._timeline.rewind(whole_number("count", count, 0, len(twin.actions), ValueError))
        twin._assists.add("undo")
        return twin

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game's record as JSON. The file is replaced whole or not at all."""
        with self._lock:
            record.save(path, self._timeline, self._assists)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Open a saved game, or raise `RecordError` with the cause."""
        return cls._from_timeline(*record.load(path))

    @classmethod
    def _from_timeline(cls, timeline: Timeline, assists: set[Assist]) -> Game:
        game = cls.__new__(cls)
        game._adopt(timeline, assists)
        return game

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __getstate__(self) -> str:
        # A pickle holds the versioned record, so it outlives changes to these classes.
        with self._lock:
            return record.encode(self._timeline, self._assists)

    def __setstate__(self, state: str) -> None:
        self._adopt(*record.decode(state))
