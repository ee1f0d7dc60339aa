"""Lens Hunt's engine: find the one target in a field of noise. Standard library only."""

from .hunt import Hunt
from .levels import LEVELS, Level

__all__ = ["LEVELS", "Hunt", "Level"]
