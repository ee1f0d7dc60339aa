"""Answering a question on a thread: in the simulator's process, or here for a user's own bot."""

import os
import time
from functools import wraps

from ...core.errors import describe_error
from ...core.scheduler import Task, Work
from ...lab_process.questions import MAX_THREADS
from ...rush.bot_types import PythonBot
from ...rush.bots import Bot
from ...rush.game import Game
from .question import Cancel, OnAnswer, Outlook, Question


class _Cancelled(BaseException):
    """Ends a game in the middle."""


def answer_on_thread(question: Question, on_answer: OnAnswer) -> Cancel:
    stop = bytearray(1)  # The lab's stop flag, before NumPy has been imported.

    def work() -> Work:
        answer: Outlook | str
        try:
            answer = _simulate(question, stop)
        except BaseException as error:  # Even a bot's `sys.exit()` deserves to be shown.
            answer = describe_error(error)
        yield 0  # A cancelled task ends here.
        on_answer(answer)

    task = Task("forecast", work())

    def cancel() -> None:
        task.cancel()
        stop[0] = True

    return cancel


def _simulate(question: Question, stop: bytearray) -> Outlook:
    import numpy as np

    from ...lab.experiment import parse_experiment
    from ...lab.running.workers import Workers
    from ...lab.simulation import run_all

    bot = question.bot
    experiment = parse_experiment(
        question.config,
        bot=_interruptible(bot.function, stop) if isinstance(bot, PythonBot) else bot,
        games=question.games,
        seed=0,
        moves_per_deal=question.moves_per_deal,
        max_deals=question.max_deals,
        curves=True,
    )
    threads = min(MAX_THREADS, os.cpu_count() or 1)
    [runs] = run_all([experiment], Workers(threads, stop=np.frombuffer(stop, np.bool_)))
    band = runs.band().round().astype(int)
    alive = runs.survival()["alive"].tolist()
    if question.max_deals == question.config.deal_limit:
        alive.append(0.0)
    return Outlook(
        games=question.games,
        low=band["low"].tolist(),
        median=band["median"].tolist(),
        high=band["high"].tolist(),
        alive=alive,
    )


def _interruptible(bot: Bot, stop: bytearray) -> Bot:
    @wraps(bot, updated=())
    def take_turn(game: Game) -> tuple[int, int] | None:
        # Offers the GIL. Otherwise the board waits 5 ms for it, many times in each action.
        time.sleep(0)
        if stop[0]:
            raise _Cancelled
        return bot(game)

    return take_turn
