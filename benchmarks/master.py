"""The master's strength and speed: python -m benchmarks.master [strength speed rules ladder]"""

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

from coinrush_widget import GameConfig, bots, lab, presets
from coinrush_widget.rush.bots.master import master_for
from coinrush_widget.rush.game import timeline_of
from coinrush_widget.rush.history import turns_of

FRESH = 10**12  # Far from the seeds of the learning curve. Training draws 63-bit ones.
MECHANICS: list[dict[str, object]] = [
    {"flying": False},
    {"chain_bonus": 1},
    {"chain_bonus": 3},
    {"coins_minted": 1},
    {"coins_minted": 3},
    {"same_tier_only": True},
    {"chain_refund": True},
    {"saved_moves": 2},
    {"show_next_deal": True},
]


def median(config: GameConfig, bot: Any, games: int = 200) -> str:
    runs = lab.simulate(config, bot=bot, games=games, seed=FRESH, curves=False, progress=False)
    return f"{runs.bot} {runs.games['score'].median():,.0f}"


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def strength() -> None:
    for name in "rush", "classic":
        config = presets.BY_NAME[name]
        widths = [master_for(config).with_width(it) for it in (1, 4, 32)]
        print(name, *(median(config, it) for it in ["tidy", "planner", *widths]), sep="; ")


def speed() -> None:
    lab.train(presets.RUSH, games=20, progress=False)  # Compiles, or loads the cache.
    mine, seconds = timed(lambda: lab.train(presets.RUSH, progress=False))
    print(f"training: {seconds:.1f} s;", median(presets.RUSH, mine))
    game = lab.simulate(presets.RUSH, bot="planner", games=1, progress=False).replay(0)
    starts = [it.start for it in turns_of(timeline_of(game)) if it.start.position.unlocked == 15]
    hints = [timed(lambda it=it: bots.master(game.at(it.length)))[1] for it in starts]
    print(
        f"a hint with 15 slots: median {statistics.median(hints):.3f} s, worst {max(hints):.3f} s"
    )
    reviews = [timed(lambda: lab.review(game, judge="master", progress=False))[1] for _ in range(3)]
    print(f"a review: {min(reviews):.2f} s")


def rules() -> None:
    for change in MECHANICS:
        config = presets.RUSH.replace(**change)
        mine, seconds = timed(lambda config=config: lab.train(config, progress=False))
        players = (median(config, it, 100) for it in ("tidy", "planner", mine))
        print(change, f"{seconds:.0f} s", *players, sep="; ")


def ladder() -> None:
    for config in presets.RUSH, presets.RUSH.replace(flying=False):
        found, seconds = timed(lambda config=config: lab.ladder(config, progress=False))
        print(f"{found}\n{seconds:.0f} s")


if __name__ == "__main__":
    parts = {it.__name__: it for it in (strength, speed, rules, ladder)}
    for name in sys.argv[1:] or parts:
        parts[name]()
