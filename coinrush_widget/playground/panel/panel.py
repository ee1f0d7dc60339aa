"""The panel as a whole: its sections, kept in step with the board and its language."""

import ipywidgets

from ...rush.widget.board import CoinRush
from ..forecast.forecast import Forecast
from .boxes import JsonBox, SeedBox
from .colors import Colors
from .page import Companion
from .section import Note, styled
from .sliders import Presets, Sliders, slider_changes
from .statistics import Statistics
from .text import WORDS


class Panel:
    """`cards` is one box, or with a forecast two: what belongs beside the board, and the rest."""

    def __init__(self, board: CoinRush, forecast: Forecast | None) -> None:
        self._board = board
        self._forecast = forecast
        self._companion = Companion(board._lock)
        self.note = Note()
        self.presets = Presets(board, self.note)
        self.sliders = Sliders(board, self.note)
        self.colors = Colors(board, self.note)
        self.seed = SeedBox(board, self.note)
        self.json = JsonBox(board, self.note)
        self.statistics = Statistics(board, self.note)
        in_view = self.presets, self.sliders, self.colors, self.seed
        self._sections = (*in_view, self.json, self.statistics)
        self.drawers = ipywidgets.Accordion([self.json.widget, self.statistics.widget])
        self.cards = self._lay_out()

        self._shown_config = board.game.config

        self._translate()
        self.presets.reset.on_click(lambda _: self.json.discard_edits())
        board._watchers.append(self._show)
        board.observe(self._translate, "language")
        self._companion.observe(self._translate, "browser_language")
        self.drawers.observe(self._on_drawer, "selected_index")
        self._companion.observe(self._preview, "held")

    def _lay_out(self) -> list[ipywidgets.Box]:
        rules = [self.presets.widget, self.sliders.widget, self._companion]
        rest = [self.colors.widget, self.seed.widget]
        if self._forecast is None:
            return [_card([*rules, *rest, self.note.widget, self.drawers])]
        controls = styled(ipywidgets.VBox(rules), "rules")
        return [
            styled(_card([styled(self._forecast, "forecast-place"), controls]), "tuning"),
            styled(_card([self.note.widget, *rest, self.drawers]), "extras"),
        ]

    def _preview(self, _change: object = None) -> None:
        if self._forecast is not None:
            config, held = self._board.game.config, self._companion.held
            self._forecast._preview(held and config.replace(**slider_changes(config, *held)))

    def _show(self) -> None:
        if self._shown_config != self._board.game.config:
            self._shown_config = self._board.game.config
            self.note.clear()  # It spoke of the config before.
            self._companion.held = None
        for section in self._sections:
            section.show()

    def _translate(self, _change: object = None) -> None:
        with self._board._lock:
            words = WORDS[self._board.language or self._companion.browser_language]
            for section in self._sections:
                section.translate(words)
            self.drawers.titles = words["json"], words["statistics"]
            self._show()

    def _on_drawer(self, _change: object) -> None:
        with self._board._lock:
            index = self.drawers.children.index(self.statistics.widget)
            self.statistics.is_open = self.drawers.selected_index == index
            self.statistics.show()


def _card(children: list[ipywidgets.Widget]) -> ipywidgets.Box:
    return styled(ipywidgets.VBox(children), "panel")
