"""What a deal brings. The order of the draws is part of the rules."""

import math
from dataclasses import dataclass

from .config import GameConfig
from .events import Dealt, Event
from .position import Position


@dataclass(frozen=True)
class Band:
    """How deals look from `first_level` on. Ranges include both ends."""

    first_level: int
    stacks: tuple[int, int]
    stack_size: tuple[int, int]
    tier_percents: tuple[int, ...]


BANDS = (
    Band(1, stacks=(2, 3), stack_size=(1, 4), tier_percents=(80, 20)),
    Band(3, stacks=(3, 4), stack_size=(1, 5), tier_percents=(50, 30, 20)),
    Band(6, stacks=(4, 5), stack_size=(2, 5), tier_percents=(30, 30, 25, 15)),
    Band(10, stacks=(5, 7), stack_size=(2, 6), tier_percents=(20, 20, 20, 20, 10, 10)),
)
# This tier's share of the percentages stands for it and for every tier above it.
OPEN_ENDED_TIER = 6


def deal_stacks(position: Position) -> list[Event]:
    """Land one batch of stacks. Nothing merges yet."""
    band = _band_at(position.level)
    rng = position.rng
    events: list[Event] = []
    for _ in range(_scaled(rng.between(*band.stacks), position.config)):
        candidates = position.slots_with_room()
        if not candidates:
            break
        tier = _draw_tier(position, band)
        size = rng.between(*band.stack_size)
        slot = candidates[rng.below(len(candidates))]
        count = min(size, position.room(slot))
        position.slots[slot] += [tier] * count
        position.highest_tier = max(position.highest_tier, tier)
        events.append(Dealt(slot, tier, count))
    return events


def stacks_in_a_deal(config: GameConfig, level: int) -> tuple[int, int]:
    """The fewest and the most, while there is room for them."""
    fewest, most = _band_at(level).stacks
    return _scaled(fewest, config), _scaled(most, config)


def _band_at(level: int) -> Band:
    return next(band for band in reversed(BANDS) if band.first_level <= level)


def _scaled(stacks: int, config: GameConfig) -> int:
    return max(1, math.floor(stacks * config.deal_batch_multiplier + 0.5))


def _draw_tier(position: Position, band: Band) -> int:
    roll = position.rng.below(100)
    tier = 1
    while roll >= band.tier_percents[tier - 1]:
        roll -= band.tier_percents[tier - 1]
        tier += 1
    top_tier = position.config.tier_count
    if tier == OPEN_ENDED_TIER and top_tier > OPEN_ENDED_TIER:
        return position.rng.between(OPEN_ENDED_TIER, top_tier)
    return min(tier, top_tier)
