"""Challenges on a board: choosing a game, the result, and the day's first attempt."""

import datetime
import sqlite3
from unittest import mock

import pytest
from traitlets import TraitError

from coinrush_widget import (
    Challenge,
    CoinRush,
    ConfigError,
    Game,
    Playground,
    best_score,
    played_games,
    presets,
)
from coinrush_widget.core import store
from coinrush_widget.rush.saved import daily
from tests.rush.playing import play_tidily, play_to_the_end
from tests.widgets.view import View, shown

WEEK_3 = Challenge(presets.RUSH, seed=7, title="Week 3")


def play_state(board):
    store.flush()
    return shown(board)["play"]


def test_a_challenges_rules_are_fixed_and_play_again_repeats_it():
    board = CoinRush(WEEK_3, player="Ada", tier_colors=["#000000"])
    with pytest.raises(TraitError, match="fixed"):
        board.move_limit = None
    board.deal()
    View(board).send("new_game")
    assert (board.game.seed, board.game.player, board.game.actions) == (7, "Ada", ())
    assert (play_state(board)["challenge"], board.tier_colors) == ("Week 3", ("#000000",))
    board.new_game(seed=8)
    board.move_limit = None
    assert play_state(board)["challenge"] is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"seed": 1}, "not both"), ({"move_limit": 9}, "fixed"), ({"game": None}, "player goes with")],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ConfigError, match=message):
        CoinRush(**{"game": WEEK_3, "player": "Ada"} | arguments)


def test_the_result_has_a_signed_code_and_the_earlier_best():
    board = CoinRush(WEEK_3)
    earlier = play_to_the_end(board.game).score
    board.new_game()
    play_tidily(board.game, deals=200)
    result = View(board).send("sign", player=" 爱达 ")["play"]["result"]
    assert result["earlierBest"] == earlier
    handed_in = Game.from_code(result["code"])
    assert (handed_in.player, handed_in.score, handed_in.assists) == ("爱达", board.score, set())


@pytest.mark.parametrize(("mode", "rules"), [("rush", presets.RUSH), ("endless", presets.CLASSIC)])
def test_a_mode_keeps_the_colours(mode, rules):
    board = CoinRush(presets.ZEN, tier_colors=["#000000"])
    View(board).send("choose_game", mode=mode)
    assert board.game.config == rules.replace(tier_colors=["#000000"])


def test_a_pasted_code_starts_a_challenge_or_shows_a_game_that_sets_no_best(board, view):
    game = board.game
    assert view.send("open_code", code=WEEK_3.to_code()[:-1])["codeError"] == "short"
    assert board.game is game
    assert view.send("open_code", code=WEEK_3.to_code())["play"]["challenge"] == "Week 3"
    theirs = play_tidily(WEEK_3.start("Bo"), deals=200)
    view.send("open_code", code=theirs.to_code())
    assert (board.score, best_score(presets.RUSH)) == (theirs.score, 0)
    view.send("new_game")
    assert (board.game.seed, board.game.player) == (7, None)


@pytest.mark.usefixtures("go_to_day")
def test_the_first_attempt_resumes_until_it_ends_and_later_ones_are_practice():
    board = CoinRush(Challenge.daily(), player="Ada")
    view = View(board)
    board.deal()
    board.hint()
    view.send("choose_game", mode="rush")
    view.send("choose_game", mode="daily")
    assert (len(board.game.actions), board.game.assists) == (1, {"hint"})
    board.deal()
    board.new_game()
    board.deal()
    assert play_state(board)["daily"] == "practice"
    assert CoinRush(Challenge.daily(), player="Bo").game.actions == ()

    resumed = CoinRush(Challenge.daily())
    assert (len(resumed.game.actions), resumed.game.player) == (2, "Ada")
    result = {"score": play_tidily(resumed.game, 200).score, "isFinished": True, "streak": 1}
    resumed.undo()
    assert (play_state(resumed)["daily"], play_state(resumed)["today"]) == ("counts", result)
    later = CoinRush(Challenge.daily())
    play_to_the_end(later.game)
    assert (play_state(later)["daily"], play_state(later)["today"]) == ("practice", result)


def test_the_streak_counts_days_that_were_begun_on_time(go_to_day):
    def streak_on(day):
        go_to_day(day)
        return play_state(CoinRush())["today"]["streak"]

    play_to_the_end(CoinRush(Challenge.daily()).game)
    go_to_day(11)
    late = Challenge.daily()
    CoinRush(late).deal()
    go_to_day(12)
    play_to_the_end(CoinRush(late).game)
    assert (streak_on(12), streak_on(13)) == (2, 0)
    missed = CoinRush(Challenge.daily(datetime.date(2027, 1, 12)))
    play_to_the_end(missed.game)
    assert (play_state(missed)["daily"], streak_on(13)) == ("practice", 0)


@pytest.mark.usefixtures("go_to_day")
def test_of_two_boards_on_one_day_the_first_to_play_counts():
    first, second = CoinRush(Challenge.daily()), CoinRush(Challenge.daily())
    first.deal()
    play_to_the_end(second.game)
    assert [play_state(it)["daily"] for it in (first, second)] == ["counts", "practice"]


def test_a_deal_sent_before_finish_could_show_does_not_end_the_game():
    board = CoinRush(deal_limit=2)
    view, seen = View(board), shown(board)["revision"]
    assert [view.refusal("deal", seen=seen) for _ in range(2)] == [None, "unwarned"]
    assert view.send("deal")["over"]


def test_looking_at_a_finished_game_does_not_use_up_the_day():
    theirs = play_to_the_end(Challenge.daily().start("Grace")).to_code()
    seen = play_state(CoinRush(Game.from_code(theirs)))
    assert (seen["daily"], seen["today"]["score"]) == ("practice", None)
    assert play_state(CoinRush(Challenge.daily(), player="Ada"))["daily"] == "counts"


@pytest.mark.usefixtures("go_to_day")
def test_a_daily_that_ends_while_the_disk_is_full_is_stored_on_closing(recwarn):
    board = CoinRush(Challenge.daily())
    full = sqlite3.OperationalError("database or disk is full")
    with mock.patch("sqlite3.connect", side_effect=full):
        score = play_to_the_end(board.game).score
        assert "disk is full" in play_state(board)["problems"]["statistics"]
    board.close()
    assert (daily.read_today(), best_score(board.game.config)) == ((score, True, 1), score)
    assert [game.score for game in played_games()] == [score]
    assert ["without statistics" in str(it.message) for it in recwarn] == [True]


def test_new_seed_leaves_a_challenge_and_unlocks_the_rules():
    playground = Playground(WEEK_3, forecast=False)
    playground.board.deal()
    box = playground._panel.seed
    box.new_seed.click()
    box.confirm.click()
    playground.move_limit = None
    assert playground.board.game.seed != WEEK_3.seed
    assert play_state(playground.board)["challenge"] is None
