"""Measure the lab's figures in one run, each part in a new process, and print them as a table."""

import argparse
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from .timing import CAN_PIN, ENVS, ROOT, ROUNDS, in_new_process

SIZES = (250_000, 500_000, 1_000_000)
FIRST_RESULT = "from coinrush_widget import lab; lab.simulate(progress=False)"


def report(name: str, figure: str, goal: str = "") -> None:
    print(f"  {name:<52}{figure:>18}  {goal}".rstrip(), flush=True)


def report_speed(name: str, steps_a_second: float) -> None:
    report(name, f"{steps_a_second / 1e6:.3f} M steps/s")


def report_ratio(name: str, ratio: float, least: float | None = None) -> None:
    goal = verdict(f"at least {least}", ratio >= least) if least else ""
    report(name, f"{ratio:.2f} times", goal)


def verdict(goal: str, met: bool) -> str:
    return f"{goal}: {'met' if met else 'MISSED'}"


def simulate() -> None:
    print("simulate at the defaults, tables included; a step is a move or a deal")
    speed = in_new_process("benchmarks.lab.simulation:speeds")
    report_speed("tidy, readable engine through simulate", speed["readable"])
    report_speed("tidy, readable engine in a bare loop", speed["bare_loop"])
    report_speed("tidy, compiled, one thread", speed["one_thread"])
    report_ratio("  against the readable engine", speed["one_thread"] / speed["readable"], 150)
    report_ratio("  against the bare loop", speed["one_thread"] / speed["bare_loop"], 150)
    report_speed("tidy, compiled, two threads", speed["two_threads"])
    report_ratio("  against one thread", speed["two_threads"] / speed["one_thread"], 1.7)
    report_speed("planner, one thread", speed["planner"])
    score = in_new_process("benchmarks.lab.simulation:median_scores")
    report("median score of 1,000 games, tidy", f"{score['tidy']:,.0f}")
    report("median score of 1,000 games, planner", f"{score['planner']:,.0f}")
    report_ratio("  against tidy", score["planner"] / score["tidy"], 1.5)


def environment(peers_python: str) -> None:
    cores = "pinned to one core" if CAN_PIN else "NOT PINNED, which this system can't do"
    print(f"{ENVS:,} games, random legal actions, observations and masks, {cores}")
    speed = in_new_process("benchmarks.lab.environment:speeds", one_core=True)
    report_speed("Coin Rush, compiled sampling included", speed["compiled_sampler"])
    report_speed("Coin Rush, NumPy sampling included", speed["numpy_sampler"])
    report_speed("Coin Rush, without sampling", speed["no_sampler"])

    def peer(function: str) -> Any:
        return in_new_process(
            f"benchmarks.lab.peers:{function}",
            python=peers_python,
            one_core=True,
            variables={"JAX_PLATFORMS": "cpu"},
        )

    found = peer("versions")
    if "pgx" in found:
        pgx = peer("pgx_speeds")
        print(f"  2048 in pgx {found['pgx']} on JAX {found['jax']}, compiled sampling included:")
        report_speed("  with resets", pgx["with_resets"])
        report_speed("  without resets", pgx["without_resets"])
        ours = speed["compiled_sampler"]
        report_ratio("  Coin Rush against it, both with resets", ours / pgx["with_resets"], 5)
        report_ratio("  Coin Rush against it without resets", ours / pgx["without_resets"], 5)
    if "open_spiel" in found:
        open_spiel = peer("open_spiel_speed")
        print(f"  2048 in OpenSpiel {found['open_spiel']}, game by game, sampling included:")
        report_speed("  from Python", open_spiel)
        report_ratio("  Coin Rush against it", speed["compiled_sampler"] / open_spiel)
    if missing := " ".join(name for name in ("pgx", "open_spiel") if name not in found):
        print(f"  Not measured: {missing}. In a virtual environment of their own, run")
        print(f"  `pip install {missing}`, and pass its interpreter as --peers-python.")
    print("  2048 is another game, so ratios against it are only indicative.")


def first_result() -> None:
    print("From starting Python to its exit, with the lab's import and 1,000 games between")
    with tempfile.TemporaryDirectory() as cache:
        variables, times = os.environ | {"NUMBA_CACHE_DIR": cache}, []
        for _ in range(1 + ROUNDS):
            start = time.perf_counter()
            subprocess.check_call([sys.executable, "-c", FIRST_RESULT], cwd=ROOT, env=variables)
            times.append(time.perf_counter() - start)
    warm = statistics.median(times[1:])
    report("cache cold, once", f"{times[0]:.2f} s")
    report("cache warm", f"{warm:.2f} s", verdict("at most 2", warm <= 2))


def scale() -> None:
    print("curves=False on all cores, once each; the peak is the whole process's resident memory")
    for games in SIZES:
        seconds, peak = in_new_process(
            "benchmarks.lab.simulation:seconds_and_peak_megabytes", games
        )
        report(f"{games:,} games", f"{seconds:.2f} s", f"{seconds / games * 1e6:.1f} µs a game")
        goal = verdict("under 500", peak < 500) if games == SIZES[-1] else ""
        report("  peak", f"{peak:.0f} MB", goal)


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "simulate": simulate,
        "environment": lambda: environment(os.fspath(Path(peers_python).absolute())),
        "first-result": first_result,
        "scale": scale,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.lab", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="some parts only")
    parser.add_argument(
        "--peers-python",
        default=sys.executable,
        help="an interpreter that has pgx and open_spiel (default: this one)",
    )
    arguments = parser.parse_args()
    peers_python = shutil.which(arguments.peers_python) or parser.error(
        f"--peers-python: there is no program at {arguments.peers_python}"
    )
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numba", "numpy", "gymnasium"))
    print(f"{platform.platform()}, {os.cpu_count()} cores")
    print(f"Python {platform.python_version()}, {libraries}; medians of {ROUNDS} rounds")
    for name in arguments.only:
        print()
        parts[name]()


if __name__ == "__main__":
    main()
