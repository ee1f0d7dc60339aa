"""A puzzle, in front of the player's own game."""

import datetime

from ....core.acting import atomic
from ....core.errors import IllegalMoveError
from ....core.listeners import Follower
from ...actions import Action
from ...bots.table import AnyBot
from ...events import Event
from ...game import Game, take_action
from ...puzzles.play import PuzzlePlay
from ...puzzles.puzzle import Puzzle, is_shipped
from ...saved.puzzle_log import PuzzleEntry
from ..puzzles import PuzzleLog, describe_puzzle
from ..state import BoardState, describe_position
from .mode import Board, Mode


class PuzzleMode(Mode):
    """`log` is the player's. A home-made puzzle has one of its own, whatever its number."""

    def __init__(
        self, board: Board, puzzle: Puzzle, colors: tuple[str, ...], own: Mode, log: PuzzleLog
    ) -> None:
        self._board = board
        self._own = own
        self._log = log if is_shipped(puzzle) else PuzzleLog()
        self._is_practice = False
        self.puzzle = PuzzlePlay(puzzle, colors, self._note)
        self.game = self.puzzle.game
        self._unsubscribe = self.game.subscribe(Follower(self._on_events))

    def play(self, action: Action) -> tuple[Event, ...]:
        self.puzzle.check(action)
        return take_action(self.game, action)

    def game_for_bot(self) -> Game:
        raise IllegalMoveError("a bot can't play a puzzle on the board; use puzzle.start()")

    def new_game(self, seed: int | None) -> None:
        if seed is None:
            atomic(self.puzzle.start_over)()
        else:
            self._own.new_game(seed)

    def correct_day(self, assumed: datetime.date) -> None:
        is_daily = self.puzzle.puzzle in (Puzzle.daily(assumed), Puzzle.daily())
        if is_daily and not (self.game.can_undo or self.game.can_redo):
            self._board.show_puzzle(Puzzle.daily())

    def hint(self, bot: AnyBot) -> tuple[int, int] | None:
        return self._give_hint()

    def press_hint(self) -> None:
        self._give_hint()

    @atomic
    def _give_hint(self) -> tuple[int, int] | None:
        """Show the puzzle's next hint, and return the move once a hint has given all of it."""
        step, move = self.puzzle.give_hint()
        self._board.changed()
        return move if step == "move" else None

    def describe(self, scene: int) -> BoardState:
        state = describe_position(self.puzzle.position, scene)
        state["play"] = self._board.describe_play(self.game)
        state["puzzle"] = describe_puzzle(self.puzzle, self._log, self._is_practice)
        return state

    def catch_up(self) -> None:
        self._on_events(())

    def close(self) -> None:
        self._unsubscribe()

    def _note(self, entry: PuzzleEntry) -> None:
        self._is_practice = not self._log.add(entry)

    def _on_events(self, events: tuple[Event, ...]) -> None:
        self.puzzle.follow()
        self._board.animate(self, events)
