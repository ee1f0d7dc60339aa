"""The panel's own script in the page (js/src/panel), which does what ipywidgets can't.

It styles the panel, names its sliders for screen readers and keeps keys from the notebook. It
reports the browser's language, a slider that is being dragged, and what is typed.
"""

from typing import Annotated, Protocol

from typing_extensions import TypedDict

from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...kit.traits import Language
from ...rush.config import LIMITS, NUMBERS
from .notes import Words
from .sliders import HeldSlider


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
    script = "panel"

    def __init__(self, panel: PageListener) -> None:
        super().__init__()
        self._panel = panel

    def describe(self) -> PageState:
        return PageState(sliders=list(NUMBERS), limits=list(LIMITS), off=self._panel.words["off"])

    @intent
    def on_greet(self, language: Language) -> None:
        self._panel.greet(language)
        self._panel.hold(None)  # The page may have been reloaded in the middle of a drag.

    @intent
    def on_hold(self, name: str, value: float) -> None:
        """A slider's own trait hears of its value only when it is released."""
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
    if name not in NUMBERS:
        raise Refusal("illegal")
    return name
