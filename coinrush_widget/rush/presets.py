"""Ready-made configs, and a palette for colour-blind players."""

from collections.abc import Mapping
from types import MappingProxyType

from .config import GameConfig

CLASSIC = GameConfig()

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

BY_NAME: Mapping[str, GameConfig] = MappingProxyType(
    {"classic": CLASSIC, "cascade": CASCADE, "squeeze": SQUEEZE, "zen": ZEN, "rush": RUSH}
)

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
