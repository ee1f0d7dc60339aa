"""The lab: play thousands of games under any config, and measure them."""

from ..extras import LAB_LIBRARIES, require

require("The lab", *LAB_LIBRARIES)

from .runs import Runs  # noqa: E402
from .simulation import simulate  # noqa: E402

__all__ = ["Runs", "simulate"]
