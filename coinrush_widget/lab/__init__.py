"""The lab: play thousands of games under any config, and measure them."""

from ..core.extras import LAB_LIBRARIES, require

require("The lab", *LAB_LIBRARIES)

from .collection import Collection, collect
from .comparison import Comparison, compare
from .gym import registration  # noqa: F401
from .reviews import GameReview, review
from .runs import Runs
from .scenes.position import inspect
from .simulation import simulate
from .sweeps import Sweep, sweep

__all__ = [
    "Collection",
    "Comparison",
    "GameReview",
    "Runs",
    "Sweep",
    "collect",
    "compare",
    "inspect",
    "review",
    "simulate",
    "sweep",
]
