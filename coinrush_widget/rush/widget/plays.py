"""A board's play is its game's timeline, and whether that may set a best score."""

import json
from typing import NamedTuple

from ...kit.plays import PlayFormat, Summary
from .. import record
from ..game import Game
from ..terms import Terms
from ..timeline import Timeline


class BoardPlay(NamedTuple):
    """Somebody else's game, opened from its code, must not become one's own by being kept."""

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
