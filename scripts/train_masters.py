"""Train the masters that ship in the package: python -m scripts.train_masters [rush] [classic]

Each takes a few minutes on two cores. Afterwards run `python -m benchmarks.master`, and update the
figures in docs/master.md.
"""

import sys

from coinrush_widget import lab
from coinrush_widget.rush.bots.master import SHIPPED, SHIPPED_FOLDER

GAMES = {"rush": 400_000, "classic": 80_000}

if __name__ == "__main__":
    for name in sys.argv[1:] or SHIPPED:
        master = lab.train(SHIPPED[name], seed=0, games=GAMES[name])
        master.save(SHIPPED_FOLDER / f"{name}.master")
        print(name, master, master.training.curve)
