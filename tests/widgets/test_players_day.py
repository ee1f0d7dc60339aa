"""A kernel in UTC, where it is Wednesday, and a player in Los Angeles on Tuesday evening."""

import datetime

import pytest
from ipywidgets import Widget

from coinrush_widget import Challenge, CoinRush, Puzzle
from coinrush_widget.rush import challenge
from tests.rush.playing import play_to_the_end
from tests.widgets.test_challenges import play_state
from tests.widgets.view import View, shown

TUESDAY, WEDNESDAY = datetime.date(2027, 1, 12), datetime.date(2027, 1, 13)
LOS_ANGELES = -8 * 60


@pytest.fixture(autouse=True)
def start_kernel(monkeypatch):
    def start_kernel(hour):
        Widget.close_all()
        now = datetime.datetime(2027, 1, 13, hour, tzinfo=datetime.timezone.utc)
        monkeypatch.setattr(challenge, "_now", lambda: now)
        challenge.set_utc_offset(0)

    start_kernel(hour=3)
    return start_kernel


def seen_by_the_player(board):
    view = View(board)
    assert view.send("set_clock", minutes=LOS_ANGELES)["play"]["utcOffset"] == LOS_ANGELES
    return view


def test_the_dailies_and_the_streak_are_the_players(start_kernel):
    view = seen_by_the_player(CoinRush())
    assert view.send("open_puzzle", which="daily")["puzzle"]["day"] == str(TUESDAY)
    view.send("choose_game", mode="daily")
    play_to_the_end(view.widget.game)
    play = play_state(view.widget)
    assert (play["challenge"], play["daily"]) == (f"Daily {TUESDAY}", "counts")
    assert (Challenge.daily(), Puzzle.daily()) == (Challenge.daily(TUESDAY), Puzzle.daily(TUESDAY))

    start_kernel(hour=4)
    board = seen_by_the_player(CoinRush()).widget
    assert play_state(board)["today"] == play["today"]
    start_kernel(hour=17)
    board = seen_by_the_player(CoinRush()).widget
    assert play_state(board)["today"] == {"score": None, "isFinished": False, "streak": 1}


@pytest.mark.parametrize("date", [None, TUESDAY])
def test_boards_that_were_made_before_the_zone_was_known_show_the_players_day(date):
    board, puzzle = CoinRush(Challenge.daily(date), player="Ada"), CoinRush(Puzzle.daily(date))
    seen_by_the_player(board).send("deal")
    seen_by_the_player(puzzle)
    play = play_state(board)
    assert (play["challenge"], play["daily"]) == (f"Daily {TUESDAY}", "counts")
    assert (board.game.player, shown(puzzle)["puzzle"]["day"]) == ("Ada", str(TUESDAY))


def test_a_game_that_has_been_played_stays():
    board = CoinRush(Challenge.daily())
    board.deal()
    assert play_state(seen_by_the_player(board).widget)["challenge"] == f"Daily {WEDNESDAY}"


@pytest.mark.parametrize(("hour", "day", "actions"), [(4, TUESDAY, 1), (17, WEDNESDAY, 0)])
def test_a_kept_daily_resumes_that_evening_only(start_kernel, tmp_path, hour, day, actions):
    seen_by_the_player(CoinRush(Challenge.daily(), keep=tmp_path / "game.json")).send("deal")
    start_kernel(hour)
    board = seen_by_the_player(CoinRush(Challenge.daily(), keep=tmp_path / "game.json")).widget
    assert (play_state(board)["challenge"], len(board.game.actions)) == (f"Daily {day}", actions)


def test_a_clock_that_is_a_day_ahead_is_refused(view):
    assert view.refusal("set_clock", minutes=24 * 60) == "illegal"
    assert challenge.today() == WEDNESDAY
