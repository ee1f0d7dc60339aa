"""How the general net reads a set of rules, and what each row of an ordinary net is about.

A *feature* is one number that describes the rules: as a whole, or as they bear on one *topic*,
which is a tier, a level or a chain. Everything here is part of the format of a saved general
master, and uses only arithmetic that gives the same result on every machine.
"""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ..config import MAX_TIERS, GameConfig
from ..rules import coins_minted
from ..tables import OPEN_ENDED_TIER, Band
from . import net

FEATURE_BITS = 12
"""Features are whole numbers, with this many bits after the point."""
TIERS = range(1, MAX_TIERS + 1)
_LEVELS = net.PROGRESS - net.LEVEL


class _Block:
    """A range of a table's rows, with one for each combination of some small numbers."""

    def __init__(self, before: "_Block | None", *shape: int) -> None:
        self.start: int = before.stop if before else 0
        self.stop: int = self.start + math.prod(shape)
        self._shape = shape

    def __call__(self, *numbers: int) -> int:
        """The row for `numbers`. One that is beyond its range counts as that range's end."""
        index = 0
        for size, number in zip(self._shape, numbers, strict=True):
            index = index * size + (0 if number < 0 else number if number < size else size - 1)
        return self.start + index


# A run's `kind` is that of `net.slot_inputs`, its `place` counts the runs before it up to 3, and
# its `need` is the coins that it lacks, or if those are many a class of its length.
_KINDS, _PLACES, _NEEDS = 19, 4, 9
_LENGTH_CLASSES = (0, 0, 1, 2, 3, 3, *[4] * 10)

_KIND_BY_NEED = _Block(None, _KINDS, _NEEDS)
_KIND_BY_TIER = _Block(_KIND_BY_NEED, _KINDS, 7)
_LENGTH = _Block(_KIND_BY_TIER, _PLACES, 15)
_LACKING = _Block(_LENGTH, _PLACES, 15)
_SLOT_ROOM = _Block(_LACKING, 16)
_SLOT_RUNS = _Block(_SLOT_ROOM, 8)
_SLOT_COINS = _Block(_SLOT_RUNS, 16)
_SLOT_SLACK = _Block(_SLOT_COINS, 20)
_COUNT = _Block(_SLOT_SLACK, 24)
_SEVENTHS = _Block(_COUNT, 24)
_ROOM = _Block(_SEVENTHS, net.LEVEL - net.ROOM)
_LEVEL = _Block(_ROOM, 1)
_PROGRESS = _Block(_LEVEL, 10)
_TURN = _Block(_PROGRESS, net.READY - net.DEALS_LEFT)
_DEPTH = _Block(_TURN, 3)
EMBEDDINGS = _DEPTH.stop

_RUN_BASE = _Block(None, _KINDS, _NEEDS, 7)
_SHAPE_BASE = _Block(_RUN_BASE, 16, 8)
_COUNT_BASE = _Block(_SHAPE_BASE, 7, 24)
_READY_BASE = _Block(_COUNT_BASE, 3, 128)
_OTHER_BASE = _Block(_READY_BASE, 1)
BASES = _OTHER_BASE.stop

_WHOLE = _Block(None, 1)
_TIER = _Block(_WHOLE, MAX_TIERS)
_AT_LEVEL = _Block(_TIER, _LEVELS)
_CHAIN = _Block(_AT_LEVEL, MAX_TIERS, MAX_TIERS)
WHOLE = _WHOLE(0)
"""The topic that stands for the rules as a whole."""

RULE_FEATURES = 199
_TIER_FEATURES, _LEVEL_FEATURES, _CHAIN_FEATURES = 104, 49, 26
TOPIC_FEATURES = 1 + _TIER_FEATURES + _LEVEL_FEATURES + _CHAIN_FEATURES


class Parts(NamedTuple):
    """What one row of a net is made from, as rows of the general net's tables and as topics."""

    base: int
    embeddings: tuple[int, ...]
    topics: tuple[int, ...]


class Layout(NamedTuple):
    """The few rules that decide which parts each row of a net has."""

    merge_threshold: int
    slot_capacity: int
    tier_count: int
    level_up_frequency: int

    @classmethod
    def of(cls, config: GameConfig) -> "Layout":
        return cls(*(getattr(config, name) for name in cls._fields))

    def rows_in_use(self, top_tier: int = MAX_TIERS) -> Iterator[int]:
        """The rows of a net that a position can select, if no coin is above `top_tier`."""
        lengths = range(self.merge_threshold - 1)
        for kind, tier, length in itertools.product(range(_KINDS), range(top_tier), lengths):
            yield net.RUNS + (kind * MAX_TIERS + tier) * 15 + length
        yield from range(net.SHAPE, net.SHAPE + 8 * (self.slot_capacity + 1))
        yield from range(net.TIER_COUNT, net.TIER_COUNT + 24 * top_tier)
        yield from range(net.ROOM, net.READY)
        for depth in range(3):
            first = net.READY + (depth << MAX_TIERS)
            yield from range(first, first + (1 << top_tier))

    def parts(self, row: int) -> Parts:
        if row < net.SHAPE:
            kind, rest = divmod(row - net.RUNS, MAX_TIERS * 15)
            tier = min(rest // 15, self.tier_count - 1)
            return _run(kind, tier, rest % 15 + 1, self.merge_threshold)
        if row < net.TIER_COUNT:
            room, runs = divmod(row - net.SHAPE, 8)
            coins, slack = self.slot_capacity - room, room - self.merge_threshold
            embeddings = _SLOT_ROOM(room), _SLOT_RUNS(runs), _SLOT_COINS(coins)
            return Parts(_SHAPE_BASE(room, runs), (*embeddings, _SLOT_SLACK(slack + 12)), (WHOLE,))
        if row < net.ROOM:
            tier, count = divmod(row - net.TIER_COUNT, 24)
            tier = min(tier, self.tier_count - 1)
            sevenths = max(count, 4 * (count - 12)) * 7 // self.merge_threshold
            sevenths = min(sevenths, 12 + sevenths // 4)
            counts = _COUNT(count), _SEVENTHS(sevenths)
            return Parts(_COUNT_BASE(tier, sevenths), counts, (_TIER(tier),))
        if row < net.LEVEL:
            return Parts(_OTHER_BASE(0), (_ROOM(row - net.ROOM),), (WHOLE,))
        if row < net.PROGRESS:
            return Parts(_OTHER_BASE(0), (_LEVEL(0),), (_AT_LEVEL(max(1, row - net.LEVEL)),))
        if row < net.DEALS_LEFT:
            lacking = self.level_up_frequency - 1 - (row - net.PROGRESS)
            return Parts(_OTHER_BASE(0), (_PROGRESS(lacking),), (WHOLE,))
        if row < net.READY:
            return Parts(_OTHER_BASE(0), (_TURN(row - net.DEALS_LEFT),), (WHOLE,))
        return _ready(*divmod(row - net.READY, 1 << MAX_TIERS))


@cache
def _run(kind: int, tier: int, length: int, threshold: int) -> Parts:
    """The parts of a run, whose `tier` counts from 0."""
    lacking, place = threshold - length, kind // 6
    need = lacking - 1 if lacking <= 4 else 4 + _LENGTH_CLASSES[length]
    by_kind = _KIND_BY_NEED(kind, need), _KIND_BY_TIER(kind, tier)
    by_place = _LENGTH(place, length), _LACKING(place, lacking)
    return Parts(_RUN_BASE(kind, need, tier), (*by_kind, *by_place), (_TIER(tier),))


@cache
def _ready(depth: int, tiers: int) -> Parts:
    """The parts of a mask of ready tiers. Each streak of neighbouring tiers is a chain."""
    chains, first = [], 0
    for is_ready, streak in itertools.groupby(tiers >> tier & 1 for tier in range(MAX_TIERS)):
        length = len(list(streak))
        if is_ready:
            chains.append(_CHAIN(first, length - 1))
        first += length
    return Parts(_READY_BASE(depth, tiers & 127), (_DEPTH(depth),), (WHOLE, *chains))


def _log(value: float) -> float:
    """Nearly `log2(value)`."""
    fraction, exponent = math.frexp(value)
    return exponent - 1 + (2 * fraction - 1) * (5 - 2 * fraction) / 3


def _mean(values: Iterable[float], weights: Sequence[float]) -> float:
    return math.fsum(a * b for a, b in zip(values, weights, strict=True)) / math.fsum(weights)


def _reaches(value: int, marks: Iterable[int]) -> list[float]:
    """For each mark, whether `value` reaches the mark. Near values then share most features."""
    return [value >= mark for mark in marks]


def _whole_numbers(features: Iterable[float]) -> list[int]:
    return [round(it * (1 << FEATURE_BITS)) for it in features]


class Description:
    """The features of `config`, for a bot that makes `budget` moves in a turn."""

    def __init__(self, config: GameConfig, budget: int) -> None:
        self.usual_points: float = net.usual_points(config) or 1.0
        """The unit in which the general net counts points."""
        self._config, self._budget = config, max(1, budget)
        self._points = config.tables.points.to_list()
        self._may_stack = config.tables.may_stack.to_list()
        self._extra_moves = config.tables.extra_moves.to_list()
        self._has_extra_moves = config.move_limit is not None and budget >= config.move_limit
        self._minted = [coins_minted(config, tier) for tier in TIERS]
        self._open_slots = config.tables.open_slots.values
        self._bands = {band: self._band(band) for band in config.tables.deal_table}
        self._tiers = [self._tier(tier) for tier in TIERS[: config.tier_count]]

    def of_rules(self) -> list[int]:
        """The features of the rules as a whole."""
        config = self._config
        return _whole_numbers(
            [
                1,
                *_reaches(config.merge_threshold, range(6, 15)),
                *_reaches(config.slot_capacity - config.merge_threshold, (1, 2, 3, 4, 6, 8)),
                (config.slot_capacity - 10) / 3,
                *_reaches(config.tier_count, range(5, 11)),
                *_reaches(self._budget, (2, 3, 4, 5, 6, 7, 9, 11)),
                _log(self._budget / 4),
                _log(config.level_up_frequency / 5) * 2,
                *_reaches(config.saved_moves * self._has_extra_moves, (1, 2, 3, 5, 8)),
                config.move_limit is None,
                2 * (not config.flying),
                2 * config.show_next_deal,
                *(it for tier in range(1, 8) for it in self._tier_or_none(tier)),
                *(it for level in (1, 4, 8, 14, 24) for it in self._pace(level)),
                *(self._worth(self._chain(1, length)[0]) for length in range(2, 8)),
                *(self._worth(self._chain(3, length)[0]) for length in range(2, 5)),
            ]
        )

    def of_topic(self, topic: int) -> list[int]:
        """The features of one topic. Each kind of topic has its own part of the list."""
        if topic == WHOLE:
            start, features = 0, [1.0]
        elif topic < _TIER.stop:
            start, features = 1, self._of_tier(topic - _TIER.start + 1)
        elif topic < _AT_LEVEL.stop:
            start, features = 1 + _TIER_FEATURES, self._of_level(topic - _AT_LEVEL.start)
        else:
            first, length = divmod(topic - _CHAIN.start, MAX_TIERS)
            start = TOPIC_FEATURES - _CHAIN_FEATURES
            features = self._of_chain(first + 1, length + 1)
        after = TOPIC_FEATURES - start - len(features)
        return [0] * start + _whole_numbers(features) + [0] * after

    def _of_tier(self, tier: int) -> list[float]:
        top = self._config.tier_count
        others = [*(tier + it for it in (-2, -1, 1, 2)), *range(1, 5)]
        return [
            *_reaches(tier, TIERS),
            *(it for near in range(tier - 1, tier + 3) for it in self._tier_or_none(near)),
            *(1 <= it <= top and not self._may_stack[tier - 1][it] for it in others),
            *(1 <= it <= top and not self._may_stack[it - 1][tier] for it in others),
            *_reaches(self._minted[tier - 2] if tier > 1 else 0, (2, 4)),
            *_reaches(self._minted[tier - 1], (2, 4)),
            self._worth(self._chain(1, tier)[0]),
            self._worth(self._chain(tier, top + 1 - tier)[0]),
            *(self._worth(self._points[tier - 1][min(tier, it) - 1]) for it in (4, tier)),
            *(2 * self._deals(level)[1][tier - 1] for level in (1, 20)),
        ]

    def _of_level(self, level: int) -> list[float]:
        return [
            1,
            *(it for ahead in (0, 1, 2, 4, 8) for it in self._pace(level + ahead)),
            *(2 * it for ahead in (0, 1, 3) for it in self._deals(level + ahead)[1][:6]),
        ]

    def _of_chain(self, first: int, length: int) -> list[float]:
        points, moves, steps = self._chain(first, length)
        parts = self._chain(first, length - 1)[0], self._chain(first + 1, length - 1)[0]
        return [
            *_reaches(first, range(1, 9)),
            *_reaches(length, range(2, 10)),
            *map(self._worth, (points, *parts, self._chain(first, length + 1)[0])),
            self._worth(self._chain(first - 1, length + 1)[0] if first > 1 else points),
            min(4, math.sqrt(points / self.usual_points) / 4),
            min(8, moves) / 3,
            steps < length,
            steps / 4,
            self._config.flying * (length - 1) / 3,
        ]

    def _tier_or_none(self, tier: int) -> list[float]:
        return self._tiers[tier - 1] if 1 <= tier <= len(self._tiers) else [0] * len(self._tiers[0])

    def _tier(self, tier: int) -> list[float]:
        allowed, minted = self._may_stack[tier - 1], self._minted[tier - 1]
        steps = [min(tier, step) - 1 for step in (1, 2, 3)]
        # Low tiers are met most often.
        often = [(tier != other <= self._config.tier_count) / (1 + other) for other in TIERS]
        return [
            1,
            minted == 0,
            minted == 1,
            max(0, minted - 2),
            *(self._worth(self._points[tier - 1][it]) for it in steps),
            *(self._extra_moves[tier - 1][it] * self._has_extra_moves / 2 for it in steps),
            2 * (not allowed[0]),
            2 * (not allowed[tier]),
            1 - _mean(allowed[1:], often),
            1 - _mean((row[tier] for row in self._may_stack), often),
            *(2 * self._deals(level)[1][tier - 1] for level in (3, 7, 12)),
        ]

    def _chain(self, first: int, length: int) -> tuple[int, int, int]:
        """The points, extra moves and steps of a chain from tier `first`, until it is banked."""
        points = moves = steps = 0
        for tier in range(first, min(first + length, MAX_TIERS + 1)):
            points += self._points[tier - 1][steps]
            moves += self._extra_moves[tier - 1][steps] * self._has_extra_moves
            steps += 1
            if not self._minted[tier - 1]:
                break
        return points, moves, steps

    def _worth(self, points: int) -> float:
        return _log(points / self.usual_points + 1 / 16) / 3

    def _pace(self, level: int) -> list[float]:
        """How hard the deals of `level` are, and the slots that there are for them."""
        slots = self._open_slots[min(level, len(self._open_slots)) - 1]
        return [*self._deals(level)[0], _log(slots / 9) * 1.5]

    def _deals(self, level: int) -> tuple[list[float], list[float]]:
        return self._bands[self._config.tables.deal_table(level)]

    def _band(self, band: Band) -> tuple[list[float], list[float]]:
        """A band's pace, and each tier's share of its coins."""
        config, (low, high) = self._config, band.stacks
        counts = [int(it * config.deal_batch_multiplier + 0.5) or 1 for it in range(low, high + 1)]
        stacks, size = sum(counts) / len(counts), sum(band.stack_size) / 2
        shares, top = [0.0] * MAX_TIERS, config.tier_count
        for tier, percent in enumerate(band.tier_percents, 1):
            dealt = range(min(tier, top), (top if tier == OPEN_ENDED_TIER else min(tier, top)) + 1)
            for each in dealt:
                shares[each - 1] += percent / 100 / len(dealt)
        pace = [
            _log(stacks / self._budget),
            _log(size / config.merge_threshold * 2),
            (band.stack_size[1] - band.stack_size[0] - 3) / 3,
            -_log(3 * math.fsum(share * share for share in shares)),
            _mean(TIERS, shares) / 2 - 1,
        ]
        return pace, shares
