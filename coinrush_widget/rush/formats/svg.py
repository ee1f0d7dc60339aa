"""A flat picture of a position, for viewers that run no widgets."""

import itertools
import textwrap

from ..config import mechanics_in_effect, tables_in_effect
from ..position import SLOT_COUNT, Position
from ..rules import next_deal

COLUMNS = 5
SLOT_WIDTH, SLOT_HEIGHT, GAP, HEADER = 62, 124, 8, 40
RADIUS = 25
BACK = RADIUS + 5
LINE_HEIGHT, LINE_LENGTH = 16, 48
WIDTH = COLUMNS * (SLOT_WIDTH + GAP) + GAP
HEIGHT = HEADER + SLOT_COUNT // COLUMNS * (SLOT_HEIGHT + GAP)
PADLOCK = (
    '<path d="M23 60v-7a8 8 0 0 1 16 0v7" fill="none" stroke="#eee" stroke-width="4"/>'
    '<rect x="18" y="59" width="26" height="20" rx="4" fill="#eee"/>'
)


def draw(position: Position) -> str:
    title = f"Score {position.score:,} · Level {position.level}"
    if position.over:
        title += " · Game over"
    slots = "".join(_slot(position, slot) for slot in range(SLOT_COUNT))
    mechanics = (f"{name}={it}" for name, it in mechanics_in_effect(position.config).items())
    own_rules = (f"own {name}" for name in tables_in_effect(position.config))
    lines = textwrap.wrap(", ".join([*mechanics, *own_rules]), LINE_LENGTH)
    footer = "".join(
        f'<text x="{WIDTH // 2}" y="{HEIGHT + GAP + row * LINE_HEIGHT}" font-size="12" '
        f'fill="#333">{line}</text>'
        for row, line in enumerate(lines)
    )
    height = HEIGHT + len(lines) * LINE_HEIGHT
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
        f'viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-weight="bold" '
        f'text-anchor="middle"><title>Coin Rush: {title}</title>'
        f'<rect width="{WIDTH}" height="{height}" rx="14" fill="#F5F5DC"/>'
        f'<text x="{WIDTH // 2}" y="26" font-size="16" fill="#333">{title}</text>'
        f"{slots}{footer}</svg>"
    )


def _slot(position: Position, slot: int) -> str:
    row, column = divmod(slot, COLUMNS)
    x, y = GAP + column * (SLOT_WIDTH + GAP), HEIGHT - (row + 1) * (SLOT_HEIGHT + GAP)
    locked = slot >= position.unlocked
    return (
        f'<g transform="translate({x} {y})"><rect width="{SLOT_WIDTH}" height="{SLOT_HEIGHT}" '
        f'rx="10" fill="{"#999" if locked else "#DAD6BE"}"/>'
        f"{PADLOCK if locked else _coins(position, position.slots[slot]) + _ghosts(position, slot)}"
        "</g>"
    )


def _pitch(position: Position, count: int) -> float:
    """The distance between two coins in a slot that holds `count`."""
    return (SLOT_HEIGHT - 2 * BACK) / (max(position.config.slot_capacity, count) - 1)


def _ghosts(position: Position, slot: int) -> str:
    """A dashed ring for each coin that the next deal, if it is shown, will bring to `slot`."""
    stacks = [it for it in next_deal(position) or () if it.slot == slot]
    tiers = [stack.tier for stack in stacks for _ in range(stack.count)]
    held = len(position.slots[slot])
    return "".join(
        f'<circle cx="{SLOT_WIDTH // 2}" cy="{BACK + index * _pitch(position, held):.1f}" '
        f'r="{RADIUS}" fill="none" stroke="{position.config.palette[tier - 1]}" '
        'stroke-width="2" stroke-dasharray="4 3"/>'
        for index, tier in enumerate(tiers, held)
    )


def _coins(position: Position, coins: list[int]) -> str:
    if not coins:
        return ""
    x, pitch = SLOT_WIDTH // 2, _pitch(position, len(coins))
    parts = []
    for tier, run in itertools.groupby(range(len(coins)), coins.__getitem__):
        discs = "".join(f'<circle cx="{x}" cy="{BACK + i * pitch:.1f}" r="{RADIUS}"/>' for i in run)
        color = position.config.palette[tier - 1]
        parts.append(f'<g fill="{color}" stroke="#000" stroke-opacity=".45">{discs}</g>')
    parts.append(
        f'<text x="{x}" y="{BACK + (len(coins) - 1) * pitch + 9:.1f}" font-size="26" fill="#fff" '
        f'stroke="#333" stroke-width="4" paint-order="stroke">{coins[-1]}</text>'
    )
    return "".join(parts)
