"""A playtest on a board: its times and its rating, and all the ways in which they are kept."""

from dataclasses import replace

import pytest
from ipywidgets import Widget

from coinrush_widget import Challenge, CoinRush, Game, played_games, presets
from coinrush_widget.site.browser import games as site
from tests.rush.playing import play_to_the_end
from tests.widgets.test_challenges import play_state
from tests.widgets.test_my_games import key_of, listed, opened
from tests.widgets.view import View, shown

PLAYTEST = Challenge(presets.RUSH.replace(deal_limit=2), seed=7, title="A", playtest=True)
PLAIN = replace(PLAYTEST, playtest=False)


def finish(board):
    view = View(board)
    view.send("deal", seconds=2.5)
    view.send("deal", seconds=4)
    assert board.over
    return view


def kept(game):
    return game.seconds, game.rating, game.player


def on_card(board):
    return Game.from_code(play_state(board)["result"]["code"])


def test_undone_moves_count_toward_the_next_action_and_a_cells_have_no_time():
    board = CoinRush(PLAYTEST)
    view = View(board)
    board.move(*board.game.legal_moves()[0])
    assert play_state(board)["playtest"] == "untimed"
    source, target = board.game.legal_moves()[0]
    assert view.send("move", source=source, target=target, seconds=1)["play"]["playtest"] == "timed"
    view.send("undo", seconds=2)
    view.send("redo", seconds=0.5)
    assert board.game.seconds == (None, 3.5)
    view.send("undo", seconds=1)
    view.send("deal", seconds=0)
    assert board.game.seconds == (None, 4.5)


@pytest.mark.parametrize("seconds", [-1, "1", True, float("nan"), float("inf")])
def test_a_bad_time_is_refused(seconds):
    board = CoinRush(PLAYTEST)
    assert (View(board).refusal("deal", seconds=seconds), board.game.actions) == ("illegal", ())


def test_other_games_keep_no_time_and_ask_nothing():
    board = CoinRush(PLAIN)
    assert finish(board).refusal("rate", rating=3) == "illegal"
    play = play_state(board)
    assert "playtest" not in play
    assert "rating" not in play["result"]
    assert play["result"]["code"] == play_to_the_end(PLAIN.start()).to_code()


def test_only_ones_own_playtest_is_rated_and_the_answer_can_be_taken_back():
    board = CoinRush(PLAYTEST)
    view = finish(board)
    assert play_state(board)["result"]["rating"] is None
    assert [view.refusal("rate", rating=rating) for rating in (5, 6)] == [None, "illegal"]
    code = on_card(board).to_code()
    view.send("rate", rating=None)
    assert [game.rating for game in (on_card(board), *played_games())] == [None, None]
    view.send("open_code", code=code)
    assert (view.refusal("rate", rating=1), board.game.rating) == ("illegal", 5)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("file", ["keep", "autosave"])
def test_times_and_rating_outlast_each_run_of_the_cell(file, restarts, tmp_path):
    def run_cell():
        if restarts:
            Widget.close_all()
        return CoinRush(PLAYTEST, **{file: tmp_path / "game.json"})

    View(run_cell(), "1").send("deal", seconds=2.5)
    View(run_cell(), "2").send("deal", seconds=4)
    View(run_cell(), "3").send("rate", rating=4)
    View(run_cell(), "4").send("sign", player="Ada")
    board = run_cell()
    games = board.game, on_card(board), *played_games()
    assert [kept(game) for game in games] == [((2.5, 4), 4, "Ada")] * 3


def test_the_first_ends_times_stand_and_take_a_later_rating():
    board = CoinRush(PLAYTEST)
    view = finish(board)
    view.send("undo", seconds=1)
    view.send("redo", seconds=1)
    view.send("rate", rating=2)
    assert (kept(on_card(board)), on_card(board).assists) == (((2.5, 4), 2, None), set())


@pytest.mark.parametrize("plays_again", [False, True])
def test_a_listed_playtest_is_rated_and_signed(plays_again):
    board = CoinRush(PLAYTEST)
    view = finish(board)
    if plays_again:
        view.send("new_game")
    [row] = listed(view)["games"]
    assert opened(view, row)["rating"] is None
    view.send("rate_played", **key_of(row), rating=3)
    result = view.send("sign_played", **key_of(row), player="Ada")["play"]["openedGame"]["result"]
    games = Game.from_code(result["code"]), *played_games()
    assert [kept(game) for game in games] == [((2.5, 4), 3, "Ada")] * 2
    assert board.game.rating == (None if plays_again else 3)


def test_an_older_copy_that_is_resumed_leaves_the_stored_rating(tmp_path):
    path = tmp_path / "game.json"
    view = finish(CoinRush(PLAYTEST, player="Ada", keep=path))
    unrated = path.read_bytes()
    view.send("rate", rating=4)
    Widget.close_all()
    path.write_bytes(unrated)
    assert CoinRush(PLAYTEST, player="Ada", keep=path).over
    assert [game.rating for game in played_games()] == [4]


def test_a_cell_that_becomes_a_playtest_starts_one(tmp_path):
    CoinRush(PLAIN, keep=tmp_path / "game.json").deal()
    state = shown(CoinRush(PLAYTEST, keep=tmp_path / "game.json"))
    assert (state["play"]["playtest"], len(state["earlier"]["plays"])) == ("untimed", 1)


def test_a_link_to_a_playtest_shows_only_that_playtests_result():
    def visit(challenge):
        Widget.close_all()
        return site.show("rush", "en", challenge.to_code())

    finish(visit(PLAIN))
    view = finish(visit(PLAYTEST))
    view.send("rate", rating=4)
    view.send("new_game")
    assert kept(on_card(visit(PLAYTEST))) == ((2.5, 4), 4, None)
    assert kept(on_card(visit(PLAIN))) == ((None, None), None, None)
