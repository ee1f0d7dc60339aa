"""A slider for each number in the config, and the presets that set them all."""

from functools import partial

import ipywidgets

from ... import presets
from ...core.checks import Number
from ...rush.config import NUMBERS, GameConfig, all_fields
from ...rush.widget.board import CoinRush
from .section import Note, Section, Words, styled

CUSTOM = "custom"
SLIDERS = {name: number for name, number in NUMBERS.items() if not number.can_be_off}


class Sliders(Section):
    def __init__(self, board: CoinRush, note: Note) -> None:
        super().__init__(board, note)
        self.sliders = {name: _slider(name, number) for name, number in SLIDERS.items()}
        self._helps = {name: styled(ipywidgets.HTML(), "help") for name in SLIDERS}
        self.widget = ipywidgets.VBox(
            [widget for name in SLIDERS for widget in (self.sliders[name], self._helps[name])]
        )
        for name, slider in self.sliders.items():
            self.on_input(slider, partial(self._value, name), partial(self._set, name))

    def _value(self, name: str) -> object:
        return getattr(self.board.game.config, name)

    def _set(self, name: str, value: float) -> None:
        changes = slider_changes(self.board.game.config, name, value)
        self.board.configure(**changes)
        if len(changes) > 1:
            followed = "capacity_followed" if name == "merge_threshold" else "threshold_followed"
            self.note.say(self._words[followed].format(value=value))

    def show(self) -> None:
        for name, slider in self.sliders.items():
            slider.value = self._value(name)

    def translate(self, words: Words) -> None:
        self._words = words
        for name, number in SLIDERS.items():
            self.sliders[name].description = words[name]
            span = f"<span>{number.low:g}&ndash;{number.high:g}</span>"
            self._helps[name].value = f"<span>{words[f'{name}.help']}</span>{span}"


def slider_changes(config: GameConfig, name: str, value: float) -> dict[str, float]:
    """What releasing a slider at `value` would change."""
    # Stepping by 0.05 leaves binary dust, which would make another config of it.
    changes = {name: round(value, 6)}
    if name == "merge_threshold" and value > config.slot_capacity:
        changes["slot_capacity"] = value
    if name == "slot_capacity" and value < config.merge_threshold:
        changes["merge_threshold"] = value
    return changes


def _slider(name: str, number: Number) -> ipywidgets.DOMWidget:
    kind = ipywidgets.IntSlider if number.whole else ipywidgets.FloatSlider
    slider = kind(
        getattr(GameConfig, name),
        min=number.low,
        max=number.high,
        step=number.step,
        tooltip=name,
        # Only on release: a threshold that is merely passed over must merge nothing.
        continuous_update=False,
    )
    return styled(slider, name)


class Presets(Section):
    def __init__(self, board: CoinRush, note: Note) -> None:
        super().__init__(board, note)
        self.menu = ipywidgets.Dropdown()
        self.reset = ipywidgets.Button()
        self.widget = styled(ipywidgets.HBox([self.menu, self.reset]), "row")
        self._is_relabelling = False
        self.on_input(self.menu, self._matching_preset, self._choose)
        self.on_click(self.reset, lambda: board.configure(**all_fields(GameConfig())))

    def _matching_preset(self) -> str:
        rules = self.board.game.config.rules
        return next((name for name, it in presets.BY_NAME.items() if it.rules == rules), CUSTOM)

    def _choose(self, name: str) -> None:
        if self._is_relabelling:
            return
        if name == CUSTOM:
            self.show()
        else:
            self.board.apply_preset(name)

    def show(self) -> None:
        self.menu.value = self._matching_preset()

    def translate(self, words: Words) -> None:
        self.menu.description = words["preset"]
        self.reset.description = words["reset"]
        self._is_relabelling = True  # New options select the first, which is nobody's choice.
        self.menu.options = [(words[name], name) for name in [*presets.BY_NAME, CUSTOM]]
        self._is_relabelling = False
