"""The board and its tuning panel, side by side."""

from typing import Any

import ipywidgets

from ..rush.config import GameConfig
from ..rush.game import Game
from .board import CoinRush
from .panel.panel import Panel
from .picture import with_still_picture


class Playground(ipywidgets.Box):  # type: ignore[misc]
    """A `CoinRush` board with a control for every config field. It takes the board's arguments."""

    def __init__(self, game: Game | GameConfig | None = None, **options: Any) -> None:
        self._board = CoinRush(game, **options)
        self._panel = Panel(self._board)
        # The panel goes under the board when both no longer fit.
        stage = ipywidgets.VBox([self._board], layout={"flex": "100 1 560px", "max_width": "800px"})
        self._panel.widget.layout = {"flex": "1 1 320px", "max_width": "800px", "min_width": "0"}
        super().__init__(
            [stage, self._panel.widget],
            layout={"flex_flow": "row wrap", "align_items": "flex-start", "grid_gap": "8px"},
        )

    @property
    def board(self) -> CoinRush:
        return self._board

    def close(self) -> None:
        if board := getattr(self, "_board", None):  # There is none if an argument was refused.
            board.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(super()._repr_mimebundle_(**options), self._board.game._position)

    def __repr__(self) -> str:
        return "<Playground>"
