"""Train the general master that ships in the package: python -m scripts.train_master

The net plays itself under rules that are drawn afresh, and learns as `lab.train` does. It takes
about an hour of one core. Afterwards run `python -m benchmarks.master`, and update the figures in
docs/master.md. `--help` lists the options.
"""

import argparse
import math
import pickle
import time
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numba
import numpy as np
from numpy.typing import NDArray

from coinrush_widget import GameConfig, Master, lab, presets
from coinrush_widget.lab.compiled import learning
from coinrush_widget.lab.compiled.master import NO_KEY, scratch
from coinrush_widget.lab.compiled.state import OFF, Records, blank_states, rulebook
from coinrush_widget.rush.bots import general
from coinrush_widget.rush.bots.features import (
    BIAS,
    FIRST_DIFFERENCE,
    FIRST_GAIN,
    SHARED_ROWS,
    Recipe,
)
from coinrush_widget.rush.bots.general import GeneralNet
from coinrush_widget.rush.bots.master import CURVE_WIDTH, DEFAULT_WIDTH, SHIPPED_PATH, Training
from coinrush_widget.rush.bots.net import HIDDEN, ROWS, WEIGHT_BYTES, Net
from scripts.random_rules import random_rules

Floats = NDArray[np.float32]
Indices = NDArray[np.int16]

GAMES = 1_800_000
GAMES_PER_ROUND = 32
SHARES = 20, 5, 75  # Of the games, for Rush, Classic and random rules.
RULES_IN_TURN = 1500
GAMES_PER_NEW_RULES = 60  # Working out a set of rules takes as long as several games.
MOST_TURNS = 50
MOST_SAMPLES_IN_A_GAME = 400
TRACE_DECAY = 0.25
IMPATIENCE, STRANGE_IMPATIENCE = 0.055, 0.008
"""What a deal takes off the points ahead: in Rush, and for each trait that differs from Rush's."""
SPOILED_TURNS = 0.02
LATE_STARTS, DEAL_LIMITS = 0.12, 0.25  # Shares of the games.
KEPT_WITHIN_TURNS = 0.5  # Positions within a turn are much alike, so only some are learned from.
REMEMBERED_SAMPLES = 1 << 15
MOST_PARTS = 768
BATCH = 512
REUSE = 1.3
RATE, DIFFERENCE_RATE, GAIN_RATE = 5e-5, 0.6, 3  # The last two are factors of the first.
BIAS_RATE = 5
ERROR_CLIP = 0.7
USUAL_NOISE = 0.14
"""How far a deal moves the points ahead in Rush, as a share of them."""
AVERAGING = 0.1
SCALE = 1024
"""The whole number that stands for a weight of 1."""
UNIT_LIMIT, RESTRAINT = 2.5, 0.05
"""A folded unit overflows at 4, so one that passes this limit is pulled back, this strongly."""
CURVE_POINTS = 20

SAMPLE = np.dtype(
    [
        ("target", np.float32),
        ("typical", np.float32),
        ("weight", np.float32),
        ("gain_count", np.int16),
        ("count", np.int16),
        ("parts", np.int16, MOST_PARTS),  # The rows of gains, then the rows of the units.
    ],
    align=True,
)

kernel = numba.njit(fastmath=True, nogil=True, error_model="numpy", cache=True)


@kernel
def gains_into(gains: Floats, weights: Floats, rows: Indices) -> None:
    """`general.gain_of` for each unit."""
    gains[:] = 1
    for row in rows:
        for unit in range(HIDDEN):
            gains[unit] += weights[row, unit] * np.float32(1 / 16)
    for unit in range(HIDDEN):
        gain = max(gains[unit], np.float32(0))
        for _ in range(4):
            gain *= gain
        gains[unit] = gain


@kernel
def fold(
    weights: Floats, starts: Indices, parts: Indices, gain_rows: Indices, net: Indices
) -> float:
    """As `general.FoldedNet`, from weights that aren't rounded. Returns the output for 1."""
    gains, total = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    gains_into(gains, weights, gain_rows)
    output = SCALE * (general.TOP_GAIN >> general.GAIN_BITS) / max(gains.max(), 1e-6)
    for unit in range(HIDDEN):
        gains[unit] *= output
    for row in range(ROWS):
        if starts[row] == starts[row + 1]:
            continue
        for unit in range(HIDDEN):
            total[unit] = 0
        for at in range(starts[row], starts[row + 1]):
            part = parts[at]
            for unit in range(HIDDEN):
                total[unit] += weights[part, unit]
        for unit in range(HIDDEN):
            net[row, unit] = np.int32(np.rint(total[unit] * gains[unit]))
    return output


@kernel
def remember(
    played: Records,
    starts: Indices,
    parts: Indices,
    gain_rows: Indices,
    typical: float,
    weight: float,
    samples: Records,
    count: int,
) -> int:
    """Add `played` to the ring of `samples`, in terms of shared rows. Returns the new count."""
    for seen in played:
        sample, size = samples[count % len(samples)], len(gain_rows)
        for at in range(size):
            sample.parts[at] = gain_rows[at]
        for row in seen.inputs[: seen.count]:
            for at in range(starts[row], min(starts[row + 1], starts[row] + MOST_PARTS - size)):
                sample.parts[size] = parts[at]
                size += 1
        sample.gain_count, sample.count = len(gain_rows), size
        sample.target, sample.typical, sample.weight = seen.target, typical, weight
        count += 1
    return count


@kernel
def learn(
    samples: Records,
    batches: NDArray[np.int64],
    weights: Floats,
    squares: Floats,
    gradients: Floats,
    rates: Floats,
) -> None:
    """As `learning.learn`, with a gain for each unit, a rate for each row, and centred inputs.

    A position sums a hundred rows. If all moved the same way, units would overshoot and die. So
    each row learns only how its positions differ from the batch, and the bias keeps the mean.
    """
    units, gains = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    signs, outputs = np.ones(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    mean, shift = np.empty(HIDDEN, np.float32), np.empty(HIDDEN, np.float32)
    signs[HIDDEN // 2 :], uses = -1, np.zeros(SHARED_ROWS, np.float32)
    for batch in batches:
        for number in batch:
            sample = samples[number]
            gains_into(gains, weights, sample.parts[: sample.gain_count])
            for unit in range(HIDDEN):
                units[unit] = 0
            for at in range(sample.gain_count, sample.count):
                row = sample.parts[at]
                for unit in range(HIDDEN):
                    units[unit] += weights[row, unit]
            z = np.float32(0)
            for unit in range(HIDDEN):
                outputs[unit] = max(units[unit], np.float32(0)) * gains[unit] * signs[unit]
                z += outputs[unit]
            error = (sample.target - z * abs(z)) / (2 * abs(z) + sample.typical / 2)
            error *= sample.weight / sample.typical
            step = np.float32(min(ERROR_CLIP, max(-ERROR_CLIP, error)) / sample.typical)
            for unit in range(HIDDEN):
                limit = np.float32(UNIT_LIMIT)
                excess = units[unit] - min(limit, max(-limit, units[unit]))
                slope = gains[unit] * signs[unit] if units[unit] > 0 else np.float32(0)
                units[unit] = step * slope - np.float32(RESTRAINT) * excess
                outputs[unit] *= step
            for at in range(sample.gain_count):
                row = sample.parts[at]
                uses[row] += 1
                for unit in range(HIDDEN):
                    gradients[row, unit] += outputs[unit]
            for at in range(sample.gain_count, sample.count):
                row = sample.parts[at]
                uses[row] += 1
                for unit in range(HIDDEN):
                    gradients[row, unit] += units[unit]
        for unit in range(HIDDEN):
            mean[unit], shift[unit] = gradients[BIAS, unit], 0
        for row in range(SHARED_ROWS):
            if not uses[row]:
                continue
            share = np.float32(uses[row] / len(batch) * (row != BIAS and row < FIRST_GAIN))
            uses[row], square = 0, np.float32(0)
            for unit in range(HIDDEN):
                gradients[row, unit] -= share * mean[unit]
                square += gradients[row, unit] * gradients[row, unit]
            squares[row] += (0.01 if squares[row] else 1) * (square / HIDDEN - squares[row])
            step = np.float32(rates[row] / (np.sqrt(squares[row]) + 1e-9))
            for unit in range(HIDDEN):
                weights[row, unit] += step * gradients[row, unit]
                shift[unit] += share * step * gradients[row, unit]
                gradients[row, unit] = 0
        for unit in range(HIDDEN):
            weights[BIAS, unit] -= shift[unit]


@kernel
def follow(average: Floats, weights: Floats, share: float) -> None:
    for row in range(SHARED_ROWS):
        for unit in range(HIDDEN):
            average[row, unit] += np.float32(share) * (weights[row, unit] - average[row, unit])


class Course:
    """One set of rules, with its recipe as arrays, and the usual size of the net's output there."""

    def __init__(self, config: GameConfig, budget: int) -> None:
        recipe = Recipe(config, budget)
        self.book, self.budget = rulebook(config), budget
        self.usual_points, self.strangeness = recipe.usual_points, min(8, len(recipe.gains))
        parts = {row: recipe.parts(row) for row in recipe.rows_in_use(config.tier_count)}
        sizes = np.zeros(ROWS + 1, np.int32)
        sizes[1 + np.array(list(parts))] = list(map(len, parts.values()))
        flat = np.array([part for row in parts.values() for part in row], np.int16)
        self.arrays = sizes.cumsum().astype(np.uint16), flat, np.array(recipe.gains, np.int16)
        self.typical = 0.0
        self.noise = USUAL_NOISE


@dataclass
class Settings:
    games: int
    seed: int
    rate: float


class Trainer:
    """The weights, and all else that a training needs in order to go on."""

    def __init__(self, settings: Settings) -> None:
        self.settings, self.played, self.curve = settings, 0, []
        self.random, self.draws = Random(settings.seed), np.random.default_rng(settings.seed)
        self.weights = np.zeros((SHARED_ROWS, HIDDEN), np.float32)
        self.weights[:FIRST_DIFFERENCE] = 0.003 * self.draws.standard_normal(
            (FIRST_DIFFERENCE, HIDDEN)
        )
        self.average, self.squares = self.weights.copy(), np.zeros(SHARED_ROWS, np.float32)
        self.rules = [(presets.RUSH, 4), (presets.CLASSIC, 4)]

    def master(self, width: int) -> Master:
        scales = np.where(np.arange(SHARED_ROWS) < FIRST_GAIN, SCALE, general.GAIN_STEPS)
        whole = np.rint(self.average * (scales * (self.squares > 0))[:, None]).astype("<i2")
        levels = (median(presets.RUSH, bot) for bot in ("tidy", "planner"))
        training = Training(self.settings.seed, tuple(self.curve) or ((0, 0),), *levels)
        return Master(None, width, GeneralNet(whole.tobytes(), SCALE), training)


class Session:
    """The scratch space of a training, which is not worth saving."""

    def __init__(self, trainer: Trainer) -> None:
        self._trainer, self._courses = trainer, {}
        self._states, self._game = blank_states(1), np.zeros(1, learning.GAME)
        self._searches, self._beams = scratch(Net(bytes(WEIGHT_BYTES), 1), DEFAULT_WIDTH)
        self._turns = np.zeros(MOST_TURNS, learning.TURN)
        self._played = np.zeros(MOST_SAMPLES_IN_A_GAME + 64, learning.SAMPLE)
        self._samples, self._count = np.zeros(REMEMBERED_SAMPLES, SAMPLE), 0
        self._gradients = np.zeros_like(trainer.weights)
        self._rates = np.ones(SHARED_ROWS, np.float32)
        self._rates[FIRST_DIFFERENCE:], self._rates[FIRST_GAIN:] = DIFFERENCE_RATE, GAIN_RATE
        self._rates[BIAS] = BIAS_RATE

    def play_and_learn(self) -> None:
        trainer, before = self._trainer, self._count
        done = trainer.played / trainer.settings.games
        for _ in range(GAMES_PER_ROUND):
            self._play(self._next_course(), done)
            trainer.played += 1
        shape = math.ceil(REUSE * (self._count - before) / BATCH), BATCH
        batches = trainer.draws.integers(min(self._count, REMEMBERED_SAMPLES), size=shape)
        rates = self._rates * np.float32(trainer.settings.rate * (1.01 - done))
        learn(self._samples, batches, trainer.weights, trainer.squares, self._gradients, rates)
        follow(trainer.average, trainer.weights, AVERAGING * (1.1 - done))

    def _next_course(self) -> Course:
        """Rush or Classic itself, or else one of the rules that were drawn lately."""
        rules, random = self._trainer.rules, self._trainer.random
        while len(rules) < 100 + self._trainer.played // GAMES_PER_NEW_RULES:
            rules.append(random_rules(random))
            if len(rules) > RULES_IN_TURN + 2:
                self._courses.pop(len(rules) - RULES_IN_TURN - 1, None)
        drawn = random.randrange(max(2, len(rules) - RULES_IN_TURN), len(rules))
        [index] = random.choices([0, 1, drawn], SHARES)
        if index not in self._courses:
            self._courses[index] = Course(*rules[index])
        return self._courses[index]

    def _play(self, course: Course, done: float) -> None:
        trainer, search, game = self._trainer, self._searches[0], self._game[0]
        random, net = trainer.random, search["weights"].reshape(ROWS, HIDDEN)
        output = fold(trainer.average, *course.arrays, net)
        search["scale"], search["unit"] = general.scale_and_unit(output**2 / course.usual_points)
        search["memo_keys"], search["width"] = NO_KEY, 1
        game["seed"], game["spoiling"] = random.getrandbits(63), SPOILED_TURNS
        game["level"] = random.randint(4, 24) if random.random() < LATE_STARTS else 1
        game["deal_limit"] = random.randint(3, 45) if random.random() < DEAL_LIMITS else OFF
        # A long horizon plays better, but under unusual rules the net then puts merges off.
        impatience = (IMPATIENCE + course.strangeness * STRANGE_IMPATIENCE) * (1.3 - 0.3 * done)
        discount = 1 - impatience
        arrays = self._searches, self._beams, self._game, self._turns, self._played
        count = learning.play_itself(
            self._states, course.book, course.budget, *arrays, TRACE_DECAY, discount
        )
        played = self._played[:count]
        played["target"] *= search["unit"] / course.usual_points
        played = played[(played["turn"] >= 0) | (trainer.draws.random(count) < KEPT_WITHIN_TURNS)]
        if len(played):
            typical = math.sqrt(max(1, played["target"].mean()))
            course.typical += (0.25 if course.typical else 1) * (typical - course.typical)
            # Where deals matter little, small differences decide, so each error counts for more.
            turns = self._turns[: max(1, played["turn"].max() + 1)]
            surprise = np.abs(turns["target"] - turns["planned"]).mean()
            noise = surprise / max(1, np.abs(turns["planned"] - turns["score"]).mean())
            course.noise += 0.2 * (min(1, noise) - course.noise)
            weight = min(6, max(0.7, USUAL_NOISE / course.noise))
            memory = self._samples, self._count
            self._count = remember(played, *course.arrays, course.typical, weight, *memory)


def median(config: GameConfig, bot: object) -> int:
    runs = lab.simulate(config, bot=bot, games=100, curves=False, threads=1, progress=False)
    return int(runs.games["score"].median())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--rate", type=float, default=RATE)
    parser.add_argument("--out", type=Path, default=SHIPPED_PATH)
    parser.add_argument("--checkpoint", type=Path, help="a file to save to, and to go on from")
    options = vars(parser.parse_args())
    out, checkpoint = options.pop("out"), options.pop("checkpoint")
    is_resumed = checkpoint and checkpoint.exists()
    trainer = pickle.loads(checkpoint.read_bytes()) if is_resumed else Trainer(Settings(**options))
    trainer.settings = Settings(**options)
    session, games = Session(trainer), trainer.settings.games
    while trainer.played < games:
        goal = min(games, trainer.played + games / CURVE_POINTS)
        while trainer.played < goal:
            session.play_and_learn()
        trainer.curve.append((trainer.played, median(presets.RUSH, trainer.master(CURVE_WIDTH))))
        print(
            f"{time.process_time():.0f} s: games and median in Rush {trainer.curve[-1]}", flush=True
        )
        trainer.master(DEFAULT_WIDTH).save(out)
        if checkpoint:
            checkpoint.write_bytes(pickle.dumps(trainer))


if __name__ == "__main__":
    main()
