"""What the parts of the panel share."""

import html
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets

from ...core.errors import ConfigError
from ...rush.widget.board import CoinRush

Words = Mapping[str, str]


class Section:
    """Some controls. They act on the board, and `show` alone writes to them."""

    widget: ipywidgets.Widget

    def __init__(self, board: CoinRush, note: "Note") -> None:
        self.board = board
        self.note = note

    def show(self) -> None:
        """Make the controls agree with the game."""
        raise NotImplementedError

    def translate(self, words: Words) -> None:
        raise NotImplementedError

    def on_click(self, button: ipywidgets.Button, act: Callable[[], object]) -> None:
        button.on_click(lambda _: self._attempt(act))

    def on_input(
        self, control: ipywidgets.Widget, shown: Callable[[], object], act: Callable[[Any], object]
    ) -> None:
        """Call `act` when `control` gets any value but the one that `show` would give it."""

        def on_change(change: Any) -> None:
            if change.new != shown():
                self._attempt(lambda: act(change.new))

        # Locked, or a move on another thread could have `show` overwrite the browser's value.
        take_state = control.set_state
        control.set_state = lambda state: self.board.session.attempt(partial(take_state, state))
        control.observe(on_change, "value")

    def _attempt(self, act: Callable[[], object]) -> None:
        self.board.session.attempt(partial(self._act_or_explain, act))

    def _act_or_explain(self, act: Callable[[], object]) -> None:
        self.note.clear()
        try:
            act()
        except ConfigError as error:
            self.note.say(str(error), is_error=True)
            if self.board.game.terms.why_rules_are_fixed:
                self.show()  # No change is allowed, so the control goes back.


class Note:
    """The panel's one line of feedback. It goes when the config that it spoke of does."""

    def __init__(self, board: CoinRush) -> None:
        self.widget = styled(ipywidgets.HTML(), "note")
        self._board = board
        self._config = board.game.config

    def say(self, text: str, *, is_error: bool = False) -> None:
        tone = "error" if is_error else "info"
        self.widget.value = f'<p class="coinrush-{tone}">{html.escape(text)}</p>'
        self._config = self._board.game.config

    def show(self) -> None:
        if self._config != self._board.game.config:
            self.clear()

    def clear(self) -> None:
        self.widget.value = ""


def styled(widget: ipywidgets.DOMWidget, name: str) -> Any:
    return widget.add_class(f"coinrush-{name}")
