"""Measure City Tour's stages with the lab: python -m scripts.tour_difficulty [folder of cities]

It prints the table of docs/city-tour.md and, for the built-in cities, redraws its picture.
"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

from coinrush_widget import Game, lab
from coinrush_widget.tour.city import load_cities
from coinrush_widget.tour.stages import Stage, Tally, tidy_tally

PICTURE = Path(__file__).parent.parent / "docs" / "images" / "tour-difficulty.png"
GAMES, MOVES_PER_DEAL, FIRST_SEED = 400, 4, 1_000_000


def judge(played: Game, stage: Stage) -> Tally:
    game = played.at(0)
    tally = Tally().after(game.opening_events, stage)
    while not tally.outcome:
        tally = tally.after(game.redo(), stage)
    return tally


def hurried_tallies(stage: Stage, games: int = GAMES) -> list[Tally]:
    """The stage's rules and goal on other seeds, for a bot with a move budget."""
    runs = lab.simulate(
        stage.config,
        games=games,
        seed=FIRST_SEED,
        moves_per_deal=MOVES_PER_DEAL,
        max_deals=stage.deals + 1,  # There are moves after the last deal, and one more loses.
        curves=False,
        progress=False,
    )
    return [judge(runs.replay(game), stage) for game in range(games)]


def measure(stage: Stage) -> dict[str, object]:
    own = tidy_tally(stage)
    return {
        "lost": pd.Series([it.outcome == "lost" for it in hurried_tallies(stage)]).mean(),
        "own seed": own.outcome,
        "spare deals": stage.deals - own.deals,
        "moves": own.moves,
        "tiers seen": len(own.tiers),
    }


def draw(table: pd.DataFrame) -> None:
    _, ax = plt.subplots(figsize=(7, 3.2), layout="constrained")
    by_city = table.groupby("city", sort=False)["lost"].mean()
    ax.plot(by_city.index, 100 * by_city, color="#0B6E66", label="Mean of the city")
    places = [place + offset for place in range(len(by_city)) for offset in (-0.2, 0, 0.2)]
    ax.scatter(places, 100 * table["lost"], color="#D97B00", label="Stage")
    ax.set(ylim=(0, 100), ylabel="Runs lost (%)")
    ax.set_title(f"Tidy bot at {MOVES_PER_DEAL} moves a deal, {GAMES} seeds for each stage")
    ax.legend(frameon=False)
    plt.savefig(PICTURE, dpi=100)


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    table = pd.DataFrame(
        {"city": city.name.en, "stage": number} | measure(stage)
        for city in load_cities(folder)
        for number, stage in enumerate(city.stages, 1)
    )
    print(table.to_string(index=False, formatters={"lost": "{:.0%}".format}))
    if folder is None:
        draw(table)


if __name__ == "__main__":
    main()
