"""Finished games: which are kept, that a result is fixed, and the list of them."""

import datetime
import json

import pytest
from ipywidgets import Widget

from coinrush_widget import Challenge, CoinRush, Game, RecordError, bots, played_games, presets
from coinrush_widget.core import codes, store
from coinrush_widget.rush import challenge
from coinrush_widget.rush.saved import daily, played
from coinrush_widget.rush.widget import my_games
from tests.rush.playing import play_tidily, play_to_the_end
from tests.widgets.test_challenges import WEEK_3, play_state
from tests.widgets.view import View, shown

SHORT = presets.RUSH.replace(deal_limit=2)


def finished(*arguments, **options):
    board = CoinRush(*arguments, **options)
    play_to_the_end(board.game)
    return board


def listed(view, page=0):
    view.send("list_games", page=page)
    return play_state(view.widget)["myGames"]


def opened(view, row):
    return view.send("open_played", **key_of(row))["play"]["openedGame"]["result"]


def key_of(row):
    return {"identity": row["identity"], "score": row["score"]}


def play_to_another_end(board):
    first = board.score
    while board.game.can_undo:
        board.undo()
    assert play_tidily(board.game, deals=200).score != first
    return first


def test_games_are_kept_oldest_first_even_if_assisted_or_alike():
    board = finished(WEEK_3)
    board.new_game()
    play_to_the_end(board.game)
    helped = CoinRush(SHORT, seed=1)
    helped.deal()
    helped.undo()
    play_to_the_end(helped.game)
    CoinRush(seed=2).deal()
    kept = [(game.seed, game.over, game.assists) for game in played_games()]
    assert kept == [(7, True, set()), (7, True, set()), (1, True, {"undo"})]
    assert [game.seed for game in played_games(SHORT.replace(tier_colors=["#000000"]))] == [1]


@pytest.mark.parametrize("joins_in", [False, True])
def test_a_bots_game_is_kept_only_if_a_person_joined_in(joins_in):
    board = CoinRush(SHORT)
    bots.tidy(board.game)
    if joins_in:
        View(board).send("deal")
    play_to_the_end(board.game)
    assert len(played_games()) == joins_in


@pytest.mark.parametrize("is_pasted", [False, True])
def test_anothers_game_is_neither_kept_nor_signed(is_pasted):
    code = play_to_the_end(WEEK_3.start("Bo")).to_code()
    view = View(CoinRush() if is_pasted else CoinRush(Game.from_code(code)))
    if is_pasted:
        view.send("open_code", code=code)
    assert view.refusal("sign", player="Ada") == "illegal"
    view.send("undo")
    result = view.send("redo")["play"]["result"]
    assert (result["code"], result["canSign"], played_games()) == (code, False, [])


@pytest.mark.parametrize("file", ["keep", "autosave"])
def test_a_signed_daily_is_still_the_days_result_when_its_cell_runs_again(file, tmp_path):
    options = {file: tmp_path / "game.json"}
    View(finished(Challenge.daily(), **options)).send("sign", player="Ada")
    Widget.close_all()
    again = CoinRush(Challenge.daily(), **options)
    assert (again.over, play_state(again)["daily"]) == (True, "counts")
    View(again).send("sign", player="Ada L.")
    assert [game.player for game in played_games()] == ["Ada L."]
    assert play_state(again)["daily"] == "counts"


def test_the_first_end_stands_after_an_undo_and_another_end(tmp_path):
    board = finished(Challenge.daily(), keep=tmp_path / "game.json")
    first = play_to_another_end(board)
    live = play_state(board)
    board.close()
    for play in live, play_state(CoinRush(Challenge.daily(), keep=tmp_path / "game.json")):
        assert (play["daily"], play["today"]["score"]) == ("counts", first)
        assert play["result"]["score"] == Game.from_code(play["result"]["code"]).score == first
    assert [game.score for game in played_games()] == [first]


@pytest.mark.parametrize("file", ["keep", "autosave"])
def test_undo_and_redo_after_the_end_leave_a_result_unaided(file, tmp_path):
    options = {file: tmp_path / "game.json"}
    finished(WEEK_3, **options).undo()
    Widget.close_all()
    view = View(CoinRush(WEEK_3, **options))
    view.send("redo")
    code = view.send("sign", player="Ada")["play"]["result"]["code"]
    assert (Game.from_code(code).assists, Game.from_code(code).player) == (set(), "Ada")
    assert [game.to_code() for game in [*played_games(), view.widget.game]] == [code, code]
    assert file == "keep" or Game.load(options[file]).assists == set()


def test_only_the_first_end_gets_its_assists_back():
    game = play_to_the_end(WEEK_3.start())
    game.undo()
    for copy in Game.from_code(game.to_code()), game:
        assert copy.assists == {"undo"}
        copy.redo()
        assert copy.assists == set()
    game.undo()
    game.deal()
    assert game.assists == set()
    while game.can_undo:
        game.undo()
    assert "undo" in play_tidily(game, deals=200).assists
    game.undo()
    copy = Game.from_code(game.to_code())
    copy.redo()
    assert "undo" in copy.assists


@pytest.mark.parametrize("plays_again", [False, True])
def test_a_listed_game_is_signed_and_has_the_result_of_its_card(plays_again):
    board = finished(WEEK_3)
    view, card = View(board), shown(board)["play"]["result"]
    if plays_again:
        view.send("new_game")
    [row] = listed(view)["games"]
    assert opened(view, row) == card
    result = view.send("sign_played", **key_of(row), player=" Ada ")["play"]["openedGame"]["result"]
    assert (result["player"], Game.from_code(result["code"]).player) == ("Ada", "Ada")
    assert [game.to_code() for game in played_games()] == [result["code"]]
    assert board.game.player == (None if plays_again else "Ada")


def test_a_card_compares_with_what_another_tab_has_stored_meanwhile():
    board = CoinRush(Challenge.daily())
    play_state(board)
    best = play_tidily(CoinRush(Challenge.daily()).game, 200).score
    board.hint()
    play_to_the_end(board.game)
    play = play_state(board)
    assert (play["result"]["earlierBest"], play["today"]["streak"]) == (best, 1)


def test_two_tabs_that_resume_one_game_keep_both_ends(tmp_path):
    CoinRush(Challenge.daily()).deal()
    one, other = CoinRush(Challenge.daily()), CoinRush(Challenge.daily())
    scores = [play_tidily(one.game, 200).score, play_to_the_end(other.game).score]
    assert [game.score for game in played_games()] == scores
    assert [play_state(it)["daily"] for it in (one, other)] == ["counts", "practice"]
    assert [row["isDaysResult"] for row in listed(View(one))["games"]] == [False, True]


def test_the_menu_knows_of_a_new_day(monkeypatch):
    board = finished(Challenge.daily())
    assert play_state(board)["today"]["isFinished"]
    tomorrow = challenge.today() + datetime.timedelta(1)
    monkeypatch.setattr(challenge, "today", lambda: tomorrow)
    assert View(board).send("look_up_today")["play"]["today"]["score"] is None
    assert play_state(board)["today"] == {"score": None, "isFinished": False, "streak": 1}


def test_a_second_try_is_practice_from_its_first_state():
    view = View(CoinRush(Challenge.daily()))
    view.send("deal")
    assert view.send("new_game")["play"]["daily"] == "practice"
    view.send("deal")
    assert play_state(view.widget)["daily"] == "practice"
    view.send("choose_game", mode="daily")
    assert play_state(view.widget)["daily"] == "counts"


def test_the_list_is_paged_and_replays_nothing(monkeypatch):
    monkeypatch.setattr(my_games, "GAMES_PER_PAGE", 2)
    for seed in 1, 2:
        finished(SHORT, seed=seed)
    board = CoinRush(WEEK_3)
    score = play_tidily(board.game, 200).score
    monkeypatch.setattr(played, "decode_game", None)
    view = View(board)
    first, last = listed(view), listed(view, page=99)
    assert (first["total"], first["pages"], first["progress"]) == (3, 2, [[score, False]])
    assert [(it["title"], it["mode"]) for it in first["games"]] == [
        ("Week 3", "rush"),
        (None, "own"),
    ]
    won = [it["name"] for it in shown(board)["play"]["result"]["medals"] if it["isWon"]]
    assert first["games"][0]["medal"] == (won[-1] if won else None)
    assert (last["page"], len(last["games"])) == (1, 1)


def test_a_replay_leaves_the_game_in_progress(board, view):
    code = finished(WEEK_3).game.to_code()
    game, [row] = board.game, listed(view)["games"]
    guest = view.send("show_played", **key_of(row), way="replay")["play"]["review"]
    assert (guest["isReplay"], guest["widget"] is None, opened(view, row)["code"]) == (
        True,
        False,
        code,
    )
    assert view.send("close_replay")["play"]["review"]["widget"] is None
    assert board.game is game
    assert view.refusal("show_played", identity="other", score=2**70, way="replay") == "illegal"


def test_a_deleted_daily_stays_deleted_and_gives_no_second_try(tmp_path):
    view = View(finished(Challenge.daily(), keep=tmp_path / "game.json"))
    view.send("delete_game", **key_of(listed(view)["games"][0]))
    assert play_state(view.widget)["myGames"]["games"] == []
    view.widget.close()
    View(CoinRush(Challenge.daily(), keep=tmp_path / "game.json")).send("sign", player="Ada")
    assert (played_games(), daily.read_today().streak) == ([], 1)
    assert play_state(CoinRush(Challenge.daily()))["daily"] == "practice"


def test_a_game_too_long_for_a_code_is_kept(monkeypatch):
    def refuse(*_):
        raise RecordError("too long")

    monkeypatch.setattr(codes, "pack", refuse)
    board = finished(SHORT)
    assert [game.actions for game in played_games()] == [board.game.actions]
    view = View(board)
    assert opened(view, listed(view)["games"][0])["code"] is None


def test_a_damaged_game_is_named_and_the_others_are_returned():
    for seed in 1, 2:
        finished(SHORT, seed=seed)
    store.flush()
    with store.transaction(write=True) as connection:
        connection.execute("UPDATE games SET game = 'RUSH-' WHERE seed = '1'")
    with pytest.warns(UserWarning, match="a game in .* is damaged"):
        assert [game.seed for game in played_games()] == [2]


def test_a_keep_file_with_a_bad_attempt_is_refused(tmp_path):
    path = tmp_path / "game.json"
    finished(WEEK_3, keep=path).close()
    fields = json.loads(path.read_text())
    fields["plays"][0]["attempt"]["id"] = 7
    path.write_text(json.dumps(fields))
    with pytest.raises(RecordError, match='"attempt"'):
        CoinRush(WEEK_3, keep=path)
