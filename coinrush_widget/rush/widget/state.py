"""A position and its events, in the form that the board's view draws (js/src/rush/state.ts)."""

from collections.abc import Iterable
from typing import Any

from .. import rules
from ..advice import chain_length
from ..colors import METAL_NAMES
from ..events import Configured, Event, Merged
from ..merging import coins_awaited
from ..position import Position
from ..svg import draw


def describe_position(position: Position) -> dict[str, Any]:
    config = position.config
    open_slots = range(position.unlocked)
    return {
        "slots": [coins.copy() for coins in position.slots],
        "unlocked": position.unlocked,
        "capacity": config.slot_capacity,
        "threshold": config.merge_threshold,
        "palette": list(config.palette),
        "metals": [METAL_NAMES.get(color) for color in config.palette],
        "score": position.score,
        "level": position.level,
        "progress": position.progress,
        "mergesPerLevel": config.level_up_frequency,
        "bestChain": position.best_chain,
        "highestTier": position.highest_tier,
        "merges": position.merges,
        "moves": position.moves,
        "over": position.over,
        "full": not position.slots_with_room(),
        "waiting": [slot for slot in open_slots if _awaits_pair(position, slot)],
        "chains": _chains(position),
    }


def _awaits_pair(position: Position, slot: int) -> bool:
    # No merge mints tier 1, or a tier above the top one, so no pair will come for those.
    tiers_minted = range(2, position.config.tier_count + 1)
    return coins_awaited(position, slot) > 0 and position.slots[slot][-1] in tiers_minted


def _chains(position: Position) -> list[str]:
    """For each source, a hex digit per target: the length of the chain that move would set off."""
    digits = [["0"] * position.unlocked for _ in range(position.unlocked)]
    for source, target in rules.legal_moves(position):
        digits[source][target] = f"{chain_length(position, source, target):x}"
    return ["".join(row) for row in digits]


def describe_events(events: Iterable[Event]) -> list[dict[str, Any]]:
    return [{"kind": type(event).__name__} | _fields(event) for event in events]


def _fields(event: Event) -> dict[str, Any]:
    if isinstance(event, Merged):
        return vars(event) | {"multiplier": event.multiplier}
    return {} if isinstance(event, Configured) else vars(event)


def with_still_picture(mimebundle: Any, position: Position) -> Any:
    """Add a picture to a widget's output, for viewers that run no widgets, such as GitHub."""
    data = mimebundle[0] if isinstance(mimebundle, tuple) else mimebundle
    data["image/svg+xml"] = draw(position)
    return mimebundle
