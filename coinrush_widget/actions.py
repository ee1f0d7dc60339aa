"""The entries of `Game.actions`."""

from .rush.actions import Action, Configure, Deal, Move

__all__ = ["Action", "Configure", "Deal", "Move"]
