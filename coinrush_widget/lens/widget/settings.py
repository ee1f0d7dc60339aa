"""Lens Hunt's settings: their limits, and which of them the cell gave and the player chose."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, cast

from ...core.checks import Number, real_number, true_or_false
from ...core.errors import ConfigError
from .state import Settings, Slider

SLIDERS: dict[Slider, Number] = {
    "zoom": Number(1, 8, 0.5, "How many times the lens magnifies."),
    "lens_radius": Number(30, 200, 5, "The lens's radius, in the units of the 800 by 600 field."),
    "noise": Number(0.1, 10, 0.1, "Scales the dots of the levels that have not begun."),
    "time": Number(0.5, 5, 0.1, "Scales the seconds of the levels that have not begun."),
}
DEFAULTS = Settings(zoom=3.0, lens_radius=80.0, noise=1.0, time=1.0, colorblind=False)
Setting = Slider | Literal["colorblind"]


def parse_setting(name: Setting, value: object) -> float | bool:
    if name == "colorblind":
        return true_or_false(name, value, ConfigError)
    return real_number(name, value, SLIDERS[name].low, SLIDERS[name].high)


@dataclass(frozen=True)
class Preferences:
    """The settings that were `given` as the widget's arguments, and those `chosen` afterwards."""

    given: dict[str, Any] = field(default_factory=dict)
    chosen: dict[str, Any] = field(default_factory=dict)

    @property
    def settings(self) -> Settings:
        return cast(Settings, {**DEFAULTS, **self.given, **self.chosen})

    def choosing(self, values: dict[str, Any]) -> "Preferences":
        return replace(self, chosen=self.chosen | values)

    def resuming(self, saved: "Preferences") -> "Preferences":
        """Take over the choices of `saved`, except where the argument has changed since."""
        names = [name for name in saved.chosen if saved.given.get(name) == self.given.get(name)]
        return self.choosing({name: saved.chosen[name] for name in names})
