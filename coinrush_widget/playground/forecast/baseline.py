"""The rules that the forecast compares with: those that the player started from."""

from functools import lru_cache
from typing import NamedTuple

from ... import presets
from ...rush.config import RULES, GameConfig
from ...rush.game import Game, timeline_of
from ..editing import preset_name
from .simulations import rules_of


class Baseline(NamedTuple):
    config: GameConfig
    preset: str | None
    """The preset that `config` is, but for its deal limit."""


class StartingRules:
    """Remembers the last preset that was in play, or the rules that a game brought with it."""

    def __init__(self, game: Game) -> None:
        self._game, self._latest = game, game.config
        self.config = rules_of(timeline_of(game).opening.config)
        self.follow(game)

    def follow(self, game: Game) -> None:
        # A new game under the same rules is how a player tries a change out, so it starts nothing.
        if game is not self._game and game.config.rules != self._latest.rules:
            self.config = rules_of(timeline_of(game).opening.config)
        if preset := preset_name(game.config):
            self.config = presets.BY_NAME[preset]
        self._game, self._latest = game, game.config


@lru_cache(maxsize=8)  # It is asked for after every move.
def baseline_for(config: GameConfig, start: GameConfig) -> Baseline | None:
    """Return `start` or, while nothing has changed, the nearest preset. A preset has no baseline.

    The baseline gets `config`'s deal limit, so that games of one length are compared.
    """

    def differences(other: GameConfig) -> int:
        names = RULES.keys() - {"deal_limit"}
        return sum(getattr(other, name) != getattr(config, name) for name in names)

    usual = start if differences(start) else min(presets.BY_NAME.values(), key=differences)
    if not differences(usual):
        return None
    return Baseline(usual.replace(deal_limit=config.deal_limit), preset_name(usual))
