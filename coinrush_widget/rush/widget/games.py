"""Which game a board shows: those that New game starts, and how a board's game is saved."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from ...core.codes import the_code_in
from ...kit.keeping import PlayFormat, Summary
from .. import presets
from ..challenge import Challenge, challenge_of
from ..config import GameConfig
from ..formats import record
from ..game import Game, game_from, terms_of, timeline_of
from ..opening import Terms
from ..saved.attempts import Attempt, attempt_of, resume_attempt
from ..timeline import Timeline


class BoardPlay(NamedTuple):
    """A board's game as it is kept. One opened from a code must still set no best score."""

    timeline: Timeline
    sets_best_score: bool = True
    attempt: Attempt | None = None
    """None if it comes from a record, or from a `keep` file of version 1."""

    @classmethod
    def of(cls, game: Game) -> "BoardPlay":
        return cls(timeline_of(game), terms_of(game).sets_best_score, attempt_of(game))

    def to_game(self) -> Game:
        game = game_from(self.timeline, Terms(sets_best_score=self.sets_best_score))
        if self.attempt:
            resume_attempt(game, self.attempt)
        return game


def _summarize(play: BoardPlay) -> Summary | None:
    timeline = play.timeline
    if not (timeline.length or timeline.can_redo):
        return None
    return Summary(score=timeline.position.score, count=timeline.length, unit="actions")


def _encode(play: BoardPlay) -> str:
    texts = {"setsBestScore": json.dumps(play.sets_best_score)}
    if attempt := play.attempt:
        fields = {
            "id": attempt.identity,
            "byHand": attempt.is_by_hand,
            "endedAt": attempt.ended_at,
            "cameSigned": attempt.came_signed,
        }
        texts["attempt"] = json.dumps(fields)
        if attempt.result:
            texts["result"] = record.encode(attempt.result).strip()
    texts["record"] = record.encode(play.timeline).strip()
    return "{" + ", ".join(f'"{key}": {text}' for key, text in texts.items()) + "}"


def _decode(text: str) -> BoardPlay:
    match json.loads(text):
        case {"setsBestScore": bool(sets_best_score), "record": fields, **others}:
            timeline = record.decode(json.dumps(fields))
            return BoardPlay(timeline, sets_best_score, _decode_attempt(others) if others else None)
    raise ValueError('each game in it must have "setsBestScore" and "record"')


def _decode_attempt(fields: dict[Any, Any]) -> Attempt:
    result = record.decode(json.dumps(fields["result"])) if "result" in fields else None
    if result and not result.position.over:
        raise ValueError('a "result" in it is not a finished game')
    match fields.get("attempt"):
        case {
            "id": str(identity),
            "byHand": bool(by_hand),
            "endedAt": str() | None as ended_at,
            "cameSigned": bool(came_signed),
        }:
            return Attempt(identity, by_hand, result, ended_at, came_signed)
    raise ValueError('each "attempt" in it must have "id", "byHand", "endedAt" and "cameSigned"')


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
    if (challenge := challenge_of(game)) and seed in (None, game.seed):
        return challenge.start(player)
    return Game(game.config, seed=seed)


def of_mode(mode: Mode, config: GameConfig, start: StartChallenge) -> Game:
    """Start a game from the New game menu, in the colours of `config`."""
    if mode == "daily":
        return start(in_colors_of(config, Challenge.daily()))
    rules = presets.RUSH if mode == "rush" else presets.CLASSIC
    return Game(rules.replace(tier_colors=config.tier_colors))


def from_code(code: str, config: GameConfig, start: StartChallenge) -> Game:
    """Open a pasted code. Anybody may have played a game's code, so it sets no best score."""
    if the_code_in(code).kind == "game":
        return game_from(timeline_of(Game.from_code(code)), SOMEBODY_ELSES)
    return start(in_colors_of(config, Challenge.from_code(code)))


def in_colors_of(config: GameConfig, challenge: Challenge) -> Challenge:
    """Give `challenge` the colours of `config`, unless it has chosen its own."""
    if challenge.config.tier_colors != GameConfig.tier_colors:
        return challenge
    return replace(challenge, config=challenge.config.replace(tier_colors=config.tier_colors))
