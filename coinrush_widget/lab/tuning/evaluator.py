"""Estimating measures for many configs. Tables are built only for a user's own measure."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ...rush.bots.budget import move_budget
from ...rush.config import GameConfig
from ..results.measures import AnyMeasure, Estimate, Measure, OwnMeasure, mean
from ..results.tables import game_columns
from ..running.batches import Played
from ..running.experiment import Experiment
from ..running.workers import Workers
from ..simulation import Runs
from .goals import Player

GAMES_AT_ONCE = 50_000
SECTIONS = 5


@dataclass(frozen=True)
class Evaluator:
    """Plays configs, and estimates each `asked` measure for its player.

    A median beyond the cap is infinite here, so that NaN only ever means unknown.
    """

    asked: Sequence[tuple[Player, AnyMeasure]]
    max_deals: int
    workers: Workers
    bar: Any
    no_interval_up_to: float
    """With no more games than this, a user's measure gets no interval, which is slow to find."""

    def estimate(
        self, samples: Sequence[tuple[GameConfig, int]], seed: int
    ) -> list[list[Estimate]]:
        """For each config and number of games, an estimate of each measure."""
        found: list[list[Estimate]] = []
        totals = itertools.accumulate(games for _, games in samples)
        portions = itertools.groupby(zip(totals, samples, strict=True), _portion)
        for _, portion in portions:
            found += self._estimate_together([sample for _, sample in portion], seed)
        return found

    def _estimate_together(
        self, samples: Sequence[tuple[GameConfig, int]], seed: int
    ) -> list[list[Estimate]]:
        players = dict.fromkeys(player for player, _ in self.asked)
        experiments = [self._experiment(it, *sample, seed) for sample in samples for it in players]
        played = zip(experiments, self.workers.play(experiments, self.bar), strict=True)
        found = []
        for _ in samples:
            outcomes = {player: next(played) for player in players}
            columns = {key: game_columns(batches) for key, (_, batches) in outcomes.items()}
            found.append(
                [
                    _built_in_estimate(measure, columns[player])
                    if isinstance(measure, Measure)
                    else self._own_estimate(measure, *outcomes[player])
                    for player, measure in self.asked
                ]
            )
        return found

    def _experiment(self, player: Player, config: GameConfig, games: int, seed: int) -> Experiment:
        curves = any(it is player and isinstance(of, OwnMeasure) for it, of in self.asked)
        moves = move_budget(config, player.moves_per_deal)
        return Experiment(config, player.bot, games, seed, moves, self.max_deals, curves)

    def _own_estimate(
        self, measure: OwnMeasure, experiment: Experiment, batches: list[Played]
    ) -> Estimate:
        """Estimate a user's measure. Its interval comes from its spread between sections."""
        whole = measure.of(Runs(experiment, batches))
        if experiment.games <= self.no_interval_up_to:
            return whole
        parts = mean(np.array([measure.of(it).estimate for it in _sections(experiment, batches)]))
        half_width = parts.high - parts.estimate
        return Estimate(whole.estimate, whole.estimate - half_width, whole.estimate + half_width)


def _portion(counted: tuple[int, object]) -> int:
    return counted[0] // GAMES_AT_ONCE


def _built_in_estimate(measure: Measure, columns: dict[str, Any]) -> Estimate:
    found = measure.estimate(columns)
    if not measure.counts_deals:
        return found
    return Estimate(*(math.inf if math.isnan(value) else value for value in found))


def _sections(experiment: Experiment, batches: list[Played]) -> list[Runs]:
    """Split the games into `SECTIONS` consecutive parts."""
    results = np.concatenate([batch.results for batch in batches])
    points = np.concatenate([batch.points for batch in batches])
    logs = [log for batch in batches for log in batch.logs]
    points_before = np.concatenate([[0], results["deals"].cumsum()])
    edges = [experiment.games * section // SECTIONS for section in range(SECTIONS + 1)]
    return [
        Runs(
            replace(experiment, seed=experiment.seed + first, games=end - first),
            [
                Played(
                    results[first:end],
                    points[points_before[first] : points_before[end]],
                    logs[first:end],
                )
            ],
        )
        for first, end in itertools.pairwise(edges)
    ]
