"""A game in progress: its log, and those who watch it."""

from __future__ import annotations

import inspect
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ..core.acting import atomic
from ..core.checks import whole_number
from ..core.errors import ConfigError, IllegalMoveError
from ..core.listeners import Listeners
from ..core.rng import parse_seed
from ..extras import require
from . import history, rules
from .actions import Action, Configure, Deal, parse_move
from .config import GameConfig
from .events import Dealt, Event, Undone
from .formats import codes, record
from .formats.svg import draw
from .opening import FREE_PLAY, IN_A_CHALLENGE, Terms, parse_opening, parse_player
from .playtest import parse_rating
from .timeline import Assist, Timeline

if TYPE_CHECKING:
    import pandas

# Overriding any other public member would change what the game is, or seems to be.
_FREE_TO_OVERRIDE = {"copy", "from_code", "load", "save", "subscribe", "to_code", "to_svg"}


class Game:
    """One game of Coin Rush. Slots are numbered 0 to 14, and list their tiers back to front.

    A game starts with a deal, or from `slots` if they are given. Each action returns the events
    that it caused, and a refused action raises and changes nothing. A game is thread-safe, and
    an interrupt never leaves half an action.

    Boards, bots, the lab, records and codes follow the config alone, so a subclass that overrides
    an action or a reading gets a warning. To change a rule, give it to `GameConfig`.

    Examples:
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
        self._begin(Timeline.start(parse_opening(config, seed, slots)))

    def __init_subclass__(cls, **options: Any) -> None:
        """Warn of overridden rules, since all else reads the game's timeline and config."""
        super().__init_subclass__(**options)
        parent = next(base for base in cls.__bases__ if issubclass(base, Game))
        overridden = [
            name
            for name in vars(Game)
            if not (name.startswith("_") or name in _FREE_TO_OVERRIDE)
            and inspect.getattr_static(cls, name) is not inspect.getattr_static(parent, name)
        ]
        if overridden:
            warnings.warn(
                f"{cls.__name__} overrides {', '.join(overridden)}, but boards, bots, the lab, "
                "records and codes follow only the config. To change a rule everywhere, give it to "
                "GameConfig, as in GameConfig(points=lambda tier, step: tier * step**2)",
                stacklevel=2,
            )

    def _begin(self, timeline: Timeline, terms: Terms = FREE_PLAY) -> None:
        self._timeline = timeline
        self._is_timing = False
        self._terms = terms
        if timeline.opening.title is not None:
            self._terms = replace(terms, why_rules_are_fixed=IN_A_CHALLENGE.why_rules_are_fixed)
        self._listeners: Listeners[tuple[Event, ...]] = Listeners()

    # Acting

    def move(self, source: int, target: int) -> tuple[Event, ...]:
        """Take the front run of `source` to the front of `target`, or as much of it as fits."""
        return self._play(parse_move(source, target))

    def deal(self) -> tuple[Event, ...]:
        """Bring new coins. If no deal is left or no slot has room, the game is over."""
        return self._play(Deal())

    @atomic
    def configure(self, /, **changes: object) -> tuple[Event, ...]:
        """Change config fields at once. If no value changes, nothing happens."""
        config = self.config.replace(**changes)
        return () if config == self.config else self._play(Configure(config))

    @atomic
    def undo(self) -> tuple[Event, ...]:
        """Take back the last move, deal or config change. The same deal will come again.

        That is an assist, except for a move of the present turn under a move limit. In a
        finished game the assist lapses, if nothing else is played before the end is redone.
        """
        if not self.can_undo:
            raise IllegalMoveError("there is nothing to undo")
        return self._go_to(self._timeline.take_back(self._timeline.length - 1), (Undone(),))

    @atomic
    def redo(self) -> tuple[Event, ...]:
        """Play the last undone action again. Any other action forgets what was undone."""
        if not self.can_redo:
            raise IllegalMoveError("there is nothing to redo")
        return self._go_to(*self._timeline.redo())

    @atomic
    def rate(self, rating: int | None) -> None:
        """Say how much fun a playtest was, from 1 to 5. `None` takes the answer back."""
        if not self._timeline.playtest:
            raise ConfigError("only a playtest has a rating; see Challenge(playtest=True)")
        self._go_to(self._timeline.with_rating(parse_rating(rating)), ())

    def subscribe(self, listener: Callable[[tuple[Event, ...]], object]) -> Callable[[], None]:
        """Call `listener(events)` after every action, until the returned function is called.

        A listener runs after the action, and holds no lock.
        """
        return self._listeners.add(listener)

    def _go_to(self, timeline: Timeline, events: tuple[Event, ...]) -> tuple[Event, ...]:
        if self._is_timing and events:
            self._is_timing = False  # What a listener does in answer is not the player's action.
            if timeline.playtest and timeline.length > self._timeline.length:
                timeline = timeline.with_playtest(
                    timeline.playtest.with_timed_action(timeline.length)
                )
        self._timeline = timeline
        self._listeners.tell(events, only_followers=not events)
        return events

    # For the functions at the end of this file

    @atomic
    def _play(self, action: Action) -> tuple[Event, ...]:
        """Take an action whose fields have been checked."""
        if isinstance(action, Configure):
            self._terms.check_change(self.config, action.config)
        return self._go_to(*self._timeline.play(action))

    @contextmanager
    def _timed(self, seconds: float | None) -> Iterator[None]:
        """In a playtest, say that the player took `seconds` over the action within.

        If that is an undo, or is refused, the time counts toward the next timed action.
        """
        if (playtest := self._timeline.playtest) and seconds is not None:
            self._timeline = self._timeline.with_playtest(playtest.after_waiting(seconds))
            self._is_timing = True
        try:
            yield
        finally:
            self._is_timing = False

    @atomic
    def _note_assist(self, assist: Assist) -> Callable[[], None]:
        """Mark the game as helped. The result takes that back, until play goes on."""
        before = self._timeline
        if not (self.over or assist in before.assists):
            self._go_to(before.with_assists(assist), ())
        marked = self._timeline

        def take_back() -> None:
            if self._timeline is marked:
                self._go_to(before, ())

        return take_back

    @atomic
    def _sign(self, player: str | None) -> None:
        """Put a name to the game."""
        self._go_to(self._timeline.with_player(parse_player(player)), ())

    # Looking

    @property
    def config(self) -> GameConfig:
        """The rules in play."""
        return self._timeline.position.config

    @property
    def seed(self) -> int:
        """The number from which all deals follow."""
        return self._timeline.opening.seed

    @property
    def player(self) -> str | None:
        """The name given to a challenge's game, or `None`."""
        return self._timeline.opening.player

    @property
    def slots(self) -> tuple[tuple[int, ...], ...]:
        """The tiers in each of the 15 slots, back to front."""
        return tuple(map(tuple, self._timeline.position.slots))

    @property
    def score(self) -> int:
        """The points so far."""
        return self._timeline.position.score

    @property
    def level(self) -> int:
        """The level, from 1."""
        return self._timeline.position.level

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return self._timeline.position.over

    @property
    def moves_left(self) -> int | None:
        """The moves allowed before the next deal, with extra ones, or `None` without a limit."""
        return self._timeline.position.moves_left

    @property
    def deals_left(self) -> int | None:
        """The deals that can still bring coins, or `None` without a `deal_limit`."""
        return self._timeline.position.deals_left

    @property
    def next_deal(self) -> tuple[Dealt, ...] | None:
        """The stacks that `deal()` would bring now, or `None` unless `show_next_deal` is on.

        The tuple is empty if that deal would end the game, or if the game is over.
        """
        return rules.next_deal(self._timeline.position)

    @property
    def opening_events(self) -> tuple[Event, ...]:
        """What happened before the first action: the opening deal, or merges in given slots."""
        return self._timeline.opening_events

    @property
    def actions(self) -> tuple[Action, ...]:
        """The log, oldest first, without what was undone."""
        return self._timeline.played

    @property
    def seconds(self) -> tuple[float | None, ...]:
        """The time before each of `actions`. Only those taken on a playtest's board have one.

        The time of undone moves counts toward the next action on the board.
        """
        playtest, length = self._timeline.playtest, self._timeline.length
        return playtest.seconds(length) if playtest else (None,) * length

    @property
    def rating(self) -> int | None:
        """How much fun the player found a playtest, from 1 to 5, or `None` if they didn't say."""
        return self._timeline.rating

    @property
    def can_undo(self) -> bool:
        """Whether `undo()` is legal now."""
        return self._timeline.can_undo

    @property
    def can_redo(self) -> bool:
        """Whether `redo()` is legal now."""
        return self._timeline.can_redo

    @property
    def assists(self) -> frozenset[str]:
        """Why it sets no best score: "undo", "hint", "bot", "slots", "rules", "shuffle", "fork"."""
        return self._timeline.assists

    def legal_moves(self) -> list[tuple[int, int]]:
        """Every `(source, target)` that `move` accepts now, by source and then target."""
        return rules.legal_moves(self._timeline.position)

    def snapshot(self) -> dict[str, Any]:
        """The board and its counters, as a new dict.

        The keys are `slots`, `score`, `level`, `progress`, `merges`, `unlocked`, `deals`,
        `best_chain` and `over`.
        """
        position = self._timeline.position
        counters = "score", "level", "progress", "merges", "unlocked", "deals", "best_chain", "over"
        slots = [coins.copy() for coins in position.slots]
        return {"slots": slots} | {name: getattr(position, name) for name in counters}

    def statistics(self) -> dict[str, int]:
        """This game's `best_chain`, `highest_tier`, `merges` and `moves`."""
        position = self._timeline.position
        names = "best_chain", "highest_tier", "merges", "moves"
        return {name: getattr(position, name) for name in names}

    def history(self) -> pandas.DataFrame:
        """A table of the `deal`, `score`, `level` and `fill` just after each deal.

        `fill` is the share of the open capacity in use. The last row is the present. It needs
        pandas.
        """
        require("Game.history()", "pandas")
        import pandas

        return pandas.DataFrame(history.curve(self._timeline))

    def to_svg(self) -> str:
        """A flat picture of the board, which a notebook shows for a bare `Game`."""
        return draw(self._timeline.position)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        ending = ", over" if self.over else ""
        return f"<Game: seed {self.seed}, level {self.level}, score {self.score}{ending}>"

    # Copying and saving

    def copy(self) -> Game:
        """An independent game with the same past and the same deals ahead, and no listeners.

        The modules `copy` and `pickle` give the same.
        """
        return self._from_timeline(self._timeline)

    @atomic
    def fork(self, seed: int | None = None) -> Game:
        """This position with other deals ahead, which follow from `seed` or a random one.

        The fork keeps the game's past, its `seed` and a deal that is shown, and undo stops at the
        fork. It sets no best score and belongs to no challenge. For an unfinished game, forking is
        a hint.
        """
        fork = self._from_timeline(self._timeline.fork(parse_seed(seed)))
        self._note_assist("hint")
        return fork

    def at(self, count: int) -> Game:
        """A copy as it stood after `count` actions. `redo()` steps it forward."""
        timeline = self._timeline
        count = whole_number("count", count, 0, timeline.length, ValueError)
        return self._from_timeline(timeline.take_back(count))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game's record as JSON.

        The file is replaced whole or not at all, unless it is not a regular file.
        """
        record.save(path, self._timeline)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Game:
        """Open a saved game, or raise `RecordError` with the cause."""
        return cls._from_timeline(record.load(path))

    def to_code(self) -> str:
        """The whole game as a line of letters, digits and hyphens."""
        return codes.encode_game(self._timeline)

    @classmethod
    def from_code(cls, code: str) -> Game:
        """Replay a game's code, or raise `RecordError` with the cause."""
        return cls._from_timeline(codes.decode_game(code))

    @classmethod
    def _from_timeline(cls, timeline: Timeline, terms: Terms = FREE_PLAY) -> Game:
        """A game that goes on from `timeline`."""
        game: Game = cls.__new__(cls)
        game._begin(timeline, terms)
        return game

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __getstate__(self) -> str:
        # A pickle holds the versioned record, so it outlives changes to these classes.
        return record.encode(self._timeline.behind_veil())

    def __setstate__(self, state: str) -> None:
        self._begin(record.decode(state))


# What this package's widgets, bots and lab may do with a game, besides what its users may.

game_from = Game._from_timeline
take_action = Game._play
timed = Game._timed
note_assist = Game._note_assist
sign = Game._sign


def timeline_of(game: Game) -> Timeline:
    """The whole game as it stands, as a value that later play doesn't change."""
    return game._timeline


def terms_of(game: Game) -> Terms:
    """What the game may not do. Only a challenge's terms carry over to a copy."""
    return game._terms


def copy_for_bot(game: Game) -> Game:
    """A copy for a bot to try things on, with other deals ahead."""
    return game_from(game._timeline.veiled())
