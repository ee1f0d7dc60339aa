"""A bot is any function from a `Game` to `(source, target)`, or to `None` for a deal."""

from .rush.bots import Bot, tidy

__all__ = ["Bot", "tidy"]
