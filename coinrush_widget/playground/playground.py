"""The board and its tuning panel, side by side."""

import os
from collections.abc import Iterator
from typing import Any

import ipywidgets
from typing_extensions import Unpack

from ..core.checks import true_or_false
from ..kit import hosts
from ..kit.backports import Displayed
from ..kit.cells import join_cell, note_displayed
from ..kit.traits import session_of
from ..kit.widget import GameWidget
from ..rush.challenge import Challenge
from ..rush.config import GameConfig
from ..rush.game import Game
from ..rush.puzzles.puzzle import Puzzle
from ..rush.widget.board import BoardOptions, BoardTraits, CoinRush
from .forecast.forecast import Forecast, ForecastSession
from .panel.panel import Panel


class Playground(BoardTraits, Displayed, ipywidgets.Box):  # type: ignore[misc]
    """A `CoinRush` board with a control for every config field, and a live forecast.

    It has the board's arguments and traits, and `forecast=False` to leave the forecast out.
    """

    def __init__(
        self,
        game: Game | GameConfig | Challenge | Puzzle | None = None,
        *,
        seed: int | None = None,
        player: str | None = None,
        autosave: str | os.PathLike[str] | None = None,
        keep: str | os.PathLike[str] | None = None,
        forecast: bool = True,
        **options: Unpack[BoardOptions],
    ) -> None:
        forecast = true_or_false("forecast", forecast)
        self._board = board = CoinRush(
            game, seed=seed, player=player, autosave=autosave, keep=keep, **options
        )
        self._show_traits_of(session_of(board))
        self._forecast = Forecast(ForecastSession(session_of(board))) if forecast else None
        self._panel = Panel(board, self._forecast)
        # The panel goes under the board when both no longer fit.
        stage = ipywidgets.VBox([board], layout={"flex": "3 1 545px", "max_width": "800px"})
        beside, *below = self._panel.cards
        # Under a forecast, the sliders are only as tall as the board if they have three columns.
        beside.layout.flex = "1 1 435px" if forecast else "2 1 330px"
        beside.layout.max_width = "800px"
        for card in below:
            card.layout.flex = "1 1 100%"
        for card in self._panel.cards:
            card.layout.min_width = "0"
        super().__init__(
            [stage, beside, *below],
            layout={"flex_flow": "row wrap", "grid_gap": "8px"},
        )
        self.add_class("coinrush-playground")
        # Unused colour pickers and notes are in no box, but must be closed too.
        notes = self._panel.statistics.note.widget, self._panel.tabs.note.widget
        roots = *self.children, *self._panel.colors.pickers, *notes
        for part in self.layout, *(part for root in roots for part in _with_parts(root)):
            hosts.answer_during_cells(part)
            if part is not board:
                self._until_closed(part.close)
        join_cell(self, _make_stand_in)

    @property
    def board(self) -> CoinRush:
        """The `CoinRush` that is shown."""
        return self._board

    @property
    def forecast(self) -> Forecast | None:
        """The forecast, or None if it is off. Its `bot` and `moves_per_deal` say who plays."""
        return self._forecast

    def close(self) -> None:
        """Close the board, the forecast and every control."""
        super().close()
        self._release()
        self._board.close()

    def __del__(self) -> None:
        self._release()  # Not the board, which the user's code may hold by itself.

    def _repr_mimebundle_(self, **options: Any) -> Any:
        # The board adds a still picture, and the metadata that Colab needs to load anywidget.
        data, metadata = self._board._repr_mimebundle_(**options)
        note_displayed(self, in_place_of=self._board)
        view = {"application/vnd.jupyter.widget-view+json": self.get_view_spec()}
        return data | view | {"text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        return "<Playground>"


def _make_stand_in(comm: Any, successor: Playground) -> ipywidgets.Widget:
    box = ipywidgets.Box(successor.children, comm=comm, layout=successor.layout)
    return box.add_class("coinrush-playground")


def _with_parts(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    """A widget, and the widgets that ipywidgets leaves open when it is closed."""
    yield widget
    if not isinstance(widget, GameWidget):
        yield from (getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name))
        for child in getattr(widget, "children", ()):
            yield from _with_parts(child)
