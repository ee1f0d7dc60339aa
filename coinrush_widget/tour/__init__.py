"""City Tour's model: a campaign of Coin Rush stages, with albums to fill."""

from .albums import Album, Entry, Rewards
from .documents import TourError
from .run import Run
from .stages import Goal
from .tour import Tour

__all__ = ["Album", "Entry", "Goal", "Rewards", "Run", "Tour", "TourError"]
