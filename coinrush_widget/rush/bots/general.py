"""The general net, which holds shared rows and folds them into an ordinary net for any rules."""

from __future__ import annotations

import functools
import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

from ..config import GameConfig
from .features import SHARED_ROWS, Recipe
from .net import HIDDEN, MAX_SCALE, BaseNet

SHARED_BYTES = 2 * SHARED_ROWS * HIDDEN
GAIN_STEPS = 256
"""A weight of this size in a row of gains scales a unit's output by about e."""
TOP_GAIN, GAIN_BITS = 1 << 11, 8
"""A folded weight is its parts' sum times a gain of up to `TOP_GAIN`, less `GAIN_BITS` bits."""

_ROW = struct.Struct(f"<{HIDDEN}h")


def gain_of(exponent: float) -> float:
    """Nearly `exp(exponent)`, by arithmetic that gives the same result on every machine."""
    gain = max(0.0, 1 + exponent / 16)
    for _ in range(4):
        gain *= gain
    return gain


def scale_and_unit(prediction_per_point: float) -> tuple[int, int]:
    """A net's `scale` and `unit`: two whole numbers with nearly the given ratio."""
    unit = min(MAX_SCALE, math.ceil(1024 / prediction_per_point))
    return max(1, min(MAX_SCALE, round(prediction_per_point * unit))), unit


@dataclass(frozen=True)
class GeneralNet:
    """The shared rows, as little-endian int16. An output of `scale` stands for a usual merge."""

    weights: bytes = field(repr=False)
    scale: int

    def shared_row(self, index: int) -> tuple[int, ...]:
        return _ROW.unpack_from(self.weights, index * _ROW.size)


class FoldedNet(BaseNet):
    """The general net under one set of rules. A row is worked out when it is first needed."""

    def __init__(self, general: GeneralNet, config: GameConfig, budget: int) -> None:
        self.general, self.recipe = general, Recipe(config, budget)
        exponents = zip([0] * HIDDEN, *map(general.shared_row, self.recipe.gains), strict=True)
        gains = [gain_of(sum(parts) / GAIN_STEPS) for parts in exponents]
        top = max(*gains, 1e-6)
        self.gains: list[int] = [round(TOP_GAIN * gain / top) for gain in gains]
        output = general.scale * (TOP_GAIN >> GAIN_BITS) / top
        self.scale, self.unit = scale_and_unit(output * output / self.recipe.usual_points)
        self._rows = {}

    def weights_of(self, index: int) -> Sequence[int]:
        parts = zip(*map(self.general.shared_row, self.recipe.parts(index)), strict=True)
        sums = zip(map(sum, parts), self.gains, strict=True)
        half = 1 << (GAIN_BITS - 1)
        # Wrapped to 16 bits, as the compiled twin's are.
        return [
            (((total * gain + half) >> GAIN_BITS) + 32768) % 65536 - 32768 for total, gain in sums
        ]


@functools.lru_cache(maxsize=16)
def fold(general: GeneralNet, config: GameConfig, budget: int) -> FoldedNet:
    """The net for a bot that makes `budget` moves in a turn of `config`."""
    return FoldedNet(general, config, budget)
