"""`compare`: two experiments on the same seeds, or two designs that people played."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Set
from concurrent.futures import Executor
from copy import deepcopy
from itertools import islice
from typing import TYPE_CHECKING

import pandas as pd

from ..core.checks import short_repr
from ..rush.bots.budget import default_cap
from ..rush.bots.simple import Bot
from ..rush.config import RULES, GameConfig
from ..rush.opening import parse_config
from .classroom.collection import Collection
from .classroom.playtests import line_up
from .classroom.students import fold
from .results import captions, groups
from .results.differences import curve_difference, differences
from .results.measures import parse_percentiles
from .running.experiment import default_bot, is_collection, parse_experiment
from .running.workers import parse_workers
from .simulation import BandKind, Runs, run_all

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class Comparison:
    """Two experiments on the same seeds, as `compare` returns them.

    `a` and `b` are the two `Runs`. For each measure, `table` has both values and the `difference`,
    b minus a, with a 95% interval from `low` to `high`.
    """

    def __init__(self, a: Runs, b: Runs) -> None:
        self.a: Runs = a
        self.b: Runs = b
        self.table: pd.DataFrame = self._differences()
        self.table.attrs.update(deepcopy({"a": a.games.attrs, "b": b.games.attrs}))

    def curve_difference(self) -> pd.DataFrame:
        """For each deal: the median scores `a` and `b`, and their `difference`, b minus a.

        `low` and `high` are that deal's 95% interval. The last row is `table`'s `median_score`.
        """
        table = self._curve_difference()
        table.attrs.update(deepcopy(self.table.attrs))
        return table

    def plot(
        self,
        *,
        band: BandKind = "percentiles",
        percentiles: tuple[float, float] = (10, 90),
        ax: Axes | None = None,
    ) -> Axes:
        """Plot both median score curves, each with its `band` as in `Runs.plot`."""
        from .plots.runs import plot_scores

        return plot_scores(self._sides(), band, parse_percentiles(percentiles), ax, self._caption())

    def plot_curve_difference(self, *, ax: Axes | None = None) -> Axes:
        """Plot `curve_difference()`: at which deals b's median score is ahead of a's."""
        from .plots.runs import plot_curve_difference

        caption = "\n".join(self._heading())
        return plot_curve_difference(self.curve_difference(), [self.a, self.b], caption, ax)

    def plot_hazard(self, *, ax: Axes | None = None) -> Axes:
        """Plot both hazard curves."""
        from .plots.runs import plot_hazard

        return plot_hazard(self._sides(), ax, self._caption())

    def plot_survival(self, *, ax: Axes | None = None) -> Axes:
        """Plot both survival curves."""
        from .plots.runs import plot_survival

        return plot_survival(self._sides(), ax, self._caption())

    def plot_differences(self, *, ax: Axes | None = None) -> Axes:
        """Plot a histogram of b's score minus a's on the same seed."""
        from .plots.runs import plot_differences

        return plot_differences(self.a, self.b, "\n".join(self._heading()), ax)

    def _differences(self) -> pd.DataFrame:
        return differences(self.a.games, self.b.games)

    def _curve_difference(self) -> pd.DataFrame:
        return curve_difference(self.a, self.b)

    def _sides(self) -> dict[str, Runs]:
        differing = captions.varying([self.a, self.b]) or ["bot"]
        sides = {}
        for letter, runs in (("a", self.a), ("b", self.b)):
            settings = captions.settings_of(runs)
            name = ", ".join(captions.setting(it, settings[it]) for it in differing)
            sides[captions.flagged(f"{letter}: {name}", [runs])] = runs
        return sides

    def _caption(self) -> str:
        return captions.describe([self.a, self.b])

    def _heading(self) -> list[str]:
        return [*self._sides(), self._caption(), *captions.why_the_expert([self.a, self.b])]

    def __repr__(self) -> str:
        return captions.as_text([*self._heading(), _KEY], self.table)

    def _repr_html_(self) -> str:
        return captions.as_html([*self._heading(), _KEY], self.table)


class PeopleComparison(Comparison):
    """Two designs that people played. `a` and `b` hold each person's first game of each."""

    def __init__(self, first: Collection, second: Collection) -> None:
        a, b = self._games = first.first_games(), second.first_games()
        a.max_deals = b.max_deals = max(a.max_deals, b.max_deals)
        self._places = line_up(a.students, b.students)
        super().__init__(a, b)

    def plot_differences(self, *, ax: Axes | None = None) -> Axes:
        """Plot each person's score under a and b, with a line for those who played both."""
        from .plots.people import plot_designs

        scores = groups.spread(self.a.games["score"], self.b.games["score"], self._places)
        return plot_designs(*scores, list(self._sides()), self._caption(), ax)

    def _differences(self) -> pd.DataFrame:
        return groups.differences(self.a.games, self.b.games, self._places)

    def _curve_difference(self) -> pd.DataFrame:
        return groups.curve_difference(self.a, self.b, self._places)

    def _sides(self) -> dict[str, Runs]:
        differing = [name for name in captions.varying(self._games) if name in RULES]
        sides: dict[str, Runs] = {}
        for letter, runs in zip("ab", self._games, strict=True):
            rules = (captions.setting(name, getattr(runs.config, name)) for name in differing)
            sides[f"{letter}: {', '.join(filter(None, [runs.title, *rules])) or 'untitled'}"] = runs
        return sides

    def _caption(self) -> str:
        a, b = map(set, self._places)
        if a == b:
            design = f"Paired: {captions.people(len(a))}, who all played both"
        elif a & b:
            design = (
                f"Unpaired, overlapping groups: {captions.people(len(a | b))}, of whom "
                f"{len(a & b):,} played both, {len(a - b):,} only a and {len(b - a):,} only b"
            )
        else:
            design = f"Unpaired groups: {captions.people(len(a))} played a, and {len(b):,} played b"
        return f"{design}; each one's first finished, unaided game"

    def _heading(self) -> list[str]:
        lines = super()._heading()
        if any(rated := [int(runs.games["rating"].count()) for runs in self._games]):
            lines.append("Rated from 1 to 5 by {:,} for a, and {:,} for b".format(*rated))
        people = {
            place: fold(student.name)
            for places, runs in zip(self._places, self._games, strict=True)
            for place, student in zip(places, runs.students, strict=True)
            if student.name and not (student.id or student.email)
        }
        if len(set(people.values())) < len(people):
            lines.append(
                "Some share a name, and count as two. If they are one, collect with student="
            )
        return lines


_KEY = "The difference is b minus a, with a 95% interval from low to high."


def compare(
    config_a: GameConfig | Collection | None = None,
    config_b: GameConfig | Collection | None = None,
    *,
    bot: str | Bot | Sequence[str | Bot] | None = None,
    games: int = 1000,
    seed: int = 0,
    moves_per_deal: int | Sequence[int | None] | None = None,
    max_deals: int | None = None,
    curves: bool = True,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> Comparison:
    """`simulate` two sides on the same seeds, and estimate how they differ.

    Give two configs, a pair for `bot`, a pair for `moves_per_deal`, or several of these. What is
    given once holds for both sides. If `bot` is left out, tidy plays, unless the sides differ in a
    mechanic or an own rule. Tidy makes little use of those, so then the expert does.

    Or give two results of `collect`, and nothing else, to compare two designs that people played.
    Each person counts once for a design, by their first finished, unaided game, and `table` adds
    `mean_rating` and `median_seconds`. People are paired if everybody played both.
    """
    if isinstance(config_a, Collection) or isinstance(config_b, Collection):
        if not (isinstance(config_a, Collection) and isinstance(config_b, Collection)):
            raise TypeError("people's games compare only with people's; give two collections")
        if (bot, games, seed, moves_per_deal, max_deals) != (None, 1000, 0, None, None):
            raise ValueError(
                "bot, games, seed, moves_per_deal and max_deals are for simulating, and two "
                "collections have been played already"
            )
        return PeopleComparison(config_a, config_b)
    if config_b is None and not is_collection(bot) and not is_collection(moves_per_deal):
        raise ValueError(
            "nothing to compare; give a second config, or a pair such as "
            "bot=('tidy', 'planner') or moves_per_deal=(4, 6)"
        )
    configs = parse_config(config_a), parse_config(config_a if config_b is None else config_b)
    bot = default_bot(configs) if bot is None else bot
    bots, budgets = _pair("bot", bot), _pair("moves_per_deal", moves_per_deal)
    experiments = [
        parse_experiment(
            configs[side],
            bot=bots[side],
            games=games,
            seed=seed,
            moves_per_deal=budgets[side],
            max_deals=default_cap(*configs) if max_deals is None else max_deals,
            curves=curves,
        )
        for side in (0, 1)
    ]
    return Comparison(*run_all(experiments, parse_workers(threads, executor, progress)))


def _pair(name: str, value: object) -> list[object]:
    """An argument's value for each side. A single value applies to both."""
    if not (isinstance(value, Iterable) and is_collection(value)):
        return [value, value]
    pair = list(islice(value, 3))
    if len(pair) != 2 or isinstance(value, Set | Mapping):
        raise ValueError(
            f"{name} must be one value or an ordered pair, not {short_repr(value)}; "
            "sweep() takes any number"
        )
    return pair
