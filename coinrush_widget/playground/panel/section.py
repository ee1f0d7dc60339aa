"""What the parts of the panel share."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from ...core.errors import ConfigError, TextError
from ...rush.widget.board import CoinRush
from .notes import Note, Words
from .text import ENGLISH


class Section:
    """Some controls. They act on the board, and `show` alone writes to them."""

    widget: ipywidgets.Widget

    def __init__(self, board: CoinRush) -> None:
        self.board = board
        self.words: Words = ENGLISH
        self.note = Note()
        self._remarked: Note | None = None
        self._remarked_config = board.game.config

    def show(self) -> None:
        """Make the controls agree with the game."""
        raise NotImplementedError

    def translate(self, words: Words) -> None:
        self.words = words
        self._withdraw_remark()

    def refresh(self) -> None:
        """A remark goes when the config that it spoke of does."""
        if self._remarked_config != self.board.game.config:
            self._withdraw_remark()
        self.show()

    def on_click(self, button: ipywidgets.Button, act: Callable[[], object]) -> None:
        button.on_click(lambda _: self.attempt(act))

    def on_input(
        self,
        control: ipywidgets.Widget,
        shown: Callable[[], object],
        act: Callable[[Any], object],
        note: Note | None = None,
    ) -> None:
        """Call `act` when `control` gets any value but the one that `show` would give it."""

        def on_change(change: Any) -> None:
            if change.new != shown():
                self.attempt(lambda: act(change.new), note)

        # Locked, or a move on another thread could have `show` overwrite the browser's value.
        take_state = control.set_state
        control.set_state = lambda state: self.board.session.attempt(partial(take_state, state))
        control.observe(on_change, "value")

    def attempt(self, act: Callable[[], object], note: Note | None = None) -> None:
        """Act for the player. A refusal is explained in `note`, or else in the section's own."""
        self.board.session.attempt(partial(self._act_or_explain, act, note or self.note))

    def _act_or_explain(self, act: Callable[[], object], note: Note) -> None:
        self._withdraw_remark()
        try:
            act()
        except (ConfigError, TextError) as error:
            note.explain(error, self.words)
        self._remarked, self._remarked_config = note, self.board.game.config
        self.show()  # A control whose value was refused goes back.

    def _withdraw_remark(self) -> None:
        if self._remarked:
            self._remarked.clear()
        self._remarked = None


def styled(widget: ipywidgets.DOMWidget, name: str) -> Any:
    return widget.add_class(f"coinrush-{name}")


def row(*widgets: ipywidgets.Widget) -> ipywidgets.Box:
    return styled(ipywidgets.HBox(widgets), "row")
