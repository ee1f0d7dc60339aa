"""A board's best scores, files and challenges keep the mechanics."""

import pytest

from coinrush_widget import Challenge, CoinRush, ConfigError, best_score, best_scores, presets
from coinrush_widget.core.store import transaction
from tests.rush.playing import everything, play_until_it_scores
from tests.rush.test_rule_switches import CHANGED

CONFIG = presets.RUSH.replace(**CHANGED)


def test_each_set_of_mechanics_has_its_own_best_score():
    board = CoinRush(CONFIG, seed=7)
    while not board.score:
        board.deal()
    assert [(it["config"], it["score"]) for it in best_scores()] == [(CONFIG, board.score)]
    assert best_score(presets.RUSH) == best_score(CONFIG.replace(flying=True)) == 0
    with transaction(write=False) as connection:  # What an older release reads.
        assert not connection.execute("SELECT * FROM scores WHERE rules_version = 1").fetchall()


def test_changing_a_mechanic_is_an_assist():
    board = CoinRush(seed=7)
    play_until_it_scores(board.game)
    board.flying = False
    assert (board.game.assists, best_scores()) == ({"rules"}, [])


@pytest.mark.parametrize("way", ["keep", "autosave"])
def test_a_saved_game_resumes_with_its_extra_moves_and_shown_deal(way, tmp_path):
    file = {way: tmp_path / "game.json"}
    board = CoinRush(CONFIG, seed=7, **file)
    board.deal()
    board.close()
    resumed = CoinRush(CONFIG, seed=7, **file).game
    assert everything(resumed) == everything(board.game)
    assert (resumed.moves_left, resumed.next_deal) == (6, board.game.next_deal)


def test_a_kept_game_is_not_resumed_under_other_mechanics(tmp_path):
    board = CoinRush(CONFIG, seed=7, keep=tmp_path / "game.json")
    board.deal()
    board.close()
    other = CoinRush(CONFIG, seed=7, flying=True, keep=tmp_path / "game.json")
    assert (other.flying, other.game.actions) == (True, ())


def test_a_challenge_fixes_its_mechanics():
    board = CoinRush(Challenge.from_code(Challenge(CONFIG, 7, "No flying").to_code()))
    with pytest.raises(ConfigError, match="fixed in a challenge"):
        board.configure(flying=True)
    board.new_game()
    assert (board.game.config, board.game.seed) == (CONFIG, 7)
