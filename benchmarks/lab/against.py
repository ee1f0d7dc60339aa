"""Time the compiled bots against another checkout: python -m benchmarks.lab.against FOLDER

Each side has a process of its own. They take turns, and their games must be identical.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

from .timing import ROOT

# It reads `simulate`'s arguments line by line. Only what every release has is used.
PLAYER = """
import hashlib, json, sys, time
from coinrush_widget import lab

for line in sys.stdin:
    wall, cpu = time.perf_counter(), time.process_time()
    runs = lab.simulate(progress=False, **json.loads(line))
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    games = runs.games[["seed", "score", "level", "deals", "merges", "best_chain", "moves", "over"]]
    columns = [table[name] for table in (games, runs.curves) for name in table]
    digest = hashlib.sha256(b"".join(column.to_numpy().tobytes() for column in columns))
    print(json.dumps({"wall": wall, "cpu": cpu, "games": digest.hexdigest()}), flush=True)
"""

CASES = {
    "10,000 tidy games, one thread": {"games": 10_000, "threads": 1},
    "10,000 tidy games, two threads": {"games": 10_000, "threads": 2},
    "200 planner games, one thread": {"bot": "planner", "games": 200, "threads": 1},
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


if __name__ == "__main__":
    main()
