"""Splitting an experiment into batches, and playing a batch on the engine that suits its bot.

A batch is a range of consecutive games: one piece of work for a thread or worker. A game depends on
its seed alone, so the split can't change a result.
"""

import math
import pkgutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...rush.actions import Move
from ...rush.bots.play import play_choice, play_out
from ...rush.bots.table import BatchBot, CompiledBot
from ...rush.game import Game, note_assist, timeline_of
from ...rush.history import CurvePoint, curve, extend_curve, point_at
from ...rush.position import SLOT_COUNT
from ...rush.timeline import Timeline
from ..compiled.engine import DEAL
from ..compiled.playouts import COUNTS, CURVE_POINT, RESULT, StopFlag
from ..compiled.state import Records, blank_states, rulebook, states_of
from ..feel import TURN_COUNTS, Feel
from .experiment import Experiment
from .policies import play_policy

# Deals in a batch, so that it takes some tens of milliseconds at most.
_DEALS_PER_BATCH = 200_000
_READABLE_COST = 400
_BATCHES_PER_WORKER = 4
# The same for any number of workers, because a model's choices can depend on its batch size.
_GAMES_PER_POLICY_BATCH = 1024


@dataclass(frozen=True)
class Played:
    """A played batch: a result for each game, the curves' points, and any action logs."""

    results: Records
    points: Records
    logs: list[bytes] = field(default_factory=list)


def split(experiment: Experiment, workers: float) -> Iterator[range]:
    """Yield the game numbers of each batch."""
    bot, games = experiment.bot, experiment.games
    deals = _DEALS_PER_BATCH // (bot.cost if isinstance(bot, CompiledBot) else _READABLE_COST)
    fair_share = math.ceil(games / (workers * _BATCHES_PER_WORKER))
    size = max(1, min(deals // experiment.max_deals, fair_share))
    if isinstance(bot, BatchBot):
        size = _GAMES_PER_POLICY_BATCH
    return (range(first, min(games, first + size)) for first in range(0, games, size))


def play_batch(experiment: Experiment, games: range, stop: StopFlag) -> Played:
    """Play those games of the experiment. If `stop` gets set, the result is incomplete."""
    results = np.zeros(len(games), RESULT)
    results["seed"] = np.uint64(experiment.seed + games.start) + np.arange(len(games), dtype="u8")
    match experiment.bot:
        case CompiledBot() as twin if not (experiment.start and experiment.start.over):
            played = _play_compiled(experiment, twin, results, stop)
        case BatchBot() as bot:
            start = states_after(timeline_of(experiment.start)) if experiment.start else None
            played = Played(results, *play_policy(experiment, bot, start, results, stop))
        case _:
            played = _play_readably(experiment, results, stop)
    if experiment.start is None or not experiment.curves or stop[0]:
        return played
    past = past_points(timeline_of(experiment.start))
    return replace(played, points=with_past(past, played.points, results["deals"]))


def results_of(games: Sequence[Game]) -> Records:
    """The result records of existing games, such as those that people played."""
    results = np.zeros(len(games), RESULT)
    for result, game in zip(results, games, strict=True):
        result["seed"] = game.seed
        _note_result(result, game, Feel.of(timeline_of(game)))
    return results


def _note_result(result: np.void, game: Game, feel: Feel) -> None:
    for name in (*COUNTS, "over"):
        result[name] = getattr(timeline_of(game).position, name)
    for name in (*TURN_COUNTS, "chains"):
        result[name] = getattr(feel, name)


def _play_compiled(
    experiment: Experiment, bot: CompiledBot, results: Records, stop: StopFlag
) -> Played:
    most_points = experiment.max_deals + 1  # Given slots have a point before the first deal.
    points = np.empty(len(results) * most_points if experiment.curves else 0, CURVE_POINT)
    states = blank_states(1)
    if experiment.start:
        states = states_after(timeline_of(experiment.start)).repeat(2)
    # Sent to a worker, the flag may arrive read-only, a type for which Numba would compile anew.
    stop = np.require(stop, requirements="W")
    limits = experiment.moves_per_deal, experiment.stopping_deal
    job = states, rulebook(experiment.config), *limits, results, points, stop
    count = pkgutil.resolve_name(str(bot.entry.twin))(bot, experiment.config, job)
    points.resize(count, refcheck=False)
    return Played(results, points)


def _play_readably(experiment: Experiment, results: Records, stop: StopFlag) -> Played:
    points, logs = [], []
    for result in results:
        game, curve, feel = play_game(experiment, int(result["seed"]), stop)
        _note_result(result, game, feel)
        logs.append(to_log(experiment, game))
        if experiment.curves:
            points += curve
    return Played(results, np.array(points, CURVE_POINT), logs)


def play_game(
    experiment: Experiment, seed: int, stop: StopFlag
) -> tuple[Game, list[CurvePoint], Feel]:
    """Play one game on the readable engine. Returns it with its score curve and counters."""
    game = _new_game(experiment, seed)
    points, feel = [point_at(timeline_of(game).position)], Feel.of(timeline_of(game))
    bot, budget = experiment.bot, experiment.moves_per_deal
    for events in play_out(game, bot, budget, experiment.stopping_deal):
        extend_curve(points, timeline_of(game).position)
        feel.note(events, timeline_of(game).position)
        if stop[0]:
            break
    return game, points, feel


def to_log(experiment: Experiment, game: Game) -> bytes:
    """Encode a game's actions, a byte each.

    A user's bot may choose differently the next time, so its games are replayed from these logs.
    """
    own = game.actions[timeline_of(experiment.start).length + 1 if experiment.start else 0 :]
    return bytes(SLOT_COUNT * it.source + it.target if isinstance(it, Move) else DEAL for it in own)


def game_from_log(experiment: Experiment, seed: int, log: bytes) -> Game:
    """Rebuild a game from what `to_log` returned."""
    game = _new_game(experiment, seed)
    for number in log:
        play_choice(game, None if number == DEAL else divmod(number, SLOT_COUNT))
    return game


def _new_game(experiment: Experiment, seed: int) -> Game:
    start = experiment.start
    game = start.copy().fork(seed) if start else Game(experiment.config, seed=seed)
    note_assist(game, "bot")
    return game


def past_points(start: Timeline) -> Records:
    """The score curve that all forks of `start` share: a point just after each deal."""
    return np.array([it for it in curve(start, to_the_present=False) if it.deal], CURVE_POINT)


def with_past(past: Records, points: Records, last_deals: NDArray[Any]) -> Records:
    """Put the shared `past` before each game's `points`, which begin at the start's deal."""
    shared = len(past)
    own = np.split(points, np.cumsum(last_deals - shared + 1)[:-1])
    # A game's first point stands for the start, unless the game ended there: then it is its end.
    parts = ((past, it[1:]) if len(it) > 1 else (past[:-1], it[:shared]) for it in own)
    return np.concatenate([part for pair in parts for part in pair])


def states_after(timeline: Timeline) -> Records:
    """The compiled state at the end of a timeline, including its `Feel` counters."""
    states = states_of(timeline.position)
    for name, count in vars(Feel.of(timeline)).items():
        states[name] = count
    return states
