"""A bot is any function from a `Game` to `(source, target)`, or to `None` for a deal."""

from .rush.bots.master import expert, master
from .rush.bots.simple import Bot, random, tidy
from .rush.bots.table import planner

__all__ = ["Bot", "expert", "master", "planner", "random", "tidy"]
