"""How often the 95% intervals of a comparison of people hold the true difference.

    python benchmarks/playtest_intervals.py [CLASSES]

The population is invented. Each person plays as one of six bots, so scores are as skewed as real
games' and a person's two games are related. Each has a pace, and a leniency in rating, too.
"""

import sys

import numpy as np
import pandas as pd

from coinrush_widget import lab, presets
from coinrush_widget.lab.results import groups

DESIGNS = presets.RUSH, presets.RUSH.replace(merge_threshold=8)
SKILLS = [(bot, moves) for bot in ("tidy", "planner") for moves in (2, 3, 4)]
GAMES_OF_A_SKILL = 500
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


def main() -> None:
    classes, chance = int(sys.argv[1]) if sys.argv[1:] else 1000, np.random.default_rng(0)
    a, b = population(chance)
    truth = groups.differences(a, b, [range(len(a))] * 2)["difference"]
    found = {}
    for size in 12, 30:
        for name, part in ARRANGEMENTS.items():
            alone = int(size * part)
            places, hits = [np.arange(size - alone), np.arange(alone, size)], []
            for _ in range(classes):
                people = chance.integers(len(a), size=size)
                sides = a.iloc[people[places[0]]], b.iloc[people[places[1]]]
                table = groups.differences(*sides, places)
                covers = truth.between(table["low"], table["high"]).astype(float)
                hits.append(covers.where(table[["low", "high"]].notna().all(axis=1)))
            found[f"{size} {name}"] = 100 * pd.DataFrame(hits).mean()
    print(f"Percent of the intervals that cover, in {classes:,} classes each:")
    print(pd.DataFrame(found).round(1).to_string())


if __name__ == "__main__":
    main()
