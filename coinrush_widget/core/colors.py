"""Parsing a colour, and measuring how different two colours look."""

import functools
import math
import re

from .checks import short_repr
from .errors import ConfigError, Fault

# Distances in Oklab, where black to white is 1 and the eye notices about 0.02.
LEAST_DISTANCE = 0.02


def parse_color(name: str, color: object) -> str:
    if isinstance(color, str) and re.fullmatch("#[0-9a-fA-F]{6}", color):
        return color.upper()
    message = f"{name} must be a colour like '#CD7F32', not {short_repr(color)}"
    raise ConfigError(Fault("color", message, value=short_repr(color)))


def distance(color: str, other: str) -> float:
    return math.dist(_oklab(color), _oklab(other))


@functools.lru_cache(maxsize=256)
def _oklab(color: str) -> tuple[float, float, float]:
    red, green, blue = (_linear(channel / 255) for channel in bytes.fromhex(color[1:]))
    long = (0.4122214708 * red + 0.5363325363 * green + 0.0514459929 * blue) ** (1 / 3)
    medium = (0.2119034982 * red + 0.6806995451 * green + 0.1073969566 * blue) ** (1 / 3)
    short = (0.0883024619 * red + 0.2817188376 * green + 0.6299787005 * blue) ** (1 / 3)
    lightness = 0.2104542553 * long + 0.7936177850 * medium - 0.0040720468 * short
    return (
        # Oklab spreads the near-blacks far wider than a screen shows them.
        max(lightness, 0.2),
        1.9779984951 * long - 2.4285922050 * medium + 0.4505937099 * short,
        0.0259040371 * long + 0.7827717662 * medium - 0.8086757660 * short,
    )


def _linear(channel: float) -> float:
    return channel / 12.92 if channel <= 0.04045 else math.pow((channel + 0.055) / 1.055, 2.4)
