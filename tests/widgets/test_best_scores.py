"""Which games on a board set a best score."""

import pytest

from coinrush_widget import CoinRush, Game, best_score, best_scores, bots, presets
from coinrush_widget.core import store
from tests.rush.playing import play_to_the_end, play_until_it_scores
from tests.widgets.view import shown


def scoring_board(**options):
    board = CoinRush(seed=7, **options)
    play_until_it_scores(board.game)
    return board


def test_a_score_counts_before_the_game_ends_and_for_its_own_rules_alone():
    board = scoring_board()
    board.new_game()
    assert shown(board)["play"]["best"] == best_score() == 100
    board.apply_preset("zen")
    assert shown(board)["play"]["best"] == best_score(presets.ZEN) == 0


@pytest.mark.parametrize(
    "assist",
    [
        CoinRush.undo,
        CoinRush.hint,
        lambda board: board.autoplay(speed=0.1),
        lambda board: (bots.tidy(board.game), board.deal()),
        lambda board: (bots.tidy(board.game), board.new_game()),
        lambda board: (board.configure(tier_count=5), board.configure(tier_count=7)),
    ],
)
def test_an_assisted_game_sets_no_best_score(assist):
    board = scoring_board()
    assist(board)
    assert (best_scores(), shown(board)["play"]["best"]) == ([], 0)


def test_given_slots_set_no_best_score(board):
    board.move(1, 0)
    assert (board.score, best_scores()) == (500, [])


def test_colours_are_not_rules():
    board = scoring_board(tier_colors=["#000000"])
    board.tier_colors = presets.COLORBLIND_COLORS
    assert best_score() == shown(CoinRush())["play"]["best"] == 100


def test_a_finished_games_score_stands_whatever_follows():
    board = scoring_board()
    final = play_to_the_end(board.game).score
    board.undo()
    assert best_score() == shown(board)["play"]["best"] == final


def test_a_resumed_game_is_the_same_game(tmp_path):
    scoring_board(autosave=tmp_path / "game.json").close()
    CoinRush(autosave=tmp_path / "game.json").undo()
    assert best_scores() == []


def test_a_game_played_before_it_is_shown_counts():
    CoinRush(play_until_it_scores(Game(seed=7)))
    assert best_score() == 100


@pytest.mark.parametrize("name", ["coinrush-home", "coinrush-home/coinrush.sqlite3"])
def test_an_unusable_file_warns_once_and_is_left_alone_until_it_is_gone(home, name, recwarn):
    obstacle = home.parent / name
    obstacle.parent.mkdir(exist_ok=True)
    obstacle.write_text("not a database, and not a folder")
    board = scoring_board()
    play_until_it_scores(board.game)
    store.flush()
    assert ["without statistics" in str(warning.message) for warning in recwarn] == [True]
    assert "coinrush.sqlite3" in shown(board)["play"]["problems"]["statistics"]
    assert obstacle.read_text() == "not a database, and not a folder"
    obstacle.unlink()
    board.deal()
    assert (best_score(), shown(board)["play"]["problems"]) == (board.score, {})


def claims(board):
    return shown(board)["play"]["setsBest"], shown(board)["play"]["isBest"]


def test_a_best_is_claimed_only_under_the_rules_that_were_played():
    board = scoring_board()
    assert claims(board) == (True, False)
    play_to_the_end(board.game)
    assert claims(board) == (True, True)
    board.merge_threshold = 9
    assert (claims(board), shown(board)["play"]["best"]) == ((True, False), 0)


def test_a_final_score_still_counts_after_undo_and_redo():
    board = scoring_board()
    play_to_the_end(board.game)
    board.undo()
    assert claims(board) == (False, False)
    board.redo()
    assert claims(board) == (True, True)


def test_a_board_takes_no_row_from_a_store_that_was_made_anew(home):
    first = scoring_board()
    store.flush()
    (home / "coinrush.sqlite3").unlink()
    second = scoring_board(score_multiplier=70)
    store.flush()
    play_until_it_scores(first.game)
    assert [row["score"] for row in best_scores()] == [first.score, second.score]


def test_a_relative_home_stays_where_it_was(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COINRUSH_HOME", f"relative-{tmp_path.name}")
    score = scoring_board().score
    (tmp_path / "elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert best_score() == score
