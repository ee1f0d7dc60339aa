"""A batch is some consecutive games of an experiment: one piece of work for a thread or worker."""

import math
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from ...rush.bots.table import BOTS, BatchBot, CompiledBot
from ...rush.game import Game
from ..compiled.playouts import (
    COUNTS,
    CURVE_POINT,
    RESULT,
    StopFlag,
)
from ..compiled.state import Records, blank_states
from ..experiment import Experiment
from ..feel import TURN_COUNTS, Feel
from . import readable, stepping
from .past import past_points, states_after, with_past

# Deals in a batch, so that it takes some tens of milliseconds at most.
_DEALS_PER_BATCH = 200_000
_READABLE_COST = 400
_BATCHES_PER_WORKER = 4
# Whatever the workers: a model's choices can depend on the size of its batch.
_GAMES_PER_POLICY_BATCH = 1024


@dataclass(frozen=True)
class Played:
    results: Records
    points: Records
    logs: list[bytes] = field(default_factory=list)


def split(experiment: Experiment, workers: float) -> Iterator[range]:
    """The numbers of each batch's games."""
    bot, games = experiment.bot, experiment.games
    deals = _DEALS_PER_BATCH // (bot.cost if isinstance(bot, CompiledBot) else _READABLE_COST)
    fair_share = math.ceil(games / (workers * _BATCHES_PER_WORKER))
    size = max(1, min(deals // experiment.max_deals, fair_share))
    if isinstance(bot, BatchBot):
        size = _GAMES_PER_POLICY_BATCH
    return (range(first, min(games, first + size)) for first in range(0, games, size))


def play_batch(experiment: Experiment, games: range, stop: StopFlag) -> Played:
    results = np.zeros(len(games), RESULT)
    results["seed"] = np.uint64(experiment.seed + games.start) + np.arange(len(games), dtype="u8")
    match experiment.bot:
        case CompiledBot() if not (experiment.start and experiment.start.over):
            played = _play_compiled(experiment, results, stop)
        case BatchBot() as bot:
            played = Played(results, *stepping.play(experiment, bot, results, stop))
        case _:
            played = _play_readably(experiment, results, stop)
    if experiment.start is None or not experiment.curves or stop[0]:
        return played
    past = past_points(experiment.start.timeline)
    return replace(played, points=with_past(past, played.points, results["deals"]))


def results_of(games: Sequence[Game]) -> Records:
    """For games that were played elsewhere."""
    results = np.zeros(len(games), RESULT)
    for result, game in zip(results, games, strict=True):
        result["seed"] = game.seed
        _note_result(result, game, Feel.of(game.timeline))
    return results


def _note_result(result: np.void, game: Game, feel: Feel) -> None:
    for name in (*COUNTS, "over"):
        result[name] = getattr(game.timeline.position, name)
    for name in (*TURN_COUNTS, "chains"):
        result[name] = getattr(feel, name)


def _play_compiled(experiment: Experiment, results: Records, stop: StopFlag) -> Played:
    most_points = experiment.max_deals + 1  # Given slots have a point before the first deal.
    points = np.empty(len(results) * most_points if experiment.curves else 0, CURVE_POINT)
    states = blank_states(experiment.config, 1)
    if experiment.start:
        states = states_after(experiment.start.timeline).repeat(2)
    # Sent to a worker, the flag may arrive read-only, a type for which Numba would compile anew.
    stop = np.require(stop, requirements="W")
    job = states, experiment.moves_per_deal, experiment.stopping_deal, results, points, stop
    count = pkgutil.resolve_name(str(BOTS[experiment.bot.name].twin))(experiment.bot, job)
    points.resize(count, refcheck=False)
    return Played(results, points)


def _play_readably(experiment: Experiment, results: Records, stop: StopFlag) -> Played:
    points, logs = [], []
    for result in results:
        game, curve, feel = readable.play(experiment, int(result["seed"]), stop)
        _note_result(result, game, feel)
        logs.append(readable.to_log(experiment, game))
        if experiment.curves:
            points += curve
    return Played(results, np.array(points, CURVE_POINT), logs)
