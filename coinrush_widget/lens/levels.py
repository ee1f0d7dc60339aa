"""What a level consists of, the eight levels of the standard hunt, and their colours."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import Literal, cast

from ..core.checks import items, real_number, short_repr, true_or_false, whole_number
from ..core.colors import LEAST_DISTANCE, distance, parse_color
from ..core.errors import ConfigError

Shape = Literal["dot", "square"]

MAX_DOTS = 50_000
MAX_LEVELS = 1_000
LEAST_SECONDS, MAX_SECONDS = 1, 600
LEAST_CONTRAST = 0.1

BACKDROP = "#15171B"
NOISE = ("#454F5A", "#4D5743", "#574D3D", "#5E453B", "#46455D", "#3B5452", "#595651", "#54414C")
DIMMING = 0.8


@dataclass(frozen=True, kw_only=True)
class Level:
    """One search: a target among other objects. A bad value raises `ConfigError`.

    Attributes:
        dots: The objects besides the target, 0 to 50,000.
        color: The target's: any that shows on `#15171B`. Noise of that colour is left out.
        shape: The target's: "dot" or "square".
        seconds: The time allowed, 1 to 600.
        radius: That of every dot, 1 to 8. A square has a dot's area.
        lookalikes: Of the dots, those with the target's colour and the other shape.
        dimmer: Of the other dots, those with its shape and 80% of its brightness.
        blink: Whether the target and up to 4 look-alikes blink, 0.5 s on and 0.5 s off.
        halo: Whether the target glows faintly.
    """

    dots: int = 800
    color: str = "#FF2030"
    shape: Shape = "dot"
    seconds: float = 20
    radius: float = 3
    lookalikes: int = 0
    dimmer: int = 0
    blink: bool = False
    halo: bool = False

    def __post_init__(self) -> None:
        checked = {
            "dots": whole_number("dots", self.dots, 0, MAX_DOTS),
            "color": parse_color("color", self.color),
            "seconds": real_number("seconds", self.seconds, LEAST_SECONDS, MAX_SECONDS),
            "radius": real_number("radius", self.radius, 1, 8),
            "lookalikes": whole_number("lookalikes", self.lookalikes, 0, MAX_DOTS),
            "dimmer": whole_number("dimmer", self.dimmer, 0, MAX_DOTS),
            "blink": true_or_false("blink", self.blink, ConfigError),
            "halo": true_or_false("halo", self.halo, ConfigError),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        if not isinstance(self.shape, str) or self.shape not in ("dot", "square"):
            raise ConfigError(f'shape must be "dot" or "square", not {short_repr(self.shape)}')
        if self.lookalikes + self.dimmer > self.dots:
            raise ConfigError(
                f"lookalikes ({self.lookalikes}) and dimmer ({self.dimmer}) count among the "
                f"dots, of which there are only {self.dots}"
            )
        if distance(self.color, BACKDROP) < LEAST_CONTRAST:
            raise ConfigError(f"color {self.color} can't be seen on the field, which is {BACKDROP}")


def scaled(level: Level, noise: float, time: float) -> Level:
    """The level with `noise` times the dots and `time` times the seconds, within the limits."""
    dots = max(level.lookalikes + level.dimmer, min(MAX_DOTS, round(level.dots * noise)))
    seconds = max(LEAST_SECONDS, min(MAX_SECONDS, round(level.seconds * time, 6)))
    return dataclasses.replace(level, dots=dots, seconds=seconds)


def parse_levels(levels: object) -> tuple[Level, ...]:
    expected = f"a list of 1 to {MAX_LEVELS} Level objects"
    given = items("levels", levels, expected, MAX_LEVELS)
    if not given:
        raise ConfigError(f"levels must be {expected}, but it is empty")
    for index, level in enumerate(given):
        if not isinstance(level, Level):
            raise ConfigError(f"levels[{index}] must be a Level, not {short_repr(level)}")
    return cast(tuple[Level, ...], tuple(given))


_SQUARE = Level(color="#A04848", shape="square", radius=2.3, lookalikes=12)

LEVELS = (
    Level(dots=800, color="#FF2030", seconds=20, radius=4.2),
    Level(dots=1200, color="#DD2828", seconds=18, radius=3.2),
    Level(dots=1500, color="#AA2222", seconds=16, radius=2.8),
    Level(dots=1800, color="#882244", seconds=14, radius=2.7),
    Level(dots=2200, color="#7B3A2A", seconds=12, radius=2.7),
    dataclasses.replace(_SQUARE, dots=2500, seconds=12),
    dataclasses.replace(_SQUARE, dots=2800, seconds=11, blink=True),
    dataclasses.replace(_SQUARE, dots=3000, seconds=10, lookalikes=7, dimmer=5, halo=True),
)
"""The game's eight levels."""


def noise_around(target: str) -> list[str]:
    """The noise's colours, without any that could be taken for `target` in either palette."""
    return [
        color
        for color in NOISE
        if distance(color, target) >= LEAST_DISTANCE
        and distance(for_red_blind(color), for_red_blind(target)) >= LEAST_DISTANCE
    ]


def dimmed(color: str) -> str:
    return _hex(*(DIMMING * channel for channel in bytes.fromhex(color[1:])))


def is_blue(color: str) -> bool:
    """Whether `color` is mostly blue. Red-blind players need no other colour for such a target."""
    red, green, blue = bytes.fromhex(color[1:])
    return blue > max(red, green)


def for_red_blind(color: str) -> str:
    """The colour that replaces `color` in the palette for red-blind players.

    It is as light as `color`, and as blue as that is red, so each level keeps its difficulty.
    """
    red, green, blue = bytes.fromhex(color[1:])
    grey = 0.3 * red + 0.55 * green + 0.15 * blue
    redness = red - green
    return _hex(grey - 0.35 * redness, grey + 0.05 * redness, grey + 0.8 * redness)


def _hex(*channels: float) -> str:
    return "#" + bytes(min(255, max(0, round(channel))) for channel in channels).hex().upper()
