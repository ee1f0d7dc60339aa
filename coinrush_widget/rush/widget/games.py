"""Which game a board shows: those that New game starts, and how a board's game is saved."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

from ...core.codes import the_code_in
from ...kit.keeping import PlayFormat, Summary
from .. import presets, record
from ..challenge import Challenge, challenge_of
from ..config import GameConfig
from ..game import Game, warn_of_dropped_rules
from ..opening import Terms
from ..timeline import Timeline


class BoardPlay(NamedTuple):
    """A board's game as it is kept. One opened from a code must still set no best score."""

    timeline: Timeline
    sets_best_score: bool = True

    @classmethod
    def of(cls, game: Game) -> "BoardPlay":
        return cls(game.timeline, game.terms.sets_best_score)

    def to_game(self) -> Game:
        return Game.from_timeline(self.timeline, Terms(sets_best_score=self.sets_best_score))


def _summarize(play: BoardPlay) -> Summary | None:
    timeline = play.timeline
    if not (timeline.length or timeline.can_redo):
        return None
    return Summary(score=timeline.position.score, count=timeline.length, unit="actions")


def _encode(play: BoardPlay) -> str:
    text = record.encode(play.timeline).strip()
    return f'{{"setsBestScore": {json.dumps(play.sets_best_score)}, "record": {text}}}'


def _decode(text: str) -> BoardPlay:
    match json.loads(text):
        case {"setsBestScore": bool(sets_best_score), "record": fields}:
            return BoardPlay(record.decode(json.dumps(fields)), sets_best_score)
    raise ValueError('each game in it must have "setsBestScore" and "record"')


def _to_record(play: BoardPlay) -> str:
    return record.encode_for_file(play.timeline)


def _from_record(data: bytes) -> BoardPlay:
    return BoardPlay(record.decode(data))


BOARD_PLAYS = PlayFormat("Coin Rush", _summarize, _encode, _decode, _to_record, _from_record)


Mode = Literal["endless", "rush", "daily"]
StartChallenge = Callable[[Challenge], Game]

SOMEBODY_ELSES = Terms(sets_best_score=False)


def again(game: Game, seed: int | None, player: str | None) -> Game:
    """A new game under the same rules. A challenge is repeated, unless given another seed."""
    warn_of_dropped_rules(type(game), "A new game")
    if (challenge := challenge_of(game)) and seed in (None, game.seed):
        return challenge.start(player)
    return Game(game.config, seed=seed)


def of_mode(mode: Mode, config: GameConfig, start: StartChallenge) -> Game:
    """Start a game from the New game menu, in the colours of `config`."""
    if mode == "daily":
        return start(_in_colors_of(config, Challenge.daily()))
    rules = presets.RUSH if mode == "rush" else presets.CLASSIC
    return Game(rules.replace(tier_colors=config.tier_colors))


def from_code(code: str, config: GameConfig, start: StartChallenge) -> Game:
    """Open a pasted code. Anybody may have played a game's code, so it sets no best score."""
    if the_code_in(code).kind == "game":
        return Game.from_timeline(Game.from_code(code).timeline, SOMEBODY_ELSES)
    return start(_in_colors_of(config, Challenge.from_code(code)))


def _in_colors_of(config: GameConfig, challenge: Challenge) -> Challenge:
    """Give `challenge` the colours of `config`, unless it has chosen its own."""
    if challenge.config.tier_colors != GameConfig.tier_colors:
        return challenge
    return replace(challenge, config=challenge.config.replace(tier_colors=config.tier_colors))
