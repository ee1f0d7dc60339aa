"""Tier colours: which are allowed, and how a short list is filled up."""

import functools
import itertools
import math
import re

from .checks import items, shown
from .errors import ConfigError

MAX_TIERS = 10

CLASSIC_METALS = {
    "#CD7F32": "copper",
    "#C0C0C0": "silver",
    "#FFD700": "gold",
    "#4169E1": "blue",
    "#32CD32": "green",
    "#9370DB": "purple",
    "#DC143C": "red",
}
EXTRA_METALS = {"#12B5B0": "teal", "#FF9EC4": "rose", "#363B47": "black"}
METAL_NAMES = CLASSIC_METALS | EXTRA_METALS

# Distances in Oklab, where black to white is 1 and the eye notices about 0.02.
LEAST_DISTANCE = 0.02
COMFORTABLE_DISTANCE = 0.1


def parse_colors(name: str, value: object) -> tuple[str, ...]:
    expected = f"a list of 1 to {MAX_TIERS} colours like '#CD7F32'"
    given = items(name, value, expected, MAX_TIERS)
    if not given:
        raise ConfigError(f"{name} must be {expected}, but it is empty")
    colors = tuple(parse_color(f"{name}: tier {tier}", it) for tier, it in enumerate(given, 1))
    for (tier, color), (other_tier, other) in itertools.combinations(enumerate(colors, 1), 2):
        if distance(color, other) < LEAST_DISTANCE:
            raise ConfigError(
                f"{name}: tier {tier} ({color}) and tier {other_tier} ({other}) look the same; "
                "choose colours that a player can tell apart"
            )
    return colors


def parse_color(name: str, color: object) -> str:
    if isinstance(color, str) and re.fullmatch("#[0-9a-fA-F]{6}", color):
        return color.upper()
    raise ConfigError(f"{name} must be a colour like '#CD7F32', not {shown(color)}")


@functools.lru_cache(maxsize=64)
def full_palette(colors: tuple[str, ...]) -> tuple[str, ...]:
    """`colors`, then built-in metals that stay apart from them, up to the tenth tier."""
    palette = list(colors)

    def clearance(metal: str) -> float:
        return min(COMFORTABLE_DISTANCE, *(distance(metal, used) for used in palette))

    metals = list(METAL_NAMES)
    while len(palette) < MAX_TIERS:
        usual_first = metals[len(palette) :] + metals[: len(palette)]
        palette.append(max(usual_first, key=clearance))
    return tuple(palette)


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
