"""What a game that is part of something larger may not do."""

from dataclasses import dataclass

from ..core.errors import ConfigError
from ..core.faults import Fault
from .config import GameConfig


@dataclass(frozen=True)
class Terms:
    """If `why_rules_are_fixed` is given, only the colours may change, and it says why."""

    why_rules_are_fixed: str | None = None
    sets_best_score: bool = True

    @property
    def refusal(self) -> Fault | None:
        """The answer to any change of the rules, if they are fixed."""
        why = self.why_rules_are_fixed
        if not why:
            return None
        # What follows a semicolon is advice for a program, which a player can't use.
        return Fault("fixed", f"the rules are fixed {why}", why=why.partition(";")[0])

    def check_change(self, old: GameConfig, new: GameConfig) -> None:
        if self.why_rules_are_fixed and new.rules != old.rules:
            raise ConfigError(self.refusal)


FREE_PLAY = Terms()
IN_A_CHALLENGE = Terms("in a challenge; Game(game.config, seed=game.seed) is free")
