"""How often the 95% intervals of a comparison of people hold the true difference.

    python -m benchmarks.playtest_intervals [CLASSES]

The population is invented. Each person plays as one of six bots, so scores are as skewed as real
games' and a person's two games are related. Each has a pace, and a leniency in rating, too.
"""

import sys

import numpy as np
import pandas as pd

from coinrush_widget import lab, presets
from coinrush_widget.lab.results import groups
from coinrush_widget.lab.results.measures import Floats, measures_for

DESIGNS = presets.RUSH, presets.RUSH.replace(merge_threshold=8)
SKILLS = [(bot, moves) for bot in ("tidy", "planner") for moves in (2, 3, 4)]
GAMES_OF_A_SKILL = 200
# The part of a class that plays only a, and again only b.
ARRANGEMENTS = {"paired": 0, "separate": 1 / 2, "mixed": 1 / 4}


def population(chance: np.random.Generator) -> list[pd.DataFrame]:
    """A table of games for each design, whose rows are the same people."""
    count, tables = len(SKILLS) * GAMES_OF_A_SKILL, []
    pace, leniency = chance.lognormal(1, 0.4, count), chance.normal(3, 0.7, count)
    for side, config in enumerate(DESIGNS):
        settings = {"games": GAMES_OF_A_SKILL, "seed": side * count, "progress": False}
        played = [lab.simulate(config, bot=it, moves_per_deal=n, **settings) for it, n in SKILLS]
        games = pd.concat([runs.games for runs in played], ignore_index=True)
        rating = (leniency + chance.normal(0.4 * side, 0.8, count)).round().clip(1, 5)
        games["rating"] = np.where(chance.random(count) < 0.05, np.nan, rating)
        games["seconds"] = pace * (games["moves"] + games["deals"])
        games.attrs = {}
        tables.append(games)
    return tables


def coverage(statistic: str, values: Floats, size: int, alone: int, classes: int) -> float:
    """The percent of classes whose interval holds the population's difference, if they get one."""
    chance, hits = np.random.default_rng([size, alone]), []
    centre = np.nanmedian if statistic == "median" else np.nanmean
    truth = centre(values[1]) - centre(values[0])
    for _ in range(classes):
        a, b = values[:, chance.integers(values.shape[1], size=size)]
        a[size - alone :] = b[:alone] = np.nan
        found = groups.difference(statistic, a, b)
        if not np.isnan(found.low + found.high):
            hits.append(found.low <= truth <= found.high)
    return 100 * float(np.mean(hits)) if hits else np.nan


def main() -> None:
    classes = int(sys.argv[1]) if sys.argv[1:] else 500
    sides = population(np.random.default_rng(0))
    rows = {
        name: (measure.statistic, [measure.values(games) for games in sides])
        for name, measure in measures_for(*sides).items()
    }
    for statistic, column in groups.OF_PEOPLE:
        rows[f"{statistic}_{column}"] = statistic, [games[column] for games in sides]
    found = {
        f"{size} {arrangement}": {
            name: coverage(statistic, np.array(values), size, int(size * part), classes)
            for name, (statistic, values) in rows.items()
        }
        for size in (12, 30)
        for arrangement, part in ARRANGEMENTS.items()
    }
    print(f"Percent of the intervals that cover, in {classes:,} classes each:")
    print(pd.DataFrame(found).round(1).to_string())


if __name__ == "__main__":
    main()
