"""A flat picture of a position, for viewers that run no widgets."""

import itertools

from .position import SLOT_COUNT, Position

COLUMNS = 5
SLOT_WIDTH, SLOT_HEIGHT, GAP, HEADER = 62, 124, 8, 40
RADIUS = 25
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
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" role="img" font-family="sans-serif" font-weight="bold" '
        f'text-anchor="middle"><title>Coin Rush: {title}</title>'
        f'<rect width="{WIDTH}" height="{HEIGHT}" rx="14" fill="#F5F5DC"/>'
        f'<text x="{WIDTH // 2}" y="26" font-size="16" fill="#333">{title}</text>{slots}</svg>'
    )


def _slot(position: Position, slot: int) -> str:
    row, column = divmod(slot, COLUMNS)
    x, y = GAP + column * (SLOT_WIDTH + GAP), HEIGHT - (row + 1) * (SLOT_HEIGHT + GAP)
    locked = slot >= position.unlocked
    return (
        f'<g transform="translate({x} {y})"><rect width="{SLOT_WIDTH}" height="{SLOT_HEIGHT}" '
        f'rx="10" fill="{"#999" if locked else "#DAD6BE"}"/>'
        f"{PADLOCK if locked else _coins(position, position.slots[slot])}</g>"
    )


def _coins(position: Position, coins: list[int]) -> str:
    if not coins:
        return ""
    x, back = SLOT_WIDTH // 2, RADIUS + 5
    pitch = (SLOT_HEIGHT - 2 * back) / (max(position.config.slot_capacity, len(coins)) - 1)
    parts = []
    for tier, run in itertools.groupby(range(len(coins)), coins.__getitem__):
        discs = "".join(f'<circle cx="{x}" cy="{back + i * pitch:.1f}" r="{RADIUS}"/>' for i in run)
        color = position.config.palette[tier - 1]
        parts.append(f'<g fill="{color}" stroke="#000" stroke-opacity=".45">{discs}</g>')
    parts.append(
        f'<text x="{x}" y="{back + (len(coins) - 1) * pitch + 9:.1f}" font-size="26" fill="#fff" '
        f'stroke="#333" stroke-width="4" paint-order="stroke">{coins[-1]}</text>'
    )
    return "".join(parts)
