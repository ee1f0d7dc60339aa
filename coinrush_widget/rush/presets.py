"""Ready-made configs, and a palette for colour-blind players."""

from collections.abc import Mapping
from types import MappingProxyType

from .config import GameConfig
from .tables import Band

CLASSIC = GameConfig()
"""The defaults: ten coins merge, and nothing limits the moves."""

CASCADE = GameConfig(
    tier_count=10, merge_threshold=5, deal_batch_multiplier=1.25, level_up_frequency=8
)
"""Five coins merge, so chains run through many tiers."""

SQUEEZE = GameConfig(
    merge_threshold=8,
    slot_capacity=8,
    starting_slots=4,
    deal_batch_multiplier=1.25,
    level_up_frequency=8,
    score_multiplier=300,
)
"""Four short slots, big deals, and long between new slots: every move counts."""

ZEN = GameConfig(
    tier_count=4,
    slot_capacity=15,
    starting_slots=10,
    deal_batch_multiplier=0.75,
    score_multiplier=50,
)
"""Four tiers and room to spare: sorting for its own sake."""

RUSH = GameConfig(merge_threshold=7, deal_batch_multiplier=1.5, move_limit=4)
"""Four moves for each big deal: a game of about two dozen deals, which ends with a full tray."""

TOWER = RUSH.replace(
    merge_threshold=5,
    move_limit=3,
    deal_limit=20,
    points=lambda tier, step: 2 ** (tier - 1),
    may_stack=lambda tier, onto: onto == 0 or onto >= tier,
)
"""No coin may cover a lower one, and each tier pays double: build high, in twenty deals."""

BLITZ = GameConfig(
    merge_threshold=6,
    move_limit=2,
    deal_limit=12,
    show_next_deal=True,
    extra_moves=lambda tier, step: 1,
    open_slots=lambda level: 8,
    deal_table=[Band(1, (6, 7), (2, 4), (55, 30, 15))],
)
"""Two moves a deal, and one more for each merge: keep a turn alive, through twelve big deals."""

_EBB, _FLOOD = ((2, 2), (2, 3), (70, 30)), ((7, 8), (2, 4), (45, 35, 20))
TIDE = GameConfig(
    merge_threshold=7,
    level_up_frequency=3,
    move_limit=3,
    deal_limit=24,
    saved_moves=6,
    open_slots=lambda level: 9,
    deal_table=[
        Band(level, *(_FLOOD if turn % 2 else _EBB))
        for turn, level in enumerate((1, 2, 4, 5, 8, 9, 12, 13))
    ],
)
"""Calm levels and floods take turns: save moves for the next flood, and try to last 24 deals."""

BY_NAME: Mapping[str, GameConfig] = MappingProxyType(
    {
        "classic": CLASSIC,
        "cascade": CASCADE,
        "squeeze": SQUEEZE,
        "zen": ZEN,
        "rush": RUSH,
        "tower": TOWER,
        "blitz": BLITZ,
        "tide": TIDE,
    }
)
"""The same configs, under their names in lower case."""

COLORBLIND_COLORS = (
    "#B34B00",
    "#E0F0F3",
    "#F5D400",
    "#2F2BD2",
    "#4FB6FC",
    "#1F2934",
    "#EA9200",
    "#008273",
    "#B697A8",
    "#581E85",
)
"""For `tier_colors`: tiers stay apart with red, green or blue blindness."""
