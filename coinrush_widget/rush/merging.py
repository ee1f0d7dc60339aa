"""Merges, chains and levels: what happens by itself after every action."""

from typing import NamedTuple

from .events import Event, Flew, LeveledUp, Merged, UnlockedChanged
from .position import SLOT_COUNT, Position, run_around

PAIR = 2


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


def coins_awaited(position: Position, slot: int) -> int:
    """How many coins of a new pair would fly to `slot` to complete its front run; 0 for none."""
    missing = position.config.merge_threshold - position.front_run(slot)
    return missing if 0 < missing <= min(PAIR, position.room(slot)) else 0


def _first_mergeable_run(position: Position) -> CoinRun | None:
    """In the lowest slot that has one, the frontmost."""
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
    minted = PAIR if tier < config.tier_count else 0
    points = config.score_multiplier * tier * 2 ** (step - 1)

    coins[index : run.indices.stop] = [tier + 1] * minted
    position.score += points
    position.merges += 1
    position.best_chain = max(position.best_chain, step)
    if minted:
        position.highest_tier = max(position.highest_tier, tier + 1)
    return Merged(run.slot, index, tier, config.merge_threshold, minted, step, points)


def _count_toward_level(position: Position) -> list[Event]:
    position.progress += 1
    if position.progress < position.config.level_up_frequency:
        return []
    position.progress = 0
    position.level += 1
    if position.unlocked == SLOT_COUNT:
        return [LeveledUp(position.level)]
    position.unlocked += 1
    return [LeveledUp(position.level), UnlockedChanged(position.unlocked)]


def _next_in_chain(position: Position, merged: Merged, events: list[Event]) -> CoinRun | None:
    """The run that the new pair completes, where it stands or by flying to a waiting slot."""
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
            index = merged.index + PAIR - count
            del home[index : index + count]
            coins += [tier] * count
            events.append(Flew(merged.slot, index, slot, tier, count))
            return CoinRun(slot, run_around(coins, len(coins) - 1))
    return None
