"""Time the compiled engine against another checkout: python -m benchmarks.lab.against FOLDER

Each side has a process of its own. They take turns, and their games must be identical. The verdict
goes by processor time, which other work on the machine changes least.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from .timing import ROOT

MOST_SLOWDOWN = 1.10

# It reads a case's arguments line by line. Only what every release has is used.
PLAYER = """
import hashlib, json, sys, time
import gymnasium
import numpy as np
from coinrush_widget import lab

def timed(clocks, work, *arguments, **options):
    wall, cpu = time.perf_counter(), time.process_time()
    result = work(*arguments, **options)
    clocks["wall"] += time.perf_counter() - wall
    clocks["cpu"] += time.process_time() - cpu
    return result

def simulate(clocks, **options):
    runs = timed(clocks, lab.simulate, progress=False, **options)
    games = runs.games[["seed", "score", "level", "deals", "merges", "best_chain", "moves", "over"]]
    return [table[name].to_numpy() for table in (games, runs.curves) for name in table]

def step(clocks, num_envs, steps):
    envs, generator = gymnasium.make_vec("CoinRush-v0", num_envs), np.random.default_rng(0)
    _, info = envs.reset(seed=0)
    preferences = generator.integers(1, 128, (16, num_envs, 226), np.int8)
    for number in range(steps):
        actions = (preferences[number % 16] * info["action_mask"]).argmax(axis=1)
        observation, *_, info = timed(clocks, envs.step, actions)
    return [*observation.values(), info["score"], info["seed"]]

for line in sys.stdin:
    case, clocks = json.loads(line), {"wall": 0, "cpu": 0}
    arrays = (step if "steps" in case else simulate)(clocks, **case)
    digest = hashlib.sha256(b"".join(array.tobytes() for array in arrays))
    print(json.dumps(clocks | {"games": digest.hexdigest()}), flush=True)
"""

CASES = {
    "10,000 tidy games, one thread": {"games": 10_000, "threads": 1},
    "10,000 tidy games, two threads": {"games": 10_000, "threads": 2},
    "200 planner games, one thread": {"bot": "planner", "games": 200, "threads": 1},
    "10,000 random games, one thread": {"bot": "random", "games": 10_000, "threads": 1},
    "500 steps of 1,024 environments, sampling not timed": {"num_envs": 1024, "steps": 500},
}


def start(folder: Path) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [sys.executable, "-c", PLAYER],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def play(process: "subprocess.Popen[str]", arguments: dict[str, object]) -> dict[str, float]:
    print(json.dumps(arguments), file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lab.against", description=__doc__)
    parser.add_argument("folder", type=Path, help="a checkout of another version")
    parser.add_argument("--rounds", type=int, default=9)
    given = parser.parse_args()
    if not (given.folder / "coinrush_widget/lab").is_dir():
        parser.error(f"{given.folder} has no coinrush_widget/lab")
    print(f"Medians of {given.rounds} rounds, after one to warm up; curves and tables included")
    with start(given.folder.resolve()) as other, start(ROOT) as this:
        for name, case in CASES.items():
            rounds = [(play(other, case), play(this, case)) for _ in range(1 + given.rounds)][1:]
            if len({it["games"] for pair in rounds for it in pair}) > 1:
                sys.exit(f"{name}: the games differ")
            print(f"{name} (identical games)")
            for clock in "wall", "cpu":
                old, new = (statistics.median(it[side][clock] for it in rounds) for side in (0, 1))
                print(f"  {clock:<5}{old:.3f} s to {new:.3f} s: {old / new:.2f} times")
            ratio = statistics.median(new["cpu"] / old["cpu"] for old, new in rounds)
            verdict = "met" if ratio <= MOST_SLOWDOWN else "MISSED"
            goal = f"at most {MOST_SLOWDOWN - 1:+.0%}: {verdict}"
            print(f"  cpu, round by round: {ratio - 1:+.0%}; {goal}")


if __name__ == "__main__":
    main()
