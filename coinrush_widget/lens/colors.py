"""The field's colours, as most people see them and for red-blind players."""

from ..core.colors import LEAST_DISTANCE, distance

BACKDROP = "#15171B"
NOISE = ("#454F5A", "#4D5743", "#574D3D", "#5E453B", "#46455D", "#3B5452", "#595651", "#54414C")
DIMMING = 0.8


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
    """Red-blind players see such a target as it is, and `for_red_blind` would make it grey."""
    red, green, blue = bytes.fromhex(color[1:])
    return blue > max(red, green)


def for_red_blind(color: str) -> str:
    """As light as `color`, and as blue as it is red, so that each level keeps its difficulty."""
    red, green, blue = bytes.fromhex(color[1:])
    grey = 0.3 * red + 0.55 * green + 0.15 * blue
    redness = red - green
    return _hex(grey - 0.35 * redness, grey + 0.05 * redness, grey + 0.8 * redness)


def _hex(*channels: float) -> str:
    return "#" + bytes(min(255, max(0, round(channel))) for channel in channels).hex().upper()
