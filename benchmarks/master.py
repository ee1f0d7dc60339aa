"""The master's strength and speed: python -m benchmarks.master [PART...]

The parts are presets, widths, speed, ladder, rules and taught. The last trains a master for each of
40 configs, which can take an hour.
"""

import statistics
import sys
import time
from collections.abc import Callable
from random import Random
from typing import Any

from coinrush_widget import Game, GameConfig, Master, bots, lab
from coinrush_widget.presets import BY_NAME, CLASSIC, RUSH
from scripts.random_rules import random_rules

FRESH = 10**12  # Far from the seeds of the learning curve. Training draws 63-bit ones.
CONFIGS, GAMES = 40, 60


def play(config: GameConfig, bot: Any, games: int, **options: Any) -> lab.Runs:
    return lab.simulate(
        config, bot=bot, games=games, seed=FRESH, curves=False, progress=False, **options
    )


def median(config: GameConfig, bot: Any, games: int, **options: Any) -> float:
    return float(play(config, bot, games, **options).games["score"].median())


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def unseen_configs(seed: str = "benchmark") -> list[GameConfig]:
    """Drawn as training's are, from another seed. Every second one has own tables."""
    random, found = Random(seed), {RUSH: None, CLASSIC: None}
    while len(found) < 2 + CONFIGS:
        found[random_rules(random, with_tables=len(found) % 2 == 1)[0]] = None
    return list(found)[2:]


def presets() -> None:
    for name, config in BY_NAME.items():
        for bot in "tidy", "planner", "expert":
            runs = play(config, bot, 300)
            games, chains = runs.games, runs.summary().loc["chains_per_deal", "estimate"]
            print(
                f"{name}, {bot}: {games['score'].median():,.0f} in {games['deals'].median():.0f} "
                f"deals and {games['moves'].median():.0f} moves, {chains:.2f} chains a deal, "
                f"{(games['deals'] == runs.config.deal_limit).mean():.0%} get every deal"
            )


def widths() -> None:
    for name in "rush", "classic":
        players = "tidy", "planner", *map(Master.general().with_width, (1, 4, 32))
        print(name, *(f"{median(BY_NAME[name], it, 500):,.0f}" for it in players), sep="; ")


def over(rivals: Callable[[GameConfig], list[Any]], configs: list[GameConfig]) -> None:
    """Print the master's median score as a multiple of the best rival's."""
    ratios = []
    for config in configs:
        general, *others = (max(1, median(config, it, GAMES)) for it in ("master", *rivals(config)))
        ratios.append(general / max(others))
        print(f"{ratios[-1]:.2f}", end=" ", flush=True)
    print(
        f"\nno worse in {sum(it >= 1 for it in ratios)} of {len(ratios)}; "
        f"median {statistics.median(ratios):.2f}, least {min(ratios):.2f}"
    )


def rules() -> None:
    """Compare the master with the hand-made bots, under two sets of configs."""
    # The first set guided the net's design, so only the second is a fair test.
    for configs in unseen_configs(), unseen_configs("held out"):
        over(lambda _: ["tidy", "planner"], configs)


def taught() -> None:
    """The rules with the shortest games go first, since they train fastest."""
    configs = sorted(unseen_configs(), key=lambda it: play(it, "expert", 4).games["moves"].sum())
    over(lambda config: [lab.train(config, progress=False)], configs)


def speed() -> None:
    lab.train(RUSH, games=20, progress=False)  # Compiles, or loads the cache.
    mine, seconds = timed(lambda: lab.train(RUSH, progress=False))
    print(f"training: {seconds:.1f} s, for a median of {median(RUSH, mine, 500):,.0f}")
    hints = []
    for config in unseen_configs():
        # Two thirds through a game of tidy's, so that the master has not yet met these rules.
        game = play(config, "tidy", 1).replay(0)
        game = Game(config, slots=game.at(len(game.actions) * 2 // 3).slots)
        hints.append(timed(lambda game=game: bots.master(game))[1])
    print(
        f"a first hint, 15 slots: median {statistics.median(hints):.2f} s, worst {max(hints):.2f} s"
    )


def ladder() -> None:
    for change in {}, {"flying": False}, {"chain_bonus": 1}, {"show_next_deal": True}:
        found, seconds = timed(lambda it=change: lab.ladder(RUSH.replace(**it), progress=False))
        print(f"{change}: {found.depth:.1f} ({found.low:.1f} to {found.high:.1f}), {seconds:.0f} s")


if __name__ == "__main__":
    parts = {it.__name__: it for it in (presets, widths, speed, ladder, rules, taught)}
    for name in sys.argv[1:] or parts:
        parts[name]()
