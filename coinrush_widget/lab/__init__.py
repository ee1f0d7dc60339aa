"""The lab: play thousands of games under any config, and measure them."""

from ..extras import LAB_LIBRARIES, require

require("The lab", *LAB_LIBRARIES)

from . import registration  # noqa: F401
from .runs import Runs
from .simulation import simulate

__all__ = ["Runs", "simulate"]
