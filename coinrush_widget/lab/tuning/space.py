"""The search space: the legal configs that the varied fields' sliders can reach."""

from collections.abc import Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.checks import items, unknown_name
from ...core.errors import ConfigError
from ...rush.bots.budget import default_cap
from ...rush.config import (
    LIMITS,
    NUMBERS,
    SPELLINGS,
    TABLES,
    TAGS,
    GameConfig,
    overridden,
    refuse_overridden,
)
from ..results.measures import Floats
from ..running.experiment import parse_max_deals

SEARCH_SEEDS = 2**62
"""Added to `seed` for the search, so that it never plays a game of the final check."""
USUAL_FIELDS = tuple(name for name in NUMBERS if name not in LIMITS)
MOVE_COST = 0.1
"""What it costs to move a slider at all, as a share of a slider's length."""

Points = NDArray[np.int64]
"""One point, or a row for each of several. A point has the step number of each slider."""


class Space:
    """Maps points (arrays of slider steps) to configs. `origin` is the starting config."""

    def __init__(self, base: GameConfig, vary: object) -> None:
        self.base = base
        self.fields = _parse_fields(vary, base)
        self._stops = [_stops(name, base, self.fields) for name in self.fields]
        self.last: Points = np.array([len(stops) - 1 for stops in self._stops])
        self.origin: Points = np.array(
            [_nearest(getattr(base, name), it) for name, it in self._sliders()]
        )

    def values(self, point: Points) -> dict[str, Any]:
        return {name: it[step] for (name, it), step in zip(self._sliders(), point, strict=True)}

    def config(self, point: Points) -> GameConfig:
        return self.base.replace(**self.values(point))

    def spread(self, shares: Floats) -> Points:
        """Turn numbers from 0 to 1 into legal points.

        The threshold is spread over its steps, and the capacity over those that it leaves.
        """
        lowest = np.zeros(shares.shape, np.int64)
        points = (shares * (self.last + 1)).astype(np.int64)
        if {"merge_threshold", "slot_capacity"} <= set(self.fields):
            lowest[:, self.fields.index("slot_capacity")] = self._least_capacity(points)
        return lowest + (shares * (self.last + 1 - lowest)).astype(np.int64)

    def legalise(self, points: Points) -> Points:
        """Clip points to the sliders' ends, and raise the capacity to the threshold."""
        points = points.clip(0, self.last)
        if {"merge_threshold", "slot_capacity"} <= set(self.fields):
            capacity = self.fields.index("slot_capacity")
            points[:, capacity] = np.maximum(points[:, capacity], self._least_capacity(points))
        return points

    def distance(self, points: Points, other: Points) -> Floats:
        """The sliders' total travel, in slider lengths, plus `MOVE_COST` for each that moves."""
        travel = np.abs(points - other) / np.maximum(1, self.last)
        return np.asarray((travel + MOVE_COST * (travel > 0)).sum(axis=-1))

    def _least_capacity(self, points: Points) -> Points:
        stops = dict(self._sliders())
        steps = points[:, self.fields.index("merge_threshold")]
        return np.searchsorted(stops["slot_capacity"], np.take(stops["merge_threshold"], steps))

    def _sliders(self) -> list[tuple[str, list[Any]]]:
        return list(zip(self.fields, self._stops, strict=True))


def sobol_shares(count: int, dimensions: int, seed: int) -> Floats:
    """`count` rows of quasi-random numbers from 0 to 1."""
    from scipy.stats import qmc  # It is slow to import, and simulating doesn't need it.

    return np.asarray(qmc.Sobol(dimensions, seed=seed).random(count))


def parse_cap(max_deals: object, space: Space) -> int:
    """Validate `max_deals`. The default stops no game before its deal limit."""
    if max_deals is not None:
        return parse_max_deals(max_deals)
    return (
        int(NUMBERS["deal_limit"].high) if "deal_limit" in space.fields else default_cap(space.base)
    )


def _parse_fields(vary: object, base: GameConfig) -> tuple[str, ...]:
    if vary is None:
        return tuple(name for name in USUAL_FIELDS if name not in overridden(base))
    if isinstance(vary, str | Set):
        vary = [vary] if isinstance(vary, str) else list(vary)
    names = set()
    for name in items("vary", vary, "a list of config fields", len(SPELLINGS)):
        if not isinstance(name, str) or name not in SPELLINGS:
            raise ConfigError(unknown_name("config field", name, NUMBERS))
        refuse_overridden(base, [SPELLINGS[name]], "varied")
        if SPELLINGS[name] in TAGS:
            kind = "an own rule" if SPELLINGS[name] in TABLES else "a mechanic"
            raise ConfigError(
                f"{name} is {kind}, so it is held as the config gives it; "
                "sweep() or compare() shows what it does"
            )
        if SPELLINGS[name] not in NUMBERS:
            raise ConfigError(f"{name} has no effect on play, so it can't be varied")
        names.add(SPELLINGS[name])
    if not names:
        raise ValueError("vary lists no field; leave it out to vary the seven numbers")
    return tuple(name for name in NUMBERS if name in names)


def _stops(name: str, base: GameConfig, fields: tuple[str, ...]) -> list[Any]:
    """A slider's values. If its limit is off in `base`, `None` follows the highest value."""
    number = NUMBERS[name]
    low, high = number.low, number.high
    if name == "merge_threshold" and "slot_capacity" not in fields:
        high = base.slot_capacity
    if name == "slot_capacity" and "merge_threshold" not in fields:
        low = max(low, base.merge_threshold)
    steps = range(round((high - low) / number.step) + 1)
    stops: list[Any] = [round(low + step * number.step, 12) for step in steps]
    return [*stops, None] if getattr(base, name) is None else stops


def _nearest(value: float | None, stops: list[Any]) -> int:
    if value in stops:
        return stops.index(value)
    return int(np.abs(np.array(stops) - value).argmin())
