"""A record, a `keep` file and a store that one sitting with the release 6d3ff43 left behind."""

import shutil

from coinrush_widget import Challenge, CoinRush, Game, best_score, played_games
from tests.samples.calls_6d3ff43 import MIXED, eventful_game, finished_challenge
from tests.samples.released import SAMPLES, describe
from tests.samples.test_tour_formats import restore


def test_a_record_with_mechanics():
    assert describe(Game.load(SAMPLES / "6d3ff43/game.json")) == describe(eventful_game())


def test_a_finished_challenge_and_a_second_try(home, tmp_path):
    restore(home, "6d3ff43/store.sql")
    assert [game.to_code() for game in played_games()] == [finished_challenge().to_code()]
    assert best_score(MIXED) == 94900
    kept = shutil.copy(SAMPLES / "6d3ff43/kept-board.json", tmp_path)
    board = CoinRush(Challenge(MIXED, 7, "Week 4"), player="李 Ada", keep=kept)
    game = board.game
    board.close()
    assert (len(game.actions), game.score, game.player) == (6, 5500, "李 Ada")
