"""`tune`: find the config nearest to a given one that meets some goals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...core.checks import whole_number
from ...core.version import __version__
from ...rush.bots.simple import Bot
from ...rush.bots.table import CompiledBot
from ...rush.config import GameConfig
from ...rush.opening import parse_config
from ...rush.rules import RULES_VERSION
from ..results import captions
from ..results.measures import Estimate, OwnMeasure, finite_or_nan
from ..running.progress import progress_bar
from ..running.workers import Workers, parse_workers
from .evaluator import Evaluator
from .goals import MeasureGoal, Player, parse_goals, parse_player
from .search import GROWTH, ConfigSearch, Effort
from .space import SEARCH_SEEDS, Space, parse_cap

LEAST_GAMES, MOST_GAMES = 100, 100_000
GAMES_PER_CANDIDATE, SLOW_BOTS_GAMES = 1000, 200


@dataclass(frozen=True)
class Validated:
    """A config with its goals' estimates, measured on seeds that the search never used."""

    config: GameConfig
    games: int
    estimates: list[Estimate]


@dataclass(frozen=True)
class Request:
    """The validated arguments of `tune`."""

    space: Space
    goals: list[MeasureGoal]
    games: int
    seed: int
    max_deals: int

    def solve(
        self, workers: Workers, on_leader: Callable[[GameConfig], None] = lambda _: None
    ) -> list[Validated]:
        """Search, and return the best config followed by the alternatives, all validated.

        `on_leader` is called with the best config so far after each round.
        """
        effort, asked = self._effort(), [(goal.player, goal.measure) for goal in self.goals]
        with progress_bar(None, is_wanted=workers.progress) as bar:
            evaluator = Evaluator(asked, self.max_deals, workers, bar, effort.first)
            search = ConfigSearch(
                self.space, self.goals, evaluator, effort, self.seed + SEARCH_SEEDS
            )
            for leader in search.rounds():
                on_leader(self.space.config(leader.point))
            # A config that needed many games in the search needs many to validate.
            samples = [
                (self.space.config(it.point), max(self.games, 3 * it.games))
                for it in (search.leader(), *search.alternatives())
            ]
            found = evaluator.estimate(samples, self.seed)
        return [Validated(*sample, it) for sample, it in zip(samples, found, strict=True)]

    def _effort(self) -> Effort:
        first = self.games // 10
        is_fast = all(_has_fast_bot(it.player) for it in self.goals) and not any(
            isinstance(goal.measure, OwnMeasure) for goal in self.goals
        )
        if is_fast:
            return Effort(first, first * GROWTH**5, 3000 * self.games)
        return Effort(first, first * GROWTH**3, 150 * self.games)


def parse_request(
    goals: object,
    config: object,
    *,
    vary: object = None,
    bot: object = "tidy",
    moves_per_deal: object = None,
    players: object = None,
    games: object = None,
    seed: object = 0,
    max_deals: object = None,
) -> Request:
    space = Space(parse_config(config), vary)
    cap = parse_cap(max_deals, space)
    parsed = parse_goals(goals, players, parse_player(bot, moves_per_deal), cap)
    if games is None:
        games = (
            GAMES_PER_CANDIDATE
            if all(_has_fast_bot(it.player) for it in parsed)
            else SLOW_BOTS_GAMES
        )
    return Request(
        space,
        parsed,
        whole_number("games", games, LEAST_GAMES, MOST_GAMES, ValueError),
        whole_number("seed", seed, 0, SEARCH_SEEDS, ValueError),
        cap,
    )


def _has_fast_bot(player: Player) -> bool:
    return isinstance(player.bot, CompiledBot) and player.bot.cost == 1


class Tuning:
    """The rules that `tune` found, and how well they meet the goals.

    Attributes:
        config: The smallest change found that meets the goals, or else the nearest miss.
        met: Whether every goal holds.
        table: A row for each goal, measured on seeds that the search never used: its `target` (NaN
            for a range), the `estimate` with a 95% interval from `low` to `high`, and `met`, which
            is whether the estimate lies from `at_least` to `at_most`.
        changes: The fields that moved, with their new values.
        alternatives: Up to three clearly different answers that meet the goals, each a `Tuning`.
    """

    def __init__(self, request: Request, found: Validated, others: list[Validated]) -> None:
        self.config: GameConfig = found.config
        self.table: pd.DataFrame = _table(request, found)
        self.met: bool = bool(self.table["met"].all())
        self._before = {name: getattr(request.space.base, name) for name in request.space.fields}
        self.changes: dict[str, Any] = {
            name: getattr(found.config, name)
            for name, before in self._before.items()
            if getattr(found.config, name) != before
        }
        alternatives = (Tuning(request, it, []) for it in others)
        self.alternatives: list[Tuning] = [it for it in alternatives if it.met]

    def _changes_text(self) -> str:
        text = captions.value_text
        moved = [f"{it} {text(self._before[it])} → {text(to)}" for it, to in self.changes.items()]
        return ", ".join(moved) or "no change"

    def _heading(self) -> list[str]:
        missed = self.table.index[~self.table["met"]]
        names = (" for ".join(key[::-1]) if isinstance(key, tuple) else key for key in missed)
        met = "Goals met after this change" if self.changes else "Goals met"
        verdict = met if self.met else f"Not met: {', '.join(names)} gave way. Nearest"
        games = captions.counted(self.table.attrs["games"], "fresh game")
        return [
            f"{verdict}: {self._changes_text()}",
            *(f"Or: {Tuning._changes_text(it)}" for it in self.alternatives),
            f"Measured on {games}, with 95% intervals from low to high.",
        ]

    def _shown_table(self) -> pd.DataFrame:
        shown = self.table.drop(columns=["at_least", "at_most"], errors="ignore")
        return shown.assign(target=[_target_text(row) for row in self.table.itertuples()])

    def __repr__(self) -> str:
        return captions.as_text(self._heading(), self._shown_table())

    def _repr_html_(self) -> str:
        return captions.as_html(self._heading(), self._shown_table())


def _target_text(row: Any) -> str:
    target = row.target  # In an older pickle, a range stands here as a tuple.
    if not isinstance(target, tuple) and pd.isna(target):
        target = row.at_least, row.at_most
    if not isinstance(target, tuple):
        return captions.number(target)
    ends: list[Any] = list(target)
    low, high = ("" if pd.isna(end) else captions.number(end) for end in ends)
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"


def _table(request: Request, found: Validated) -> pd.DataFrame:
    goals = request.goals
    table = pd.DataFrame(found.estimates, _index(goals)).replace(np.inf, np.nan)
    values = [None if isinstance(goal.target, tuple) else goal.target for goal in goals]
    table.insert(0, "target", np.array(values, float))
    table["met"] = [
        goal.holds(it.estimate) for goal, it in zip(goals, found.estimates, strict=True)
    ]
    table["at_least"] = [finite_or_nan(goal.low) for goal in goals]
    table["at_most"] = [finite_or_nan(goal.high) for goal in goals]
    table.attrs.update(
        config=found.config.to_dict(),
        players={
            it.player.name: {"bot": it.player.bot.name, "moves_per_deal": it.player.moves_per_deal}
            for it in goals
        },
        games=found.games,
        seed=request.seed,
        max_deals=request.max_deals,
        rules_version=RULES_VERSION,
        version=__version__,
    )
    return table


def _index(goals: list[MeasureGoal]) -> pd.Index:
    if not any(goal.player.is_named for goal in goals):
        return pd.Index([goal.name for goal in goals], name="measure")
    keys = [(goal.player.name, goal.name) for goal in goals]
    return pd.MultiIndex.from_tuples(keys, names=["player", "measure"])


def tune(
    goals: Mapping[Any, Any],
    config: GameConfig | None = None,
    *,
    vary: str | Iterable[str] | None = None,
    bot: str | Bot = "tidy",
    moves_per_deal: int | None = None,
    players: Mapping[str, Any] | None = None,
    games: int | None = None,
    seed: int = 0,
    max_deals: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Tuning:
    """Find the least change to the fields of `config` in `vary` that meets `goals`.

    The other arguments are those of `simulate`. The same `seed` gives the same answer.

    Args:
        goals: For each measure a value, which is met within 5%, or a range such as `(3, None)`. A
            measure is a name, or a function of a `Runs`. For goals that differ by player, put them
            in a dict under a built-in bot's name or a key of `players`.
        config: Where to start. Its mechanics and own rules are held as they are.
        vary: The fields that may move, in their sliders' steps. By default they are the seven
            numbers, and the two limits can be listed too.
        players: For each name, a `bot`, a `moves_per_deal` or both.
        games: The least size of the final check, 100 to 100,000, which also sets the search's
            effort. By default it is 1,000, or 200 if a bot other than "tidy" or "random" plays.
        max_deals: The cap; by default 200 if `deal_limit` varies. A goal beyond it is refused.
    """
    request = parse_request(
        goals,
        config,
        vary=vary,
        bot=bot,
        moves_per_deal=moves_per_deal,
        players=players,
        games=games,
        seed=seed,
        max_deals=max_deals,
    )
    best, *others = request.solve(parse_workers(threads, executor, progress))
    return Tuning(request, best, others)
