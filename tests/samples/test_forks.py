"""A fork, as a record of version 3 and a code of version 1."""

from coinrush_widget import Game
from tests.samples.test_tour_formats import SAMPLES


def test_a_fork_keeps_its_deals():
    code = (SAMPLES / "v1/fork-code.txt").read_text()
    for game in Game.load(SAMPLES / "v3/fork.json"), Game.from_code(code):
        assert (game.score, game.slots[0], game.assists) == (5200, (4, 4, 1, 1, 1, 1, 1), {"fork"})
