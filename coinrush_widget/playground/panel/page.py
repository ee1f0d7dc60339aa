"""The panel's own script in the page (js/src/panel), which does what ipywidgets can't.

It styles the panel, names its sliders for screen readers, keeps keys from the notebook, and reports
the browser's language and a slider that is being dragged.
"""

from collections.abc import Callable

from typing_extensions import TypedDict

from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...kit.traits import Language
from .sliders import SLIDERS

HeldSlider = tuple[str, float]


class PageState(TypedDict):
    sliders: list[str]


class PageSession(Session[PageState]):
    script = "panel"

    def __init__(
        self, on_language: Callable[[Language], None], on_held: Callable[[HeldSlider | None], None]
    ) -> None:
        super().__init__()
        self._on_language = on_language
        self._on_held = on_held

    def describe(self) -> PageState:
        return PageState(sliders=list(SLIDERS))

    @intent
    def on_greet(self, language: Language) -> None:
        self._on_language(language)
        self._on_held(None)  # The page may have been reloaded in the middle of a drag.

    @intent
    def on_hold(self, name: str, value: float) -> None:
        """A slider's own trait hears of its value only when it is released."""
        if name not in SLIDERS:
            raise Refusal("illegal")
        self._on_held((name, value))

    @intent
    def on_release(self) -> None:
        self._on_held(None)
