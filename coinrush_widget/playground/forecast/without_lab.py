"""Answers from the readable engine, where there is no lab. They equal the lab's, but come slowly.

The work is done in short slices, because in a browser it shares one thread with the board.
"""

import time
from collections.abc import Iterator, Sequence

from ...core import extras
from ...core.errors import describe_error
from ...core.scheduler import Task, Work
from ...rush.bots.play import play_out, stopping_deal
from ...rush.game import Game
from ...rush.history import extend_curve, point_at
from .question import GAMES, Cancel, OnAnswer, Outlook, Question

SAMPLE_SIZES = [5, 20, 50, 100, 200, 500, GAMES]
SLICE_SECONDS = 0.01
# The wanted config, the default that it is compared with, and a few that a slider may return to.
REMEMBERED_SAMPLES = 6

Curves = dict[int, list[int]]
"""By seed, a game's score at each deal that it reached."""


class ReadableSimulator:
    """A larger sample builds on the games of a smaller one."""

    def __init__(self) -> None:
        self._samples: dict[tuple[object, ...], Curves] = {}

    def ask(self, question: Question, on_answer: OnAnswer) -> Cancel:
        key = question.config, question.moves_per_deal, question.max_deals
        curves = self._samples.pop(key, {})
        self._samples = dict([*self._samples.items(), (key, curves)][-REMEMBERED_SAMPLES:])
        return Task("forecast", _answer(question, curves, on_answer)).cancel


def _answer(question: Question, curves: Curves, on_answer: OnAnswer) -> Work:
    answer: Outlook | str
    try:
        yield from _in_slices(_play(question, curves))
        answer = _summarise(question, [curves[seed] for seed in range(question.games)])
    except GeneratorExit:
        raise
    except BaseException as error:  # Even a bot's `sys.exit()` deserves to be shown.
        answer = describe_error(error)
    yield 0  # A cancelled task ends here.
    on_answer(answer)


def _in_slices(steps: Iterator[None]) -> Work:
    began = time.monotonic()
    for _ in steps:
        if not extras.IN_BROWSER:
            time.sleep(0)  # Offers the GIL to the board's thread.
        if time.monotonic() - began > SLICE_SECONDS:
            yield 0
            began = time.monotonic()


def _play(question: Question, curves: Curves) -> Iterator[None]:
    last = stopping_deal(question.config, question.max_deals)
    for seed in range(len(curves), question.games):
        game = Game(question.config, seed=seed)
        game.note_assist("bot")
        points = [point_at(game.timeline.position)]
        for _ in play_out(game, question.bot, question.moves_per_deal, last):
            extend_curve(points, game.timeline.position)
            yield
        curves[seed] = [point.score for point in points]


def _summarise(question: Question, curves: Sequence[list[int]]) -> Outlook:
    deals = range(question.max_deals)
    # A finished game keeps its score.
    scores = [sorted(curve[min(deal, len(curve) - 1)] for curve in curves) for deal in deals]
    alive = [sum(len(curve) > deal for curve in curves) / len(curves) for deal in deals]
    if question.max_deals == question.config.deal_limit:
        alive.append(0.0)
    low, median, high = ([_quantile(it, share) for it in scores] for share in (0.1, 0.5, 0.9))
    return Outlook(games=len(curves), low=low, median=median, high=high, alive=alive)


def _quantile(ordered: Sequence[int], share: float) -> int:
    """From the nearer neighbour, as NumPy works, so that a half is rounded the same way."""
    index, part = divmod((len(ordered) - 1) * share, 1)
    below, above = ordered[int(index)], ordered[min(int(index) + 1, len(ordered) - 1)]
    gap = above - below
    return round(below + gap * part if part < 0.5 else above - gap * (1 - part))
