"""The general net: a hypernetwork, which reads a set of rules and writes an ordinary net for them.

The features of the rules pass through one layer, and with those of a topic through two more. A
row's topics and embeddings are summed, and a last layer turns that sum into the row. All numbers
are whole, so `lab/compiled/folding.py` gets exactly the same rows.
"""

from __future__ import annotations

import functools
import math
import struct
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..config import GameConfig
from . import features
from .features import FEATURE_BITS, Description, Layout
from .net import HIDDEN, MAX_SCALE, BaseNet


class Table(NamedTuple):
    """One table of weights, which starts at byte `start`. Its numbers have `bits` binary places."""

    start: int
    rows: int
    columns: int
    bits: int

    @property
    def stop(self) -> int:
        return self.start + 2 * self.rows * self.columns


WIDTH = 192
RULES_IN = Table(0, features.RULE_FEATURES, 128, 11)
RULES_OUT = Table(RULES_IN.stop, RULES_IN.columns, WIDTH, 11)
TOPIC_IN = Table(RULES_OUT.stop, features.TOPIC_FEATURES, WIDTH, RULES_OUT.bits)
TOPIC_OUT = Table(TOPIC_IN.stop, WIDTH, WIDTH, 11)
GAINS = Table(TOPIC_OUT.stop, WIDTH, HIDDEN, 14)
EMBEDDINGS = Table(GAINS.stop, features.EMBEDDINGS, WIDTH, 9)
ROW_OUT = Table(EMBEDDINGS.stop, WIDTH, HIDDEN, 19)
BASES = Table(ROW_OUT.stop, features.BASES, HIDDEN, 18)
TABLES = RULES_IN, RULES_OUT, TOPIC_IN, TOPIC_OUT, GAINS, EMBEDDINGS, ROW_OUT, BASES
GENERAL_BYTES = BASES.stop

MAX_ACTIVATION = 1 << 20  # So that no sum passes the 53 bits that a float holds exactly.
TOP_GAIN = 1 << 15
"""The highest gain of a folded net. The other units' gains keep their proportions to it.

Most are far lower, so with a smaller number, rounding errors would choose the moves.
"""
ROW_BITS = FEATURE_BITS + ROW_OUT.bits
"""The binary places of a row, before the gains scale its units."""


def gain_of(exponent: float) -> float:
    """Nearly `exp(exponent)`, by arithmetic that gives the same result on every machine."""
    gain = max(0.0, 1 + exponent / 16)
    for _ in range(4):
        gain *= gain
    return gain


def scale_and_unit(prediction_per_point: float) -> tuple[int, int]:
    """A net's `scale` and `unit`: two whole numbers with nearly the given ratio.

    The scale needs no limit, since it is large only where the points are small.
    """
    unit = min(MAX_SCALE, math.ceil(1024 / prediction_per_point))
    return max(1, round(prediction_per_point * unit)), unit


class _Matrix:
    """A table that multiplies vectors fast: each row is one big integer, with 64 bits a column."""

    def __init__(self, rows: Sequence[Sequence[int]]) -> None:
        self._lanes = struct.Struct(f"<{len(rows[0])}q")
        self._signs = int.from_bytes(self._lanes.pack(*[-(2**63)] * len(rows[0])), "little")
        unsigned = (int.from_bytes(self._lanes.pack(*row), "little") for row in rows)
        self._rows = [(row ^ self._signs) - self._signs for row in unsigned]

    def weigh(self, vector: Iterable[int]) -> tuple[int, ...]:
        """The sum of the rows, each multiplied by its number in `vector`."""
        terms = (number * row for number, row in zip(vector, self._rows, strict=True) if number)
        total = sum(terms, self._signs) ^ self._signs
        return self._lanes.unpack(total.to_bytes(self._lanes.size, "little"))


@dataclass(frozen=True)
class GeneralNet:
    """The `TABLES`, as little-endian int16. An output of 1 stands for a usual merge."""

    weights: bytes = field(repr=False)
    _matrices: dict[Table, _Matrix] = field(default_factory=dict, init=False, compare=False)

    def row(self, table: Table, index: int) -> tuple[int, ...]:
        start = table.start + 2 * table.columns * index
        return struct.unpack_from(f"<{table.columns}h", self.weights, start)

    def product(self, vector: Iterable[int], table: Table) -> tuple[int, ...]:
        """`vector` times the matrix `table`."""
        if table not in self._matrices:
            self._matrices[table] = _Matrix([self.row(table, it) for it in range(table.rows)])
        return self._matrices[table].weigh(vector)


def _rectified(sums: Iterable[int], bits: int) -> list[int]:
    return [min(it >> bits, MAX_ACTIVATION) if it > 0 else 0 for it in sums]


class FoldedNet(BaseNet):
    """The general net under one set of rules. A row is worked out when it is first needed."""

    def __init__(self, general: GeneralNet, config: GameConfig, budget: int) -> None:
        self.general, self.layout = general, Layout.of(config)
        self._description = Description(config, budget)
        rules = _rectified(general.product(self._description.of_rules(), RULES_IN), RULES_IN.bits)
        self._rules = general.product(rules, RULES_OUT)
        exponents = general.product(self._read(features.WHOLE), GAINS)
        gains = [gain_of(it / (1 << FEATURE_BITS + GAINS.bits)) for it in exponents]
        top = max(*gains, 1)
        self.gains: list[int] = [round(TOP_GAIN * gain / top) for gain in gains]
        """The factor of each unit."""
        output = TOP_GAIN / top
        self.scale, self.unit = scale_and_unit(output * output / self._description.usual_points)
        self._topics: dict[int, list[int]] = {}
        self._rows = {}

    def topic(self, topic: int) -> list[int]:
        """The vector that is added to the embeddings of each row about `topic`."""
        if topic not in self._topics:
            sums = self.general.product(self._read(topic), TOPIC_OUT)
            self._topics[topic] = [it >> TOPIC_OUT.bits for it in sums]
        return self._topics[topic]

    def weights_of(self, index: int) -> Sequence[int]:
        general, parts = self.general, self.layout.parts(index)
        embeddings = zip(*(general.row(EMBEDDINGS, it) for it in parts.embeddings), strict=True)
        embedded = (sum(it) << FEATURE_BITS - EMBEDDINGS.bits for it in embeddings)
        hidden = _rectified(map(sum, zip(embedded, *map(self.topic, parts.topics), strict=True)), 0)
        terms = general.product(hidden, ROW_OUT), general.row(BASES, parts.base), self.gains
        half = 1 << (ROW_BITS - 1)
        weights = (
            ((product + (base << ROW_BITS - BASES.bits)) * gain + half) >> ROW_BITS
            for product, base, gain in zip(*terms, strict=True)
        )
        # Wrapped to 16 bits, as the compiled twin's are.
        return [(it + 32768) % 65536 - 32768 for it in weights]

    def _read(self, topic: int) -> list[int]:
        own = self.general.product(self._description.of_topic(topic), TOPIC_IN)
        return _rectified(map(sum, zip(own, self._rules, strict=True)), TOPIC_IN.bits)


@functools.lru_cache(maxsize=16)
def fold(general: GeneralNet, config: GameConfig, budget: int) -> FoldedNet:
    """The net for a bot that makes `budget` moves in a turn of `config`."""
    return FoldedNet(general, config, budget)
