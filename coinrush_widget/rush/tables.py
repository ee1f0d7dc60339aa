"""Own rules as tables. A function is called once for each input, and only its results are kept."""

from __future__ import annotations

import inspect
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeAlias

from ..core.checks import items, short_repr, true_or_false, unknown_name, whole_number
from ..core.errors import ConfigError

MAX_BANDS = 12
MAX_FIRST_LEVEL = 1_000
MAX_DEALT = 10
"""The most stacks in a band's deal, and the most coins in a stack."""
OPEN_ENDED_TIER = 6
"""This tier's share of a band's percents stands for it and for every tier above it."""

RuleLike: TypeAlias = Callable[..., object] | Iterable[Any] | None
"""What a table's field accepts: a function, or the values as in JSON."""


class Input(NamedTuple):
    """An argument of a rule. If it `is_open_ended`, values above `last` are as `last`."""

    name: str
    first: int
    last: int
    is_open_ended: bool = False

    @property
    def values(self) -> range:
        return range(self.first, self.last + 1)


@dataclass(frozen=True, repr=False)
class RuleTable:
    """A rule's result for each of its inputs. Call the table like the function, or print it.

    Examples:
        >>> from coinrush_widget import GameConfig
        >>> minted = GameConfig(minted=lambda tier: 3 if tier < 4 else 1).minted
        >>> minted(2)
        3
        >>> minted
        tier    1  2  3  4  5  6  7  8  9  10
        minted  3  3  3  1  1  1  1  1  1   1
    """

    name: str
    inputs: tuple[Input, ...]
    values: tuple[int, ...]
    """The results in one row, with the last input changing fastest."""

    def __call__(self, *positional: int, **named: int) -> int:
        names = [it.name for it in self.inputs]
        given = dict(zip(names, positional, strict=False)) | named
        if len(positional) + len(named) != len(names) or given.keys() != set(names):
            raise TypeError(f"call {self.name} as {self.name}({', '.join(names)})")
        index = 0
        for name, first, last, is_open_ended in self.inputs:
            value = min(given[name], last) if is_open_ended else given[name]
            index *= last - first + 1
            index += whole_number(name, value, first, last, ValueError) - first
        return self.values[index]

    def to_list(self) -> list[Any]:
        """The results as in JSON: one list, or with two inputs a list for each tier."""
        if len(self.inputs) == 1:
            return list(self.values)
        width = len(self.inputs[1].values)
        return [list(self.values[at : at + width]) for at in range(0, len(self.values), width)]

    def __repr__(self) -> str:
        first, *second = self.inputs
        if not second:
            return _aligned([[first.name, *first.values], [self.name, *self.values]])
        heading = [f"{first.name} \\ {second[0].name}", *second[0].values]
        rows = ([label, *row] for label, row in zip(first.values, self.to_list(), strict=True))
        return f"{self.name}\n{_aligned([heading, *rows])}"


@dataclass(frozen=True)
class Rule:
    """What a field that holds a `RuleTable` declares. The table `replaces` a simpler field."""

    inputs: tuple[Input, ...]
    results: range | type[bool]
    replaces: str
    help: str
    never_falls: bool = False

    def parse(self, name: str, value: object) -> RuleTable:
        """Check a function, or the lists of `RuleTable.to_list`, and return the table."""
        if isinstance(value, RuleTable) and (value.name, value.inputs) == (name, self.inputs):
            return value
        calls = [
            dict(zip((it.name for it in self.inputs), arguments, strict=True))
            for arguments in itertools.product(*(it.values for it in self.inputs))
        ]
        given = _results(name, value, calls) if callable(value) else self._listed(name, value)
        values: list[int] = []
        for call, result in zip(calls, given, strict=True):
            values.append(self._checked(_call_text(name, call), result))
            if self.never_falls and values[-1] < max(values):
                raise ConfigError(
                    f"{name} may never fall, but {_call_text(name, call)} is {values[-1]}, "
                    f"after {values[-2]}"
                )
        return RuleTable(name, self.inputs, tuple(values))

    def _checked(self, call: str, result: object) -> int:
        if isinstance(self.results, range):
            return whole_number(call, result, self.results[0], self.results[-1])
        return true_or_false(call, result, ConfigError)

    def _listed(self, name: str, value: object) -> list[object]:
        lengths = [len(it.values) for it in self.inputs]
        expected = (
            f"a function such as `lambda {', '.join(it.name for it in self.inputs)}: ...`, "
            f"or a list of {' lists of '.join(map(str, lengths))} values"
        )
        found = [value]
        for length in lengths:
            rows = [items(name, row, expected, length) for row in found]
            if (shortest := min(map(len, rows))) < length:
                raise ConfigError(f"{name} must be {expected}, but a list has only {shortest}")
            found = [*itertools.chain(*rows)]
        return found


def _results(
    name: str, function: Callable[..., object], calls: Sequence[dict[str, int]]
) -> Iterator[object]:
    order = list(calls[0])
    with suppress(ValueError, TypeError):  # Some built-in functions have no signature.
        # `lambda step, tier: ...` means what its names say.
        if set(parameters := inspect.signature(function).parameters) == set(order):
            order = list(parameters)
    for call in calls:
        try:
            yield function(*(call[it] for it in order))
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise ConfigError(f"{_call_text(name, call)} raised {cause}") from error


def _call_text(name: str, call: Mapping[str, int]) -> str:
    return f"{name}({', '.join(f'{key}={value}' for key, value in call.items())})"


@dataclass(frozen=True)
class Band:
    """How deals look from `first_level` on: one row of a `deal_table`.

    A deal brings from `stacks[0]` to `stacks[1]` stacks, before `deal_batch_multiplier` scales
    that, each of `stack_size[0]` to `stack_size[1]` coins. Both ranges lie within 1 to 10.
    `tier_percents` are the chances of tiers 1, 2 and so on: up to six whole numbers that add up
    to 100, of which the sixth stands for tier 6 and up. The config checks its bands.
    """

    first_level: int
    stacks: tuple[int, int]
    stack_size: tuple[int, int]
    tier_percents: tuple[int, ...]


_BAND_KEYS = {
    "firstLevel": "first_level",
    "stacks": "stacks",
    "stackSize": "stack_size",
    "tierPercents": "tier_percents",
}


class DealTable(tuple[Band, ...]):
    """A config's bands, in order. Call the table with a level to get that level's `Band`."""

    __slots__ = ()

    def __call__(self, level: int) -> Band:
        for band in reversed(self):
            if band.first_level <= level:
                return band
        raise ValueError(f"level must be 1 or more, not {short_repr(level)}")

    def to_list(self) -> list[dict[str, Any]]:
        """The bands as in JSON."""
        rows = ({key: getattr(band, name) for key, name in _BAND_KEYS.items()} for band in self)
        return [
            {key: it if key == "firstLevel" else list(it) for key, it in row.items()}
            for row in rows
        ]

    def __repr__(self) -> str:
        rows = [
            [
                band.first_level,
                "{} to {}".format(*band.stacks),
                "{} to {}".format(*band.stack_size),
                " ".join(map(str, band.tier_percents)),
            ]
            for band in self
        ]
        return _aligned([list(_BAND_KEYS.values()), *rows])


@dataclass(frozen=True)
class Deals:
    """What the field that holds the `DealTable` declares."""

    help: str
    replaces: None = None

    def parse(self, name: str, value: Any) -> DealTable:
        """Check bands that come as `Band`s, as dicts or as the rows of a DataFrame."""
        if hasattr(value, "columns"):
            has_levels_as_index = value.index.name in ("first_level", "firstLevel")
            value = value.reset_index(drop=not has_levels_as_index).to_dict("records")
        expected = f"a list of 1 to {MAX_BANDS} Bands"
        bands: list[Band] = []
        for number, given in enumerate(items(name, value, expected, MAX_BANDS), 1):
            with _naming(f"{name}, band {number}"):
                bands.append(_parse_band(given, bands[-1].first_level if bands else 0))
        if not bands:
            raise ConfigError(f"{name} must be {expected}, but it is empty")
        return DealTable(bands)


@contextmanager
def _naming(place: str) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise ConfigError(f"{place}: {error}") from None


def _parse_band(given: object, level_before: int) -> Band:
    band = given if isinstance(given, Band) else _band_from_dict(given)
    level = whole_number("first_level", band.first_level, 1, MAX_FIRST_LEVEL)
    if not level_before and level != 1:
        raise ConfigError(f"the first band's first_level must be 1, not {level}")
    if level <= level_before:
        raise ConfigError(
            f"first_level must rise from band to band, but {level} follows {level_before}"
        )
    listed = items("tier_percents", band.tier_percents, "up to six percents", OPEN_ENDED_TIER)
    percents = [whole_number("each of tier_percents", it, 0, 100) for it in listed]
    if sum(percents) != 100:
        raise ConfigError(f"tier_percents must add up to 100, not {sum(percents)}")
    while not percents[-1]:  # So that equal deals make equal configs.
        percents.pop()
    ranges = _parse_range("stacks", band.stacks), _parse_range("stack_size", band.stack_size)
    return Band(level, *ranges, tuple(percents))


def _band_from_dict(given: object) -> Band:
    if not isinstance(given, Mapping):
        raise ConfigError(f"it must be a Band or a dict, not {short_repr(given)}")
    names = [field.name for field in fields(Band)]
    named = {str(_BAND_KEYS.get(key, key)): value for key, value in given.items()}
    if unknown := [key for key in named if key not in names]:
        raise ConfigError(unknown_name("key", unknown[0], names))
    if missing := [name for name in names if name not in named]:
        raise ConfigError(f"{missing[0]} is missing")
    return Band(**named)


def _parse_range(name: str, value: object) -> tuple[int, int]:
    expected = "a pair such as (2, 3), with the lower number first"
    ends = [
        whole_number(f"each end of {name}", it, 1, MAX_DEALT)
        for it in items(name, value, expected, 2)
    ]
    if len(ends) < 2 or ends[0] > ends[1]:
        raise ConfigError(f"{name} must be {expected}, not {short_repr(value)}")
    return ends[0], ends[1]


def _aligned(rows: Sequence[Sequence[object]]) -> str:
    """Lay out a table as text, with the first column to the left and the others to the right."""
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows, strict=True)]
    aligns = "<" + ">" * (len(widths) - 1)
    return "\n".join(
        "  ".join(
            f"{cell!s:{align}{width}}"
            for cell, align, width in zip(row, aligns, widths, strict=True)
        )
        for row in rows
    )


STANDARD_DEALS = DealTable(
    [
        Band(1, stacks=(2, 3), stack_size=(1, 4), tier_percents=(80, 20)),
        Band(3, stacks=(3, 4), stack_size=(1, 5), tier_percents=(50, 30, 20)),
        Band(6, stacks=(4, 5), stack_size=(2, 5), tier_percents=(30, 30, 25, 15)),
        Band(10, stacks=(5, 7), stack_size=(2, 6), tier_percents=(20, 20, 20, 20, 10, 10)),
    ]
)


@dataclass(frozen=True)
class Tables:
    """The six tables that the game is played by: a config's own, or else what its switches give.

    They are `points`, `minted`, `extra_moves`, `may_stack`, `open_slots` and `deal_table`.
    """

    points: RuleTable
    minted: RuleTable
    extra_moves: RuleTable
    may_stack: RuleTable
    open_slots: RuleTable
    deal_table: DealTable
