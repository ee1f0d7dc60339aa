"""What a view is told of the rules, so that it need know none: what differs, and facts for tips."""

import functools
import itertools
from collections.abc import Callable
from typing import Annotated, Any, cast

from typing_extensions import NotRequired, TypedDict

from .. import rules
from ..config import JSON_NAMES, GameConfig, mechanics_in_effect, tables_in_effect
from ..tables import OPEN_ENDED_TIER, Band


class Mechanics(TypedDict):
    """The mechanics that differ from the standard rules, and have an effect."""

    chainBonus: NotRequired[int]
    coinsMinted: NotRequired[int]
    flying: NotRequired[bool]
    sameTierOnly: NotRequired[bool]
    chainRefund: NotRequired[bool]
    savedMoves: NotRequired[int]
    showNextDeal: NotRequired[bool]


class BandState(TypedDict):
    """A band as it is dealt: scaled by the config, and with no tier above the top one."""

    firstLevel: int
    stacks: tuple[int, int]
    stackSize: tuple[int, int]
    tierPercents: list[int]


class OwnTables(TypedDict):
    """The own rules that differ from the standard ones, with only the cases that can happen."""

    points: Annotated[NotRequired[list[list[int]]], "The points scored, by tier and then step."]
    minted: Annotated[NotRequired[list[int]], "By tier."]
    extraMoves: Annotated[NotRequired[list[list[int]]], "By tier and then step."]
    mayStack: Annotated[NotRequired[list[str]], "As the state's `mayStack`."]
    openSlots: Annotated[NotRequired[list[tuple[int, int]]], "Each level that changes the count."]
    dealTable: NotRequired[list[BandState]]


class ChainRule(TypedDict):
    """The figures with which tips explain a chain."""

    tier: Annotated[int | None, "The tier that waits. Null if the figures hold for every tier."]
    minted: int
    bonus: Annotated[int, "What each step multiplies the points by. 1 if no one number does."]
    flies: bool
    runs: Annotated[tuple[int, int], "The shortest and longest run that the new coins complete."]


class RulesState(TypedDict):
    chain: Annotated[ChainRule | None, "Null if no chain can start."]
    mints: Annotated[list[int], "The new coins from a merge of each tier."]
    canEarnMoves: bool
    mayStack: Annotated[
        NotRequired[list[str]],
        'For each tier, "1" or "0" for an empty slot and then each front tier. Absent if all "1".',
    ]
    mechanics: NotRequired[Mechanics]
    tables: NotRequired[OwnTables]


@functools.lru_cache(maxsize=8)
def describe_rules(config: GameConfig, top_tier: int) -> RulesState:
    """`top_tier` is above the config's if that was lowered under coins that were already there."""
    tiers = range(1, top_tier + 1)
    can_save_moves = bool(config.move_limit and config.saved_moves)
    state = RulesState(
        chain=_chain_rule(config),
        mints=_minted(config, tiers),
        canEarnMoves=can_save_moves or any(map(any, _extra_moves(config, tiers))),
    )
    if "0" in "".join(may_stack := _may_stack(config, tiers)):
        state["mayStack"] = may_stack
    if mechanics := mechanics_in_effect(config):
        named = {JSON_NAMES[name]: value for name, value in mechanics.items()}
        state["mechanics"] = cast(Mechanics, named)
    if tables := _own_tables(config, tiers):
        state["tables"] = tables
    return state


def _chain_rule(config: GameConfig) -> ChainRule | None:
    """The rule for the lowest tier whose merge can set off a chain."""
    threshold, mints = config.merge_threshold, _minted(config, range(1, config.tier_count))
    # Without flying, the waiting run shares its slot with the run that merges.
    longest = min(threshold - 1, threshold if config.flying else config.slot_capacity - threshold)
    for waiting_tier, minted in enumerate(mints, 2):
        if threshold - minted <= longest:
            return ChainRule(
                tier=waiting_tier if len(set(mints)) > 1 else None,
                minted=minted,
                bonus=1 if config.points else config.chain_bonus,
                flies=config.flying,
                runs=(threshold - minted, longest),
            )
    return None


def _own_tables(config: GameConfig, tiers: range) -> OwnTables:
    tables = {}
    for name in tables_in_effect(config):
        standard = config.replace(**{name: getattr(GameConfig().tables, name)})
        if (table := _DESCRIBERS[name](config, tiers)) != _DESCRIBERS[name](standard, tiers):
            tables[JSON_NAMES[name]] = table
    return cast(OwnTables, tables)


def _by_tier_and_step(value: Callable[[int, int], int], tiers: range) -> list[list[int]]:
    """Each step of a chain merges the next tier, so no step is above its tier."""
    return [[value(tier, step) for step in range(1, tier + 1)] for tier in tiers]


def _points(config: GameConfig, tiers: range) -> list[list[int]]:
    rows = _by_tier_and_step(config.tables.points, tiers)
    return [[config.score_multiplier * points for points in row] for row in rows]


def _minted(config: GameConfig, tiers: range) -> list[int]:
    return [rules.coins_minted(config, tier) for tier in tiers]


def _extra_moves(config: GameConfig, tiers: range) -> list[list[int]]:
    return _by_tier_and_step(functools.partial(rules.moves_refunded, config), tiers)


def _may_stack(config: GameConfig, tiers: range) -> list[str]:
    may_stack = config.tables.may_stack
    return ["".join(f"{may_stack(tier, onto):d}" for onto in (0, *tiers)) for tier in tiers]


def _open_slots(config: GameConfig, _tiers: range) -> list[tuple[int, int]]:
    levels = enumerate(config.tables.open_slots.values, 1)
    return [next(group) for _, group in itertools.groupby(levels, key=lambda row: row[1])]


def _deal_table(config: GameConfig, _tiers: range) -> list[BandState]:
    return [_describe_band(band, config) for band in config.tables.deal_table]


def _describe_band(band: Band, config: GameConfig) -> BandState:
    last = min(config.tier_count, OPEN_ENDED_TIER) - 1
    percents = list(band.tier_percents[:last])
    if rest := sum(band.tier_percents[last:]):
        percents.append(rest)
    return BandState(
        firstLevel=band.first_level,
        stacks=rules.stacks_in_a_deal(config, band.first_level),
        stackSize=band.stack_size,
        tierPercents=percents,
    )


_DESCRIBERS: dict[str, Callable[[GameConfig, range], Any]] = {
    "points": _points,
    "minted": _minted,
    "extra_moves": _extra_moves,
    "may_stack": _may_stack,
    "open_slots": _open_slots,
    "deal_table": _deal_table,
}
