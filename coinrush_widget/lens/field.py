"""A level's objects, laid out from a seed."""

import itertools
import math
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..core.rng import SplitMix64
from .levels import Level, Shape, dimmed, noise_around

WIDTH, HEIGHT = 800, 600
STEPS_PER_UNIT = 64  # Places are multiples of 1/64, so they reach the browser exactly, in 16 bits.
MARGIN = 30
# The target and this many of its look-alikes stand apart, so that no click can mean two of them.
MOST_CANDIDATES = 60
CANDIDATE_SPACING = 36
# Some look-alikes blink too, or a blinking target could be found without the lens.
BLINKING_LOOKALIKES = 4


@dataclass(frozen=True)
class Look:
    """How an object is drawn.

    `blink` is where in its one-second cycle the object starts, or `None` if it doesn't blink.
    """

    color: str
    shape: Shape
    blink: float | None = None
    halo: bool = False


class Thing(NamedTuple):
    """One object on the field. `y` comes first, so that things sort from the top."""

    y: float
    x: float
    look: Look


@dataclass(frozen=True)
class Field:
    """A level's objects. `things` includes the target, and is sorted so as not to give it away."""

    things: list[Thing]
    target: Thing


def lay_out(level: Level, seed: int, number: int) -> Field:
    """Place the objects of level `number`. The same arguments always give the same field."""
    rng = SplitMix64(SplitMix64(SplitMix64(seed).next() + number).next())
    special = _special_looks(level)
    candidates = _spread_out(special[: 1 + MOST_CANDIDATES], rng)
    clearings = _Clearings(candidates, 2.5 * level.radius)
    noise = [Look(color, "dot") for color in noise_around(level.color)]
    things = candidates.copy()
    for index in range(len(candidates), 1 + level.dots):
        look = special[index] if index < len(special) else noise[rng.below(len(noise))]
        thing = _place(look, level.radius, rng)
        while thing in clearings:
            thing = _place(look, level.radius, rng)
        things.append(thing)
    return Field(sorted(things, key=lambda thing: thing[:2]), candidates[0])


def _special_looks(level: Level) -> list[Look]:
    """The target's look, followed by the look of each object that resembles the target."""
    target = Look(level.color, level.shape, 0.0 if level.blink else None, level.halo)
    lookalike = Look(level.color, "dot" if level.shape == "square" else "square")
    blinking = min(BLINKING_LOOKALIKES, level.lookalikes) if level.blink else 0
    return [
        target,
        *(replace(lookalike, blink=index / blinking) for index in range(blinking)),
        *[Look(dimmed(level.color), level.shape)] * level.dimmer,
        *[lookalike] * (level.lookalikes - blinking),
    ]


def _spread_out(looks: list[Look], rng: SplitMix64) -> list[Thing]:
    """Place one object for each look, at least `CANDIDATE_SPACING` apart."""
    placed: list[Thing] = []
    while len(placed) < len(looks):
        thing = _place(looks[len(placed)], MARGIN, rng)
        if all(math.dist(thing[:2], other[:2]) >= CANDIDATE_SPACING for other in placed):
            placed.append(thing)
    return placed


def _place(look: Look, margin: float, rng: SplitMix64) -> Thing:
    least = math.ceil(margin * STEPS_PER_UNIT)
    x = rng.between(least, WIDTH * STEPS_PER_UNIT - least)
    y = rng.between(least, HEIGHT * STEPS_PER_UNIT - least)
    return Thing(y / STEPS_PER_UNIT, x / STEPS_PER_UNIT, look)


class _Clearings:
    """A circle around each candidate, in which no other object may have its middle."""

    def __init__(self, candidates: list[Thing], radius: float) -> None:
        self._radius = radius
        self._nearby: dict[tuple[float, float], list[Thing]] = {}
        for thing, down, across in itertools.product(candidates, (-1, 0, 1), (-1, 0, 1)):
            cell = thing.y // radius + down, thing.x // radius + across
            self._nearby.setdefault(cell, []).append(thing)

    def __contains__(self, thing: Thing) -> bool:
        nearby = self._nearby.get((thing.y // self._radius, thing.x // self._radius), ())
        return any(math.dist(thing[:2], other[:2]) < self._radius for other in nearby)
