"""What each turn of a game was worth, measured on deals that never came."""

import math
import zlib
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...rush.bots import Bot, tidy
from ...rush.budget import move_budget
from ...rush.game import Game
from ...rush.position import Position
from ...rush.timeline import Timeline
from ...rush.turns import LAST_DEAL, Line, Turn, after, turns_of
from ..compiled.futures import play_futures
from ..compiled.state import states_of
from ..results.estimates import Floats
from ..running.planning import plan

FUTURES = 1024
# A game has dozens of turns, so at two standard errors most games would have a false mistake.
SURE_BEYOND = 3


class Gap(NamedTuple):
    """How much more one line is worth than another on the same futures, and its standard error."""

    points: float
    error: float

    @classmethod
    def between(cls, one: Floats, other: Floats) -> "Gap":
        gains = one - other
        return cls(float(gains.mean()), float(gains.std(ddof=1)) / math.sqrt(len(gains)))

    @property
    def is_sure(self) -> bool:
        return abs(self.points) > SURE_BEYOND * self.error


@dataclass(frozen=True)
class Verdict:
    """The value `before` the turn is that after tidy's moves; `after` is after the player's."""

    turn: Turn
    played: Line
    before: float
    after: float
    missed: Gap
    better: Line


class Judge:
    """Every position of one game meets the same futures, which follow from `seed`."""

    def __init__(self, game: Timeline, seed: int, futures: int = FUTURES) -> None:
        self.turns = list(turns_of(game))
        # Games that open differently get other futures, so that their errors average out. Only
        # what the player saw goes into this: the game's own seed holds the deals that came.
        opening = zlib.crc32(repr(self.turns[0].start.position.slots).encode())
        self._keys = np.random.PCG64([seed, opening]).random_raw(futures)

    def verdicts(self, threads: int) -> Generator[Verdict, None, None]:
        pool = ThreadPoolExecutor(threads, thread_name_prefix="coinrush-review")
        try:
            yield from pool.map(self._judge, self.turns)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)  # Compiling can't be cut short.

    def compare(self, turn: Turn, line: Line, other: Line) -> list[Gap]:
        """How much more `line` is worth than what was played, and than `other`."""
        others = _as_played(turn), other
        scores = self._outcomes(turn, [line, *others])
        return [Gap.between(scores[line], scores[other]) for other in others]

    def _judge(self, turn: Turn) -> Verdict:
        played = _as_played(turn)
        tidied, planned = _line_of(tidy, turn.start), _line_of(_planner, turn.start)
        scores = self._outcomes(turn, [played, tidied, planned])
        best = max(played, planned, tidied, key=lambda line: scores[line].mean())
        return Verdict(
            turn,
            played,
            before=float(scores[tidied].mean()),
            after=float(scores[played].mean()),
            missed=Gap.between(scores[best], scores[played]),
            better=() if best == played else best,
        )

    def _outcomes(self, turn: Turn, lines: Sequence[Line]) -> dict[Line, Floats]:
        return {line: self._final_scores(after(turn.start, line).position) for line in set(lines)}

    def _final_scores(self, position: Position) -> Floats:
        """In each future, if the next thing to happen is a deal."""
        states = states_of(position).repeat(2)
        states["deal_limit"] = position.config.deal_limit or LAST_DEAL
        scores = np.empty(len(self._keys))
        play_futures(states, move_budget(position.config), self._keys, scores)
        return scores


def _as_played(turn: Turn) -> Line:
    return turn.moves if turn.is_complete else turn.moves + _line_of(tidy, turn.end)


def _planner(game: Game) -> tuple[int, int] | None:
    return plan(game, None)


def _line_of(bot: Bot, start: Timeline) -> Line:
    """The moves with which `bot` would complete the turn."""
    game, line = Game.from_timeline(start), []
    for _ in range(move_budget(game.config) - start.position.turn_moves):
        if (move := bot(game)) is None:
            break
        game.move(*move)
        line.append(move)
    return tuple(line)
