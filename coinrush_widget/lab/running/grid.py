"""The combinations that a sweep asks for, checked before any is played."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd

from ...core.checks import items, short_repr, unknown_name
from ...core.errors import ConfigError
from ...rush.bots.play import default_cap, move_budget, parse_moves_per_deal
from ...rush.bots.table import parse_bot
from ...rush.config import NUMBERS, SPELLINGS, GameConfig, by_field_name, parse_field
from ..experiment import Experiment

MAX_COMBINATIONS = 10_000
PLAY_SETTINGS = ("moves_per_deal", "bot")
_OPTIONS = ("config", "games", "seed", "max_deals", "curves", "threads", "executor", "progress")

Combination = tuple[Any, ...]
"""A value for each swept setting. A bot goes by its name."""

Entries = dict[Any, GameConfig]
"""Whole configs to sweep, under their labels."""


@dataclass(frozen=True)
class Grid:
    axes: dict[str, list[Any]]
    held: dict[str, Any]
    legal: dict[Combination, Experiment]
    illegal: dict[Combination, str]
    entries: Entries

    def index(self, combinations: Iterable[Combination]) -> pd.Index:
        if len(self.axes) > 1:
            return pd.MultiIndex.from_tuples(list(combinations), names=list(self.axes))
        [name] = self.axes
        return setting_index(name, [value for (value,) in combinations])

    def with_default_cap(self) -> "Grid":
        cap = default_cap(*(experiment.config for experiment in self.legal.values()))
        legal = {key: replace(it, max_deals=cap) for key, it in self.legal.items()}
        return replace(self, legal=legal)


def setting_index(name: str, values: list[Any]) -> pd.Index:
    """A limit that is off stays `None`, where pandas would turn all the values into floats."""
    index: pd.Index = pd.Index(values, dtype=object if None in values else None, name=name)
    return index


def parse_grid(base: Experiment, entries: Entries, requested: Mapping[str, object]) -> Grid:
    """A setting with one plain value is held at it; one with a collection is swept."""
    given = _parse_names(requested)
    if given.get("moves_per_deal", 0) is None:  # It asks for the default.
        del given["moves_per_deal"]
    swept = {name: _values(name, it) for name, it in given.items() if is_collection(it)}
    _check_size(({"config": list(entries)} if entries else {}) | swept)
    held = {name: _parse_value(name, it) for name, it in given.items() if name not in swept}
    axes: dict[str, dict[Any, Any]] = {"config": entries} if entries else {}
    axes |= {name: _parse_axis(name, values) for name, values in swept.items()}

    grid = Grid({name: list(axis) for name, axis in axes.items()}, held, {}, {}, entries)
    for combination in itertools.product(*axes.values()):
        settings = held | {name: axes[name][it] for name, it in zip(axes, combination, strict=True)}
        bot, moves = settings.pop("bot", base.bot), settings.pop("moves_per_deal", None)
        try:
            config = settings.pop("config", base.config).replace(**settings)
        except ConfigError as error:  # Each value is in range, so it is the mix that is illegal.
            grid.illegal[combination] = str(error).partition(";")[0]
        else:
            budget = move_budget(config, moves)
            grid.legal[combination] = replace(base, config=config, bot=bot, moves_per_deal=budget)
    if not grid.legal:
        reason = next(iter(grid.illegal.values()))
        raise ConfigError(f"every combination of this sweep is illegal; in the first, {reason}")
    return grid


def parse_entries(configs: Any) -> Entries:
    """A dict's keys are the labels, as is a pandas Series's index. A list's count from 0."""
    if isinstance(configs, Mapping | pd.Series):
        pairs = list(configs.items())
    else:
        pairs = list(enumerate(items("config", configs, "a list of configs", MAX_COMBINATIONS)))
    if not pairs:
        raise ValueError("config has no values to try")
    entries: Entries = {}
    for label, config in pairs:
        if not isinstance(config, GameConfig):
            raise ConfigError(
                f"config[{short_repr(label)}] must be a GameConfig, not {short_repr(config)}; "
                "GameConfig.from_dict() makes one from a dict"
            )
        if not isinstance(label, str | Integral):
            raise ValueError(f"name each config by text or a number, not {short_repr(label)}")
        if label in entries:
            raise ValueError(f"config lists {short_repr(label)} twice")
        entries[str(label) if isinstance(label, str) else int(label)] = config
    return entries


def is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str) and not callable(value)


def _parse_names(settings: Mapping[str, object]) -> dict[str, object]:
    fields = {name: it for name, it in settings.items() if name not in PLAY_SETTINGS}
    for name in fields:
        if name not in SPELLINGS:
            raise ConfigError(unknown_name("setting", name, [*NUMBERS, *PLAY_SETTINGS, *_OPTIONS]))
        if SPELLINGS[name] not in NUMBERS:
            raise ConfigError(f"{name} has no effect on play, so it can't be swept")
    by_field_name(fields)  # Refuses a field that is given under both of its spellings.
    return {SPELLINGS.get(name, name): it for name, it in settings.items()}


def _values(name: str, values: object) -> list[object]:
    found = items(name, values, "a list or range of values to try", MAX_COMBINATIONS)
    if not found:
        raise ValueError(f"{name} has no values to try")
    return found


def _check_size(swept: Mapping[str, Sequence[object]]) -> None:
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


def _parse_axis(name: str, values: Sequence[object]) -> dict[Any, Any]:
    """Each value under its label."""
    axis: dict[Any, Any] = {}
    for position, given in enumerate(values, start=1):
        label = value = _parse_value(name, given)
        if value in axis.values():
            raise ValueError(f"{name} lists {short_repr(given)} twice")
        if name == "bot":
            label = value.name
            if label in axis:  # Two lambdas, or two partials of one function.
                label = f"{label} #{position}"
        axis[label] = value
    return axis
