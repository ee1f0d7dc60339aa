"""A review that is open in place of a board."""

from collections.abc import Callable
from typing import Any

from ...core.extras import Advice, why_no_lab
from ...kit import hosts
from ...kit.session import Session
from ..game import Game
from .review import Review
from .state import OpenReview

_IN_A_CELL = Advice(
    en="Here only a cell can open a review. Run Review(board.game), from coinrush_widget.",
    zh="在这里只能从单元格打开复盘。请运行 coinrush_widget 中的 Review(board.game)。",
)


class ReviewPlace:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._widget: Review | None = None
        self._obstacle: Advice | None = None

    def open(self, game: Game, board: Session[Any]) -> None:
        self.close()
        self._obstacle = why_no_lab() or (_IN_A_CELL if hosts.only_cells_make_widgets() else None)
        if not self._obstacle:
            self._widget = Review(game, language=board.language, theme=board.theme)
            self._widget.session.on_back = self.close
            self._widget.session.take_look_from(board)
        self._on_change()

    def close(self) -> None:
        widget, self._widget, self._obstacle = self._widget, None, None
        if widget:
            widget.close()
            self._on_change()

    def describe(self) -> OpenReview:
        widget = f"anywidget:{self._widget.model_id}" if self._widget else None
        return OpenReview(widget=widget, obstacle=self._obstacle)
