"""What own rules cost the compiled bots: python -m benchmarks.own_rules"""

import statistics
import time
from random import Random

from coinrush_widget import GameConfig, lab, presets
from scripts.random_rules import TABLE_MAKERS

CONFIGS = 20


def seconds_per_step(config: GameConfig, bot: str, games: int) -> float:
    """The best of three rounds."""
    seconds = []
    for _ in range(3):
        began = time.process_time()
        played = lab.simulate(config, bot=bot, games=games, threads=1, progress=False).games
        seconds.append(time.process_time() - began)
    return min(seconds) / (played["moves"] + played["deals"]).sum()


if __name__ == "__main__":
    random = Random(0)
    configs = [
        presets.RUSH.replace(**{name: make(random) for name, make in TABLE_MAKERS.items()})
        for _ in range(CONFIGS)
    ]
    for bot, games in ("tidy", 4000), ("planner", 100):
        usual = seconds_per_step(presets.RUSH, bot, games)
        ratios = [seconds_per_step(it, bot, games) / usual for it in configs]
        print(
            f"{bot}, with all six tables drawn at random: a step takes a median of "
            f"{statistics.median(ratios):.2f} times as long as in Rush, at most {max(ratios):.2f}"
        )
