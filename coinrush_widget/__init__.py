"""Coin Rush: a 3D coin-sorting puzzle for notebooks, whose every rule can be changed live."""

import importlib
from typing import TYPE_CHECKING

from . import _moved, actions, bots, events, presets
from .core.errors import ConfigError, IllegalMoveError, RecordError
from .core.version import __version__ as __version__
from .rush.bots.master import Master
from .rush.challenge import Challenge
from .rush.config import GameConfig
from .rush.game import Game
from .rush.puzzles.puzzle import Puzzle
from .rush.rules import RULES_VERSION
from .rush.tables import Band

if TYPE_CHECKING:
    from .lens.widget.lens_hunt import LensHunt
    from .playground.playground import Playground
    from .rush.saved.played import played_games
    from .rush.saved.scores import best_score, best_scores
    from .rush.widget.board import CoinRush
    from .rush.widget.replay import Replay
    from .rush.widget.review import Review
    from .tour.widget.city_tour import CityTour

_moved.install()

__all__ = [
    "RULES_VERSION",
    "Band",
    "Challenge",
    "CityTour",
    "CoinRush",
    "ConfigError",
    "Game",
    "GameConfig",
    "IllegalMoveError",
    "LensHunt",
    "Master",
    "Playground",
    "Puzzle",
    "RecordError",
    "Replay",
    "Review",
    "actions",
    "best_score",
    "best_scores",
    "bots",
    "events",
    "played_games",
    "presets",
]

# Loaded on first use, so that the engine alone needs nothing but the standard library.
_LAZY_MODULES = {
    "CityTour": ".tour.widget.city_tour",
    "CoinRush": ".rush.widget.board",
    "LensHunt": ".lens.widget.lens_hunt",
    "Playground": ".playground.playground",
    "Replay": ".rush.widget.replay",
    "Review": ".rush.widget.review",
    "best_score": ".rush.saved.scores",
    "best_scores": ".rush.saved.scores",
    "played_games": ".rush.saved.played",
}

if not TYPE_CHECKING:  # Or type checkers would accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(importlib.import_module(_LAZY_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
