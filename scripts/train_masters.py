"""Train the masters that ship in the package: python -m scripts.train_masters [rush] [classic]

Each takes a few minutes on two cores. Afterwards run `python -m benchmarks.master`, and update the
figures in docs/master.md and the medals in rush/medals.py.
"""

import sys

from coinrush_widget.lab.running.workers import Workers
from coinrush_widget.lab.training import teach
from coinrush_widget.rush.bots.master import SHIPPED, SHIPPED_FOLDER

GAMES = {"rush": 400_000, "classic": 80_000}

if __name__ == "__main__":
    for name in sys.argv[1:] or SHIPPED:
        games = GAMES[name]
        rate = 2e-5 * (12_000 / games) ** 0.3  # A longer training can afford smaller steps.
        master = teach(SHIPPED[name], 0, games, Workers(2), lambda _progress: None, rate)
        master.save(SHIPPED_FOLDER / f"{name}.master")
        print(name, master, master.training.curve)
