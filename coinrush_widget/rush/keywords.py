"""Each config field as a keyword, spelt out so that editors can complete and explain it.

Written from `GameConfig` by scripts/generate_types.py. Change that class, not this file.
"""

from collections.abc import Iterable
from typing import TypedDict

from .tables import RuleLike


class ConfigKeywords(TypedDict, total=False):
    tier_colors: Iterable[str]
    """A colour for each tier: 1 to 10 like '#CD7F32'. By default, seven metals."""
    tier_count: int
    """The top tier. Its merges leave the tray. 4 to 10; default 7."""
    merge_threshold: int
    """Equal coins in a row that merge. 5 to 15; default 10."""
    deal_batch_multiplier: float
    """Scales the stacks in a deal. 0.5 to 2.0; default 1.0."""
    level_up_frequency: int
    """Each new level opens one more slot. 3 to 10; default 5."""
    starting_slots: int
    """Slots that are open at level 1. 3 to 10; default 5."""
    slot_capacity: int
    """Coins that one slot holds. 8 to 15; default 10."""
    score_multiplier: int
    """Points for a merge of tier 1. 50 to 500; default 100."""
    move_limit: int | None
    """Moves allowed between two deals. 1 to 12; default None."""
    deal_limit: int | None
    """Deals in a game, with the opening one. 2 to 200; default None."""
    chain_bonus: int
    """Multiplies the points at each step of a chain. 1 to 4; default 2."""
    coins_minted: int
    """New coins that a merge leaves. 1 to 4; default 2."""
    flying: bool
    """New coins fly to a run that they complete. True or False; default True."""
    same_tier_only: bool
    """Move only onto the same tier or no coin. True or False; default False."""
    chain_refund: bool
    """Each chain step from the second adds a move. True or False; default False."""
    saved_moves: int
    """Unused moves that last past a deal. 0 to 12; default 0."""
    show_next_deal: bool
    """Show where the next deal will land. True or False; default False."""
    points: RuleLike
    """A merge scores the score multiplier times this.

    A function of tier and step that gives 0 to 10,000,000; default None.
    """
    minted: RuleLike
    """New coins from a merge. With 0 it is banked.

    A function of tier that gives 0 to 4; default None.
    """
    extra_moves: RuleLike
    """Moves that a merge adds to the turn.

    A function of tier and step that gives 0 to 3; default None.
    """
    may_stack: RuleLike
    """Whether a tier may go onto another.

    A function of tier and onto that gives True or False; default None.
    """
    open_slots: RuleLike
    """Slots that are open at each level. A function of level that gives 3 to 15; default None."""
    deal_table: RuleLike
    """What a deal brings at each level. A list of `Band`s; default None."""
