"""What each of a player's intents does to a board."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...core.errors import IllegalMoveError
from ...kit.widget import Intent, Refusal
from ..actions import Action, Deal, apply, parse_move
from .autoplay import parse_speed

if TYPE_CHECKING:
    from .board import CoinRush


class BoardIntents:
    def __init__(self, board: CoinRush) -> None:
        self._board = board
        self._game_began_at = 0
        self._last_mover: str | None = None
        self._last_move_at = 0
        self._last_move_by_another_at = 0
        self.handlers: dict[str, Callable[[Intent], object]] = {
            "move": self._move,
            "deal": lambda intent: self._play(intent, Deal()),
            "undo": self._undo,
            "redo": self._redo,
            "hint": self._hint,
            "new_game": self._new_game,
            "autoplay": self._autoplay,
            "stop_autoplay": lambda _: board.stop_autoplay(),
            "start_tutorial": lambda _: board._start_tutorial(),
            "end_tutorial": lambda _: board._end_tutorial(),
        }

    def note_new_game(self, revision: int) -> None:
        self._game_began_at = revision

    def note_coins_moved(self, revision: int, view: str | None) -> None:
        """`view` is None for a cell, a slider or a bot."""
        if view != self._last_mover:
            self._last_move_by_another_at = self._last_move_at
        self._last_mover, self._last_move_at = view, revision

    def _move(self, intent: Intent) -> None:
        # A view may run ahead of its own actions, but not move coins that another has changed.
        is_own_streak = intent.view == self._last_mover
        if intent.seen < (self._last_move_by_another_at if is_own_streak else self._last_move_at):
            raise Refusal("stale")
        try:
            move = parse_move(intent.details.get("source"), intent.details.get("target"))
        except IllegalMoveError:
            raise Refusal("illegal") from None
        self._play(intent, move)

    def _play(self, intent: Intent, action: Action) -> None:
        board = self._board
        self.require(intent, True, in_tutorial=True)
        if board._tutorial:
            if action != board._tutorial.expected:
                raise Refusal("lesson")
            board._show(board._tutorial.play(action))
            return
        try:
            # Tried on a copy, so that an observer's own illegal move isn't taken for a refusal.
            apply(action, board.game.timeline.position.copy())
        except IllegalMoveError:
            raise Refusal("illegal") from None
        board.game.play(action)

    def _undo(self, intent: Intent) -> None:
        self.require(intent, self._board.game.can_undo)
        self._board._drop_autoplay()
        self._board.undo()

    def _redo(self, intent: Intent) -> None:
        self.require(intent, self._board.game.can_redo)
        self._board.redo()

    def _hint(self, intent: Intent) -> None:
        self.require(intent, not self._board.game.over)
        self._board.hint()

    def _new_game(self, intent: Intent) -> None:
        self.require(intent, True)
        self._board.new_game()

    def _autoplay(self, intent: Intent) -> None:
        self.require(intent, not self._board.game.over)
        try:
            speed = parse_speed(intent.details.get("speed"))
        except ValueError:
            raise Refusal("illegal") from None
        if self._board._autoplay:
            self._board._autoplay.speed = speed
        else:
            self._board.autoplay(speed=speed)

    def require(self, intent: Intent, possible: bool, *, in_tutorial: bool = False) -> None:
        if intent.seen < self._game_began_at:
            raise Refusal("stale")
        if self._board._tutorial and not in_tutorial:
            raise Refusal("lesson")
        if not possible:
            raise Refusal("illegal")
