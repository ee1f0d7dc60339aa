"""Answering a question on a thread: in the simulator's process, or here for a user's own bot."""

import math
import os
import time
from functools import wraps
from typing import Any

from ...core.errors import describe_error
from ...core.scheduler import Task, Work
from ...lab_process.questions import MAX_THREADS
from ...lab_process.simulator import SIMULATOR
from ...rush.bots.table import AnyBot, CompiledBot, PythonBot
from ...rush.config import NUMBERS
from ...rush.game import Game
from .question import Cancel, Found, Lead, OnAnswer, Outlook, Question, Wish


class _Cancelled(BaseException):
    """Ends a game in the middle."""


def ask(question: Question | Wish, on_answer: OnAnswer) -> Cancel:
    """A user's function stays in the kernel, with whatever it refers to."""
    if isinstance(question.bot, CompiledBot):
        return SIMULATOR.ask(question, on_answer)
    return answer_on_thread(question, on_answer)


def answer_on_thread(question: Question | Wish, on_answer: OnAnswer) -> Cancel:
    stop = bytearray(1)  # The lab's stop flag, before NumPy has been imported.

    def work() -> Work:
        answer: Outlook | Found | str
        try:
            if isinstance(question, Wish):
                answer = _search(question, stop, on_answer)
            else:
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
    from ...lab.experiment import parse_experiment
    from ...lab.simulation import run_all

    experiment = parse_experiment(
        question.config,
        bot=_interruptible(question.bot, stop),
        games=question.games,
        seed=0,
        moves_per_deal=question.moves_per_deal,
        max_deals=question.max_deals,
        curves=True,
    )
    [runs] = run_all([experiment], _workers(stop))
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


def _search(wish: Wish, stop: bytearray, on_lead: OnAnswer) -> Found:
    from ...lab.tuning.tune import parse_request

    idle = {"score_multiplier", "move_limit"} | (
        set() if wish.config.deal_limit else {"deal_limit"}
    )
    request = parse_request(
        {"median_deals": wish.deals, "chains_per_deal": 1 / wish.chain_every},
        wish.config,
        vary=NUMBERS.keys() - idle,
        bot=_interruptible(wish.bot, stop),
        moves_per_deal=wish.moves_per_deal,
    )
    best = request.solve(_workers(stop), lambda config: on_lead(Lead(config)))[0]
    deals, chains = (it.estimate for it in best.estimates)
    is_met = all(goal.holds(it) for goal, it in zip(request.goals, (deals, chains), strict=True))
    return Found(best.config, is_met, deals if math.isfinite(deals) else None, chains)


def _workers(stop: bytearray) -> Any:
    import numpy as np

    from ...lab.workers import Workers

    return Workers(min(MAX_THREADS, os.cpu_count() or 1), stop=np.frombuffer(stop, np.bool_))


def _interruptible(given: AnyBot, stop: bytearray) -> AnyBot:
    if not isinstance(given, PythonBot):
        return given
    bot = given.function

    @wraps(bot, updated=())
    def take_turn(game: Game) -> tuple[int, int] | None:
        # Offers the GIL. Otherwise the board waits 5 ms for it, many times in each action.
        time.sleep(0)
        if stop[0]:
            raise _Cancelled
        return bot(game)

    return PythonBot(take_turn)
