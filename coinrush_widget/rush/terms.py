"""What a game that is part of something larger may not do."""

from dataclasses import dataclass

from ..core.errors import ConfigError
from .config import GameConfig


@dataclass(frozen=True)
class Terms:
    """If `why_rules_are_fixed` is given, only the colours may change, and it says why."""

    why_rules_are_fixed: str | None = None
    sets_best_score: bool = True

    def check_change(self, old: GameConfig, new: GameConfig) -> None:
        if self.why_rules_are_fixed and new.rules != old.rules:
            raise ConfigError(f"the rules are fixed {self.why_rules_are_fixed}")


FREE_PLAY = Terms()
IN_A_CHALLENGE = Terms("in a challenge; Game(game.config, seed=game.seed) is free")
