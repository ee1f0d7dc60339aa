"""The lab: play thousands of games under any config, and measure them."""

from ..core.extras import LAB_LIBRARIES, require

require("The lab", *LAB_LIBRARIES)

from .collection import Collection, collect
from .comparison import Comparison, compare
from .gym import registration  # noqa: F401
from .policies import policy
from .reviews import GameReview, review
from .runs import Runs
from .scenes.position import inspect
from .sensitivities import Sensitivity, sensitivity
from .simulation import simulate
from .sweeps import Sweep, sweep
from .tunings import Tuning, tune

__all__ = [
    "Collection",
    "Comparison",
    "GameReview",
    "Runs",
    "Sensitivity",
    "Sweep",
    "Tuning",
    "collect",
    "compare",
    "inspect",
    "policy",
    "review",
    "sensitivity",
    "simulate",
    "sweep",
    "tune",
]
