"""`train`: a master teaches itself a config."""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from ..core.checks import whole_number
from ..core.rng import MAX_SEED
from ..rush.bots.budget import USUAL_MAX_DEALS, move_budget
from ..rush.bots.master import (
    CURVE_GAMES,
    CURVE_WIDTH,
    DEFAULT_WIDTH,
    USUAL_GAMES,
    Master,
    Training,
)
from ..rush.bots.net import HIDDEN, MAX_SCALE, ROWS, WEIGHT_BYTES, Net, usual_points
from ..rush.bots.table import MasterBot
from ..rush.config import GameConfig
from ..rush.opening import parse_config
from .compiled import learning
from .compiled.master import install, scratch
from .compiled.state import OFF, Records, blank_states, rulebook
from .ladders import Ladder as Ladder  # Released pickles name it here.
from .running.experiment import parse_experiment
from .running.progress import progress_bar
from .running.workers import POLL_SECONDS, Stopped, Workers, parse_workers
from .simulation import run_all

MAX_GAMES = 100_000_000
MAX_WEIGHT = 2047  # Small enough that the sum of a position's rows stays within 16 bits.

CURVE_POINTS = 12

# The recipe. Each was found by trying a few values under Rush's rules.
GAMES_PER_ROUND = 16
TRACE_DECAY = 0.35
RATE = 7e-6
BATCH = 256
SAMPLES_PER_STEP = 150
REMEMBERED_SAMPLES = 1 << 15
ERROR_CLIP = 0.7
AVERAGING = 0.08  # The bot plays with a running mean of the weights, which is far less noisy.
SPOILED_TURNS = 0.02
OTHER_DEAL_LIMITS = 0.1  # The share of games with a random deal limit, so that it learns any.
ENDLESS_DISCOUNT = 0.03  # Without one, values would grow for ever if no game ends.


class TrainingReport(NamedTuple):
    """A training in progress: the games so far, and the learning curve with the other bots."""

    games: int
    training: Training


def train(
    config: GameConfig | None = None,
    *,
    seed: int = 0,
    games: int = USUAL_GAMES,
    threads: int | None = None,
    progress: bool = True,
) -> Master:
    """Let a new master teach itself `config`, by playing `games` games from random weights.

    More games make a stronger master. On one machine, the same seed and games give the same one.

    It uses up to two threads, and can be interrupted. Rules with longer games take longer.
    """
    config, seed = parse_config(config), whole_number("seed", seed, 0, MAX_SEED, ValueError)
    games = whole_number("games", games, 1, MAX_GAMES, ValueError)
    workers = parse_workers(threads, None, progress)
    with progress_bar(games, is_wanted=workers.progress) as bar:
        quiet = Workers(workers.threads, on_wait=lambda: bar.update(0))
        return teach(config, seed, games, quiet, lambda now: bar.update(now.games - bar.n))


def teach(
    config: GameConfig,
    seed: int,
    games: int,
    workers: Workers,
    report: Callable[[TrainingReport], object],
    rate: float = RATE,
) -> Master:
    """The work of `train`. It calls `report` many times a second, and watches `workers.stop`.

    In each round one thread plays, with the weights of the round before, while another learns from
    the earlier rounds' games. So the result doesn't depend on the threads or their timing.
    """

    def median(bot: object, count: int) -> int:
        usual = {"seed": 0, "moves_per_deal": None, "max_deals": None, "curves": False}
        [runs] = run_all([parse_experiment(config, bot=bot, games=count, **usual)], workers)
        return int(runs.games["score"].median())

    def result_of(future: Future[Any]) -> Any:
        while not wait([future], POLL_SECONDS).done and not workers.stop[0]:
            report(TrainingReport(played, training))
        if workers.stop[0]:
            raise Stopped
        return future.result()

    played, training = 0, Training(seed, (), median("tidy", 200), median("planner", 200))
    player, learner = _Player(config, seed), _Learner(seed, rate, _unit_of_points(config))
    # A net learns fastest at first, so the points lie closer there.
    checkpoints = {math.ceil(games * (it / CURVE_POINTS) ** 2) for it in range(1, CURVE_POINTS + 1)}
    pool = ThreadPoolExecutor(min(2, workers.threads), thread_name_prefix="coinrush-training")
    try:
        net = result_of(pool.submit(learner.net))
        for checkpoint in sorted(checkpoints):
            while played < checkpoint:
                count = min(GAMES_PER_ROUND, checkpoint - played)
                playing = pool.submit(player.play, net, count)
                net = result_of(pool.submit(learner.learn, played / games))
                learner.remember(*result_of(playing))
                played += count
                report(TrainingReport(played, training))
            learner_now = MasterBot("master", Master(config, CURVE_WIDTH, net, training))
            point = played, median(learner_now, CURVE_GAMES)
            training = training._replace(curve=(*training.curve, point))
            report(TrainingReport(played, training))
    finally:
        pool.shutdown(wait=False)  # A thread may be compiling, which can't be cut short.
    return Master(config, DEFAULT_WIDTH, net, training)


def _unit_of_points(config: GameConfig) -> int:
    """The unit that brings an own `points` rule down to the scale that the recipe was found for."""
    return max(1, round(usual_points(config) / usual_points(config.replace(points=None))))


class _Player:
    """Plays games at width 1, and turns them into samples."""

    def __init__(self, config: GameConfig, seed: int) -> None:
        self._config = config
        self._random = np.random.default_rng([seed, 1])
        self._states, self._book = blank_states(1), rulebook(config)
        self._searches, self._beams = scratch(Net(bytes(WEIGHT_BYTES), 1), 1)
        self._turns = np.zeros(USUAL_MAX_DEALS, learning.TURN)
        self._samples = np.zeros(GAMES_PER_ROUND * learning.MAX_GAME_SAMPLES, learning.SAMPLE)
        self._endless_share = 0.0

    def play(self, net: Net, count: int) -> tuple[Records, float]:
        """Returns the samples, and the games' mean score in the net's units."""
        install(net, self._searches)
        games = np.zeros(count, learning.GAME)
        games["seed"] = self._random.integers(2**63, size=count)
        games["spoiling"] = SPOILED_TURNS
        games["deal_limit"] = np.where(
            self._random.random(count) < OTHER_DEAL_LIMITS,
            self._random.integers(2, 60, count) * self._random.integers(0, 8, count).astype(bool),
            self._config.deal_limit or OFF,
        )
        search = self._states, self._book, move_budget(self._config), self._searches, self._beams
        discount = 1 - ENDLESS_DISCOUNT * self._endless_share
        written = learning.play_itself(
            *search, games, self._turns, self._samples, TRACE_DECAY, discount
        )
        self._endless_share += 0.05 * (float(np.mean(~games["over"])) - self._endless_share)
        return self._samples[:written], games[
            "score"
        ].mean() / self._config.score_multiplier / net.unit


class _Learner:
    """Keeps the latest samples, and fits floating-point weights to them."""

    def __init__(self, seed: int, rate: float, unit: int) -> None:
        self._random, self._rate, self._unit = np.random.default_rng([seed, 2]), rate, unit
        self._typical = 5.0  # The usual size of the net's output, which follows the scores.
        self._weights = 0.005 * self._random.standard_normal((ROWS, HIDDEN), np.float32)
        self._average, self._gradients = np.zeros_like(self._weights), np.zeros_like(self._weights)
        self._squares = np.zeros(ROWS, np.float32)
        self._samples = np.zeros(REMEMBERED_SAMPLES, learning.SAMPLE)
        self._count = self._fresh = 0

    def remember(self, samples: Records, mean_score: float) -> None:
        places = (self._count + np.arange(len(samples))) % REMEMBERED_SAMPLES
        self._samples[places] = samples
        self._count, self._fresh = self._count + len(samples), len(samples)
        self._typical += 0.1 * (math.sqrt(max(1, mean_score / 2)) - self._typical)

    def learn(self, share_done: float) -> Net:
        """Take steps in proportion to the fresh samples, at a rate that falls to nearly 0."""
        shape = math.ceil(self._fresh / SAMPLES_PER_STEP), BATCH
        batches = self._random.integers(max(1, min(self._count, REMEMBERED_SAMPLES)), size=shape)
        arrays = self._weights, self._squares, self._gradients
        rate = self._rate * (1.02 - share_done)
        learning.learn(self._samples, batches, *arrays, rate, self._typical, ERROR_CLIP)
        # Rows that these rules never use stay 0, which keeps the file small.
        used = np.flatnonzero(self._squares)
        self._average[used] += AVERAGING * (self._weights[used] - self._average[used])
        return self.net()

    def net(self) -> Net:
        """The averaged weights as whole numbers, as large as will fit."""
        used = np.flatnonzero(self._squares)
        rows, whole = self._average[used], np.zeros((ROWS, HIDDEN), "<i2")
        factor = int(min(MAX_WEIGHT / np.abs(rows).max(initial=1e-9), math.isqrt(MAX_SCALE))) or 1
        whole[used] = np.rint(rows * factor).clip(-MAX_WEIGHT, MAX_WEIGHT)
        return Net(whole.tobytes(), factor**2, self._unit)
