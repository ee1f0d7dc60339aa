"""Tier colours: which are allowed, and how a short list is filled up."""

import functools
import itertools

from ..core.checks import items
from ..core.colors import LEAST_DISTANCE, distance, parse_color
from ..core.errors import ConfigError
from ..core.faults import Fault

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

COMFORTABLE_DISTANCE = 0.1


def parse_colors(name: str, value: object) -> tuple[str, ...]:
    expected = f"a list of 1 to {MAX_TIERS} colours like '#CD7F32'"
    given = items(name, value, expected, MAX_TIERS)
    if not given:
        raise ConfigError(
            Fault("list", f"{name} must be {expected}, but it is empty", most=MAX_TIERS)
        )
    colors = tuple(parse_color(f"{name}: tier {tier}", it) for tier, it in enumerate(given, 1))
    for (tier, color), (other_tier, other) in itertools.combinations(enumerate(colors, 1), 2):
        if distance(color, other) < LEAST_DISTANCE:
            message = (
                f"{name}: tier {tier} ({color}) and tier {other_tier} ({other}) look the same; "
                "choose colours that a player can tell apart"
            )
            raise ConfigError(Fault("clash", message, tier=tier, other=other_tier))
    return colors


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
