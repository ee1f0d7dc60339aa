"""A review that is open in place of a board."""

from collections.abc import Callable
from typing import Annotated, Any

from typing_extensions import TypedDict

from ...core.extras import Advice, why_no_lab
from ...kit import hosts
from ...kit.session import Session
from ..game import Game
from ..reviewer import OPENERS

_IN_A_CELL = Advice(
    en="Here only a cell can open a review. Run Review(board.game), from coinrush_widget.",
    zh="在这里只能从单元格打开复盘。请运行 coinrush_widget 中的 Review(board.game)。",
)


class ReviewState(TypedDict):
    widget: Annotated[str | None, "The review to show in place of the board."]
    obstacle: Annotated[Advice | None, "Why the review that was asked for can't be had."]


class ReviewPlace:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._widget: Any = None
        self._obstacle: Advice | None = None

    def open(self, game: Game, board: Session[Any]) -> None:
        self.close()
        self._obstacle = why_no_lab() or (_IN_A_CELL if hosts.only_cells_make_widgets() else None)
        if not self._obstacle:
            self._widget = OPENERS["review"](
                game, self.close, language=board.language, theme=board.theme
            )
            self._widget.session.take_look_from(board)
        self._on_change()

    def close(self) -> None:
        widget, self._widget, self._obstacle = self._widget, None, None
        if widget:
            widget.close()
            self._on_change()

    def describe(self) -> ReviewState:
        widget = self._widget and f"anywidget:{self._widget.model_id}"
        return ReviewState(widget=widget, obstacle=self._obstacle)
