"""The rules of docs/rules.md, as functions that change a position and list its events."""

import math
from collections import Counter
from typing import NamedTuple

from ..core.errors import IllegalMoveError
from ..core.rng import SplitMix64
from .config import MAX_TIERS, GameConfig
from .events import (
    Configured,
    DealStarted,
    Dealt,
    Event,
    Flew,
    GameOver,
    LeveledUp,
    Merged,
    Moved,
    Shuffled,
    UnlockedChanged,
)
from .position import SLOT_COUNT, Position, run_around
from .tables import OPEN_ENDED_TIER, Band

# Rises if a seed, a config and a list of actions would ever give another game than before.
RULES_VERSION = 1
"""Rises if the same seed, config and actions would ever give another game."""
# So that a fork's seed never brings the deals of the game that has the same seed.
FORK_SALT = 0xF02CF02CF02CF02C

Slots = tuple[tuple[int, ...], ...]


def start(config: GameConfig, seed: int, slots: Slots | None) -> tuple[Position, list[Event]]:
    """Begin a game: with the opening deal, or from given slots, which are only resolved."""
    given = [list(coins) for coins in slots or ()]
    position = Position(
        config,
        SplitMix64(seed),
        slots=given + [[] for _ in range(SLOT_COUNT - len(given))],
        unlocked=max(config.tables.open_slots(1), len(given)),
        highest_tier=max((tier for coins in given for tier in coins), default=0),
    )
    return position, _land_deal(position) if slots is None else resolve(position)


def targets(position: Position, source: int) -> list[int]:
    """The slots to which the front run of `source` may go now. This alone decides legality."""
    if position.over or position.moves_left == 0 or not position.slots[source]:
        return []
    slots, capacity = position.slots, position.config.slot_capacity
    # The table is indexed here, since calling it would slow every search.
    may_stack, row = (
        position.config.tables.may_stack.values,
        (MAX_TIERS + 1) * (slots[source][-1] - 1),
    )
    return [
        slot
        for slot, coins in enumerate(slots[: position.unlocked])
        if slot != source and len(coins) < capacity and may_stack[row + coins[-1] if coins else row]
    ]


def legal_moves(position: Position) -> list[tuple[int, int]]:
    sources = range(position.unlocked)
    return [(source, target) for source in sources for target in targets(position, source)]


def move(position: Position, source: int, target: int) -> list[Event]:
    """Take the front run of `source` to `target`, or as much of it as fits."""
    if target not in targets(position, source):
        reason = _why_illegal(position, source, target)
        raise IllegalMoveError(f"cannot move from slot {source} to slot {target}: {reason}")
    tier = position.slots[source][-1]
    count = min(position.front_run(source), position.room(target))
    del position.slots[source][-count:]
    position.slots[target] += [tier] * count
    position.moves += 1
    position.turn_moves += 1
    return [Moved(source, target, tier, count), *resolve(position)]


def _why_illegal(position: Position, source: int, target: int) -> str:
    """The cause in words, for a move that `targets` has refused."""
    if position.over:
        return "the game is over"
    if position.moves_left == 0:
        return f"no move is left until the next deal (move_limit is {position.config.move_limit})"
    if source == target:
        return "source and target must differ"
    if max(source, target) >= position.unlocked:
        return f"slot {max(source, target)} is locked (0 to {position.unlocked - 1} are open)"
    if not position.slots[source]:
        return f"slot {source} is empty"
    if not position.room(target):
        return f"slot {target} is full"
    if position.config.may_stack is None:
        return f"slot {target} has another tier at its front (same_tier_only is on)"
    tier, onto = position.slots[source][-1], ([0, *position.slots[target]])[-1]
    return f"may_stack(tier={tier}, onto={onto}) is False"


def deal(position: Position) -> list[Event]:
    """Bring new coins, or end the game if no deal is left or no slot has room."""
    if position.over:
        raise IllegalMoveError("cannot deal: the game is over")
    if is_last_turn(position):
        position.over = True
        return [GameOver(position.score)]
    position.extra_moves = min(position.config.saved_moves, position.moves_left or 0)
    return _land_deal(position)


def is_last_turn(position: Position) -> bool:
    """Whether a deal now would end the game."""
    return position.deals_left == 0 or not position.slots_with_room()


def next_deal(position: Position) -> tuple[Dealt, ...] | None:
    """The stacks that a deal would bring now, or None unless the rules show them."""
    if not position.config.show_next_deal:
        return None
    return () if position.over or is_last_turn(position) else tuple(deal_stacks(position.copy()))


def _land_deal(position: Position) -> list[Event]:
    position.deals += 1
    position.turn_moves = 0
    stacks = deal_stacks(position)
    if position.is_fork_pending:
        _reseed(position)
    return [DealStarted(position.deals), *stacks, *resolve(position)]


def fork(position: Position, seed: int) -> list[Event]:
    """Put other deals ahead. Nothing that a player can see changes, so a shown deal stays."""
    position.fork_seed, position.is_fork_pending = seed, True
    if not position.config.show_next_deal:
        _reseed(position)
    return []


def _reseed(position: Position) -> None:
    assert position.fork_seed is not None
    position.rng, position.is_fork_pending = SplitMix64(position.fork_seed ^ FORK_SALT), False


def configure(position: Position, config: GameConfig) -> list[Event]:
    """Go on under `config`. No coin is ever lost, and a finished game stays as it is."""
    open_slots, open_slots_before = config.tables.open_slots, position.config.tables.open_slots
    position.config = config
    events: list[Event] = [Configured(config)]
    if position.over:
        return events
    if open_slots != open_slots_before:
        occupied = max((slot + 1 for slot, coins in enumerate(position.slots) if coins), default=0)
        unlocked = max(occupied, open_slots(position.level))
        if unlocked != position.unlocked:
            position.unlocked = unlocked
            events.append(UnlockedChanged(unlocked))
    return events + resolve(position)


# Dealing. The order of the draws is part of the rules.


def deal_stacks(position: Position) -> list[Dealt]:
    """Land one batch of stacks. Nothing merges yet."""
    band = position.config.tables.deal_table(position.level)
    rng = position.rng
    events: list[Dealt] = []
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
    """The fewest and the most stacks that a deal brings, if there is room for them."""
    fewest, most = config.tables.deal_table(level).stacks
    return _scaled(fewest, config), _scaled(most, config)


def mean_coins_dealt(config: GameConfig, band: Band) -> float:
    """The coins that a deal of `band` brings on average, if there is room for them."""
    counts = range(band.stacks[0], band.stacks[1] + 1)
    return sum(_scaled(count, config) for count in counts) / len(counts) * sum(band.stack_size) / 2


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


# Resolving: the merges, chains and levels that follow every action.


class CoinRun(NamedTuple):
    slot: int
    indices: range


def resolve(position: Position) -> list[Event]:
    """Merge until no run is long enough. Each run found here starts a chain of its own."""
    events: list[Event] = []
    while run := _first_mergeable_run(position):
        step = 1
        while run:
            merged = _merge(position, run, step)
            events.append(merged)
            events += _count_toward_level(position)
            run = _next_in_chain(position, merged, events)
            step += 1
    return events


def coins_minted(config: GameConfig, tier: int) -> int:
    """The new coins that a merge of `tier` leaves; 0 if the merge is banked."""
    return config.tables.minted.values[tier - 1] if tier < config.tier_count else 0


def coins_awaited(position: Position, slot: int) -> int:
    """How many new coins would fly to `slot` to complete its front run; 0 for none."""
    config, coins = position.config, position.slots[slot]
    if not config.flying or not coins or coins[-1] == 1:
        return 0
    missing = config.merge_threshold - position.front_run(slot)
    most = min(coins_minted(config, coins[-1] - 1), position.room(slot))
    return missing if 0 < missing <= most else 0


def moves_refunded(config: GameConfig, tier: int, step: int) -> int:
    """The extra moves that a merge of `tier` earns at `step` of a chain."""
    if config.move_limit is None:
        return 0
    return config.tables.extra_moves.values[MAX_TIERS * (tier - 1) + step - 1]


def _first_mergeable_run(position: Position) -> CoinRun | None:
    """The frontmost complete run of the lowest slot that has one."""
    threshold = position.config.merge_threshold
    for slot, coins in enumerate(position.slots):
        unseen = len(coins)
        while unseen >= threshold:
            indices = run_around(coins, unseen - 1)
            if len(indices) >= threshold:
                return CoinRun(slot, indices)
            unseen = indices.start
    return None


def _merge(position: Position, run: CoinRun, step: int) -> Merged:
    config = position.config
    coins = position.slots[run.slot]
    index = run.indices.stop - config.merge_threshold
    tier = coins[index]
    minted = coins_minted(config, tier)
    points = (
        config.score_multiplier * config.tables.points.values[MAX_TIERS * (tier - 1) + step - 1]
    )

    coins[index : run.indices.stop] = [tier + 1] * minted
    position.score += points
    position.merges += 1
    position.best_chain = max(position.best_chain, step)
    if minted:
        position.highest_tier = max(position.highest_tier, tier + 1)
    position.extra_moves += moves_refunded(config, tier, step)
    bonus = 1 if config.points else config.chain_bonus
    return Merged(run.slot, index, tier, config.merge_threshold, minted, step, points, bonus=bonus)


def _count_toward_level(position: Position) -> list[Event]:
    position.progress += 1
    if position.progress < position.config.level_up_frequency:
        return []
    position.progress = 0
    unlocked = _slots_open_at(position, position.level + 1)
    position.level += 1
    if unlocked == position.unlocked:
        return [LeveledUp(position.level)]
    position.unlocked = unlocked
    return [LeveledUp(position.level), UnlockedChanged(unlocked)]


def _slots_open_at(position: Position, level: int) -> int:
    """How many slots will be open once the game has risen to `level`."""
    if table := position.config.open_slots:
        return max(position.unlocked, table(level))
    # By the standard rules a slot opens even in a tray that was given more than its level has.
    return min(SLOT_COUNT, position.unlocked + level - position.level)


def levels_that_open_slots(position: Position) -> list[int]:
    """The level that will open each locked slot, in order. Slots that never open are left out."""
    levels: list[int] = []
    levels_in_table = len(position.config.tables.open_slots.values)
    for level in range(position.level + 1, position.level + levels_in_table):
        levels += [level] * (_slots_open_at(position, level) - position.unlocked - len(levels))
    return levels


def _next_in_chain(position: Position, merged: Merged, events: list[Event]) -> CoinRun | None:
    """The run that the new coins complete, where they stand or by flying to a waiting slot."""
    if not merged.minted:
        return None
    home = position.slots[merged.slot]
    indices = run_around(home, merged.index)
    if len(indices) >= position.config.merge_threshold:
        return CoinRun(merged.slot, indices)

    tier = merged.tier + 1
    for slot, coins in enumerate(position.slots):
        if (
            slot != merged.slot
            and coins[-1:] == [tier]
            and (count := coins_awaited(position, slot))
        ):
            index = merged.index + merged.minted - count
            del home[index : index + count]
            coins += [tier] * count
            events.append(Flew(merged.slot, index, slot, tier, count))
            return CoinRun(slot, run_around(coins, len(coins) - 1))
    return None


def shuffle(position: Position) -> list[Event]:
    """City Tour's shuffle: lift all the coins, and lay them back grouped by tier."""
    if position.over:
        raise IllegalMoveError("cannot shuffle: the game is over")
    slots = _grouped(position)
    if slots == position.slots:
        raise IllegalMoveError("cannot shuffle: the coins already lie as a shuffle would lay them")
    position.slots = slots
    return [Shuffled(tuple(map(tuple, slots))), *resolve(position)]


def _grouped(position: Position) -> list[list[int]]:
    counts = Counter(tier for coins in position.slots for tier in coins)
    unlaid = counts.total()
    # More than the capacity only if that was lowered under coins that were already there.
    depth = max(position.config.slot_capacity, math.ceil(unlaid / position.unlocked))
    slots: list[list[int]] = [[] for _ in position.slots]
    slot = 0
    for tier in sorted(counts):
        if slots[slot] and unlaid <= depth * (position.unlocked - 1 - slot):
            slot += 1
        for _ in range(counts[tier]):
            if len(slots[slot]) == depth:
                slot += 1
            slots[slot].append(tier)
        unlaid -= counts[tier]
    return slots
