"""Train the general master that ships in the package: python -m scripts.train_master

The shipped one had a first run with the defaults, and a second with `--refine --games 900000`.

The net plays itself under rules that are drawn afresh, and learns as `lab.train` does. Several
processes change the same weights without waiting for each other, so no two runs end quite alike.
Afterwards run `python -m benchmarks.master`, and update the figures in docs/master.md. `--help`
lists the options.
"""

import argparse
import math
import multiprocessing
import os
import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from coinrush_widget import GameConfig, Master, lab, presets
from coinrush_widget.lab.compiled import learning
from coinrush_widget.lab.compiled.master import NO_KEY, scratch
from coinrush_widget.lab.compiled.state import OFF, blank_states, rulebook
from coinrush_widget.rush.bots import general
from coinrush_widget.rush.bots.master import (
    CURVE_WIDTH,
    DEFAULT_WIDTH,
    SHIPPED_PATH,
    Training,
    net_of,
)
from coinrush_widget.rush.bots.net import HIDDEN, ROWS, WEIGHT_BYTES, Net
from scripts import hypernetwork
from scripts.hypernetwork import Lesson, Reading, RowAdam, Soap, Weights, tables_of
from scripts.random_rules import random_rules

GAMES = 2_400_000
SHARES = 14, 4, 82  # Of the lessons, for Rush, Classic and random rules.
RULES_IN_TURN, NEW_RULES = 400, 0.25
"""Reading rules takes as long as several games, so only this share of the visits adds a set."""
VISITS_PER_STEP, LESSONS_PER_VISIT, LESSONS_PER_STEP = 2, 2, 6
REMEMBERED_LESSONS = 200
TURNS_IN_A_LESSON, SAMPLES_IN_A_LESSON = 60, 500
"""A lesson takes games until it has either, so rules with short games are learned as well."""
MOST_TURNS, MOST_SAMPLES_IN_A_GAME = 80, 900
TRACE_DECAY = 0.25
FIRST_IMPATIENCE, LAST_IMPATIENCE = 0.09, 0.055
"""What a deal takes off the points ahead. A short horizon learns fast, a long one plays well."""
SPOILED_TURNS = 0.02
LATE_STARTS, DEAL_LIMITS = 0.12, 0.2  # Shares of the games.
USUAL_NOISE = 0.14
"""How far a deal moves the points ahead in Rush, as a share of them."""
REFINING_PACE = 0.25
WEIGHT_DECAY, AVERAGING = 5e-5, 0.03
WARM_UP_STEPS, CURVE_POINTS = 100, 20

# For each table: the spread of its first weights, its optimizer, and its rate.
RECIPES: dict[general.Table, tuple[float, type[Soap | RowAdam], float]] = {
    general.RULES_IN: (0.1, Soap, 1e-3),
    general.RULES_OUT: (0.06, Soap, 1e-3),
    general.TOPIC_IN: (0.15, Soap, 2e-3),
    general.TOPIC_OUT: (0.03, Soap, 5e-4),
    general.GAINS: (0, Soap, 1.5e-4),
    general.EMBEDDINGS: (0.2, RowAdam, 7e-3),
    general.ROW_OUT: (6e-4, Soap, 1e-5),
    general.BASES: (0, RowAdam, 1.5e-5),
}


class Course:
    """One set of rules, and running means of the size and the noise of the points ahead there."""

    def __init__(self, config: GameConfig, budget: int) -> None:
        self.book, self.budget, self.reading = rulebook(config), budget, Reading(config, budget)
        self.typical = self.noise = 0.0


class Player:
    """Plays games at width 1 under changing rules, and turns them into lessons."""

    def __init__(self, random: Random) -> None:
        self.played = 0
        self._random, self._presets = random, [Course(presets.RUSH, 4), Course(presets.CLASSIC, 4)]
        self._drawn = deque((Course(*random_rules(random)) for _ in range(50)), RULES_IN_TURN)
        self._states, self._games = blank_states(1), np.zeros(1, learning.GAME)
        self._searches, self._beams = scratch(Net(bytes(WEIGHT_BYTES), 1), 1)
        self._turns = np.zeros(MOST_TURNS, learning.TURN)
        self._samples = np.zeros(SAMPLES_IN_A_LESSON + MOST_SAMPLES_IN_A_GAME, learning.SAMPLE)

    def visit(self, weights: Weights, discount: float) -> Iterator[Lesson]:
        """Fold the net for one set of rules, and play those."""
        random, search = self._random, self._searches[0]
        if random.random() < NEW_RULES:
            self._drawn.append(Course(*random_rules(random)))
        [course] = random.choices([*self._presets, random.choice(self._drawn)], SHARES)
        net = search["weights"].reshape(ROWS, HIDDEN)
        search["scale"], search["unit"] = hypernetwork.fold(weights, course.reading, net)
        search["memo_keys"] = NO_KEY
        for _ in range(LESSONS_PER_VISIT):
            yield self._lesson(course, discount)

    def _lesson(self, course: Course, discount: float) -> Lesson:
        count, turn_count, surprise, ahead = 0, 0, 0.0, 0.0
        while turn_count < TURNS_IN_A_LESSON and count < SAMPLES_IN_A_LESSON:
            if written := self._play(course, count, discount):
                count += written
                turns = self._turns[: self._samples["turn"][count - 1] + 1]
                turn_count += len(turns) + 1
                surprise += np.abs(turns["target"] - turns["planned"]).sum()
                ahead += np.abs(turns["planned"] - turns["score"]).sum()
        samples = self._samples[:count].copy()
        samples["target"] *= self._searches[0]["unit"] / course.reading.usual_points
        share, typical = 0.3 if course.typical else 1, math.sqrt(max(1, samples["target"].mean()))
        course.typical += share * (typical - course.typical)
        course.noise += share * (min(1, surprise / max(1, ahead)) - course.noise)
        # Where deals matter little, small differences decide, so each error counts for more.
        weight = float(np.clip(USUAL_NOISE / (course.noise + 1e-6), 0.7, 6))
        rows = hypernetwork.renumber(samples)
        return Lesson(course.reading, rows, samples, course.typical, weight)

    def _play(self, course: Course, first: int, discount: float) -> int:
        random, game = self._random, self._games[0]
        game["seed"], game["spoiling"] = random.getrandbits(63), SPOILED_TURNS
        game["level"] = random.randint(4, 24) if random.random() < LATE_STARTS else 1
        game["deal_limit"] = random.randint(3, 60) if random.random() < DEAL_LIMITS else OFF
        self.played += 1
        samples = self._samples[first : first + MOST_SAMPLES_IN_A_GAME]
        arrays = self._searches, self._beams, self._games, self._turns, samples
        return learning.play_itself(
            self._states, course.book, course.budget, *arrays, TRACE_DECAY, discount
        )


def work(shared: Any, played: Any, worker: int, games: int, seed: int, refine: bool) -> None:
    """Play and learn, until all the workers together have played `games`.

    `shared` holds the weights and then their running mean, which plays since it is far less noisy.
    """
    flat, mean = np.frombuffer(shared, np.float32).reshape(2, -1)
    weights, averaged, direction = tables_of(flat), tables_of(mean), np.zeros_like(flat)
    optimizers = {table: recipe[1](weights[table]) for table, recipe in RECIPES.items()}
    random, directions, steps = Random(f"{seed} {worker} {refine}"), tables_of(direction), 0
    player, lessons = Player(random), deque[Lesson](maxlen=REMEMBERED_LESSONS)
    top_pace, first_impatience = (
        (REFINING_PACE, LAST_IMPATIENCE) if refine else (1, FIRST_IMPATIENCE)
    )
    while (done := sum(played) / games) < 1:
        impatience = first_impatience + done * (LAST_IMPATIENCE - first_impatience)
        for _ in range(VISITS_PER_STEP):
            lessons.extend(player.visit(averaged, 1 - impatience))
        played[worker], direction[:], steps = player.played, 0, steps + 1
        for lesson in random.choices(lessons, k=LESSONS_PER_STEP):
            hypernetwork.backward(weights, lesson, directions)
        pace = top_pace * min(1, steps / WARM_UP_STEPS) * (1.01 - done)
        for table, optimizer in optimizers.items():
            optimizer.step(directions[table], pace * RECIPES[table][2])
        if steps % 16 == 0:  # One step's decay would be lost in the rounding.
            flat *= 1 - 16 * pace * WEIGHT_DECAY
        mean += AVERAGING * (1.05 - done) * (flat - mean)


def median(bot: object) -> int:
    runs = lab.simulate(presets.RUSH, bot=bot, games=100, curves=False, threads=1, progress=False)
    return int(runs.games["score"].median())


def random_weights(seed: int) -> hypernetwork.Floats:
    flat, draws = np.zeros(general.GENERAL_BYTES // 2, np.float32), np.random.default_rng(seed)
    for table, weights in tables_of(flat).items():
        weights[:] = RECIPES[table][0] * draws.standard_normal(weights.shape)
    tables_of(flat)[general.BASES][-1, : hypernetwork.FREE_UNITS] = 0.1
    return flat


def train(games: int, seed: int, workers: int, out: Path, refine: bool) -> None:
    """Start the workers, and save the master to `out` at each point of its learning curve."""
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # For the workers, which keep all cores busy.
    context = multiprocessing.get_context("spawn")
    shared, played = context.RawArray("f", general.GENERAL_BYTES), context.RawArray("q", workers)
    flat, mean = np.frombuffer(shared, np.float32).reshape(2, -1)
    if refine:
        start = Master.load(out)
        flat[:], training = hypernetwork.in_floats(net_of(start)), start.training
        before = training.curve[-1][0]
    else:
        flat[:], before = random_weights(seed), 0
        training = Training(seed, (), median("tidy"), median("planner"))
    mean[:] = flat
    processes = [
        context.Process(target=work, args=(shared, played, it, games, seed, refine), daemon=True)
        for it in range(workers)
    ]
    for process in processes:
        process.start()
    began = time.monotonic()
    for point in range(1, CURVE_POINTS + 1):
        while sum(played) < games * point / CURVE_POINTS:
            if any(it.exitcode for it in processes):
                raise SystemExit("a worker failed")
            time.sleep(1)
        net = hypernetwork.in_whole_numbers(tables_of(mean))
        reached = before + sum(played), median(Master(None, CURVE_WIDTH, net, training))
        training = training._replace(curve=(*training.curve, reached))
        Master(None, DEFAULT_WIDTH, net, training).save(out)
        print(f"{time.monotonic() - began:.0f} s: games and median in Rush {reached}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--out", type=Path, default=SHIPPED_PATH)
    parser.add_argument("--refine", action="store_true", help="go on from --out, at lower rates")
    train(**vars(parser.parse_args()))
