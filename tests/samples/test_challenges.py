"""Codes of version 1, and the record and the store that know challenges."""

import datetime
import shutil

from coinrush_widget import Challenge, CoinRush, Game, Puzzle, best_score, played_games
from coinrush_widget.rush import challenge
from coinrush_widget.rush.saved import daily, played
from tests.rush.playing import play_to_the_end
from tests.samples.test_tour_formats import SAMPLES, restore

CHALLENGE, RESULT, OTHER = (SAMPLES / "v1/codes.txt").read_text().split()
NEW_YEAR = datetime.date(2027, 1, 1)


def test_a_days_challenge_never_changes():
    assert Challenge.from_code(CHALLENGE) == Challenge.daily(NEW_YEAR)
    assert Challenge.daily(NEW_YEAR).to_code() == CHALLENGE


def test_a_result_as_a_code_and_as_a_record():
    for game in Game.from_code(RESULT), Game.load(SAMPLES / "v3/challenge.json"):
        assert (game.player, game.score, game.over) == ("李 Ada", 23300, True)
        assert game.to_code() == RESULT


def test_a_code_with_slots_colours_changes_and_an_undo():
    game = Game.from_code(OTHER)
    assert (game.seed, game.score, game.deals_left) == (2**64 - 1, 200, 199)
    assert (game.config.tier_colors, game.config.deal_batch_multiplier) == (("#000000",), 1.35)
    assert (game.assists, game.can_redo) == ({"rules", "slots", "undo"}, True)


def test_a_store_with_daily_results(home, monkeypatch):
    restore(home, "v3/store.sql")
    monkeypatch.setattr(challenge, "today", lambda: datetime.date(2027, 1, 2))
    assert daily.read_today() == (700, False, 1)
    assert best_score(challenge.DAILY_RULES) == 23300
    board = CoinRush(Challenge.daily())
    board.close()
    assert len(board.game.actions) == 11


def test_the_dailies_of_an_older_store_are_listed_and_the_streak_goes_on(home, monkeypatch):
    restore(home, "v3/store.sql")
    monkeypatch.setattr(challenge, "today", lambda: datetime.date(2027, 1, 2))
    assert [game.to_code() for game in played_games(challenge.DAILY_RULES)] == [RESULT]
    [row] = played.read_latest(9)
    assert (row.day, row.is_days_result, row.assists) == (NEW_YEAR, True, set())
    board = CoinRush(Challenge.daily())
    play_to_the_end(board.game)
    board.close()
    assert (len(played_games()), daily.read_today().streak) == (2, 2)


def test_a_store_and_a_keep_file_with_finished_games(home, tmp_path):
    restore(home, "v5/store.sql")
    board = CoinRush(
        Challenge.daily(NEW_YEAR), keep=shutil.copy(SAMPLES / "v2/kept-board.json", tmp_path)
    )
    board.redo()
    board.close()
    play = board._session.state["play"]
    assert (play["daily"], play["player"], play["assists"]) == ("counts", "李 Ada", [])
    assert [game.to_code() for game in played_games()] == [play["result"]["code"]]


def test_a_store_with_a_log_of_puzzles(home, monkeypatch):
    restore(home, "v6/store.sql")
    monkeypatch.setattr(challenge, "today", lambda: NEW_YEAR)
    board = CoinRush(Puzzle.get(1))
    board.close()
    puzzle, play = board._session.state["puzzle"], board._session.state["play"]
    assert (puzzle["isSolved"], puzzle["misses"], puzzle["hints"]) == (True, [0], 1)
    assert (play["today"]["streak"], play["puzzles"]["next"]) == (1, 2)


def test_reading_an_older_store_does_not_write_to_it(home):
    restore(home, "v2/store.sql")
    before = (home / "coinrush.sqlite3").read_bytes()
    assert daily.read_today() == (None, False, 0)
    assert (home / "coinrush.sqlite3").read_bytes() == before
