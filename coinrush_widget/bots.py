"""The built-in bots. Calling one marks the game as assisted.

Under `autoplay`, in a hint and in the lab, your own bot gets a copy of the game to try things on.
Other deals lie ahead in that copy, except one that the rules show, so the bot can't see the future.
"""

from .rush.bots.master import expert, master
from .rush.bots.simple import Bot, random, tidy
from .rush.bots.table import planner

__all__ = ["Bot", "expert", "master", "planner", "random", "tidy"]
