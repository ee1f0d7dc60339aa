"""Each config field as a trait, spelt out so that editors can complete it.

Written from `GameConfig` by scripts/generate_types.py. Change that class, not this file.
"""

from functools import partial

from ...kit.traits import LiveTrait, LiveTraits
from ..config import parse_field
from ..tables import DealTable, RuleTable


class ConfigTraits(LiveTraits):
    tier_colors = LiveTrait[tuple[str, ...]](
        partial(parse_field, "tier_colors"),
        "A colour for each tier.",
    )
    tier_count = LiveTrait[int](
        partial(parse_field, "tier_count"),
        "The top tier. Its merges leave the tray.",
    )
    merge_threshold = LiveTrait[int](
        partial(parse_field, "merge_threshold"),
        "Equal coins in a row that merge.",
    )
    deal_batch_multiplier = LiveTrait[float](
        partial(parse_field, "deal_batch_multiplier"),
        "Scales the stacks in a deal.",
    )
    level_up_frequency = LiveTrait[int](
        partial(parse_field, "level_up_frequency"),
        "Each new level opens one more slot.",
    )
    starting_slots = LiveTrait[int](
        partial(parse_field, "starting_slots"),
        "Slots that are open at level 1.",
    )
    slot_capacity = LiveTrait[int](
        partial(parse_field, "slot_capacity"),
        "Coins that one slot holds.",
    )
    score_multiplier = LiveTrait[int](
        partial(parse_field, "score_multiplier"),
        "Points for a merge of tier 1.",
    )
    move_limit = LiveTrait[int | None](
        partial(parse_field, "move_limit"),
        "Moves allowed between two deals.",
    )
    deal_limit = LiveTrait[int | None](
        partial(parse_field, "deal_limit"),
        "Deals in a game, with the opening one.",
    )
    chain_bonus = LiveTrait[int](
        partial(parse_field, "chain_bonus"),
        "Multiplies the points at each step of a chain.",
    )
    coins_minted = LiveTrait[int](
        partial(parse_field, "coins_minted"),
        "New coins that a merge leaves.",
    )
    flying = LiveTrait[bool](
        partial(parse_field, "flying"),
        "New coins fly to a run that they complete.",
    )
    same_tier_only = LiveTrait[bool](
        partial(parse_field, "same_tier_only"),
        "Move only onto the same tier or no coin.",
    )
    chain_refund = LiveTrait[bool](
        partial(parse_field, "chain_refund"),
        "Each chain step from the second adds a move.",
    )
    saved_moves = LiveTrait[int](
        partial(parse_field, "saved_moves"),
        "Unused moves that last past a deal.",
    )
    show_next_deal = LiveTrait[bool](
        partial(parse_field, "show_next_deal"),
        "Show where the next deal will land.",
    )
    points = LiveTrait[RuleTable | None](
        partial(parse_field, "points"),
        "A merge scores the score multiplier times this.",
    )
    minted = LiveTrait[RuleTable | None](
        partial(parse_field, "minted"),
        "New coins from a merge. With 0 it is banked.",
    )
    extra_moves = LiveTrait[RuleTable | None](
        partial(parse_field, "extra_moves"),
        "Moves that a merge adds to the turn.",
    )
    may_stack = LiveTrait[RuleTable | None](
        partial(parse_field, "may_stack"),
        "Whether a tier may go onto another.",
    )
    open_slots = LiveTrait[RuleTable | None](
        partial(parse_field, "open_slots"),
        "Slots that are open at each level.",
    )
    deal_table = LiveTrait[DealTable | None](
        partial(parse_field, "deal_table"),
        "What a deal brings at each level.",
    )
