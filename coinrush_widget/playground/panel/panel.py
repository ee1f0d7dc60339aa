"""The tuning panel: its sections, kept in step with the board and its language."""

from functools import partial

import ipywidgets

from ...core.acting import atomic
from ...kit.backports import set_newer_trait
from ...kit.traits import Language, session_of
from ...kit.widget import GameWidget
from ...rush.widget.board import CoinRush
from ..editing import Reproducibility
from ..forecast.feel import FeelSession
from ..forecast.forecast import Forecast
from ..words import WORDS
from .controls import Colors, ConfigBox, PresetMenu, SeedBox, Statistics
from .editor import RulesEditor
from .page import PageSession
from .section import Words, styled
from .sliders import HeldSlider, Sliders
from .tables import TablesSession
from .tabs import Tabs


class Panel:
    """The controls, in `cards`: one box beside the board and, with a forecast, one below."""

    def __init__(self, board: CoinRush, forecast: Forecast | None) -> None:
        self._board = board
        self._forecast = forecast
        self._browser_language: Language = "en"
        self._shown_words: Words | None = None
        self._shown_config = board.game.config
        self._was_searching = False
        reproducibility = Reproducibility()
        feel = FeelSession(session_of(board), session_of(forecast)) if forecast else None
        self.feel = GameWidget(feel) if feel else None
        editor = RulesEditor(board, feel)
        page = PageSession(self, editor)
        page.take_look_from(session_of(board))
        self.page = GameWidget(page)
        self.tables = GameWidget(TablesSession(session_of(board), editor, self._preview))
        self.tabs = Tabs(board, editor)
        self.presets = PresetMenu(board, editor, styled(self.page, "page"))
        self.sliders = Sliders(board, editor)
        self.colors = Colors(board)
        self.json = ConfigBox(board, editor, reproducibility)
        self.seed = SeedBox(board, editor, reproducibility, self.json)
        self.statistics = Statistics(board)
        in_view = self.presets, self.tabs, self.sliders, self.colors, self.seed
        self._sections = (*in_view, self.json, self.statistics)
        drawers = [self.json.widget, self.statistics.widget]
        self.drawers = ipywidgets.Accordion(drawers, selected_index=None)
        self.cards = self._lay_out()

        self._show()
        page.follow(session_of(board), self._show)
        self.json.on_click(self.presets.reset, self.json.discard_edits)
        if feel:
            page.follow(feel, partial(self._show_proposal, feel))
        self.drawers.observe(self._on_drawer, "selected_index")

    def _lay_out(self) -> list[ipywidgets.Box]:
        pages = [*self.sliders.pages, styled(self.tables, "tables-place")]
        parts = [self.presets.widget, self.tabs.widget, *pages, self.sliders.note.widget]
        if self.feel:
            parts.append(styled(self.feel, "feel-place"))
        rules = styled(ipywidgets.VBox(parts), "rules")
        rest = [self.seed.widget, self.colors.widget, self.drawers]
        if self._forecast is None:
            return [_card([rules, *rest])]
        return [styled(_card([self._forecast, rules]), "tuning"), styled(_card(rest), "extras")]

    # What the page reports

    @property
    def words(self) -> Words:
        return WORDS[self._board.language or self._browser_language]

    def greet(self, language: Language) -> None:
        self._browser_language = language
        self._show()

    def hold(self, held: HeldSlider | None) -> None:
        """Preview a held slider, or nothing. Either ends a drag in the editors of tables."""
        self.sliders.hold(held)
        session_of(self.tables).on_release()

    def _preview(self) -> None:
        if self._forecast is not None:
            session_of(self._forecast).preview(
                session_of(self.tables).previewed or self.sliders.previewed
            )

    def type_number(self, name: str, text: str) -> None:
        self.sliders.type_number(name, text)

    def enter_seed(self, text: str) -> None:
        self.seed.enter(text)

    # Following the board

    @atomic
    def _show(self) -> None:
        if self._shown_words is not self.words:
            self._shown_words = words = self.words
            for section in self._sections:
                section.translate(words)
            set_newer_trait(self.drawers, "titles", (words["json"], words["statistics"]))
        if self._shown_config != self._board.game.config:
            self._shown_config = self._board.game.config
            self.hold(None)
        for section in self._sections:
            section.refresh()
        self._update_views()

    def _show_proposal(self, feel: FeelSession) -> None:
        if feel.is_searching and not self._was_searching:
            self.tabs.open("numbers")
        self._was_searching = feel.is_searching
        for section in self.presets, self.tabs, self.sliders, self.json:
            section.show()
        self._update_views()
        self._preview()

    def _update_views(self) -> None:
        session_of(self.page).changed()
        session_of(self.tables).changed()

    @atomic
    def _on_drawer(self, _change: object) -> None:
        index = self.drawers.children.index(self.statistics.widget)
        self.statistics.is_open = self.drawers.selected_index == index
        self.statistics.show()
        session_of(self._board).results.scores.refresh()


def _card(children: list[ipywidgets.Widget]) -> ipywidgets.Box:
    return styled(ipywidgets.VBox(children), "panel")
