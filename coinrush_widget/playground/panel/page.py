"""The session of the panel's own script in the page, which does what ipywidgets can't."""

import functools
from typing import Annotated, Protocol

from typing_extensions import TypedDict

from ...kit.intents import Refusal, intent
from ...kit.session import Session
from ...kit.traits import Language
from ...rush.challenge import Challenge
from ...rush.config import LIMITS
from .editor import RulesEditor
from .section import Words
from .sliders import SLIDERS, HeldSlider

_code_of = functools.lru_cache(maxsize=4)(Challenge.to_code)  # It is asked for after every move.


class PageState(TypedDict):
    sliders: list[str]
    limits: Annotated[list[str], "The sliders whose last position is off."]
    off: Annotated[str, "The word for that."]
    canUndo: Annotated[bool, "The game's last action is a change of the config."]
    code: Annotated[str, "The challenge that Share copies."]
    seed: str


class PageListener(Protocol):
    @property
    def words(self) -> Words: ...
    def greet(self, language: Language) -> None: ...
    def hold(self, held: HeldSlider | None) -> None: ...
    def type_number(self, name: str, text: str) -> None: ...
    def enter_seed(self, text: str) -> None: ...


class PageSession(Session[PageState]):
    """Talks to js/src/panel, which draws Undo and Share.

    The script also styles the panel, names its sliders for screen readers and keeps keys from the
    notebook. It reports the browser's language, a slider that is being dragged, and what is typed.
    """

    script = "panel"

    def __init__(self, panel: PageListener, editor: RulesEditor) -> None:
        super().__init__()
        self._panel, self._editor = panel, editor

    def describe(self) -> PageState:
        challenge = self._editor.challenge
        return PageState(
            sliders=list(SLIDERS),
            limits=list(LIMITS),
            off=self._panel.words["off"],
            canUndo=self._editor.can_undo,
            code=_code_of(challenge),
            seed=str(challenge.seed),
        )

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

    @intent
    def on_undo(self) -> None:
        self._editor.undo()

    @intent
    def on_redo(self) -> None:
        self._editor.redo()


def _slider_name(name: str) -> str:
    if name not in SLIDERS:
        raise Refusal("illegal")
    return name
