"""The tuning panel: its sections, kept in step with the board and its language."""

from functools import partial
from typing import Annotated, Protocol

import ipywidgets
from typing_extensions import TypedDict

from ...core.acting import atomic
from ...kit.backports import set_newer_trait
from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...kit.traits import Language
from ...kit.widget import GameWidget
from ...rush.config import LIMITS
from ...rush.widget.board import CoinRush
from ..editing import Reproducibility
from ..forecast.feel import FeelSession
from ..forecast.forecast import Forecast
from .controls import Colors, ConfigBox, PresetMenu, SeedBox, Statistics
from .editor import RulesEditor
from .section import Words, styled
from .sliders import SLIDERS, HeldSlider, Sliders
from .tabs import Tabs
from .words import WORDS


class PageState(TypedDict):
    sliders: list[str]
    limits: Annotated[list[str], "The sliders whose last position is off."]
    off: Annotated[str, "The word for that."]


class PageListener(Protocol):
    @property
    def words(self) -> Words: ...
    def greet(self, language: Language) -> None: ...
    def hold(self, held: HeldSlider | None) -> None: ...
    def type_number(self, name: str, text: str) -> None: ...
    def enter_seed(self, text: str) -> None: ...


class PageSession(Session[PageState]):
    """Talks to the panel's script in the page (js/src/panel), which does what ipywidgets can't.

    The script styles the panel, names its sliders for screen readers and keeps keys from the
    notebook. It reports the browser's language, a slider that is being dragged, and what is typed.
    """

    script = "panel"

    def __init__(self, panel: PageListener) -> None:
        super().__init__()
        self._panel = panel

    def describe(self) -> PageState:
        return PageState(sliders=list(SLIDERS), limits=list(LIMITS), off=self._panel.words["off"])

    @intent
    def on_greet(self, language: Language) -> None:
        self._panel.greet(language)
        self._panel.hold(None)  # The page may have been reloaded in the middle of a drag.

    @intent
    def on_hold(self, name: str, value: float) -> None:
        """A slider is being dragged. Its own trait gets the value only on release."""
        self._panel.hold((_slider_name(name), value))

    @intent
    def on_release(self) -> None:
        self._panel.hold(None)

    @intent
    def on_type_number(self, name: str, text: str) -> None:
        self._panel.type_number(_slider_name(name), text)

    @intent
    def on_enter_seed(self, text: str) -> None:
        self._panel.enter_seed(text)


def _slider_name(name: str) -> str:
    if name not in SLIDERS:
        raise Refusal("illegal")
    return name


class Panel:
    """The controls, in `cards`: one box beside the board and, with a forecast, one below."""

    def __init__(self, board: CoinRush, forecast: Forecast | None) -> None:
        self._board = board
        self._forecast = forecast
        self._browser_language: Language = "en"
        self._shown_words: Words | None = None
        self._shown_config = board.game.config
        self._was_searching = False
        page = PageSession(self)
        page.take_look_from(board.session)
        self.page = GameWidget(page)
        reproducibility = Reproducibility()
        feel = FeelSession(board.session, forecast.session) if forecast else None
        self.feel = GameWidget(feel) if feel else None
        editor = RulesEditor(board, feel)
        self.tabs = Tabs(board, editor)
        self.presets = PresetMenu(board, editor, self.tabs.widget)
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
        page.follow(board.session, self._show)
        self.json.on_click(self.presets.reset, self.json.discard_edits)
        if forecast and feel:
            page.follow(feel, partial(self._show_proposal, feel))
            forecast.session.set_move_limit = partial(self.sliders.set_value, "move_limit")
        self.drawers.observe(self._on_drawer, "selected_index")

    def _lay_out(self) -> list[ipywidgets.Box]:
        parts = [self.presets.widget, self.sliders.widget, self.sliders.note.widget]
        if self.feel:
            parts.append(styled(self.feel, "feel-place"))
        rules = styled(ipywidgets.VBox([*parts, styled(self.page, "page")]), "rules")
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
        self.sliders.hold(held)
        self._preview()

    def _preview(self) -> None:
        if self._forecast is not None:
            self._forecast.session.preview(self.sliders.previewed)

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
            self.page.session.changed()
        if self._shown_config != self._board.game.config:
            self._shown_config = self._board.game.config
            self.hold(None)
        for section in self._sections:
            section.refresh()

    def _show_proposal(self, feel: FeelSession) -> None:
        if feel.is_searching and not self._was_searching:
            self.tabs.open("numbers")
        self._was_searching = feel.is_searching
        for section in self.presets, self.tabs, self.sliders, self.json:
            section.show()
        self._preview()

    @atomic
    def _on_drawer(self, _change: object) -> None:
        index = self.drawers.children.index(self.statistics.widget)
        self.statistics.is_open = self.drawers.selected_index == index
        self.statistics.show()
        self._board.session.results.scores.refresh()


def _card(children: list[ipywidgets.Widget]) -> ipywidgets.Box:
    return styled(ipywidgets.VBox(children), "panel")
