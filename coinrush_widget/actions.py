"""The entries of `Game.actions`."""

from .rush.actions import Action, Configure, Deal, Fork, Move, Shuffle

__all__ = ["Action", "Configure", "Deal", "Fork", "Move", "Shuffle"]
