"""Mashup, the mode whose stage, emblems and prize are all generated from a seed."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ..core.rng import SplitMix64
from ..rush.config import GameConfig
from .city import City, Item
from .stages import TIERS, Goal, Stage, tidy_tally

SPARE_DEALS = 2
TWO_STAR_MARGIN = 1.35
# In moves of the tidy bot: long enough to be a game, and short enough for a break.
FAIR_LENGTH = range(30, 91)
# These give the stage, the coins and the prize random streams that differ from the deals'.
STAGE_SALT, COIN_SALT, PRIZE_SALT = 0x57A6E << 40, 0xC0175 << 40, 0x9512E << 40


def make_stage(seed: int) -> Stage:
    """Draw random stages until the tidy bot wins one at a fair length. Its play sets the limits."""
    rng = SplitMix64(seed ^ STAGE_SALT)
    while True:
        stage = _candidate(seed, rng)
        tally = tidy_tally(stage)
        if tally.outcome == "won" and tally.moves in FAIR_LENGTH:
            return replace(
                stage,
                deals=tally.deals + SPARE_DEALS,
                three_stars=tally.moves,
                two_stars=math.ceil(tally.moves * TWO_STAR_MARGIN),
            )


def _candidate(seed: int, rng: SplitMix64) -> Stage:
    config = GameConfig(
        merge_threshold=rng.between(5, 7),
        slot_capacity=rng.between(8, 11),
        starting_slots=rng.between(4, 6),
        level_up_frequency=rng.between(3, 4),
        deal_batch_multiplier=rng.between(5, 7) / 4,
    )
    goals = (
        Goal("mint", 2 * rng.between(2, 4), rng.between(4, 6)),
        Goal("chain", rng.between(3, 4)),
        Goal("score", 1000 * rng.between(5, 15)),
    )
    return Stage(config, seed, goals[rng.below(len(goals))], 20, 0, 0)


def mix_emblems(seed: int, cities: Sequence[City]) -> tuple[Item, ...]:
    """Choose an emblem for each tier. The cities take turns, so even the two lowest are a mix."""
    rng = SplitMix64(seed ^ COIN_SALT)
    order = sorted(cities, key=lambda _: rng.next())
    return tuple(order[index % len(order)].emblems[index] for index in range(TIERS))


def draw_magnet(seed: int, earlier_wins: int, cities: Sequence[City]) -> Item:
    """Draw the prize for a win. `earlier_wins` makes a second win of one seed a new draw."""
    rng = SplitMix64(SplitMix64(seed ^ PRIZE_SALT).next() + earlier_wins)
    magnets = [magnet for city in cities for magnet in city.magnets]
    return magnets[rng.below(len(magnets))]
