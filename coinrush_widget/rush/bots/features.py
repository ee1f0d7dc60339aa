"""How the general net reads a set of rules: which shared rows add up to each row of a net.

Rush's rules use few rows. Each way in which other rules differ from them adds a row, so similar
rules get similar nets. Everything here is part of the format of a saved general master, and uses
only arithmetic that gives the same result on every machine.
"""

import itertools
import math
from collections.abc import Iterator, Sequence

from ..config import MAX_TIERS, GameConfig
from ..rules import coins_minted
from ..tables import OPEN_ENDED_TIER, Band
from . import net

TIERS = range(1, MAX_TIERS + 1)
_blocks: list["_Block"] = []


class _Block:
    """A range of shared rows, with one for each combination of some small numbers."""

    def __init__(self, *shape: int) -> None:
        self.start: int = _blocks[-1].stop if _blocks else 0
        self.stop: int = self.start + math.prod(shape)
        self._shape = shape
        _blocks.append(self)

    def __call__(self, *numbers: int) -> int:
        """The row for `numbers`. One that is beyond its range counts as that range's end."""
        index = 0
        for size, number in zip(self._shape, numbers, strict=True):
            index = index * size + (0 if number < 0 else number if number < size else size - 1)
        return self.start + index


# A run's `kind` is that of `net.slot_inputs`, its `place` counts the runs before it up to 3, and
# its `need` is the coins that it lacks, or if those are many a class of its length.
_KINDS, _PLACES, _NEEDS = 19, 4, 9
BIAS = _Block(1)(0)
"""The row that every position has."""
_RUN = _Block(_KINDS, _NEEDS, MAX_TIERS)
_COUNT = _Block(MAX_TIERS, 24)
_SHAPE = _Block(16, 8)
_ROOM = _Block(48)
_LEVEL = _Block(16)
_DEALS = _Block(8, 20)
_PROGRESS = _Block(10)
_TURN = _Block(net.READY - net.DEALS_LEFT)
_READY = _Block(3, 3, 128)
_CHAIN_WORTH = _Block(3, 32)
FIRST_DIFFERENCE = _CHAIN_WORTH.stop
"""The rows from here on serve only rules that differ from Rush's."""
_HIGH_CHAIN = _Block(3, 3, MAX_TIERS)
_RUN_BY_THRESHOLD = _Block(10, 11, 14)
_RUN_BY_FLIGHT = _Block(_KINDS, _NEEDS, 2, 5)
_RUN_BY_REACH = _Block(_PLACES, _NEEDS, 8, 4)
_RUN_BY_MINT = _Block(_PLACES, _NEEDS, 5)
_RUN_BY_WORTH = _Block(_PLACES, _NEEDS, 3, 7)
_RUN_BY_BONUS = _Block(_PLACES, _NEEDS, 3, 5)
_RUN_BY_BUDGET = _Block(10, _NEEDS, 7)
_RUN_BY_STACKING = _Block(_PLACES, 2, 2, 2, 2, 3, 3)
_RUN_BY_REFUND = _Block(_PLACES, _NEEDS, 4)
_RUN_BY_SUPPLY = _Block(_PLACES, _NEEDS, 7)
_SHAPE_BY_SLACK = _Block(6, 16, 4)
_SHAPE_BY_FREEDOM = _Block(5, 4)
_ROOM_BY_CAPACITY = _Block(8, 12)
_TURN_BY_SIGHT = _Block(5)
_TRAITS = 20
_TRAIT = _Block(_TRAITS, 16)
FIRST_GAIN = _TRAIT.stop
"""The rows from here on are not added to the units, but scale their outputs."""
_GAIN = _Block(_TRAITS, 16)
SHARED_ROWS = _GAIN.stop

_LENGTH_CLASSES = (0, 0, 1, 2, 3, 3, *[4] * 10)
_BUDGET_CLASSES = (0, 0, 1, 2, 3, 4, 4, 5, 5, 5, 6)


def _octaves(ratio: float, parts: int = 1) -> int:
    """`log2(ratio)`, rounded to halves or quarters if `parts` is 2 or 4, and counted in those."""
    power = math.prod([max(ratio, 1e-9)] * parts)
    return math.frexp(power * math.sqrt(2))[1] - 1


def _mean(values: Sequence[float], weights: Sequence[float]) -> float:
    return math.fsum(a * b for a, b in zip(values, weights, strict=True)) / math.fsum(weights)


class _Summary:
    """What a set of rules comes to, in small whole numbers: for each tier, and as a whole."""

    def __init__(self, config: GameConfig, budget: int) -> None:
        self.config, self.budget = config, max(1, budget)
        self.points: list[list[int]] = config.tables.points.to_list()
        self.usual_points = net.usual_points(config) or 1.0
        self._may_stack = config.tables.may_stack.to_list()
        self._extra_moves = config.tables.extra_moves.to_list()
        self._has_extra_moves = config.move_limit is not None and budget >= config.move_limit
        # Low tiers are met most often.
        self._often = [(tier <= config.tier_count) / (1 + tier) for tier in TIERS]
        self.minted = [0, *(coins_minted(config, tier) for tier in TIERS)]
        self.freedom = round(4 * _mean([self._onto_others(it) for it in TIERS], self._often))

    def _onto_others(self, tier: int) -> float:
        weights = [often * (onto != tier) for onto, often in enumerate(self._often, 1)]
        return _mean(self._may_stack[tier - 1][1:], weights)

    def stacking(self, tier: int) -> tuple[int, int, int, int]:
        """Whether a tier may go onto no coin and onto itself, and how freely it mixes."""
        allowed = self._may_stack[tier - 1]
        weights = [often * (other != tier) for other, often in enumerate(self._often, 1)]
        covered = _mean([row[tier] for row in self._may_stack], weights)
        return allowed[0], allowed[tier], round(2 * self._onto_others(tier)), round(2 * covered)

    def reach(self, tier: int) -> int:
        """The steps that a chain can take after merging `tier`."""
        return self.minted[tier:].index(0)

    def worth(self, tier: int) -> float:
        """What a merge of `tier` scores, over the steps at which it can come, beside the usual."""
        steps = range(1, tier + 1)
        return _mean(self.points[tier - 1][:tier], [1 / it for it in steps]) / self.usual_points

    def bonus(self, tier: int) -> float:
        """The factor by which merges near `tier` gain if they come one step later."""
        near = [(row, step) for row in self.points[max(1, tier - 1) : tier + 2] for step in (0, 1)]
        earlier = sum(row[step] for row, step in near)
        return (sum(row[step + 1] for row, step in near) + 1e-3) / (earlier + 1e-3)

    def refund(self, tier: int) -> float:
        moves = self._extra_moves[tier - 1][:tier]
        return _mean(moves, [1 / it for it in range(1, tier + 1)]) * self._has_extra_moves

    def _shares(self, band: Band) -> list[float]:
        shares, top = [0.0] * MAX_TIERS, self.config.tier_count
        for tier, percent in enumerate(band.tier_percents, 1):
            dealt = range(min(tier, top), (top if tier == OPEN_ENDED_TIER else min(tier, top)) + 1)
            for each in dealt:
                shares[each - 1] += percent / 100 / len(dealt)
        return shares

    def supply(self, tier: int) -> float:
        """The share of the dealt coins that have `tier`, over a game."""
        bands = map(self.config.tables.deal_table, (2, 5, 8, 11, 16))
        return math.fsum(self._shares(band)[tier - 1] for band in bands) / 5 + 0.03

    def coins_per_deal(self, level: int) -> float:
        band = self.config.tables.deal_table(level)
        return self._stacks_per_deal(level) * sum(band.stack_size) / 2

    def _stacks_per_deal(self, level: int) -> float:
        stacks = sum(self.config.tables.deal_table(level).stacks) / 2
        return max(1, stacks * self.config.deal_batch_multiplier)

    def _variety(self, level: int) -> int:
        """Twice the number of equally likely tiers that would mix the tray as much."""
        shares = self._shares(self.config.tables.deal_table(level))
        return round(2 / math.fsum(share * share for share in shares))

    def deals(self, level: int) -> list[int]:
        """How hard the deals of `level` are, and how that is about to change."""
        slots, coins = self.config.tables.open_slots, self.coins_per_deal
        shares = self._shares(self.config.tables.deal_table(level))
        rises = (wait for wait in range(1, 6) if coins(level + wait) > 1.15 * coins(level))
        return [
            _octaves(coins(level) / self.config.merge_threshold, 2) + 8,
            _octaves(self._stacks_per_deal(level) / self.budget, 4) + 10,
            _octaves(self._stacks_per_deal(level + 3) / self.budget, 4) + 10,
            self._variety(level),
            self._variety(level + 3),
            round(2 * _mean(TIERS, shares)),
            slots(level + 3) - slots(level),
            next(rises, 0),
        ]

    def traits(self) -> list[int]:
        config, often = self.config, self._often
        stacking = [self.stacking(tier) for tier in TIERS]
        return [
            config.merge_threshold,
            config.slot_capacity - config.merge_threshold,
            config.tier_count,
            self.budget,
            config.level_up_frequency,
            config.flying,
            round(3 * _mean(self.minted[1:], often)),
            max(map(self.reach, TIERS)),
            self.freedom,
            round(3 * _mean([it[0] for it in stacking], often)),
            round(3 * _mean([it[1] for it in stacking], often)),
            math.ceil(4 * _mean([self.refund(tier) for tier in TIERS], often)),
            min(config.saved_moves, 4) * self._has_extra_moves,
            config.show_next_deal,
            _octaves(self.bonus(3), 4) + 4,
            _octaves((self.worth(4) + 0.01) / (self.worth(1) + 0.01)) + 6,
            _octaves(self._stacks_per_deal(14) / self.budget, 2) + 7,
            _octaves(self.coins_per_deal(8) / config.merge_threshold, 2) + 6,
            self._variety(14),
            config.tables.open_slots(8),
        ]


# Spelt out, since a saved master must not change with the preset.
_RUSH = _Summary(GameConfig(merge_threshold=7, deal_batch_multiplier=1.5, move_limit=4), 4)
_RUSH_TRAITS = _RUSH.traits()


class Recipe:
    """The shared rows for `config`, when the bot makes `budget` moves in a turn."""

    def __init__(self, config: GameConfig, budget: int) -> None:
        self._config, self._rules = config, _Summary(config, budget)
        self._tiers = [_TierTraits(self._rules, tier) for tier in TIERS]
        traits = zip(self._rules.traits(), _RUSH_TRAITS, strict=True)
        self._traits = [(at, own) for at, (own, usual) in enumerate(traits) if own != usual]
        self.gains: list[int] = [_GAIN(*trait) for trait in self._traits]
        """The rows that scale each unit's output."""
        self.usual_points: float = self._rules.usual_points
        """The unit in which the general net counts points."""

    def rows_in_use(self, top_tier: int = MAX_TIERS) -> Iterator[int]:
        """The rows of a net that a position can select, if no coin is above `top_tier`."""
        lengths = range(self._config.merge_threshold - 1)
        for kind, tier, length in itertools.product(range(_KINDS), range(top_tier), lengths):
            yield net.RUNS + (kind * MAX_TIERS + tier) * 15 + length
        yield from range(net.SHAPE, net.READY)
        for depth in range(3):
            first = net.READY + (depth << MAX_TIERS)
            yield from range(first, first + (1 << top_tier))

    def parts(self, row: int) -> list[int]:
        """The shared rows whose sum is `row` of the net."""
        config = self._config
        if row < net.SHAPE:
            kind, rest = divmod(row - net.RUNS, MAX_TIERS * 15)
            return self._run(kind, rest // 15 + 1, rest % 15 + 1)
        if row < net.TIER_COUNT:
            return self._shape(*divmod(row - net.SHAPE, 8))
        if row < net.ROOM:
            tier, count = divmod(row - net.TIER_COUNT, 24)
            sevenths = max(count, 4 * (count - 12)) * 7 // config.merge_threshold
            return [_COUNT(tier, min(sevenths, 12 + sevenths // 4))]
        if row < net.LEVEL:
            by_capacity = _ROOM_BY_CAPACITY(config.slot_capacity - 8, (row - net.ROOM) // 4)
            return [_ROOM(row - net.ROOM)] + [by_capacity] * (config.slot_capacity != 10)
        if row < net.PROGRESS:
            return self._level(max(1, row - net.LEVEL))
        if row < net.DEALS_LEFT:
            return [_PROGRESS(config.level_up_frequency - 1 - (row - net.PROGRESS))]
        if row < net.READY:
            is_seen = config.show_next_deal and row >= net.MOVES_LEFT
            moves = row - net.MOVES_LEFT if row < net.MOVES_SAVED else 0
            return [_TURN(row - net.DEALS_LEFT)] + [_TURN_BY_SIGHT(moves)] * is_seen
        return self._ready(*divmod(row - net.READY, 1 << MAX_TIERS))

    def _run(self, kind: int, tier: int, length: int) -> list[int]:
        threshold, traits = self._config.merge_threshold, self._tiers[tier - 1]
        lacking, place = threshold - length, kind // 6
        need = lacking - 1 if lacking <= 4 else 4 + _LENGTH_CLASSES[length]
        parts = [_RUN(kind, need, tier - 1)]
        parts += [block(place, need, *numbers) for block, numbers in traits.differences]
        if threshold != 7:
            parts.append(_RUN_BY_THRESHOLD(kind // 2, threshold - 5, length - 1))
        if self._rules.budget != 4:
            budget = _BUDGET_CLASSES[min(self._rules.budget, 10)]
            parts.append(_RUN_BY_BUDGET(kind // 2, need, budget))
        if traits.flight:
            parts.append(_RUN_BY_FLIGHT(kind, need, *traits.flight))
        if traits.stacking:
            parts.append(_RUN_BY_STACKING(place, kind % 6 < 2, lacking <= 2, *traits.stacking))
        return parts

    def _shape(self, room: int, runs: int) -> list[int]:
        parts, sizes = (
            [_SHAPE(room, runs)],
            (self._config.merge_threshold, self._config.slot_capacity),
        )
        if sizes != (7, 10):
            parts.append(_SHAPE_BY_SLACK(sizes[1] - sizes[0], room, runs))
        if self._rules.freedom != _RUSH.freedom:
            parts.append(_SHAPE_BY_FREEDOM(self._rules.freedom, runs))
        return parts

    def _level(self, level: int) -> list[int]:
        """A position has exactly one level, so this row also carries the traits of the rules."""
        parts = [_DEALS(at, number) for at, number in enumerate(self._rules.deals(level))]
        parts += [_TRAIT(*trait) for trait in self._traits]
        is_standard = self._config.tables.deal_table == _RUSH.config.tables.deal_table
        return [*parts, BIAS, _LEVEL(level if is_standard else 0)]

    def _ready(self, depth: int, tiers: int) -> list[int]:
        if not self._config.flying:
            return [_READY(2, depth, tiers & 127)]
        best = points = step = 0
        end = length = 0
        for tier in range(tiers.bit_length()):
            step = (step + 1) * (tiers >> tier & 1)
            points = points + self._rules.points[tier][step - 1] if step else 0
            if points > best:
                best, end, length = points, tier, step
        parts = [_READY(self._rules.points != _RUSH.points, depth, tiers & 127)]
        parts.append(_CHAIN_WORTH(depth, _octaves(best / self.usual_points, 2) + 8))
        return parts + [_HIGH_CHAIN(depth, end - 7, length)] * (end >= 7)


class _TierTraits:
    """The ways in which the runs of one tier differ from those in Rush."""

    def __init__(self, rules: _Summary, tier: int) -> None:
        height = min(2, (tier - 1) // 2)
        worth = _octaves((rules.worth(tier) + 0.05) / (_RUSH.worth(tier) + 0.05))
        bonus = _octaves(rules.bonus(tier) / _RUSH.bonus(tier), 2)
        supply = _octaves(rules.supply(tier) / _RUSH.supply(tier))
        reach, minted, refund = min(3, rules.reach(tier)), rules.minted[tier], rules.refund(tier)
        possible: list[tuple[object, _Block, tuple[int, ...]]] = [
            (reach != min(3, _RUSH.reach(tier)), _RUN_BY_REACH, (tier - 1, reach)),
            (minted not in (0, 2), _RUN_BY_MINT, (minted,)),
            (worth, _RUN_BY_WORTH, (height, worth + 3)),
            (bonus, _RUN_BY_BONUS, (height, bonus + 3 - (bonus > 0))),
            (refund, _RUN_BY_REFUND, (int(2 * refund),)),
            (supply, _RUN_BY_SUPPLY, (supply + 3,)),
        ]
        self.differences = [(block, numbers) for differs, block, numbers in possible if differs]
        flight = int(rules.config.flying), rules.minted[tier - 1]
        self.flight = flight if tier > 1 and flight != (1, 2) else None
        stacking = rules.stacking(tier)
        self.stacking = stacking if stacking != _RUSH.stacking(tier) else None
