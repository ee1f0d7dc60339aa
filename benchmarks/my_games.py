"""What My games costs with 10,000 stored games. Run: python benchmarks/my_games.py"""

import os
import statistics
import tempfile
import time
from collections.abc import Callable

from coinrush_widget import Game, bots, played_games, presets
from coinrush_widget.core import store
from coinrush_widget.rush.game import timeline_of
from coinrush_widget.rush.saved import played
from coinrush_widget.rush.widget.my_games import GAMES_PER_PAGE, read_page

GAMES = 10_000
SAMPLES = 20


def store_a_game() -> None:
    game = Game(presets.RUSH, seed=7)
    while not game.over:
        if game.moves_left and (move := bots.tidy(game)):
            game.move(*move)
        else:
            game.deal()
    played.keep_game("first", "2027-01-01T00:00:00+00:00", timeline_of(game), replaces=False)


def copy_the_game() -> None:
    with store.transaction(write=True) as connection:
        connection.executemany(
            "INSERT INTO games SELECT :number, score, "
            "strftime('%Y-%m-%dT%H:%M:%S+00:00', ended_at, :number || ' hours'), "
            "rules_version, rules, seed, title, assists, game FROM games WHERE identity = 'first'",
            ({"number": number} for number in range(1, GAMES)),
        )


def report(name: str, work: Callable[[], object]) -> None:
    seconds = []
    for _ in range(SAMPLES):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    print(f"{name}: {statistics.median(seconds) * 1000:.1f} ms")


def read_after_another_kernel() -> None:
    """A file that another kernel has written is checked whole before it is read."""
    os.utime(store.database_path())
    read_page(0, presets.RUSH)


def main() -> None:
    store_a_game()
    report("played_games(), for each game", played_games)
    copy_the_game()
    print(f"{played.count_games():,} games: {store.database_path().stat().st_size / 1e6:.1f} MB")
    report("The first page", lambda: read_page(0, presets.RUSH))
    report("The last page", lambda: read_page(GAMES // GAMES_PER_PAGE, presets.RUSH))
    report("The first page, after another kernel's write", read_after_another_kernel)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["COINRUSH_HOME"]:
        main()
