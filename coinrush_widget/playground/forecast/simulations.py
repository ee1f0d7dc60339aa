"""The Playground's jobs: a forecast's games, a search for rules with a feel, and teaching a master.

The kernel imports this module, so the lab, which takes seconds to load, is imported inside jobs.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, NamedTuple, TypedDict

from ...core.jobs import THREADS, Job, JobFunction, Steps, offer_gil
from ...rush.bots.budget import USUAL_MAX_DEALS, stopping_deal
from ...rush.bots.master import Master
from ...rush.bots.play import play_out
from ...rush.bots.table import AnyBot, CompiledBot, PythonBot, is_master
from ...rush.config import NUMBERS, GameConfig
from ...rush.game import Game
from ...rush.history import extend_curve, point_at

GAMES = 1000

# Games times moves a deal that the tidy bot gets through in about a fifth of a second.
_QUICK_WORK = 16_000
_FEWEST_GAMES = 10
# A master's game takes about a thousand times as long as tidy's.
_MASTER_SIZES = [4, 20, 200]
# How many times a training reports, besides at each point of its curve.
_TEACHING_REPORTS = 100


@dataclass(frozen=True)
class Sample:
    """The games to play for a forecast. Their seeds count from 0."""

    config: GameConfig
    bot: AnyBot
    moves_per_deal: int
    games: int
    max_deals: int = USUAL_MAX_DEALS


class Outlook(TypedDict):
    """A sample's scores and survival. Each list has a number for each deal, up to the cap.

    The last of `alive` is the share that is still playing, so after a deal limit it has a 0.
    """

    games: int
    low: list[int]
    median: list[int]
    high: list[int]
    alive: list[float]


def last_deal(config: GameConfig) -> int:
    """The deal at which a forecast's games are stopped."""
    return config.deal_limit or USUAL_MAX_DEALS


def rules_of(config: GameConfig) -> GameConfig:
    """`config` without its colours, which change no game."""
    return GameConfig(**config.rules)


def suits_subprocess(bot: AnyBot) -> bool:
    """Whether `bot` can play in the subprocess. A user's function may need the kernel's objects."""
    return isinstance(bot, CompiledBot)


# With the lab


def sample_sizes(bot: AnyBot, moves_per_deal: int) -> list[int]:
    """How many games to play in each round. A slow bot starts with few, to show something soon."""
    if is_master(bot):
        return _MASTER_SIZES
    work = _QUICK_WORK // bot.cost if isinstance(bot, CompiledBot) else 0
    affordable = work // max(1, moves_per_deal)
    sizes = [GAMES]
    while sizes[0] > max(affordable, _FEWEST_GAMES):
        sizes.insert(0, sizes[0] // 10)
    return sizes


def play_in_lab(sample: Sample, job: Job) -> Outlook:
    from ...lab.running.experiment import parse_experiment
    from ...lab.simulation import run_all

    experiment = parse_experiment(
        sample.config,
        bot=_cancellable(sample.bot, job),
        games=sample.games,
        seed=0,
        moves_per_deal=sample.moves_per_deal,
        max_deals=sample.max_deals,
        curves=True,
    )
    [runs] = run_all([experiment], _workers(job))
    band = runs.band().round().astype(int)
    alive = runs.survival()["alive"].tolist()
    if sample.max_deals == sample.config.deal_limit:
        alive.append(0.0)
    return Outlook(
        games=sample.games,
        low=band["low"].tolist(),
        median=band["median"].tolist(),
        high=band["high"].tolist(),
        alive=alive,
    )


@dataclass(frozen=True)
class FeelRequest:
    """Asks for rules near `config` whose games last `deals`, with a chain every `chain_every`."""

    config: GameConfig
    bot: AnyBot
    moves_per_deal: int
    deals: int
    chain_every: int


class FeelResult(NamedTuple):
    """The best rules found, and what they gave. `deals` is None if the median is past the cap."""

    config: GameConfig
    is_met: bool
    deals: float | None
    chains_per_deal: float


def tuned_fields(config: GameConfig) -> set[str]:
    """The numbers that a search may move. It holds the others, and the mechanics, as given."""
    fixed = {"score_multiplier", "move_limit"}
    if config.deal_limit is None:
        fixed.add("deal_limit")
    return NUMBERS.keys() - fixed


def search_for_feel(feel: FeelRequest, job: Job) -> FeelResult:
    """Tune the rules, and report the best config so far as progress."""
    from ...lab.tuning.tune import parse_request

    request = parse_request(
        {"median_deals": feel.deals, "chains_per_deal": 1 / feel.chain_every},
        feel.config,
        vary=tuned_fields(feel.config),
        bot=_cancellable(feel.bot, job),
        moves_per_deal=feel.moves_per_deal,
    )
    best = request.solve(_workers(job), job.report)[0]
    deals, chains = (it.estimate for it in best.estimates)
    is_met = all(goal.holds(it) for goal, it in zip(request.goals, (deals, chains), strict=True))
    return FeelResult(best.config, is_met, deals if math.isfinite(deals) else None, chains)


def teach_in_lab(config: GameConfig, games: int, job: Job) -> Master:
    """Train as `lab.train` does. The progress is the games so far and a `Training`."""
    from ...lab.training import TrainingReport, teach

    reported = None

    def report(now: TrainingReport) -> None:
        nonlocal reported
        step = now.games * _TEACHING_REPORTS // games, now.training
        if step != reported:
            reported = step
            job.report(tuple(now))  # To unpickle its class, the kernel would import the lab.

    return teach(config, 0, games, _workers(job), report)


def _workers(job: Job) -> Any:
    import numpy as np

    from ...lab.running.workers import Workers

    return Workers(THREADS, stop=np.frombuffer(job.stop, np.bool_))


def _cancellable(bot: AnyBot, job: Job) -> AnyBot:
    """Wrap a Python bot so that it stops with the job, and lets the board run between its moves."""
    if not isinstance(bot, PythonBot):
        return bot
    choose_move = bot.function

    @wraps(choose_move, updated=())
    def take_turn(game: Game) -> tuple[int, int] | None:
        offer_gil()
        job.raise_if_cancelled()
        return choose_move(game)

    return PythonBot(take_turn)


# Without the lab

SIZES_WITHOUT_LAB = [5, 20, 50, 100, 200, 500, GAMES]
MASTER_SIZES_WITHOUT_LAB = [1, 3, 10]
# The wanted config, the default that it is compared with, and a few that a slider may return to.
REMEMBERED_SAMPLES = 6

Curves = dict[int, list[int]]
"""By seed, a game's score at each deal that it reached."""


class ReadableGames:
    """Plays samples on the readable engine, which gives the lab's figures, but slowly.

    Games are cached, so a larger sample builds on a smaller one.
    """

    def __init__(self) -> None:
        self._cache: dict[tuple[object, ...], Curves] = {}

    def job_for(self, sample: Sample) -> JobFunction:
        key = sample.config, sample.bot.name, sample.moves_per_deal, sample.max_deals
        curves = self._cache.pop(key, {})
        self._cache = dict([*self._cache.items(), (key, curves)][-REMEMBERED_SAMPLES:])
        return lambda _job: _play_missing_games(sample, curves)


def _play_missing_games(sample: Sample, curves: Curves) -> Steps[Outlook]:
    last = stopping_deal(sample.config, sample.max_deals)
    for seed in range(len(curves), sample.games):
        game = Game(sample.config, seed=seed)
        game.note_assist("bot")
        points = [point_at(game.timeline.position)]
        for _ in play_out(game, sample.bot, sample.moves_per_deal, last):
            extend_curve(points, game.timeline.position)
            yield
        curves[seed] = [point.score for point in points]
    return _summarise(sample, [curves[seed] for seed in range(sample.games)])


def _summarise(sample: Sample, curves: Sequence[list[int]]) -> Outlook:
    deals = range(sample.max_deals)
    # A finished game keeps its score.
    scores = [sorted(curve[min(deal, len(curve) - 1)] for curve in curves) for deal in deals]
    alive = [sum(len(curve) > deal for curve in curves) / len(curves) for deal in deals]
    if sample.max_deals == sample.config.deal_limit:
        alive.append(0.0)
    low, median, high = ([_quantile(it, share) for it in scores] for share in (0.1, 0.5, 0.9))
    return Outlook(games=len(curves), low=low, median=median, high=high, alive=alive)


def _quantile(ordered: Sequence[int], share: float) -> int:
    """Interpolate from the nearer neighbour, as NumPy does, so that halves round the same way."""
    index, part = divmod((len(ordered) - 1) * share, 1)
    below, above = ordered[int(index)], ordered[min(int(index) + 1, len(ordered) - 1)]
    gap = above - below
    return round(below + gap * part if part < 0.5 else above - gap * (1 - part))
