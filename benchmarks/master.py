"""The master's strength and speed: python -m benchmarks.master [presets widths rules speed ladder]

`rules` trains a master for each of 40 configs, which takes a quarter of an hour.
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
CONFIGS, GAMES, MAX_DEALS = 40, 60, 100


def play(config: GameConfig, bot: Any, games: int, **options: Any) -> lab.Runs:
    return lab.simulate(
        config, bot=bot, games=games, seed=FRESH, curves=False, progress=False, **options
    )


def median(config: GameConfig, bot: Any, games: int, **options: Any) -> float:
    return float(play(config, bot, games, **options).games["score"].median())


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def unseen_configs() -> list[GameConfig]:
    """Drawn as training's are, from another seed. Every second one has own tables."""
    random, found = Random("benchmark"), {RUSH: None, CLASSIC: None}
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


def rules() -> None:
    over_hand_made, over_taught = [], []
    for number, config in enumerate(unseen_configs()):
        taught = lab.train(config, progress=False)
        tidy, planner, general, own = (
            max(1, median(config, it, GAMES, max_deals=MAX_DEALS))
            for it in ("tidy", "planner", "master", taught)
        )
        over_hand_made.append(general / max(tidy, planner))
        over_taught.append(general / own)
        print(number, f"{over_hand_made[-1]:.2f}", f"{over_taught[-1]:.2f}", flush=True)
    for name, ratios in (
        ("the better of tidy and the planner", over_hand_made),
        ("taught", over_taught),
    ):
        print(
            f"against {name}: no worse in {sum(it >= 1 for it in ratios)} of {CONFIGS}; "
            f"median {statistics.median(ratios):.2f}, least {min(ratios):.2f}"
        )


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
    parts = {it.__name__: it for it in (presets, widths, speed, ladder, rules)}
    for name in sys.argv[1:] or parts:
        parts[name]()
