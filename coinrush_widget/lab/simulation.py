"""`simulate`: many games under one config."""

from collections.abc import Sequence
from concurrent.futures import Executor

from ..rush.bots.simple import Bot
from ..rush.config import GameConfig
from ..rush.game import Game
from .experiment import Experiment, parse_experiment
from .running.workers import Workers, parse_workers
from .runs import Runs


def simulate(
    config: GameConfig | None = None,
    *,
    start: Game | None = None,
    bot: str | Bot = "tidy",
    games: int = 1000,
    seed: int = 0,
    moves_per_deal: int | None = None,
    max_deals: int | None = None,
    curves: bool = True,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Runs:
    """Let `bot` play `games` games, of which game i has the seed `seed + i`.

    Until a game is over or has had `max_deals` deals, the opening one included, the bot makes up
    to `moves_per_deal` moves and then deals. `bot` is "random", "tidy" or "planner", which are
    compiled, or your own function. `threads` (by default one for each core) and `executor` change
    the speed, never the results.

    `moves_per_deal` is by default the config's `move_limit`, or else 4, and is never more than
    that limit. `max_deals` is by default 100, or the config's `deal_limit` if that is higher.

    With `start` in place of a config, game i goes on from `start.fork(seed + i)`, by default for
    100 more deals. For an unfinished game, that is a hint.
    """
    experiment = parse_experiment(
        config,
        bot=bot,
        games=games,
        seed=seed,
        moves_per_deal=moves_per_deal,
        max_deals=max_deals,
        curves=curves,
        start=start,
    )
    workers = parse_workers(threads, executor, progress)
    if start is not None:
        start.note_assist("hint")
    return run_all([experiment], workers)[0]


def run_all(experiments: Sequence[Experiment], workers: Workers) -> list[Runs]:
    """Several experiments as one piece of work, with one memory check and one progress bar."""
    played = workers.play(experiments)
    return [Runs(experiment, played.pop(0)) for experiment in experiments]
