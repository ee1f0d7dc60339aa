"""A slider for each number in the config."""

import re
import unicodedata
from functools import partial
from typing import Any

import ipywidgets

from ..core.checks import Number
from ..core.errors import ConfigError
from ..rush.config import NUMBERS, GameConfig, parse_field
from ..rush.rules import BANDS, stacks_in_a_deal
from ..rush.widget.board import CoinRush
from .editing import change_config, why_locked
from .feel import FeelSession
from .section import Note, Section, Words, in_words, styled
from .words import WORDS

HeldSlider = tuple[str, float]

_OFF_SPELLINGS = {"", "none", "null", *(words["off"] for words in WORDS.values())}


class Sliders(Section):
    """The sliders, and a note that says whether the rules can be changed.

    While `feel` has a proposal, the sliders show and change that, and not the game.
    """

    def __init__(self, board: CoinRush, feel: FeelSession | None) -> None:
        super().__init__(board)
        self._feel = feel
        self.sliders = {name: _slider(name, number) for name, number in NUMBERS.items()}
        self.notes = {name: Note() for name in NUMBERS}
        cells = [ipywidgets.VBox([self.sliders[name], self.notes[name].widget]) for name in NUMBERS]
        self.widget = styled(ipywidgets.VBox(cells), "sliders")
        self._held: HeldSlider | None = None
        for name, slider in self.sliders.items():
            position, release = partial(self._position, name), partial(self._release, name)
            self.on_input(slider, position, release, self.notes[name])

    @property
    def previewed(self) -> GameConfig | None:
        """The config that releasing the held slider would give, or else the proposal."""
        if self._held is None:
            return self._proposal
        name, position = self._held
        return _with_value(self._shown, name, _value_at(name, position))

    @property
    def _proposal(self) -> GameConfig | None:
        return self._feel.proposal if self._feel else None

    @property
    def _shown(self) -> GameConfig:
        return self._proposal or self.board.game.config

    def hold(self, held: HeldSlider | None) -> None:
        if held:
            parse_field(held[0], _value_at(*held))
            self._withdraw_remark()
            if self._feel and self._feel.is_searching:  # A search would move the held slider.
                self._feel.adjust(self._shown)
        self._held = held
        self._show_captions()

    def type_number(self, name: str, text: str) -> None:
        self.attempt(lambda: self._set(name, _read_typed(name, text)), self.notes[name])

    def _position(self, name: str) -> object:
        value = getattr(self._shown, name)
        return _last_position(NUMBERS[name]) if value is None else value

    def _release(self, name: str, position: float) -> None:
        self._set(name, _value_at(name, position))

    def _set(self, name: str, value: float | None) -> None:
        old = self._shown
        new = _with_value(old, name, value)
        if self._feel and self._proposal:
            self._feel.adjust(new)
        else:
            change_config(self.board.session, new)
        for other in "slot_capacity", "merge_threshold":
            if other != name and getattr(new, other) != getattr(old, other):
                self.notes[name].say(self.words[f"{other}.followed"].format(value=value))

    def show(self) -> None:
        lock = why_locked(self.board.session)
        for name, slider in self.sliders.items():
            slider.value, slider.disabled = self._position(name), lock is not None
        status = in_words(ConfigError(lock), self.words) if lock else self.words["sliders.help"]
        self.note.caption(status, is_alert=lock is not None)
        self._show_captions()

    def _show_captions(self) -> None:
        config = self.previewed or self.board.game.config
        now, late = (
            _span(*stacks_in_a_deal(config, level))
            for level in (self.board.game.level, BANDS[-1].first_level)
        )
        for name, number in NUMBERS.items():
            caption = self.words[f"{name}.caption"]
            if name == "deal_batch_multiplier":
                caption = caption if now != late else self.words["stacks"]
                caption = caption.format(now=now, late=late)
            own = getattr(self.board.game.config, name)
            is_proposed = getattr(self._shown, name) != own
            if is_proposed:
                caption = self.words["was"].format(value=f"{own:g}" if own else self.words["off"])
            slider = self.sliders[name]
            (slider.add_class if is_proposed else slider.remove_class)("coinrush-proposed")
            self.notes[name].caption(caption, _span(number.low, number.high))

    def translate(self, words: Words) -> None:
        super().translate(words)
        for name, number in NUMBERS.items():
            slider, span = self.sliders[name], _span(number.low, number.high)
            slider.description = words[name]
            slider.tooltip = f"{words[f'{name}.help']} ({name}, {span})"


def _span(low: float, high: float) -> str:
    return f"{low:g}" if low == high else f"{low:g}\N{EN DASH}{high:g}"


def _last_position(number: Number) -> float:
    """A slider's highest position. For a limit, that is one past its range, and means off."""
    return number.high + 1 if number.can_be_off else number.high


def _value_at(name: str, position: float) -> float | None:
    number = NUMBERS[name]
    if number.can_be_off and position == _last_position(number):
        return None
    # Steps of 0.05 leave floating-point error, which would make equal configs differ.
    return round(position, 6)


def _read_typed(name: str, text: str) -> Any:
    typed = unicodedata.normalize("NFKC", text).strip().lower().replace("。", ".")
    if NUMBERS[name].can_be_off and typed in _OFF_SPELLINGS:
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
        getattr(GameConfig, name) or _last_position(number),
        min=number.low,
        max=_last_position(number),
        step=number.step,
        # Apply on release only, or dragging past a low threshold would merge coins.
        continuous_update=False,
    )
    return styled(slider, name)
