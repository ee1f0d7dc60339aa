"""The settings of a game, each declared once. Validation, traits, sliders and JSON follow."""

from __future__ import annotations

import dataclasses
import functools
import inspect
import itertools
import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..core.checks import (
    Number,
    items,
    real_number,
    short_repr,
    true_or_false,
    unknown_name,
    whole_number,
)
from ..core.colors import LEAST_DISTANCE, distance, parse_color
from ..core.errors import ConfigError, Fault
from ..core.jsontext import parse_json
from .tables import STANDARD_DEALS, Deals, DealTable, Input, Rule, RuleTable, Tables

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .keywords import ConfigKeywords

MAX_TIERS = 10
SLOT_COUNT = 15

CLASSIC_METALS = {
    "#CD7F32": "copper",
    "#C0C0C0": "silver",
    "#FFD700": "gold",
    "#4169E1": "blue",
    "#32CD32": "green",
    "#9370DB": "purple",
    "#DC143C": "red",
}
EXTRA_METALS = {"#12B5B0": "teal", "#FF9EC4": "rose", "#363B47": "black"}
METAL_NAMES = CLASSIC_METALS | EXTRA_METALS

COMFORTABLE_DISTANCE = 0.1


def parse_colors(name: str, value: object) -> tuple[str, ...]:
    expected = f"a list of 1 to {MAX_TIERS} colours like '#CD7F32'"
    given = items(name, value, expected, MAX_TIERS)
    if not given:
        raise ConfigError(
            Fault("list", f"{name} must be {expected}, but it is empty", most=MAX_TIERS)
        )
    colors = tuple(parse_color(f"{name}: tier {tier}", it) for tier, it in enumerate(given, 1))
    for (tier, color), (other_tier, other) in itertools.combinations(enumerate(colors, 1), 2):
        if distance(color, other) < LEAST_DISTANCE:
            message = (
                f"{name}: tier {tier} ({color}) and tier {other_tier} ({other}) look the same; "
                "choose colours that a player can tell apart"
            )
            raise ConfigError(Fault("clash", message, tier=tier, other=other_tier))
    return colors


@functools.lru_cache(maxsize=64)
def full_palette(colors: tuple[str, ...]) -> tuple[str, ...]:
    """A colour for each possible tier: `colors`, then built-in metals that look different."""
    palette = list(colors)

    def clearance(metal: str) -> float:
        return min(COMFORTABLE_DISTANCE, *(distance(metal, used) for used in palette))

    metals = list(METAL_NAMES)
    while len(palette) < MAX_TIERS:
        usual_first = metals[len(palette) :] + metals[: len(palette)]
        palette.append(max(usual_first, key=clearance))
    return tuple(palette)


MAX_CHAIN_BONUS = 4
MAX_POINTS = 10_000_000
MAX_CONFIG_LENGTH = 100_000


@dataclass(frozen=True)
class Switch:
    """What a field that is either True or False declares."""

    help: str


def _number(default: float, low: float, high: float, step: float, help: str) -> Any:
    return dataclasses.field(default=default, metadata={"values": Number(low, high, step, help)})


def _limit(low: int, high: int, help: str) -> Any:
    number = Number(low, high, 1, help, can_be_off=True)
    return dataclasses.field(default=None, metadata={"values": number})


def _mechanic(tag: int, default: int | bool, values: Number | Switch) -> Any:
    """Declare a rule that JSON, codes and best-score keys leave out while it has its default.

    Codes name the field by `tag`, so a tag is never changed or used again.
    """
    return dataclasses.field(default=default, metadata={"values": values, "tag": tag})


def _table(tag: int, values: Rule | Deals) -> Any:
    """Declare an own rule, which is `None` unless it is given. Tags are shared with mechanics."""
    return dataclasses.field(default=None, metadata={"values": values, "tag": tag})


_TIER = Input("tier", 1, MAX_TIERS)
_STEP = Input("step", 1, MAX_TIERS)  # Each step of a chain merges a higher tier.
_ONTO = Input("onto", 0, MAX_TIERS)
_LEVEL = Input("level", 1, 30, is_open_ended=True)


@dataclass(frozen=True, init=False, repr=False)
class GameConfig:
    """The rules' settings: checked, immutable and hashable. Each field is also an attribute.

    Wherever fields are passed, both `merge_threshold` and `mergeThreshold` work. A bad value raises
    `ConfigError`. An own rule is a function, of which the config keeps only the table of results.

    Examples:
        >>> GameConfig(merge_threshold=8).to_dict()["mergeThreshold"]
        8
        >>> GameConfig(points=lambda tier, step: tier * step**2).points(3, 2)
        12
    """

    tier_colors: tuple[str, ...] = tuple(CLASSIC_METALS)
    tier_count: int = _number(7, 4, MAX_TIERS, 1, "The top tier. Its merges leave the tray.")
    merge_threshold: int = _number(10, 5, 15, 1, "Equal coins in a row that merge.")
    deal_batch_multiplier: float = _number(1.0, 0.5, 2.0, 0.05, "Scales the stacks in a deal.")
    level_up_frequency: int = _number(5, 3, 10, 1, "Each new level opens one more slot.")
    starting_slots: int = _number(5, 3, 10, 1, "Slots that are open at level 1.")
    slot_capacity: int = _number(10, 8, 15, 1, "Coins that one slot holds.")
    score_multiplier: int = _number(100, 50, 500, 10, "Points for a merge of tier 1.")
    # An older pickle lacks the fields from here on, and so gets their defaults from the class.
    move_limit: int | None = _limit(1, 12, "Moves allowed between two deals.")
    deal_limit: int | None = _limit(2, 200, "Deals in a game, with the opening one.")
    chain_bonus: int = _mechanic(
        1, 2, Number(1, MAX_CHAIN_BONUS, 1, "Multiplies the points at each step of a chain.")
    )
    coins_minted: int = _mechanic(2, 2, Number(1, 4, 1, "New coins that a merge leaves."))
    flying: bool = _mechanic(3, True, Switch("New coins fly to a run that they complete."))
    same_tier_only: bool = _mechanic(4, False, Switch("Move only onto the same tier or no coin."))
    chain_refund: bool = _mechanic(5, False, Switch("Each chain step from the second adds a move."))
    saved_moves: int = _mechanic(6, 0, Number(0, 12, 1, "Unused moves that last past a deal."))
    show_next_deal: bool = _mechanic(7, False, Switch("Show where the next deal will land."))
    points: RuleTable | None = _table(
        8,
        Rule(
            (_TIER, _STEP),
            range(MAX_POINTS + 1),
            "chain_bonus",
            "A merge scores the score multiplier times this.",
        ),
    )
    minted: RuleTable | None = _table(
        9, Rule((_TIER,), range(5), "coins_minted", "New coins from a merge. With 0 it is banked.")
    )
    extra_moves: RuleTable | None = _table(
        10, Rule((_TIER, _STEP), range(4), "chain_refund", "Moves that a merge adds to the turn.")
    )
    may_stack: RuleTable | None = _table(
        11, Rule((_TIER, _ONTO), bool, "same_tier_only", "Whether a tier may go onto another.")
    )
    open_slots: RuleTable | None = _table(
        12,
        Rule(
            (_LEVEL,),
            range(3, SLOT_COUNT + 1),
            "starting_slots",
            "Slots that are open at each level.",
            never_falls=True,
        ),
    )
    deal_table: DealTable | None = _table(13, Deals("What a deal brings at each level."))

    def __init__(self, /, **fields: Unpack[ConfigKeywords]) -> None:
        given = by_field_name(fields)
        for name in FIELD_NAMES:
            value = parse_field(name, given[name]) if name in given else getattr(GameConfig, name)
            object.__setattr__(self, name, value)
        if self.merge_threshold > self.slot_capacity:
            threshold, capacity = self.merge_threshold, self.slot_capacity
            message = (
                f"merge_threshold ({threshold}) may not exceed slot_capacity ({capacity}), "
                "or nothing could ever merge; set both at once"
            )
            raise ConfigError(Fault("no_merge", message, threshold=threshold, capacity=capacity))

    @property
    def palette(self) -> tuple[str, ...]:
        """A colour for each of the ten possible tiers: `tier_colors`, then built-in metals."""
        return full_palette(self.tier_colors)

    @functools.cached_property
    def tables(self) -> Tables:
        """The six tables in play: the own rules, and for the others what the switches give."""
        standard = {
            name: _standard_table(name, getattr(self, rule.replaces))
            if rule.replaces
            else STANDARD_DEALS
            for name, rule in TABLES.items()
        }
        tables: dict[str, Any] = standard | tables_used(self)
        return Tables(**tables)

    def replace(self, /, **changes: object) -> GameConfig:
        """A copy with some fields changed."""
        return GameConfig(**(all_fields(self) | by_field_name(changes)))

    @property
    def rules(self) -> dict[str, Any]:
        """The fields that decide play, as in `to_dict()`. Colours are not rules."""
        values = {JSON_NAMES[name]: getattr(self, name) for name in NUMBERS}
        values |= {JSON_NAMES[name]: value for name, value in mechanics_used(self).items()}
        values |= {JSON_NAMES[name]: table.to_list() for name, table in tables_used(self).items()}
        return {key: value for key, value in values.items() if value is not None}

    def to_dict(self) -> dict[str, Any]:
        """The fields under their JSON names. Limits, mechanics and tables appear only if set."""
        return {JSON_NAMES["tier_colors"]: list(self.tier_colors)} | self.rules

    @classmethod
    def from_dict(cls, fields: Mapping[str, object]) -> GameConfig:
        """Read JSON names, Python names or a mix of both."""
        return cls(**by_field_name(fields))

    def to_json(self) -> str:
        """`to_dict()` as text, one field to a line."""
        lines = (f'  "{key}": {json.dumps(value)}' for key, value in self.to_dict().items())
        return "{\n" + ",\n".join(lines) + "\n}"

    @classmethod
    def from_json(cls, text: str | bytes) -> GameConfig:
        """Read strict JSON of up to 100,000 characters, or the bytes of a file that holds it."""
        if not isinstance(text, (str, bytes)):
            raise ConfigError(f"a config's JSON must be text or bytes, not {short_repr(text)}")
        if len(text) > MAX_CONFIG_LENGTH:
            raise ConfigError(f"a config may be at most {MAX_CONFIG_LENGTH:,} characters long")
        try:
            fields = parse_json(text)
        except ValueError as error:
            raise ConfigError(f"cannot read the config: {error}") from None
        return cls(**by_field_name(fields))

    def __repr__(self) -> str:
        shown = {name: getattr(self, name) for name in ("tier_colors", *NUMBERS)}
        shown |= mechanics_used(self)
        shown |= {name: table.to_list() for name, table in tables_used(self).items()}
        fields = (f"{name}={value!r}" for name, value in shown.items())
        return f"{type(self).__qualname__}({', '.join(fields)})"

    def __getstate__(self) -> dict[str, Any]:
        return all_fields(self)  # Without the cached tables.


def _camel_case(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(word.title() for word in rest)


FIELD_NAMES = tuple(field.name for field in dataclasses.fields(GameConfig))
JSON_NAMES = {name: _camel_case(name) for name in FIELD_NAMES}
RULES: dict[str, Number | Switch | Rule | Deals] = {
    it.name: it.metadata["values"] for it in dataclasses.fields(GameConfig) if it.metadata
}
"""Every field that decides play, with the values that it allows: numbers, mechanics, tables."""
TAGS: dict[str, int] = {
    it.name: it.metadata["tag"] for it in dataclasses.fields(GameConfig) if "tag" in it.metadata
}
TABLES = {name: it for name, it in RULES.items() if isinstance(it, Rule | Deals)}
"""The fields that hold own rules."""
MECHANICS = tuple(name for name in TAGS if name not in TABLES)
NUMBERS: dict[str, Number] = {
    name: it for name, it in RULES.items() if name not in MECHANICS and isinstance(it, Number)
}
"""The fields of the standard rules, which have sliders and can be tuned."""
LIMITS = tuple(name for name, number in NUMBERS.items() if number.can_be_off)
SPELLINGS = {spelling: name for name in FIELD_NAMES for spelling in (name, JSON_NAMES[name])}


def describe_field(name: str) -> str:
    """A field's meaning, values and default, in one line."""
    values, default = RULES.get(name), getattr(GameConfig, name)
    if values is None:
        return f"A colour for each tier: 1 to {MAX_TIERS} like '#CD7F32'. By default, seven metals."
    if isinstance(values, Rule):
        inputs, gives = " and ".join(it.name for it in values.inputs), values.results
        results = f"{gives[0]} to {gives[-1]:,}" if isinstance(gives, range) else "True or False"
        return f"{values.help} A function of {inputs} that gives {results}; default None."
    if isinstance(values, Number):
        return f"{values.help} {values.low} to {values.high}; default {default}."
    allowed = "True or False" if isinstance(values, Switch) else "A list of `Band`s"
    return f"{values.help} {allowed}; default {default}."


# For `help()`. Editors read the same from keywords.py.
GameConfig.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
    [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=getattr(GameConfig, name))
        for name in FIELD_NAMES
    ]
)
GameConfig.__doc__ = f"{inspect.getdoc(GameConfig)}\n\nArgs:" + "".join(
    f"\n    {name}: {describe_field(name)}" for name in FIELD_NAMES
)


def all_fields(config: GameConfig) -> dict[str, Any]:
    """Every field by its Python name, even those that `to_dict()` leaves out."""
    return {name: getattr(config, name) for name in FIELD_NAMES}


def mechanics_used(config: GameConfig) -> dict[str, int | bool]:
    """The mechanics that differ from the standard rules, by Python name."""
    values = {name: getattr(config, name) for name in MECHANICS}
    return {name: it for name, it in values.items() if it != getattr(GameConfig, name)}


def mechanics_in_effect(config: GameConfig) -> dict[str, int | bool]:
    """The mechanics used that a player can notice: without a move limit, no move is extra."""
    idle = ("chain_refund", "saved_moves") if config.move_limit is None else ()
    ignored = {*idle, *overridden(config)}
    return {name: it for name, it in mechanics_used(config).items() if name not in ignored}


def tables_used(config: GameConfig) -> dict[str, RuleTable | DealTable]:
    """The own rules that the config has, by Python name."""
    return {name: table for name in TABLES if (table := getattr(config, name)) is not None}


def tables_in_effect(config: GameConfig) -> dict[str, RuleTable | DealTable]:
    """The own rules that a player can notice: without a move limit, no move is extra."""
    idle = "extra_moves" if config.move_limit is None else None
    return {name: table for name, table in tables_used(config).items() if name != idle}


def differ_in_mechanics(configs: Iterable[GameConfig]) -> bool:
    """Whether a player would notice another mechanic or own rule in some of `configs`."""
    first, *others = (mechanics_in_effect(it) | tables_in_effect(it) for it in configs)
    return any(other != first for other in others)


def overridden(config: GameConfig) -> dict[str, str]:
    """The fields that have no effect, each with the name of the own rule that takes its place."""
    return {switch: name for name in tables_used(config) if (switch := TABLES[name].replaces)}


def refuse_overridden(config: GameConfig, names: Iterable[str], verb: str) -> None:
    """Raise if an own rule of `config` takes the place of one of the fields `names`."""
    for name in names:
        if table := overridden(config).get(name):
            raise ConfigError(
                f"{name} can't be {verb}, because the config's own rule `{table}` takes its "
                f"place; change that rule, or remove it with {table}=None"
            )


_SWITCHES_AS_RULES: dict[str, Callable[..., int]] = {
    "points": lambda bonus, tier, step: tier * bonus ** (step - 1),
    "minted": lambda coins, _tier: coins,
    "extra_moves": lambda is_refunded, _tier, step: int(is_refunded and step > 1),
    "may_stack": lambda is_same_only, tier, onto: not is_same_only or onto in (0, tier),
    "open_slots": lambda slots, level: min(SLOT_COUNT, slots + level - 1),
}


@functools.cache
def _standard_table(name: str, switch: int) -> RuleTable | DealTable:
    return TABLES[name].parse(name, functools.partial(_SWITCHES_AS_RULES[name], switch))


def limits_set(config: GameConfig) -> list[str]:
    return [name for name in LIMITS if getattr(config, name) is not None]


def parse_field(name: str, value: object) -> object:
    if name not in RULES:
        return parse_colors(name, value)
    number = RULES[name]
    if isinstance(number, Rule | Deals):
        return None if value is None else number.parse(name, value)
    if isinstance(number, Switch):
        return true_or_false(name, value, ConfigError)
    if number.can_be_off and value is None:
        return None
    if number.whole:
        low, high = int(number.low), int(number.high)
        return whole_number(name, value, low, high, can_be_off=number.can_be_off)
    return real_number(name, value, number.low, number.high)


def by_field_name(fields: object) -> dict[str, Any]:
    """`fields` under their Python names, however they were spelt."""
    if not isinstance(fields, Mapping):
        raise ConfigError(f"a config must map field names to values, not be {short_repr(fields)}")
    named: dict[str, object] = {}
    for spelling, value in fields.items():
        if spelling not in SPELLINGS:
            is_snake_case = "_" in str(spelling) or str(spelling).islower()
            same_style = FIELD_NAMES if is_snake_case else JSON_NAMES.values()
            raise ConfigError(unknown_name("config field", spelling, same_style))
        name = SPELLINGS[spelling]
        if name in named:
            message = f"{name} is given twice, once as {JSON_NAMES[name]}"
            raise ConfigError(Fault("twice", message, name=name))
        named[name] = value
    return named
