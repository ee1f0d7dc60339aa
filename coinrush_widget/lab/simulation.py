"""`simulate`, which plays many games under one config, and `Runs`, its result."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import TYPE_CHECKING, Any, Literal

import pandas as pd

from ..core.checks import whole_number
from ..rush.bots.simple import Bot
from ..rush.config import GameConfig
from ..rush.game import Game, note_assist
from .results import captions, measures
from .results.tables import Results, as_data, parse_tables
from .running.batches import Played, game_from_log, play_game
from .running.experiment import Experiment, parse_experiment
from .running.workers import Workers, new_stop_flag, parse_workers

if TYPE_CHECKING:
    from matplotlib.axes import Axes

History = pd.DataFrame | Game
BandKind = Literal["percentiles", "confidence"]


class Runs(Results):
    """The games that `simulate` played, with their statistics, plots and replays.

    Attributes:
        games: A row for each game, from 0: `seed`, `score`, `level`, `deals`, `merges`,
            `best_chain`, `moves`, `over`, `censored`, and the counts behind the measures of feel.
        curves: A row just after each deal of each game: `game`, `seed`, `deal`, `score`, `level`
            and `fill`. A finished game's last row is its end. `None` if curves were turned off.
        config: The rules. Each table's `attrs` holds them too, with the settings below.
        bot: The bot's name.
        seed: The first game's seed.
        moves_per_deal: The bot's budget.
        max_deals: The cap.
        rules_version: The `RULES_VERSION` under which the games were played.
    """

    _logs: Sequence[bytes] = ()

    def __init__(self, experiment: Experiment, batches: list[Played]) -> None:
        super().__init__(experiment, batches)
        self._logs = [log for batch in batches for log in batch.logs]

    @staticmethod
    def from_tables(
        games: pd.DataFrame,
        curves: pd.DataFrame | None = None,
        *,
        attrs: Mapping[str, Any] | None = None,
    ) -> Runs:
        """Rebuild a `Runs` from saved tables. Pass `attrs` if the format dropped `games.attrs`."""
        return Runs._of_tables(*parse_tables(games, curves, attrs))

    def plot(
        self,
        *,
        history: History | Sequence[History] | Mapping[str, History] | None = None,
        band: BandKind = "percentiles",
        percentiles: tuple[float, float] = (10, 90),
        ax: Axes | None = None,
    ) -> Axes:
        """Plot the median score curve.

        The `band` "percentiles" shows how much games differ, and "confidence" the median's 95%
        interval at each deal. `history` draws on top a game, its `history()`, or a list or dict of
        those.
        """
        from .plots.people import draw_histories, parse_histories
        from .plots.runs import plot_scores

        own = None if history is None else parse_histories(history)
        edges = measures.parse_percentiles(percentiles)
        ax = plot_scores({self._name(): self._measured()}, band, edges, ax)
        if own is not None:
            draw_histories(ax, own)
        return ax

    def plot_survival(self, *, ax: Axes | None = None) -> Axes:
        """Plot the share of games that reach each deal."""
        from .plots.runs import plot_survival

        return plot_survival({self._name(): self._measured()}, ax)

    def plot_hazard(self, *, ax: Axes | None = None) -> Axes:
        """Plot `hazard()`: the risk that a game ends at each deal, if it gets that far."""
        from .plots.runs import plot_hazard

        return plot_hazard({self._name(): self._measured()}, ax)

    def plot_distribution(self, column: str = "score", *, ax: Axes | None = None) -> Axes:
        """Plot a histogram of `score`, `deals`, `level` or another count in `games`."""
        from .plots.runs import plot_distribution

        return plot_distribution(self._measured(), column, self._name(), ax)

    def replay(self, game: int) -> Game:
        """Return game number `game` with all its actions, to show with `Replay`."""
        experiment = self._experiment
        index = whole_number("game", game, 0, experiment.games - 1, ValueError)
        if self._logs:
            return game_from_log(experiment, experiment.seed + index, self._logs[index])
        return play_game(experiment, experiment.seed + index, new_stop_flag())[0]

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the user's code, so that a pickle opens without it. `replay` has the logs."""
        return vars(self) | {"_experiment": as_data(self._experiment)}

    def _name(self) -> str:
        """Describe the games for a legend. A title would not let plots share their axes."""
        if "counted" in self.games:
            return captions.of_people(self.games)
        return f"{captions.common_settings([self])}\n{captions.sample([self])}"

    def __repr__(self) -> str:
        return f"<Runs: {self._name() if 'counted' in self.games else captions.describe([self])}>"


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
    """Let `bot` play `games` games under `config`.

    Until a game is over or has had `max_deals` deals, the bot makes up to `moves_per_deal` moves
    and then deals.

    Args:
        config: The rules; by default `GameConfig()`.
        start: A game to go on from, in place of a config. Game i plays `start.fork(seed + i)`, by
            default for 100 more deals. An unfinished `start` is marked as having had a hint.
        bot: "random", "tidy", "planner", "expert", "master", a `Master`, or your own function.
        games: 1 to 10**10, as far as memory allows.
        seed: Game i has the seed `seed + i`. For a fresh sample, add `games`.
        moves_per_deal: 0 to 1,000; by default the config's `move_limit`, or else 4. At or above
            that limit it means all the moves that the rules allow, extra ones included.
        max_deals: The cap, 1 to 1,000,000, with the opening deal. By default it is 100, or the
            config's `deal_limit` if that is higher. All sides of a sweep or comparison share one.
        curves: `False` keeps only a row for each game, without `band()` or `plot()`.
        threads: 1 to 1,024; by default one for each core. It never changes the results.
        executor: A `concurrent.futures.Executor` to use in place of threads.
        progress: Whether to show a bar after 1.5 s. `TQDM_DISABLE=1` turns all bars off.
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
        note_assist(start, "hint")
    return run_all([experiment], workers)[0]


def run_all(experiments: Sequence[Experiment], workers: Workers) -> list[Runs]:
    """Play several experiments together, with one memory check and one progress bar."""
    played = workers.play(experiments)
    return [Runs(experiment, played.pop(0)) for experiment in experiments]
