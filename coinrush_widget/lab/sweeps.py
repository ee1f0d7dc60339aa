"""`sweep`: an experiment for each combination of some settings."""

from __future__ import annotations

import itertools
import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from numbers import Integral
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..core.checks import items, short_repr, unknown_name
from ..core.errors import ConfigError
from ..extras import require
from ..rush.bots.budget import default_cap, move_budget, parse_moves_per_deal
from ..rush.bots.simple import Bot
from ..rush.bots.table import parse_bot
from ..rush.config import (
    JSON_NAMES,
    RULES,
    SPELLINGS,
    TABLES,
    GameConfig,
    by_field_name,
    parse_field,
    refuse_overridden,
)
from ..rush.tables import Band, DealTable, Rule, RuleLike, RuleTable
from .results import captions
from .results.measures import MEASURES, MeasureLike, parse_measure
from .running.experiment import (
    Combination,
    Experiment,
    default_bot,
    is_collection,
    parse_experiment,
)
from .running.workers import parse_workers
from .simulation import Runs, run_all

MAX_COMBINATIONS = 10_000
PLAY_SETTINGS = ("moves_per_deal", "bot")
_OPTIONS = ("config", "games", "seed", "max_deals", "curves", "threads", "executor", "progress")

NamedConfigs = dict[Any, GameConfig]
"""Whole configs to sweep, under their labels."""


@dataclass(frozen=True)
class Grid:
    """The combinations of a sweep, validated before any is played.

    `axes` has the values of the swept settings, and `held` the settings with a single value.
    `illegal` has the reason for each combination that the rules forbid.
    """

    axes: dict[str, list[Any]]
    held: dict[str, Any]
    legal: dict[Combination, Experiment]
    illegal: dict[Combination, str]
    configs_by_label: NamedConfigs
    rules_by_label: dict[str, dict[str, Any]]
    """For each own rule that is swept, the tables as in JSON."""

    def index(self, combinations: Iterable[Combination]) -> pd.Index:
        if len(self.axes) > 1:
            return pd.MultiIndex.from_tuples(list(combinations), names=list(self.axes))
        [name] = self.axes
        return setting_index(name, [value for (value,) in combinations])

    def with_default_cap(self) -> Grid:
        cap = default_cap(*(experiment.config for experiment in self.legal.values()))
        legal = {key: replace(it, max_deals=cap) for key, it in self.legal.items()}
        return replace(self, legal=legal)


def setting_index(name: str, values: list[Any]) -> pd.Index:
    """An index of a setting's values that keeps `None`, which pandas would turn into NaN."""
    index: pd.Index = pd.Index(values, dtype=object if None in values else None, name=name)
    return index


def parse_grid(
    base: Experiment, configs_by_label: NamedConfigs, requested: Mapping[str, object]
) -> Grid:
    """Validate a sweep's settings. One with a list of values is swept, and any other held."""
    given = _parse_names(requested)
    given = {name: it for name, it in given.items() if name not in PLAY_SETTINGS or it is not None}
    swept = {name: _values(name, it) for name, it in given.items() if _is_swept(name, it)}
    _check_size(({"config": list(configs_by_label)} if configs_by_label else {}) | swept)
    held = {name: _parse_value(name, it) for name, it in given.items() if name not in swept}
    axes: dict[str, dict[Any, Any]] = {"config": configs_by_label} if configs_by_label else {}
    axes |= {name: _parse_axis(name, values) for name, values in swept.items()}

    labels = {name: list(axis) for name, axis in axes.items()}
    rules_by_label = {
        name: {label: _plain(table) for label, table in axes[name].items()}
        for name in axes
        if name in TABLES
    }
    grid = Grid(labels, held, {}, {}, configs_by_label, rules_by_label)
    for combination in itertools.product(*axes.values()):
        settings = held | {name: axes[name][it] for name, it in zip(axes, combination, strict=True)}
        bot, moves = settings.pop("bot", base.bot), settings.pop("moves_per_deal", None)
        try:
            config = settings.pop("config", base.config).replace(**settings)
        except ConfigError as error:  # Each value is in range, so it is the mix that is illegal.
            grid.illegal[combination] = str(error).partition(";")[0]
        else:
            refuse_overridden(config, axes, "swept")
            budget = move_budget(config, moves)
            grid.legal[combination] = replace(base, config=config, bot=bot, moves_per_deal=budget)
    if not grid.legal:
        reason = next(iter(grid.illegal.values()))
        raise ConfigError(f"every combination of this sweep is illegal; in the first, {reason}")
    if "bot" not in given:
        bot = parse_bot(default_bot(it.config for it in grid.legal.values()))
        grid.legal.update({key: replace(it, bot=bot) for key, it in grid.legal.items()})
    return grid


def parse_named_configs(configs: Any) -> NamedConfigs:
    """Label the configs: by key for a dict, by index for a Series, and from 0 for a list."""
    if isinstance(configs, Mapping | pd.Series):
        pairs = list(configs.items())
    else:
        pairs = list(enumerate(items("config", configs, "a list of configs", MAX_COMBINATIONS)))
    if not pairs:
        raise ValueError("config has no values to try")
    if any(isinstance(label, str) for label, _ in pairs):  # A table's column has one type.
        pairs = [(str(key) if isinstance(key, Integral) else key, value) for key, value in pairs]
    configs_by_label: NamedConfigs = {}
    for label, config in pairs:
        if not isinstance(config, GameConfig):
            raise ConfigError(
                f"config[{short_repr(label)}] must be a GameConfig, not {short_repr(config)}; "
                "GameConfig.from_dict() makes one from a dict"
            )
        if not isinstance(label, str | Integral):
            raise ValueError(f"name each config by text or a number, not {short_repr(label)}")
        if label in configs_by_label:
            raise ValueError(f"config lists {short_repr(label)} twice")
        configs_by_label[str(label) if isinstance(label, str) else int(label)] = config
    return configs_by_label


def _parse_names(settings: Mapping[str, object]) -> dict[str, object]:
    fields = {name: it for name, it in settings.items() if name not in PLAY_SETTINGS}
    for name in fields:
        if name not in SPELLINGS:
            raise ConfigError(unknown_name("setting", name, [*RULES, *PLAY_SETTINGS, *_OPTIONS]))
        if SPELLINGS[name] not in RULES:
            raise ConfigError(f"{name} has no effect on play, so it can't be swept")
    by_field_name(fields)  # Refuses a field that is given under both of its spellings.
    return {SPELLINGS.get(name, name): it for name, it in settings.items()}


def _is_swept(name: str, value: Any) -> bool:
    """Whether `value` lists values to try. One own rule can be a list too: of numbers, or bands."""
    if name not in TABLES or isinstance(value, Mapping) or not is_collection(value):
        return is_collection(value)
    if isinstance(value, pd.DataFrame):
        return False
    if not isinstance(value, Sequence | np.ndarray) or not len(value):
        return True
    declared, first = TABLES[name], value[0]
    if not isinstance(declared, Rule):
        return not isinstance(first, Band | Mapping)
    if len(declared.inputs) == 2 and isinstance(first, Sequence | np.ndarray) and len(first):
        first = first[0]
    return not np.isscalar(first)


def _values(name: str, values: object) -> Collection[Any]:
    found: Collection[Any]
    if name in TABLES and isinstance(values, Mapping | pd.Series):
        found = dict(values.items())
    else:
        found = items(name, values, "a list or range of values to try", MAX_COMBINATIONS)
    if not found:
        raise ValueError(f"{name} has no values to try")
    return found


def _check_size(swept: Mapping[str, Collection[object]]) -> None:
    if not swept:
        raise ValueError("nothing to sweep; give a list of values, such as merge_threshold=[6, 8]")
    count = math.prod(map(len, swept.values()))
    if count > MAX_COMBINATIONS:
        sizes = " × ".join(f"{len(values):,} of {name}" for name, values in swept.items())
        raise ValueError(
            f"a sweep may have {MAX_COMBINATIONS:,} combinations, and this one has {count:,} "
            f"({sizes}); try fewer values, or fewer settings at a time"
        )


def _parse_value(name: str, value: object) -> Any:
    if name == "bot":
        return parse_bot(value)
    if isinstance(value, float | np.floating):
        # NumPy's arange gives 0.8999999999999999, which deals fewer stacks than 0.9 does, and
        # 2.000000000000001, which is out of range.
        value = round(float(value), 12 if isinstance(value, float) else 5)
    return parse_moves_per_deal(value) if name == "moves_per_deal" else parse_field(name, value)


def _parse_axis(name: str, values: Collection[Any]) -> dict[Any, Any]:
    """Validate a swept setting's values, and return them by label. A dict's keys are its labels."""
    axis: dict[Any, Any] = {}
    for position, key in enumerate(values, start=1):
        given = values[key] if isinstance(values, dict) else key
        label = value = _parse_value(name, given)
        if name in TABLES:
            label = str(key) if isinstance(values, dict) else _name_of_rule(given, position)
        if value in axis.values():
            raise ValueError(f"{name} lists {short_repr(label if name in TABLES else given)} twice")
        if name == "bot":
            label = value.name
        if label in axis:  # Two lambdas, or two partials of one function.
            label = f"{label} #{position}"
        axis[label] = value
    return axis


def _name_of_rule(rule: object, position: int) -> str:
    if rule is None:
        return "standard"
    name = getattr(rule, "__name__", "")
    return name if name.isidentifier() else f"rule {position}"


def _plain(value: object) -> object:
    """A field's value as in JSON."""
    return value.to_list() if isinstance(value, RuleTable | DealTable) else value


if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pythreejs import Renderer


class Sweep:
    """An experiment for each combination of settings, as `sweep` returns them.

    `table` has a row of measures for each combination that was played, and `runs` has its `Runs`
    under the same key. `left_out` has a row for each illegal combination, with the `reason`.
    """

    def __init__(self, grid: Grid, played: list[Runs]) -> None:
        self._axes = grid.axes
        self._played = dict(zip(grid.legal, played, strict=True))
        index = grid.index(grid.legal)
        self.runs: dict[Any, Runs] = {
            key if len(key) > 1 else key[0]: runs for key, runs in self._played.items()
        }
        rows = [[it.estimate(runs.games).estimate for it in MEASURES.values()] for runs in played]
        self.table: pd.DataFrame = pd.DataFrame(rows, index, list(MEASURES))
        self.left_out: pd.DataFrame = pd.DataFrame(
            {"reason": list(grid.illegal.values())}, grid.index(grid.illegal)
        )
        for table in (self.table, self.left_out):
            table.attrs.update(_provenance(grid))

    def plot(self, *, ax: Axes | None = None) -> Axes:
        """Plot every combination's median score curve, coloured by the first setting."""
        from .plots.sweeps import plot_curves

        return plot_curves(self._axes, self._played, self._caption(), ax)

    def plot_measure(
        self, measure: MeasureLike = "median_score", *, ax: Axes | None = None
    ) -> Axes:
        """Plot a measure against the first setting, with 95% intervals."""
        from .plots.sweeps import plot_measure

        return plot_measure(self._axes, self._played, parse_measure(measure), self._caption(), ax)

    def plot_heatmap(
        self, measure: MeasureLike = "median_score", *, ax: Axes | None = None
    ) -> Axes:
        """Plot a measure over one or two settings as a heat map."""
        from .plots.sweeps import plot_heatmap

        if len(self._axes) > 2:
            raise self._wrong_shape("a heat map shows one or two settings")
        return plot_heatmap(self._axes, self._played, parse_measure(measure), self._caption(), ax)

    def surface(self) -> Renderer:
        """Show the median score over two settings as a `pythreejs.Renderer` to orbit and restyle.

        Its `scene.children` are named: "surface" (if there are enough points for one), "points",
        "frame", "labels", "ambient light" and "sun". Each axis runs so that the slope faces you,
        and an illegal combination leaves a hole.
        """
        require("A sweep's surface", "pythreejs")
        from .plots.scenes import surface

        if len(self._axes) != 2:
            raise self._wrong_shape("a surface shows two settings")
        rows, columns = (setting_index(name, values) for name, values in self._axes.items())
        scores = dict(zip(self._played, self.table["median_score"], strict=True))
        cells = [[scores.get((row, column)) for column in columns] for row in rows]
        grid = pd.DataFrame(cells, rows, columns, dtype=float)
        played = list(self.runs.values())
        label = captions.measure_label(MEASURES["median_score"], played)
        return surface(grid, captions.flagged(label, played))

    def _wrong_shape(self, need: str) -> ValueError:
        return ValueError(f"{need}, and this sweep has {len(self._axes)}: {', '.join(self._axes)}")

    def _caption(self) -> str:
        parts = [captions.describe(list(self.runs.values()))]
        unlimited = [runs for runs in self.runs.values() if runs.config.move_limit is None]
        if unlimited and "move_limit" in self._axes and "moves_per_deal" not in self._axes:
            # Without this note, having no limit would seem to score less than a high limit.
            budget = captions.setting("moves_per_deal", unlimited[0].moves_per_deal)
            parts.append(f"with move_limit off, {budget}")
        if len(self.left_out):
            parts.append(f"{captions.counted(len(self.left_out), 'illegal combination')} left out")
        return "; ".join(parts)

    def _heading(self) -> list[str]:
        reasons = self.left_out["reason"].unique()
        listed = [f"Left out: {reason}" for reason in reasons[:3]]
        more = ["See left_out for the rest."] if len(reasons) > len(listed) else []
        why = captions.why_the_expert(list(self._played.values()))
        return [f"Sweep: {self._caption()}", *why, *listed, *more]

    def _shown_table(self) -> pd.DataFrame:
        """The table for display, where a limit of `None` is written as "off" and not as NaN."""
        if not any(None in values for values in self._axes.values()):
            return self.table
        labels = [tuple(map(captions.value_text, key)) for key in self._played]
        return self.table.set_axis(pd.MultiIndex.from_tuples(labels, names=list(self._axes)))

    def __repr__(self) -> str:
        return captions.as_text(self._heading(), self._shown_table())

    def _repr_html_(self) -> str:
        return captions.as_html(self._heading(), self._shown_table())


def _provenance(grid: Grid) -> dict[str, Any]:
    """The sweep's `attrs`: an experiment's, with a list of values for each swept setting."""
    found = next(iter(grid.legal.values())).provenance()
    if "move_limit" in grid.axes or grid.configs_by_label:
        # The budget differs between combinations, so record the argument that it came from.
        found["moves_per_deal"] = grid.held.get("moves_per_deal")
    swept: dict[str, object] = {
        JSON_NAMES[name]: list(it) for name, it in grid.axes.items() if name in JSON_NAMES
    }
    swept |= {JSON_NAMES[name]: tables for name, tables in grid.rules_by_label.items()}
    found["config"] |= swept
    found |= {name: list(grid.axes[name]) for name in PLAY_SETTINGS if name in grid.axes}
    if grid.configs_by_label:
        held = {
            JSON_NAMES[name]: _plain(it) for name, it in grid.held.items() if name in JSON_NAMES
        }
        found["config"] = {
            key: it.to_dict() | held | swept for key, it in grid.configs_by_label.items()
        }
    return found


def sweep(
    config: GameConfig | Iterable[GameConfig] | Mapping[Any, GameConfig] | None = None,
    *,
    games: int = 1000,
    seed: int = 0,
    max_deals: int | None = None,
    curves: bool = True,
    threads: int | None = None,
    executor: Executor | None = None,
    progress: bool = True,
    **settings: float | str | Bot | RuleLike,
) -> Sweep:
    """`simulate` every combination of the settings that are given as lists, on the same seeds.

    The settings are the config's fields, `moves_per_deal` and `bot`. Tables and plots take them
    in the order of the call. Combinations that the rules forbid are left out, and reported.
    `config` may be a list or dict of whole configs, which is then the first setting. An own rule,
    such as `points`, takes a list or a dict of functions, in which `None` is the standard rule.
    If `bot` is left out, it is chosen as in `compare`.

    The other arguments are those of `simulate`. There may be up to 10,000 combinations, and no
    repeated values. `None` stands for no limit, as in `move_limit=[2, 4, None]`, and is NaN in a
    table of several settings. Fractions are rounded to 12 decimals, so `numpy.arange` is safe.
    """
    configs_by_label = parse_named_configs(config) if is_collection(config) else {}
    base = parse_experiment(
        None if configs_by_label else config,
        bot="tidy",
        games=games,
        seed=seed,
        moves_per_deal=None,
        max_deals=max_deals,
        curves=curves,
    )
    workers = parse_workers(threads, executor, progress)
    grid = parse_grid(base, configs_by_label, settings)
    if max_deals is None:
        grid = grid.with_default_cap()
    return Sweep(grid, run_all(list(grid.legal.values()), workers))
