"""Bots on the readable engine: the built-in ones, their table, the play loop and hints."""

from .simple import random, tidy

__all__ = ["random", "tidy"]  # Released pickles name these two here.
