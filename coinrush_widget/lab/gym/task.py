"""What the single and the vector environment share: arguments, spaces, seeds and specs."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, partial
from typing import Any

import numpy as np
from gymnasium import spaces

from ...core.checks import short_repr, unknown_name, whole_number
from ...core.rng import MAX_SEED, SplitMix64
from ...rush.bots.budget import MAX_DEALS, default_cap, move_budget, stopping_deal
from ...rush.config import MAX_TIERS, NUMBERS, GameConfig
from ...rush.opening import parse_config
from ...rush.position import SLOT_COUNT
from ...rush.tables import STANDARD_DEALS
from ..compiled.episodes import NEXT_SEED_SALT
from ..compiled.lanes import ROW

Observation = dict[str, Any]
Info = dict[str, Any]

RENDERING: dict[str, Any] = {"render_modes": ["rgb_array"], "render_fps": 4}
TRAY_SHAPE = SLOT_COUNT, ROW
MOST_MERGES = SLOT_COUNT * ROW
"""More than a turn can have under any config, since each merge takes a coin off the tray."""


@dataclass(frozen=True)
class LearningTask:
    """The rules and limits of an environment's episodes."""

    config: GameConfig
    moves_per_deal: int
    max_deals: int

    @property
    def stopping_deal(self) -> int:
        return stopping_deal(self.config, self.max_deals)

    @property
    def has_extra_moves(self) -> bool:
        """Whether saved and refunded moves may be played. A budget below the limit is a cap."""
        return self.moves_per_deal == self.config.move_limit

    @property
    def most_moves_left(self) -> int:
        extra = self.config.saved_moves + MOST_MERGES * max(self.config.tables.extra_moves.values)
        return self.moves_per_deal + extra * self.has_extra_moves

    @cached_property
    def last_level(self) -> int:
        """The highest level that is observed: from there on, no own table changes."""
        slots = self.config.open_slots.values if self.config.open_slots else (0,)
        last_bands = STANDARD_DEALS[-1], self.config.tables.deal_table[-1]
        return max(slots.index(slots[-1]) + 1, *(band.first_level for band in last_bands))

    def observation_space(self) -> spaces.Dict:
        """The seven numbers don't shape the space, so that one policy can play many configs."""
        limit, tray = self.config.deal_limit, partial(spaces.Box, 0, MAX_TIERS, TRAY_SHAPE, np.int8)
        return spaces.Dict(
            {
                **({"deals_left": spaces.Discrete(limit + 1)} if limit else {}),
                "level": spaces.Discrete(self.last_level + 1),
                "moves_left": spaces.Discrete(self.most_moves_left + 1),
                **({"next_deal": tray()} if self.config.show_next_deal else {}),
                "progress": spaces.Discrete(int(NUMBERS["level_up_frequency"].high)),
                "slots": tray(),
                "unlocked": spaces.Discrete(SLOT_COUNT + 1),
            }
        )


Task = LearningTask  # Released pickles use this name.


def parse_task(config: object, moves_per_deal: object, max_deals: object) -> LearningTask:
    # With one deal, the opening one, an episode would be over before its first step.
    name = "max_deals, which counts the opening deal,"
    # A spec's JSON holds the config as a dict.
    checked = GameConfig.from_dict(config) if isinstance(config, Mapping) else parse_config(config)
    cap = default_cap(checked) if max_deals is None else max_deals
    return LearningTask(
        checked,
        move_budget(checked, moves_per_deal),
        whole_number(name, cap, 2, MAX_DEALS, ValueError),
    )


def parse_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDERING["render_modes"]:
        raise ValueError(unknown_name("render_mode", mode, RENDERING["render_modes"]))
    return mode


def parse_seed(seed: object, games: int = 1) -> int:
    """Validate the first of `games` consecutive seeds."""
    return whole_number("seed", seed, 0, MAX_SEED - games + 1, ValueError)


def check_options(options: dict[str, Any] | None, *known: str) -> None:
    for name in options or ():
        if name not in known:
            raise ValueError(
                f"unknown reset option {short_repr(name)}; this environment has "
                + (", ".join(known) or "none")
            )


def next_seed(seed: int) -> int:
    """The next episode's seed. It is scrambled, as `seed + 1` is the next sub-environment's."""
    return SplitMix64(seed ^ NEXT_SEED_SALT).next()


class PlainSpec:
    """A mixin that keeps `spec.to_json()` working when arguments are NumPy numbers or enums.

    Gymnasium sets `spec` after making the environment, with the arguments as they were given.
    """

    @property
    def spec(self) -> Any:
        return vars(self).get("spec")

    @spec.setter
    def spec(self, spec: Any) -> None:
        if spec is not None:
            spec = copy(spec)
            spec.kwargs = _plain(spec.kwargs)
        vars(self)["spec"] = spec


def _plain(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, Enum):
        return value.value
    return value.item() if isinstance(value, np.generic) else value
