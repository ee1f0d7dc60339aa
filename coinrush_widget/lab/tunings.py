"""`tune`: rules that give the feel that was asked for."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from typing import Any

import numpy as np
import pandas as pd

from ..rush.bots.simple import Bot
from ..rush.config import GameConfig
from ..rush.rules import RULES_VERSION
from .results import captions
from .running.workers import parse_workers
from .tuning.brief import Brief, Checked, parse_brief
from .tuning.goals import Goal


class Tuning:
    """What `tune` returns.

    `table` has a row for each goal, measured on seeds that the search never saw, and `met` says
    whether all hold. `changes` has the fields in which `config` differs from the starting one.
    `alternatives` are a few really different answers, each a `Tuning` of its own.
    """

    def __init__(self, brief: Brief, found: Checked, others: list[Checked]) -> None:
        self.config: GameConfig = found.config
        self.table: pd.DataFrame = _table(brief, found)
        self.met: bool = bool(self.table["met"].all())
        self._before = {name: getattr(brief.space.base, name) for name in brief.space.fields}
        self.changes: dict[str, Any] = {
            name: getattr(found.config, name)
            for name, before in self._before.items()
            if getattr(found.config, name) != before
        }
        offers = (Tuning(brief, it, []) for it in others)
        self.alternatives: list[Tuning] = [it for it in offers if it.met]

    def _changes_text(self) -> str:
        text = captions.value_text
        moved = [f"{it} {text(self._before[it])} → {text(to)}" for it, to in self.changes.items()]
        return ", ".join(moved) or "no change"

    def _heading(self) -> list[str]:
        missed = self.table.index[~self.table["met"]]
        names = (" for ".join(key[::-1]) if isinstance(key, tuple) else key for key in missed)
        verdict = "Goals met" if self.met else f"Not met: {', '.join(names)} gave way. Nearest"
        games = captions.counted(self.table.attrs["games"], "fresh game")
        return [
            f"{verdict}: {self._changes_text()}",
            *(f"Or: {Tuning._changes_text(it)}" for it in self.alternatives),
            f"Measured on {games}, with 95% intervals from low to high.",
        ]

    def _shown_table(self) -> pd.DataFrame:
        return self.table.assign(target=self.table["target"].map(_target_text))

    def __repr__(self) -> str:
        return captions.as_text(self._heading(), self._shown_table())

    def _repr_html_(self) -> str:
        return captions.as_html(self._heading(), self._shown_table())


def _target_text(target: Any) -> str:
    if not isinstance(target, tuple):
        return captions.number(target)
    low, high = (None if end is None else captions.number(end) for end in target)
    return f"{low} to {high}" if low and high else f"at least {low}" if low else f"at most {high}"


def _table(brief: Brief, found: Checked) -> pd.DataFrame:
    goals = brief.goals
    table = pd.DataFrame(found.estimates, _index(goals)).replace(np.inf, np.nan)
    table.insert(0, "target", np.fromiter((goal.target for goal in goals), object))
    table["met"] = [
        goal.holds(it.estimate) for goal, it in zip(goals, found.estimates, strict=True)
    ]
    table.attrs.update(
        config=found.config.to_dict(),
        players={
            it.player.name: {"bot": it.player.bot.name, "moves_per_deal": it.player.moves_per_deal}
            for it in goals
        },
        games=found.games,
        seed=brief.seed,
        max_deals=brief.max_deals,
        rules_version=RULES_VERSION,
    )
    return table


def _index(goals: list[Goal]) -> pd.Index:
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

    `goals` gives each measure a value, which is met within 5%, or a range such as `(3, None)`.
    A measure is a name, or a function of a `Runs`. For goals that differ by player, put them in a
    dict under a built-in bot's name or a key of `players`, which gives each a `bot`, a
    `moves_per_deal` or both.

    The answer is checked on at least `games` fresh games, and the search's effort grows with that
    number. It is by default 1,000, or 200 if a bot other than "tidy" or "random" plays.
    """
    brief = parse_brief(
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
    best, *others = brief.answer(parse_workers(threads, executor, progress))
    return Tuning(brief, best, others)
