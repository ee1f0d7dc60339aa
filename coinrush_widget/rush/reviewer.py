"""The board's way to a review, which lies above it because it needs the lab."""

from collections.abc import Callable
from typing import Any

OPENERS: dict[str, Callable[..., Any]] = {}
"""The package adds "review". It makes a widget of a game, what Back does, and view options."""
