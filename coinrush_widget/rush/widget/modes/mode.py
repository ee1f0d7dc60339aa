"""What every mode does, and what it may ask of its board."""

import datetime
from abc import ABC, abstractmethod
from typing import Protocol

from ...actions import Action
from ...bots.master import Master
from ...bots.table import AnyBot
from ...events import Event
from ...game import Game, timeline_of
from ...position import Position
from ...puzzles.puzzle import Puzzle
from ..state import BoardState, PlayState


class Board(Protocol):
    """A board's session, as its modes see it."""

    master: Master | None
    player: str | None

    def changed(self, **news: object) -> None: ...

    def animate(self, mode: "Mode", events: tuple[Event, ...]) -> None: ...

    def start(self, game: Game) -> None: ...

    def show_game(self, game: Game) -> None: ...

    def show_puzzle(self, puzzle: Puzzle) -> None: ...

    def describe_play(self, game: Game) -> PlayState: ...


class Mode(ABC):
    """Something to play on a board. Each mode plays, hints and describes itself."""

    game: Game
    """The game that cells and the panel act on."""

    shows_game = True
    """Whether the tray shows `game`."""

    @property
    def position(self) -> Position:
        """The position that the tray shows."""
        return timeline_of(self.game).position

    @property
    def uncovered(self) -> "Mode":
        """The mode that shows `game`: this one, or the one that waits behind it."""
        return self

    def allows(self, intent: str) -> bool:
        """Whether a player may send that kind of intent."""
        return True

    @abstractmethod
    def play(self, action: Action) -> tuple[Event, ...]:
        """Take a cell's move or deal in `game`."""

    def play_by_hand(self, action: Action) -> None:
        """Take a player's move or deal on the tray."""
        self.play(action)

    def game_for_bot(self) -> Game:
        """Return the game that a bot may play, or raise `IllegalMoveError`."""
        return self.game

    @abstractmethod
    def new_game(self, seed: int | None) -> None:
        """Start again, from `seed` if one is given."""

    def correct_day(self, assumed: datetime.date) -> None:  # noqa: B027
        """Change an untouched daily of the `assumed` date for the player's own day's."""

    @abstractmethod
    def hint(self, bot: AnyBot) -> tuple[int, int] | None:
        """Show the hint that a cell asks of `bot`, and return its move. Needs no lock."""

    @abstractmethod
    def press_hint(self) -> None:
        """Show the hint that the Hint button asks for, now or when it has been found."""

    @abstractmethod
    def describe(self, scene: int) -> BoardState:
        """The state for a view to draw."""

    @abstractmethod
    def catch_up(self) -> None:
        """Take in any change to `game` that an interrupt has kept from this mode."""

    @abstractmethod
    def close(self) -> None:
        """Stop following `game`."""
