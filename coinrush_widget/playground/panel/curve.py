"""Edits of the difficulty curve. Each sets one number, and moves others to keep the table legal."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from typing import Literal

from ...core.checks import whole_number
from ...rush.config import GameConfig
from ...rush.rules import mean_coins_dealt
from ...rush.tables import MAX_DEALT, OPEN_ENDED_TIER, Band

BandPart = Literal[
    "first_level", "coins", "fewest_stacks", "most_stacks", "smallest_stack", "largest_stack"
]

LEVELS_BEFORE_A_LAST_BAND = 3


def with_part(config: GameConfig, band: Band, part: BandPart, value: int) -> Band:
    """Return `band` with one part set. The ends of a range push each other along."""
    match part:
        case "first_level":
            return replace(band, first_level=value)
        case "coins":
            return _with_mean_coins(config, band, value)
        case "fewest_stacks":
            return replace(band, stacks=(value, max(value, band.stacks[1])))
        case "most_stacks":
            return replace(band, stacks=(min(value, band.stacks[0]), value))
        case "smallest_stack":
            return replace(band, stack_size=(value, max(value, band.stack_size[1])))
        case "largest_stack":
            return replace(band, stack_size=(min(value, band.stack_size[0]), value))


def _with_mean_coins(config: GameConfig, band: Band, coins: int) -> Band:
    """Shift the two ranges by turns, until a deal brings as near to `coins` as it can."""

    def shifted(ends: tuple[int, int], by: int) -> tuple[int, int]:
        low, high = (min(MAX_DEALT, max(1, end + by)) for end in ends)
        return low, high

    candidates = (
        replace(
            band,
            stacks=shifted(band.stacks, steps - steps // 2),
            stack_size=shifted(band.stack_size, steps // 2),
        )
        for steps in sorted(range(-2 * MAX_DEALT, 2 * MAX_DEALT), key=abs)
    )
    return min(candidates, key=lambda candidate: abs(mean_coins_dealt(config, candidate) - coins))


def all_percents(band: Band) -> list[int]:
    """Return the band's six percents, with the zeros that it leaves out."""
    return [*band.tier_percents, *[0] * OPEN_ENDED_TIER][:OPEN_ENDED_TIER]


def with_percent(band: Band, tier: int, percent: int, kept: Collection[int] = ()) -> Band:
    """Return `band` with one tier's percent set, and the others scaled to add up to 100.

    The tiers in `kept` change last, so that a player can set the percents one after another.
    """
    percents = dict(enumerate(all_percents(band), 1))
    percents[whole_number("tier", tier, 1, OPEN_ENDED_TIER)] = percent
    rest = 100 - whole_number("percent", percent, 0, 100)
    others = sorted(percents.keys() - {tier}, key=lambda other: (other < tier, abs(other - tier)))
    free = {other: percents[other] for other in others if other not in kept}
    fixed = {other: percents[other] for other in others if other in kept}
    for_fixed = min(rest, sum(fixed.values())) if free else rest
    percents |= _shared_out(for_fixed, fixed) | _shared_out(rest - for_fixed, free)
    return replace(band, tier_percents=tuple(percents.values()))


def _shared_out(total: int, weights: dict[int, int]) -> dict[int, int]:
    """Split `total` by largest remainders. If no key has any weight, the first gets all."""
    whole = sum(weights.values())
    if not whole:
        return dict.fromkeys(list(weights)[:1], total)
    shares = {key: total * weight // whole for key, weight in weights.items()}
    by_remainder = sorted(weights, key=lambda key: -(total * weights[key] % whole))
    for key in by_remainder[: total - sum(shares.values())]:
        shares[key] += 1
    return shares


def split_level(bands: Sequence[Band], index: int) -> int:
    """Return the level at which a new band would split this one, or its own if there is no room."""
    first = bands[index].first_level
    if index + 1 == len(bands):
        return first + LEVELS_BEFORE_A_LAST_BAND
    return (first + bands[index + 1].first_level) // 2


def with_band_split(bands: Sequence[Band], index: int) -> list[Band]:
    added = replace(bands[index], first_level=split_level(bands, index))
    return [*bands[: index + 1], added, *bands[index + 1 :]]


def without_band(bands: Sequence[Band], index: int) -> list[Band]:
    """Return the other bands. The one before takes over the levels, or else the one after."""
    rest = [*bands[:index], *bands[index + 1 :]]
    return [replace(band, first_level=1) for band in rest[:1]] + rest[1:]


def with_slots_drawn(open_slots: Sequence[int], points: Iterable[Sequence[int]]) -> list[int]:
    """Set the slots at each (level, slots) in turn, and push other levels so that none falls."""
    drawn = list(open_slots)
    for level, slots in points:
        index = whole_number("level", level, 1, len(drawn)) - 1
        earlier, later = drawn[:index], drawn[index + 1 :]
        drawn = [*(min(it, slots) for it in earlier), slots, *(max(it, slots) for it in later)]
    return drawn
