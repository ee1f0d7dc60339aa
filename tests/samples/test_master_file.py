"""A saved master of each format keeps playing the same games."""

from pathlib import Path

import pytest

from coinrush_widget import Game, Master, presets
from tests.samples.released import play_out


@pytest.mark.parametrize(
    ("name", "config", "then"),
    [
        ("v1/rush", None, ("dee615cb539a", 82300, 142)),
        ("v2/general", presets.TOWER, ("58807832d002", 84700, 76)),
        ("v2/own-points", None, ("da266f93a3b0", 33500000, 150)),
    ],
)
def test_a_saved_master_plays_the_same_game(name, config, then):
    master = Master.load(Path(__file__).parent / f"{name}.master").with_width(2)
    game = play_out(Game(config or master.config, seed=7), master)
    assert (master.id, game.score, len(game.actions)) == then
