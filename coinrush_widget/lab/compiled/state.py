"""A game as two NumPy records: the rules, and the state that compiled code changes in place."""

import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...rush.bots.net import coins_that_fly, roll_of
from ...rush.config import MAX_TIERS, RULES, TABLES, GameConfig
from ...rush.position import SLOT_COUNT, Position
from ...rush.rules import coins_minted
from ...rush.tables import MAX_BANDS
from ..feel import LONGEST_CHAIN, TURN_COUNTS

COUNTERS = (
    "unlocked",
    "score",
    "level",
    "progress",
    "merges",
    "deals",
    "moves",
    "turn_moves",
    "extra_moves",
    "best_chain",
)

STATE = np.dtype(
    [
        ("slots", np.int64, SLOT_COUNT),
        ("seed", np.uint64),
        ("rng", np.uint64),
        *((name, np.int64) for name in COUNTERS),
        *((name, np.int32) for name in (*TURN_COUNTS, "last_merge")),
        ("chains", np.int32, LONGEST_CHAIN),
        ("over", np.bool_),
        ("is_fork_pending", np.bool_),
    ],
    align=True,
)

OFF = 0
"""Stands for `None` in the column of a limit."""
LAST_LEVEL = len(GameConfig().tables.open_slots.values)
"""Later levels have as many open slots as this one."""

# A switch that a table can replace is read through that table alone.
_IN_TABLES = {*TABLES, *(table.replaces for table in TABLES.values())}
_SCALARS = [name for name in RULES if name not in _IN_TABLES]

RULEBOOK = np.dtype(
    [
        *((it, float if isinstance(getattr(GameConfig, it), float) else int) for it in _SCALARS),
        # By `LONGEST_CHAIN * (tier - 1) + step - 1`. Without a move limit no move is extra.
        ("points", np.int32, MAX_TIERS * LONGEST_CHAIN),
        ("extra_moves", np.int8, MAX_TIERS * LONGEST_CHAIN),
        # By tier. `barred` has a bit for each front tier that the tier may not go onto.
        ("minted", np.int8, MAX_TIERS + 1),
        ("barred", np.int16, MAX_TIERS + 1),
        ("bars_any", np.bool_),
        ("coins_that_fly", np.int64),
        # By level. With the standard table, each new level opens one slot in any tray.
        ("open_slots", np.int8, LAST_LEVEL + 1),
        ("always_opens", np.bool_),
        # By band. The ranges have two ends each, and the tiers one entry for each percent.
        ("last_band", np.int64),
        ("first_levels", np.int16, MAX_BANDS),
        ("stacks", np.int8, 2 * MAX_BANDS),
        ("stack_sizes", np.int8, 2 * MAX_BANDS),
        ("tiers", np.int8, 100 * MAX_BANDS),
    ],
    align=True,
)

State: TypeAlias = Any
"""One record of dtype `STATE`."""
Rules: TypeAlias = Any
"""One record of dtype `RULEBOOK`."""
Records: TypeAlias = NDArray[np.void]


def rulebook(config: GameConfig) -> Records:
    """`config` as a new array of one `RULEBOOK` record."""
    return _rulebook(config).copy()


@functools.lru_cache(maxsize=64)
def _rulebook(config: GameConfig) -> Records:
    book: Records = np.zeros(1, RULEBOOK)
    rules, tables = book[0], config.tables
    for name in _SCALARS:
        rules[name] = getattr(config, name) or OFF
    rules["points"] = tables.points.values
    rules["extra_moves"] = tables.extra_moves.values if config.move_limit else 0
    for tier, allowed in enumerate(tables.may_stack.to_list(), 1):
        rules["minted"][tier] = coins_minted(config, tier)
        rules["barred"][tier] = sum(1 << onto for onto, may in enumerate(allowed) if not may)
    rules["bars_any"], rules["coins_that_fly"] = rules["barred"].any(), coins_that_fly(config)
    rules["open_slots"][1:] = tables.open_slots.values
    rules["always_opens"] = config.open_slots is None
    for index, band in enumerate(tables.deal_table):
        rules["last_band"], rules["first_levels"][index] = index, band.first_level
        rules["stacks"].reshape(-1, 2)[index] = band.stacks
        rules["stack_sizes"].reshape(-1, 2)[index] = band.stack_size
        tiers = 1 + np.arange(len(band.tier_percents))
        rules["tiers"].reshape(-1, 100)[index] = np.repeat(tiers, band.tier_percents)
    return book


def blank_states(count: int) -> Records:
    """States that are ready for `engine.start`."""
    return np.zeros(count, STATE)


def states_of(position: Position) -> Records:
    """`position` as an array of one state, with its generator only if the next deal is shown."""
    states = blank_states(1)
    states["slots"] = [roll_of(coins) for coins in position.slots]
    for name in (*COUNTERS, "over"):
        states[name] = getattr(position, name)
    if position.config.show_next_deal:
        states["rng"] = position.rng.state
    return states
