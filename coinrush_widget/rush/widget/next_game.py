"""The games that New game offers. Each keeps the colours of the game in hand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from ...core.codes import the_code_in
from .. import presets
from ..challenge import Challenge, challenge_of
from ..config import GameConfig
from ..game import Game
from ..terms import Terms

Mode = Literal["endless", "rush", "daily"]
StartChallenge = Callable[[Challenge], Game]

SOMEBODY_ELSES = Terms(sets_best_score=False)


def again(game: Game, seed: int | None, player: str | None) -> Game:
    """A challenge is repeated, unless another seed is asked for."""
    if (challenge := challenge_of(game)) and seed in (None, game.seed):
        return challenge.start(player)
    return Game(game.config, seed=seed)


def of_mode(mode: Mode, config: GameConfig, start: StartChallenge) -> Game:
    if mode == "daily":
        return start(_in_colors_of(config, Challenge.daily()))
    rules = presets.RUSH if mode == "rush" else presets.CLASSIC
    return Game(rules.replace(tier_colors=config.tier_colors))


def from_code(code: str, config: GameConfig, start: StartChallenge) -> Game:
    """A game's code shows that game. Anybody may have played it, so it sets no best score here."""
    if the_code_in(code).kind == "game":
        return Game.from_timeline(Game.from_code(code).timeline, SOMEBODY_ELSES)
    return start(_in_colors_of(config, Challenge.from_code(code)))


def _in_colors_of(config: GameConfig, challenge: Challenge) -> Challenge:
    if challenge.config.tier_colors != GameConfig.tier_colors:
        return challenge
    return replace(challenge, config=challenge.config.replace(tier_colors=config.tier_colors))
