"""How long a review takes, and how well two agree: python -m benchmarks.review"""

import statistics
import time

import pandas as pd

from coinrush_widget import Game, lab, presets

GAMES = 20


def games_of(bot: str) -> list[Game]:
    runs = lab.simulate(presets.RUSH, bot=bot, games=GAMES, progress=False)
    return [runs.replay(number) for number in range(GAMES)]


def measure_reviews(bot: str) -> None:
    games, seconds, agreements = games_of(bot), [], []
    others = [lab.review(game, seed=1, progress=False) for game in games]
    for game, other in zip(games, others, strict=True):
        start = time.perf_counter()
        review = lab.review(game, progress=False)
        seconds.append(time.perf_counter() - start)
        agreements.append(review.table["missed"].corr(other.table["missed"]))
    turns, r = statistics.median(len(it.table) for it in others), pd.Series(agreements)
    print(
        f"{bot}, {GAMES} Rush games of a median {turns:g} turns: "
        f"median {statistics.median(seconds):.2f} s, worst {max(seconds):.2f} s; "
        f"r of missed between two seeds: median {r.median():.2f}, least {r.min():.2f}"
    )


def main() -> None:
    for bot in "tidy", "planner":
        measure_reviews(bot)


if __name__ == "__main__":
    main()
