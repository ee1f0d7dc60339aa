"""A control for each rule: a slider for a `Number`, and a checkbox for a `Switch`."""

import re
import unicodedata
from functools import partial
from typing import Any

import ipywidgets

from ...core.checks import Number
from ...core.errors import ConfigError
from ...kit.backports import set_newer_trait
from ...kit.traits import session_of
from ...rush.config import RULES, GameConfig, Switch, overridden, parse_field
from ...rush.rules import stacks_in_a_deal
from ...rush.widget.board import CoinRush
from ..editing import why_locked
from ..words import WORDS
from .editor import RulesEditor
from .section import Note, Section, Words, in_words, set_style, styled, value_in_words
from .tabs import TABS

HeldSlider = tuple[str, float]

_OFF_SPELLINGS = {"", "none", "null", *(words["off"] for words in WORDS.values())}

SLIDERS = {name: it for name, it in RULES.items() if isinstance(it, Number)}
SWITCHES = tuple(name for name, it in RULES.items() if isinstance(it, Switch))
_NEED_A_MOVE_LIMIT = "chain_refund", "saved_moves"
# The usual captions of these sliders are untrue under an own rule.
_REWORDED_BY = {"level_up_frequency": "open_slots", "score_multiplier": "points"}


class Sliders(Section):
    """The controls, on a page for each tab, and a note that says whether the rules can change."""

    def __init__(self, board: CoinRush, editor: RulesEditor) -> None:
        super().__init__(board)
        self._editor = editor
        self.sliders = {name: _slider(name, number) for name, number in SLIDERS.items()}
        self.switches = {name: styled(ipywidgets.Checkbox(indent=False), name) for name in SWITCHES}
        self._controls = self.sliders | self.switches
        self.notes = {name: Note() for name in self._controls}
        self.pages = [self._page(tab) for tab in ("numbers", "mechanics")]
        self._held: HeldSlider | None = None
        for name, control in self._controls.items():
            position, release = partial(self._position, name), partial(self._release, name)
            self.on_input(control, position, release, self.notes[name])

    def _page(self, tab: str) -> ipywidgets.Widget:
        cells = [
            ipywidgets.VBox([control, self.notes[name].widget])
            for name, control in self._controls.items()
            if name in TABS[tab]
        ]
        return styled(styled(ipywidgets.VBox(cells), "sliders"), f"page-{tab}")

    @property
    def previewed(self) -> GameConfig | None:
        """The config that releasing the held slider would give, or else the proposal."""
        if self._held is None:
            return self._editor.proposal
        name, position = self._held
        return _with_value(self._editor.shown, name, _value_at(name, position))

    def hold(self, held: HeldSlider | None) -> None:
        if held:
            parse_field(held[0], _value_at(*held))
            self._withdraw_remark()
            self._editor.stop_search()  # A search would move the held slider.
        self._held = held
        self._show_captions()

    def type_number(self, name: str, text: str) -> None:
        self.attempt(lambda: self.set_value(name, _read_typed(name, text)), self.notes[name])

    def _position(self, name: str) -> object:
        value = getattr(self._editor.shown, name)
        return _last_position(SLIDERS[name]) if value is None else value

    def _release(self, name: str, position: float) -> None:
        self.set_value(name, _value_at(name, position) if name in SLIDERS else position)

    def set_value(self, name: str, value: float | None) -> None:
        old = self._editor.shown
        new = _with_value(old, name, value)
        self._editor.adjust(new)
        for other in "slot_capacity", "merge_threshold":
            if other != name and getattr(new, other) != getattr(old, other):
                self.notes[name].say(self.words[f"{other}.followed"].format(value=value))

    def show(self) -> None:
        lock, replaced = why_locked(session_of(self.board)), overridden(self._editor.shown)
        for name, control in self._controls.items():
            control.value = self._position(name)
            control.disabled = lock is not None or name in replaced
        status = in_words(ConfigError(lock), self.words) if lock else self.words["sliders.help"]
        self.note.caption(status, is_alert=lock is not None)
        self._show_captions()

    def _show_captions(self) -> None:
        own, shown = self.board.game.config, self._editor.shown
        config = self.previewed or own
        replaced = overridden(shown)
        for name, control in self._controls.items():
            is_proposed = getattr(shown, name) != getattr(own, name)
            is_idle = name in _NEED_A_MOVE_LIMIT and config.move_limit is None
            is_on_in_vain = is_idle and bool(getattr(config, name)) and name not in replaced
            if name in replaced:
                caption = self.words[f"{replaced[name]}.decides"]
            elif is_proposed and not is_on_in_vain:
                value = value_in_words(getattr(own, name), self.words)
                caption = self.words["was"].format(value=value)
            else:
                caption = self.words["needs_move_limit"] if is_idle else self._caption(name, config)
            set_style(control, "proposed", is_on=is_proposed)
            self.notes[name].caption(caption, is_alert=is_on_in_vain)

    def _caption(self, name: str, config: GameConfig) -> str:
        if getattr(config, _REWORDED_BY.get(name, ""), None):
            return self.words[f"{name}.caption.own"]
        caption = self.words[f"{name}.caption"]
        if name != "deal_batch_multiplier":
            return caption
        now, late = (
            _span(*stacks_in_a_deal(config, level))
            for level in (self.board.game.level, config.tables.deal_table[-1].first_level)
        )
        return (caption if now != late else self.words["stacks"]).format(now=now, late=late)

    def translate(self, words: Words) -> None:
        super().translate(words)
        for name, control in self._controls.items():
            span = f", {_span(SLIDERS[name].low, SLIDERS[name].high)}" if name in SLIDERS else ""
            control.description = words[name]
            set_newer_trait(control, "tooltip", f"{words[f'{name}.help']} ({name}{span})")


def _span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g}\N{EN DASH}{high:g}"


def _last_position(number: Number) -> float:
    """A slider's highest position. For a limit, that is one past its range, and means off."""
    return number.high + 1 if number.can_be_off else number.high


def _value_at(name: str, position: float) -> float | None:
    number = SLIDERS[name]
    if number.can_be_off and position == _last_position(number):
        return None
    # Steps of 0.05 leave floating-point error, which would make equal configs differ.
    return round(position, 6)


def _read_typed(name: str, text: str) -> Any:
    typed = unicodedata.normalize("NFKC", text).strip().lower().replace("。", ".")
    if SLIDERS[name].can_be_off and typed in _OFF_SPELLINGS:
        return None
    # A comma is a decimal point, except in "1,000", which could be read either way.
    if re.fullmatch(r"[0-9]{1,9}", typed):
        return parse_field(name, int(typed))
    if re.fullmatch(r"[0-9]{0,9}(\.[0-9]+|,[0-9]{1,2})", typed):
        return parse_field(name, float(typed.replace(",", ".")))
    return parse_field(name, text.strip())


def _with_value(config: GameConfig, name: str, value: Any) -> GameConfig:
    """Change one field. The threshold and the capacity push each other, to stay legal."""
    changes = {name: value}
    if name == "merge_threshold" and value > config.slot_capacity:
        changes["slot_capacity"] = value
    if name == "slot_capacity" and value < config.merge_threshold:
        changes["merge_threshold"] = value
    return config.replace(**changes)


def _slider(name: str, number: Number) -> ipywidgets.DOMWidget:
    kind = ipywidgets.IntSlider if number.whole else ipywidgets.FloatSlider
    slider = kind(
        min=number.low,
        max=_last_position(number),
        step=number.step,
        # Apply on release only, or dragging past a low threshold would merge coins.
        continuous_update=False,
    )
    return styled(slider, name)
