"""The lab: play thousands of games under any config, and measure them."""

from ..extras import LAB_LIBRARIES, require

require("The lab", *LAB_LIBRARIES)

from . import gym  # noqa: F401  Registers the environments.
from .classroom.collection import Collection, collect
from .comparison import Comparison, compare
from .inspection import inspect
from .ladders import Ladder, ladder
from .reviews import GameReview, review
from .running.policies import policy
from .simulation import Runs, simulate
from .sweeps import Sweep, sweep
from .training import train
from .tuning.sensitivity import Sensitivity, sensitivity
from .tuning.tune import Tuning, tune

__all__ = [
    "Collection",
    "Comparison",
    "GameReview",
    "Ladder",
    "Runs",
    "Sensitivity",
    "Sweep",
    "Tuning",
    "collect",
    "compare",
    "inspect",
    "ladder",
    "policy",
    "review",
    "sensitivity",
    "simulate",
    "sweep",
    "train",
    "tune",
]
