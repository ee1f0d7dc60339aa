"""The panel as a whole: its sections, kept in step with the board and its language."""

import ipywidgets

from ...core.acting import atomic
from ...kit.traits import Language
from ...kit.widget import GameWidget
from ...rush.widget.board import CoinRush
from ..forecast.forecast import Forecast
from .boxes import JsonBox, SeedBox
from .colors import Colors
from .page import HeldSlider, PageSession
from .section import Note, styled
from .sliders import Presets, Sliders, slider_changes
from .statistics import Statistics
from .text import WORDS


class Panel:
    """`cards` is one box, or with a forecast two: what belongs beside the board, and the rest."""

    def __init__(self, board: CoinRush, forecast: Forecast | None) -> None:
        self._board = board
        self._forecast = forecast
        self._browser_language: Language = "en"
        self._shown_language: Language | None = None
        self._shown_config = board.game.config
        page = PageSession(self._on_browser_language, self._preview)
        page.take_look_from(board.session)
        self.page = GameWidget(page)
        self.note = Note(board)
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

        self._show()
        page.follow(board.session, self._show)
        self.json.on_click(self.presets.reset, self.json.discard_edits)
        self.drawers.observe(self._on_drawer, "selected_index")

    def _lay_out(self) -> list[ipywidgets.Box]:
        rules = [self.presets.widget, self.sliders.widget, self.page]
        rest = [self.colors.widget, self.seed.widget]
        if self._forecast is None:
            return [_card([*rules, *rest, self.note.widget, self.drawers])]
        controls = styled(ipywidgets.VBox(rules), "rules")
        return [
            styled(_card([styled(self._forecast, "forecast-place"), controls]), "tuning"),
            styled(_card([self.note.widget, *rest, self.drawers]), "extras"),
        ]

    def _preview(self, held: HeldSlider | None) -> None:
        if self._forecast is not None:
            config = self._board.game.config
            self._forecast.session.preview(held and config.replace(**slider_changes(config, *held)))

    def _on_browser_language(self, language: Language) -> None:
        self._browser_language = language
        self._show()

    @atomic
    def _show(self) -> None:
        language = self._board.language or self._browser_language
        if language != self._shown_language:
            self._shown_language, words = language, WORDS[language]
            for section in self._sections:
                section.translate(words)
            self.drawers.titles = words["json"], words["statistics"]
        if self._shown_config != self._board.game.config:
            self._shown_config = self._board.game.config
            self._preview(None)
        self.note.show()
        for section in self._sections:
            section.show()

    @atomic
    def _on_drawer(self, _change: object) -> None:
        index = self.drawers.children.index(self.statistics.widget)
        self.statistics.is_open = self.drawers.selected_index == index
        self.statistics.show()
        self._board.session.scores.refresh()


def _card(children: list[ipywidgets.Widget]) -> ipywidgets.Box:
    return styled(ipywidgets.VBox(children), "panel")
