"""A master that was saved in format 1 keeps playing the same games."""

from pathlib import Path

from coinrush_widget import Game, Master


def test_a_saved_master_plays_the_same_game():
    master = Master.load(Path(__file__).with_name("v1") / "rush.master").with_width(2)
    game = Game(master.config, seed=7)
    while not game.over:
        move = master(game)
        game.move(*move) if move else game.deal()
    assert (master.id, game.score, len(game.actions)) == ("dee615cb539a", 82300, 142)
