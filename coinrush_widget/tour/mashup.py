"""Mashup: a stage made up from a seed, with coins from several cities."""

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
# Keep the stage, the coins and the prize apart from each other and from the game's own deals.
STAGE_SALT, COIN_SALT, PRIZE_SALT = 0x57A6E << 40, 0xC0175 << 40, 0x9512E << 40


def make_stage(seed: int) -> Stage:
    """The first of a row of candidates that the tidy bot wins, at a fair length."""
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
    """The cities take turns in a random order, so that even the two lowest tiers are a mix."""
    rng = SplitMix64(seed ^ COIN_SALT)
    order = sorted(cities, key=lambda _: rng.next())
    return tuple(order[index % len(order)].emblems[index] for index in range(TIERS))


def draw_magnet(seed: int, earlier_wins: int, cities: Sequence[City]) -> Item:
    """Winning one seed again draws anew."""
    rng = SplitMix64(SplitMix64(seed ^ PRIZE_SALT).next() + earlier_wins)
    magnets = [magnet for city in cities for magnet in city.magnets]
    return magnets[rng.below(len(magnets))]
