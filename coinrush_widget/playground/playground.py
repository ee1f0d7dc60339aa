"""The board and its tuning panel, side by side."""

from typing import Any

import ipywidgets

from ..core.checks import true_or_false
from ..rush.config import GameConfig
from ..rush.game import Game
from ..rush.widget.board import CoinRush
from ..rush.widget.state import with_still_picture
from .forecast.forecast import Forecast
from .panel.panel import Panel


class Playground(ipywidgets.Box):  # type: ignore[misc]
    """A `CoinRush` board with a control for every config field, and a live forecast.

    It takes the board's arguments, and `forecast=False` to leave the forecast out.
    """

    def __init__(
        self, game: Game | GameConfig | None = None, *, forecast: bool = True, **options: Any
    ) -> None:
        forecast = true_or_false("forecast", forecast)
        self._board = CoinRush(game, **options)
        self._forecast = Forecast(self._board) if forecast else None
        self._panel = Panel(self._board, self._forecast)
        # The panel goes under the board when both no longer fit.
        stage = ipywidgets.VBox([self._board], layout={"flex": "3 1 560px", "max_width": "800px"})
        beside, *below = self._panel.cards
        beside.layout = {"flex": "2 1 330px", "max_width": "800px", "min_width": "0"}
        for card in below:
            card.layout = {"flex": "1 1 100%", "min_width": "0"}
        super().__init__(
            [stage, beside, *below],
            layout={"flex_flow": "row wrap", "align_items": "flex-start", "grid_gap": "8px"},
        )
        self.add_class("coinrush-playground")

    @property
    def board(self) -> CoinRush:
        return self._board

    @property
    def forecast(self) -> Forecast | None:
        """Its traits `bot` and `moves_per_deal` say who plays. `None` if it was turned off."""
        return self._forecast

    def close(self) -> None:
        if forecast := getattr(self, "_forecast", None):
            forecast.close()
        if board := getattr(self, "_board", None):  # There is none if an argument was refused.
            board.close()
        super().close()

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return with_still_picture(
            super()._repr_mimebundle_(**options), self._board.game.timeline.position
        )

    def __repr__(self) -> str:
        return "<Playground>"
