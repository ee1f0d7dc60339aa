"""`simulate`: its speed, its planner and its size. A step is a move or a deal."""

import resource
import sys
import time
from functools import partial
from typing import Any

from coinrush_widget import Game, bots, lab

from .timing import rates

MOVES_PER_DEAL, MAX_DEALS = 4, 100
READABLE_GAMES = 50


def simulated_steps(**arguments: Any) -> int:
    games = lab.simulate(progress=False, **arguments).games
    return int(games["moves"].sum() + games["deals"].sum())


def bare_loop_steps() -> int:
    """The same games as `simulate` plays, with no copy for the bot and no tables."""
    steps = 0
    for seed in range(READABLE_GAMES):
        game, deals = Game(seed=seed), 1
        while deals < MAX_DEALS and not game.over:
            for _ in range(MOVES_PER_DEAL):
                if (move := bots.tidy(game)) is None:
                    break
                game.move(*move)
            game.deal()
            deals += not game.over
        steps += game.statistics()["moves"] + deals
    return steps


def speeds() -> dict[str, float]:
    """With curves, as by default, and with the making of the tables inside the timing."""
    return rates(
        readable=partial(simulated_steps, bot=bots.tidy, games=READABLE_GAMES),
        bare_loop=bare_loop_steps,
        one_thread=partial(simulated_steps, games=20_000, threads=1),
        two_threads=partial(simulated_steps, games=20_000, threads=2),
        planner=partial(simulated_steps, bot="planner", games=200, threads=1),
    )


def median_scores() -> dict[str, float]:
    return {
        bot: float(lab.simulate(bot=bot, progress=False).games["score"].median())
        for bot in ("tidy", "planner")
    }


def seconds_and_peak_megabytes(games: int) -> tuple[float, float]:
    """The peak is that of the whole process, libraries included."""
    lab.simulate(games=1)
    start = time.perf_counter()
    lab.simulate(games=games, curves=False, progress=False)
    seconds = time.perf_counter() - start
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak * (1 if sys.platform == "darwin" else 1024) / 1e6
