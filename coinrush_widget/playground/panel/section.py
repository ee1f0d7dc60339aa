"""What the panel's sections share: acting on the board, and showing notes beside controls."""

import html
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import ipywidgets

from ...core.errors import ConfigError, TextError, TextPosition, fault_of
from ...kit.traits import session_of
from ...rush.widget.board import CoinRush
from ..words import ENGLISH

Words = Mapping[str, str]


class Note:
    """Text beside a control: a lasting caption, and a remark on the last thing done to it."""

    def __init__(self) -> None:
        self.widget = ipywidgets.HTML().add_class("coinrush-note")
        self._caption = ""
        self._remark = ""

    def caption(self, text: str, *, is_alert: bool = False) -> None:
        classes = "coinrush-caption" + " coinrush-alert" * is_alert
        self._caption = f'<p class="{classes}">{html.escape(text)}</p>'
        self._write()

    def say(self, text: str) -> None:
        self._remark = f'<p class="coinrush-remark">{html.escape(text)}</p>'
        self._write()

    def explain(self, error: ValueError, words: Words) -> None:
        text = html.escape(in_words(error, words))
        excerpt = _excerpt(error.place) if isinstance(error, TextError) else ""
        self._remark = f'<p class="coinrush-remark coinrush-error">{text}{excerpt}</p>'
        self._write()

    def clear(self) -> None:
        self._remark = ""
        self._write()

    def _write(self) -> None:
        self.widget.value = self._caption + self._remark


def in_words(error: ValueError, words: Words) -> str:
    """Translate an error. One that `words` has no entry for keeps its English message."""
    fault = fault_of(error)
    if fault is None or f"error.{fault.kind}" not in words:
        return str(error)
    facts = dict(fault.facts)
    if "name" in facts:
        facts["name"] = words.get(str(facts["name"]), facts["name"])
    text = words[f"error.{fault.kind}"].format_map(facts)
    if isinstance(error, TextError):
        return words["error_at"].format(line=error.place.line, column=error.place.column, text=text)
    return text


def value_in_words(value: float | None, words: Words) -> str:
    """The value of a number, a limit or a switch."""
    if isinstance(value, bool):
        return words["switch.on" if value else "switch.off"]
    return words["off"] if value is None else f"{value:g}"


def _excerpt(place: TextPosition) -> str:
    return f"<code>{html.escape(place.before)}<mark>{html.escape(place.after)}</mark></code>"


class Section:
    """A group of controls that act on the board. Only `show` writes their values."""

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
        """Call `show`, and clear a remark that was about an earlier config."""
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

        # Take the browser's value under the lock, or `show` on a bot's thread could overwrite it.
        take_state = control.set_state
        control.set_state = lambda state: session_of(self.board).attempt(partial(take_state, state))
        control.observe(on_change, "value")

    def attempt(self, act: Callable[[], object], note: Note | None = None) -> None:
        """Act for the player. A refusal is explained in `note`, or else in the section's own."""
        session_of(self.board).attempt(partial(self._act_or_explain, act, note or self.note))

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


def set_style(widget: ipywidgets.DOMWidget, name: str, *, is_on: bool) -> None:
    (widget.add_class if is_on else widget.remove_class)(f"coinrush-{name}")


def row(*widgets: ipywidgets.Widget) -> ipywidgets.Box:
    return styled(ipywidgets.HBox(widgets), "row")
