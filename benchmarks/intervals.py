"""How often the curves' 95% intervals hold the true value: python -m benchmarks.intervals

The truth is that of 100,000 games of the tidy bot, of which small samples are then drawn.
"""

import numpy as np

from coinrush_widget import GameConfig, lab
from coinrush_widget.lab.results import measures
from coinrush_widget.lab.results.differences import difference

POPULATION, CAP, SAMPLES = 100_000, 70, 500
SCORE_DEALS, HAZARD_DEALS = (20, 40, 60), (50, 54, 58)


def main() -> None:
    configs = GameConfig(), GameConfig(merge_threshold=8)
    sides = [lab.simulate(config, games=POPULATION, max_deals=CAP) for config in configs]
    a, b = (measures.scores_by_deal(runs.games, runs.curves, CAP) for runs in sides)
    games, measure = sides[0].games[["deals", "censored"]], measures.MEASURES["median_score"]
    true_hazard = sides[0].hazard()["hazard"]
    medians_a, medians_b = np.median(a, axis=1), np.median(b, axis=1)
    for size in 30, 200:
        held: dict[str, list[bool]] = {"median": [], "difference": [], "hazard": []}
        for first in range(0, SAMPLES * size, size):
            sample = slice(first, first + size)
            for row in (deal - 1 for deal in SCORE_DEALS):
                pair = {"score": a[row, sample]}, {"score": b[row, sample]}
                _, low, high = measure.estimate(pair[0])
                held["median"].append(low <= medians_a[row] <= high)
                _, low, high = difference(measure, *pair)
                held["difference"].append(low <= medians_b[row] - medians_a[row] <= high)
            hazard = measures.hazard(games[sample], CAP).loc[list(HAZARD_DEALS)].dropna()
            held["hazard"] += list(true_hazard[hazard.index].between(hazard["low"], hazard["high"]))
        print(f"{size} games:", *(f"{name} {np.mean(hits):.1%}" for name, hits in held.items()))


if __name__ == "__main__":
    main()
