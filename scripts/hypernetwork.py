"""The general net in floats: the passes forward and backward, and the optimizers that train it."""

import functools
import math
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from coinrush_widget import GameConfig
from coinrush_widget.lab.compiled.folding import NO_PART, draw_up
from coinrush_widget.lab.compiled.state import Records
from coinrush_widget.rush.bots import general
from coinrush_widget.rush.bots.features import FEATURE_BITS, Description, Layout
from coinrush_widget.rush.bots.general import (
    BASES,
    EMBEDDINGS,
    GAINS,
    ROW_OUT,
    RULES_IN,
    RULES_OUT,
    TABLES,
    TOPIC_IN,
    TOPIC_OUT,
    GeneralNet,
    Table,
)
from coinrush_widget.rush.bots.net import HIDDEN, ROWS

Floats = NDArray[np.float32]
Indices = NDArray[np.int16]
Weights = dict[Table, Floats]

ERROR_CLIP = 0.7
WITHIN_TURN = 0.5
"""Positions within a turn are much alike, so each counts for this share of one before a deal."""
UNIT_LIMIT, RESTRAINT = 0.5, 0.05
"""A folded unit that passes this share of its 16 bits' range is pulled back, this strongly."""
FREE_UNITS, CENTRING = 16, 5e-4
"""A unit that is always on or off adds little, so all but the first few are pulled toward 0."""
MOMENTUM, SQUARES_DECAY = 0.9, 0.99

kernel = numba.njit(fastmath=True, nogil=True, error_model="numpy", cache=True)
_blueprint = functools.cache(draw_up)


def tables_of(flat: Floats) -> Weights:
    """Views of `flat`, which has the tables in the order of a master's file."""
    return {it: flat[it.start // 2 : it.stop // 2].reshape(it.rows, it.columns) for it in TABLES}


def in_floats(net: GeneralNet) -> Floats:
    flat = np.frombuffer(net.weights, "<i2").astype(np.float32)
    for table, weights in tables_of(flat).items():
        weights /= 2**table.bits
    return flat


def in_whole_numbers(weights: Weights) -> GeneralNet:
    whole = (np.rint(weights[it] * 2**it.bits).clip(-32767, 32767) for it in TABLES)
    return GeneralNet(b"".join(it.astype("<i2").tobytes() for it in whole))


class Reading:
    """One set of rules as the hypernetwork takes them in."""

    def __init__(self, config: GameConfig, budget: int) -> None:
        description, one = Description(config, budget), 1 << FEATURE_BITS
        self.usual_points = description.usual_points
        self.rows, self.bases, self.parts, topics = _blueprint(Layout.of(config), config.tier_count)
        self.rules = np.array(description.of_rules(), np.float32) / one
        self.topics = np.array(list(map(description.of_topic, topics)), np.float32) / one


class Lesson(NamedTuple):
    """Samples of one set of rules, whose inputs index `rows`.

    Errors are measured against `typical`, the usual size of the output, and count `weight` times.
    """

    reading: Reading
    rows: NDArray[np.int64]
    samples: Records
    typical: float
    weight: float


class Layers(NamedTuple):
    rules: Floats
    topics: Floats
    hidden: Floats
    rows: Floats
    gains: Floats


def forward(weights: Weights, reading: Reading, rows: NDArray[np.int64]) -> Layers:
    """Work out `rows` of the net, as `general.FoldedNet` does."""
    rules = np.maximum(reading.rules @ weights[RULES_IN], 0)
    topics = np.maximum(reading.topics @ weights[TOPIC_IN] + rules @ weights[RULES_OUT], 0)
    vectors = np.concatenate([weights[EMBEDDINGS], topics @ weights[TOPIC_OUT]])
    hidden = _rectified_sums(reading.parts[rows], vectors)
    written = hidden @ weights[ROW_OUT]
    written += weights[BASES][reading.bases[rows]]
    gains = np.maximum(0, 1 + topics[0] @ weights[GAINS] / 16) ** 16
    return Layers(rules, topics, hidden, written, gains)


def fold(weights: Weights, reading: Reading, net: Indices) -> tuple[int, int]:
    """Write the rows for `reading` to `net`, and return that net's scale and unit."""
    layers = forward(weights, reading, reading.rows)
    output = general.TOP_GAIN / max(layers.gains.max(), 1)
    net[reading.rows] = np.rint(layers.rows * (layers.gains * output))
    return general.scale_and_unit(float(output) ** 2 / reading.usual_points)


def backward(weights: Weights, lesson: Lesson, steps: Weights) -> None:
    """Add to `steps` the direction in which each weight lessens the errors of `lesson`."""
    reading, rows = lesson.reading, lesson.rows
    layers = forward(weights, reading, rows)
    at_rows, at_gains = _errors(
        lesson.samples, layers.rows, layers.gains, lesson.typical, lesson.weight
    )
    _spread(reading.bases[rows, None], at_rows, steps[BASES])
    steps[ROW_OUT] += layers.hidden.T @ at_rows
    at_hidden = at_rows @ weights[ROW_OUT].T
    at_hidden *= layers.hidden > 0
    at_vectors = np.zeros((EMBEDDINGS.rows + len(layers.topics), EMBEDDINGS.columns), np.float32)
    _spread(reading.parts[rows], at_hidden, at_vectors)
    steps[EMBEDDINGS] += at_vectors[: EMBEDDINGS.rows]
    steps[TOPIC_OUT] += layers.topics.T @ at_vectors[EMBEDDINGS.rows :]
    steps[GAINS] += np.outer(layers.topics[0], at_gains)
    at_topics = at_vectors[EMBEDDINGS.rows :] @ weights[TOPIC_OUT].T
    at_topics[0] += weights[GAINS] @ at_gains
    at_topics *= layers.topics > 0
    steps[TOPIC_IN] += reading.topics.T @ at_topics
    at_all_topics = at_topics.sum(0)
    steps[RULES_OUT] += np.outer(layers.rules, at_all_topics)
    at_rules = weights[RULES_OUT] @ at_all_topics * (layers.rules > 0)
    steps[RULES_IN] += np.outer(reading.rules, at_rules)


@kernel
def renumber(samples: Records) -> NDArray[np.int64]:
    """Return the rows that `samples` use, and make the samples' inputs index that list."""
    places, used, count = np.full(ROWS, -1, np.int16), np.empty(ROWS, np.int64), 0
    for sample in samples:
        for at in range(sample.count):
            row = sample.inputs[at]
            if places[row] < 0:
                places[row], used[count] = count, row
                count += 1
            sample.inputs[at] = places[row]
    return used[:count].copy()


@kernel
def _rectified_sums(parts: Indices, vectors: Floats) -> Floats:
    sums = np.zeros((len(parts), vectors.shape[1]), np.float32)
    for row in range(len(parts)):
        total = sums[row]
        for part in parts[row]:
            if part != NO_PART:
                _add(total, vectors[part])
        for unit in range(len(total)):
            total[unit] = max(total[unit], np.float32(0))
    return sums


@kernel
def _spread(parts: Indices, rows: Floats, totals: Floats) -> None:
    for row in range(len(parts)):
        for part in parts[row]:
            if part != NO_PART:
                _add(totals[part], rows[row])


@numba.njit(fastmath=True, inline="always")
def _add(total: Floats, term: Floats) -> None:
    for unit in range(len(total)):
        total[unit] += term[unit]


@kernel
def _errors(
    samples: Records, rows: Floats, gains: Floats, typical: float, weight: float
) -> tuple[Floats, Floats]:
    """The steps for `rows`, and for the gains' exponents, with the loss of `learning.learn`."""
    every, lean = np.zeros((len(samples), HIDDEN), np.float32), np.zeros(HIDDEN, np.float32)
    signed, count = gains.copy(), 0.0
    signed[HIDDEN // 2 :] *= np.float32(-1)
    limits = np.float32(UNIT_LIMIT * 32768 / general.TOP_GAIN * gains.max()) / gains
    for number in range(len(samples)):
        sample, units = samples[number], every[number]
        count += 1 if sample.turn >= 0 else WITHIN_TURN
        for at in range(sample.count):
            row = rows[sample.inputs[at]]
            for unit in range(HIDDEN):
                units[unit] += row[unit]
        for unit in range(HIDDEN):
            lean[unit] += np.float32(1 if units[unit] > 0 else -1)
    for unit in range(HIDDEN):
        lean[unit] = (lean[unit] / len(samples)) ** 3 * CENTRING * (unit >= FREE_UNITS)
    at_rows, at_gains = np.zeros_like(rows), np.zeros(HIDDEN, np.float32)
    for number in range(len(samples)):
        sample, units, z = samples[number], every[number], np.float32(0)
        for unit in range(HIDDEN):
            z += max(units[unit], np.float32(0)) * signed[unit]
        error = (sample.target - z * abs(z)) / (2 * abs(z) + typical / 2) * weight / typical
        share = np.float32((1 if sample.turn >= 0 else WITHIN_TURN) / count)
        step = np.float32(min(ERROR_CLIP, max(-ERROR_CLIP, error)) / typical)
        for unit in range(HIDDEN):
            value, limit = units[unit], limits[unit]
            slope = signed[unit] * step if value > 0 else np.float32(0)
            at_gains[unit] += share * slope * value
            excess = value - min(limit, max(-limit, value))
            units[unit] = share * (slope - lean[unit] - np.float32(RESTRAINT) * excess)
        for at in range(sample.count):
            row = at_rows[sample.inputs[at]]
            for unit in range(HIDDEN):
                row[unit] += units[unit]
    return at_rows, at_gains


class Soap:
    """Adam along the principal axes of the gradients (SOAP: Vyas and others, 2024).

    A position sums some fifty rows, so a few directions are far steeper than the others.
    """

    def __init__(self, weights: Floats) -> None:
        self._weights, self._count = weights, 0
        self._means, self._squares = np.zeros_like(weights), np.zeros_like(weights)
        self._spreads = [np.zeros((it, it), np.float32) for it in weights.shape]
        self._left, self._right = (np.eye(it, dtype=np.float32) for it in weights.shape)

    def step(self, direction: Floats, rate: float) -> None:
        is_early = self._count < 200
        if is_early or self._count % 4 == 0:
            for spread, side in zip(self._spreads, (direction, direction.T), strict=True):
                spread += 0.02 * (side @ side.T - spread)
        if self._count % (10 if is_early else 100) == 0:
            self._turn()
        self._count += 1
        turned = self._left.T @ direction @ self._right
        _adam(turned, self._means, self._squares, rate * math.sqrt(1 - SQUARES_DECAY**self._count))
        self._weights += self._left @ turned @ self._right.T

    def _turn(self) -> None:
        left, right = (np.linalg.eigh(it).eigenvectors for it in self._spreads)
        before, after = left.T @ self._left, self._right.T @ right
        self._means = before @ self._means @ after
        self._squares = before**2 @ self._squares @ after**2
        self._left, self._right = left, right


class RowAdam:
    """Adam with one size of step for each row, which changes only when that row is used."""

    def __init__(self, weights: Floats) -> None:
        self._arrays = weights, np.zeros_like(weights), np.zeros(len(weights), np.float32)

    def step(self, direction: Floats, rate: float) -> None:
        _adam_by_rows(direction, *self._arrays, rate)


# The tiny terms keep unused means from becoming subnormal numbers, which are very slow.


@kernel
def _adam(direction: Floats, means: Floats, squares: Floats, rate: float) -> None:
    """Turn `direction` into the step to take."""
    for row in range(len(direction)):
        own, mean, square = direction[row], means[row], squares[row]
        for at in range(len(own)):
            mean[at] += np.float32(1 - MOMENTUM) * (own[at] + np.float32(1e-20) - mean[at])
            power = own[at] * own[at] + np.float32(1e-22)
            square[at] += np.float32(1 - SQUARES_DECAY) * (power - square[at])
            own[at] = np.float32(rate) * mean[at] / (np.sqrt(square[at]) + np.float32(1e-9))


@kernel
def _adam_by_rows(
    direction: Floats, weights: Floats, means: Floats, squares: Floats, rate: float
) -> None:
    for row in range(len(direction)):
        own, mean, weight, power = direction[row], means[row], weights[row], np.float32(0)
        for at in range(len(own)):
            power += own[at] * own[at]
        if power > 0:
            share = 1 - SQUARES_DECAY if squares[row] else 1
            squares[row] += share * (power / len(own) - squares[row])
        step = np.float32(rate / (np.sqrt(squares[row]) + 1e-12))
        for at in range(len(own)):
            mean[at] += np.float32(1 - MOMENTUM) * (own[at] + np.float32(1e-20) - mean[at])
            weight[at] += step * mean[at]
