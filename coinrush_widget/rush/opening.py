"""What a game starts from: a config, a seed and, if wanted, given slots."""

import secrets
from dataclasses import dataclass

from .checks import items, shown, whole_number
from .config import GameConfig
from .errors import ConfigError
from .position import SLOT_COUNT
from .rng import MAX_SEED
from .rules import Slots


@dataclass(frozen=True)
class Opening:
    config: GameConfig
    seed: int
    slots: Slots | None


def parse_config(config: object) -> GameConfig:
    if config is None:
        return GameConfig()
    if not isinstance(config, GameConfig):
        raise ConfigError(
            f"config must be a GameConfig, not {shown(config)}; "
            "GameConfig.from_dict() makes one from a dict"
        )
    return config


def parse_opening(config: object, seed: object, slots: object) -> Opening:
    config = parse_config(config)
    return Opening(config, parse_seed(seed), None if slots is None else _parse_slots(slots, config))


def parse_seed(seed: object) -> int:
    """For `None`, a random one that is short enough to read out to a class."""
    return secrets.randbits(32) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def parse_seed_text(text: str) -> int:
    """Seeds travel as text, because a JavaScript number can't hold 64 bits."""
    digits = text.strip()
    is_number = digits.isdecimal() and len(digits) <= 40
    return whole_number("seed", int(digits) if is_number else text, 0, MAX_SEED)


def _parse_slots(slots: object, config: GameConfig) -> Slots:
    given = items("slots", slots, f"a list of up to {SLOT_COUNT} lists of tiers", SLOT_COUNT)
    return tuple(_parse_slot(f"slots[{slot}]", coins, config) for slot, coins in enumerate(given))


def _parse_slot(name: str, coins: object, config: GameConfig) -> tuple[int, ...]:
    expected = f"a list of up to {config.slot_capacity} tiers (the slot_capacity)"
    return tuple(
        whole_number(f"a tier in {name}", tier, 1, config.tier_count)
        for tier in items(name, coins, expected, config.slot_capacity)
    )
