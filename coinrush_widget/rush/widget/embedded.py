"""A review or a replay, shown in place of the board that opened it."""

from collections.abc import Callable
from typing import Any

from ...extras import Advice
from ...kit import hosts
from ...kit.session import Session
from ...kit.traits import session_of
from ..bots.master import Master
from ..game import Game, timeline_of
from ..review.judge import master_of_game
from .replay import Replay
from .review import Review
from .state import OpenReview

_IN_A_CELL = Advice(
    en="Here only a cell can open that. Run Review(board.game), or Review or Replay with "
    "one of played_games(), from coinrush_widget.",
    zh="在这里只能从单元格打开。请运行 coinrush_widget 中的 Review(board.game)，"
    "或把 played_games() 中的一局交给 Review 或 Replay。",
)


class EmbeddedReview:
    """The review or replay that is open in place of the board, or why none can be opened."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._widget: Review | Replay | None = None
        self._obstacle: Advice | None = None

    def open(self, game: Game, own_master: Master | None, board: Session[Any]) -> None:
        self.close()
        if hosts.only_cells_make_widgets():
            self._obstacle = _IN_A_CELL
        else:
            master = master_of_game(timeline_of(game), own_master)
            self._widget = Review(game, judge=master, language=board.language, theme=board.theme)
            session_of(self._widget).on_back = self.close
            session_of(self._widget).take_look_from(board)
        self._on_change()

    def open_replay(self, game: Game, board: Session[Any]) -> None:
        self.close()
        if hosts.only_cells_make_widgets():
            self._obstacle = _IN_A_CELL
        else:
            self._widget = Replay(game, language=board.language, theme=board.theme)
            session_of(self._widget).take_look_from(board)
        self._on_change()

    def close(self) -> None:
        widget, self._widget, self._obstacle = self._widget, None, None
        if widget:
            widget.close()
            self._on_change()

    def describe(self) -> OpenReview:
        widget = f"anywidget:{self._widget.model_id}" if self._widget else None
        is_replay = isinstance(self._widget, Replay)
        return OpenReview(widget=widget, isReplay=is_replay, obstacle=self._obstacle)
