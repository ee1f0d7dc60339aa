"""What a game starts from: a config and a seed, and perhaps given slots, a title and a player."""

import unicodedata
from dataclasses import dataclass

from ..core.checks import items, short_repr, whole_number
from ..core.errors import ConfigError, Fault
from ..core.rng import parse_seed
from .config import GameConfig
from .position import SLOT_COUNT
from .rules import Slots

MAX_NAME_LENGTH = 100


@dataclass(frozen=True)
class Opening:
    """Only a challenge has a `title`, though that may be empty, and can be a playtest."""

    config: GameConfig
    seed: int
    slots: Slots | None
    title: str | None = None
    player: str | None = None
    is_playtest: bool = False


def parse_name(kind: str, name: object) -> str:
    """A title or a player's name. It is kept exactly as it is given."""
    if not isinstance(name, str):
        raise ConfigError(f"{kind} must be text, not {short_repr(name)}")
    if len(name) > MAX_NAME_LENGTH:
        raise ConfigError(f"{kind} may have {MAX_NAME_LENGTH} characters, not {len(name):,}")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise ConfigError(f"{kind} must be one line of plain text, not {short_repr(name)}")
    return name


def parse_player(player: object) -> str | None:
    return None if player is None else parse_name("player", player) or None


def parse_config(config: object) -> GameConfig:
    if config is None:
        return GameConfig()
    if not isinstance(config, GameConfig):
        raise ConfigError(
            f"config must be a GameConfig, not {short_repr(config)}; "
            "GameConfig.from_dict() makes one from a dict"
        )
    return config


def parse_opening(config: object, seed: object, slots: object) -> Opening:
    config = parse_config(config)
    return Opening(config, parse_seed(seed), None if slots is None else _parse_slots(slots, config))


def _parse_slots(slots: object, config: GameConfig) -> Slots:
    given = items("slots", slots, f"a list of up to {SLOT_COUNT} lists of tiers", SLOT_COUNT)
    return tuple(_parse_slot(f"slots[{slot}]", coins, config) for slot, coins in enumerate(given))


def _parse_slot(name: str, coins: object, config: GameConfig) -> tuple[int, ...]:
    expected = f"a list of up to {config.slot_capacity} tiers (the slot_capacity)"
    return tuple(
        whole_number(f"a tier in {name}", tier, 1, config.tier_count)
        for tier in items(name, coins, expected, config.slot_capacity)
    )


@dataclass(frozen=True)
class Terms:
    """If `why_rules_are_fixed` is given, only the colours may change, and it says why."""

    why_rules_are_fixed: str | None = None
    sets_best_score: bool = True

    @property
    def refusal(self) -> Fault | None:
        """The answer to any change of the rules, if they are fixed."""
        why = self.why_rules_are_fixed
        if not why:
            return None
        # What follows a semicolon is advice for a program, which a player can't use.
        return Fault("fixed", f"the rules are fixed {why}", why=why.partition(";")[0])

    def check_change(self, old: GameConfig, new: GameConfig) -> None:
        if self.why_rules_are_fixed and new.rules != old.rules:
            raise ConfigError(self.refusal)


FREE_PLAY = Terms()
IN_A_CHALLENGE = Terms("in a challenge; Game(game.config, seed=game.seed) is free")
