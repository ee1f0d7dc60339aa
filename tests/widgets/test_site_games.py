"""The Python that runs on the site, which needs no browser to be tested."""

import hashlib

import pytest
from ipywidgets import Widget

from coinrush_widget import Challenge, CoinRush, RecordError, played_games, presets
from coinrush_widget.core.store import database_path, flush, transaction
from coinrush_widget.rush.saved.played import GameKey, delete_game
from coinrush_widget.site.browser import games
from coinrush_widget.site.browser.merging import merge
from tests.rush.playing import play_to_the_end
from tests.samples.test_tour_formats import restore
from tests.widgets.test_challenges import play_state
from tests.widgets.test_keeping import offered, take_back
from tests.widgets.view import View, shown

CHALLENGE = Challenge(presets.RUSH, seed=7, title="Week 3")


def changed(content, *statements):
    database_path().parent.mkdir(exist_ok=True)
    database_path().write_bytes(content)
    with transaction(write=True) as connection:
        for statement in statements:
            connection.execute(statement)
    return database_path().read_bytes()


def score(points):
    return f"INSERT INTO scores VALUES (NULL, 1, 'rules', '7', {points}, 0, 'today')"


def column(content, query):
    changed(content)
    with transaction(write=False) as connection:
        return [value for (value,) in connection.execute(query)]


@pytest.mark.parametrize("is_first_visit", [False, True])
def test_what_two_tabs_wrote_at_once_is_all_kept(is_first_visit):
    base = b"" if is_first_visit else changed(b"", score(1), score(2))
    flag = "INSERT INTO flags VALUES ('both')"
    ours = changed(base, "DELETE FROM scores WHERE score = 1", score(10), score(5), flag)
    team = "INSERT INTO profiles VALUES ('Player', 'cats', 0)"
    theirs = changed(base, "DELETE FROM scores WHERE score = 2", score(20), score(5), flag, team)
    merged = merge(base, ours, theirs)
    assert column(merged, "SELECT score FROM scores ORDER BY score") == [5, 10, 20]
    assert column(merged, "SELECT name FROM flags") == ["both"]
    assert column(merged, "SELECT team FROM profiles") == ["cats"]


def test_a_link_resumes_its_challenge_and_leads_back_to_it_from_another_game():
    games.show("rush", "en", CHALLENGE.to_code()).deal()
    board = games.show("rush", "en", CHALLENGE.to_code().lower())
    assert (board.game.seed, len(board.game.actions)) == (7, 1)
    View(board).send("choose_game", mode="daily")
    board.deal()
    board.deal()
    board = games.show("rush", "en", CHALLENGE.to_code())
    assert (board.game.seed, len(board.game.actions)) == (7, 1)
    View(board).send("take_back", id=shown(board)["earlier"]["plays"][0]["id"])
    assert (board.game.seed, len(board.game.actions)) == (Challenge.daily().seed, 2)
    assert play_state(board)["daily"] == "counts"


def visit(code=None):
    Widget.close_all()
    return games.show("rush", "en", code)


def test_the_plain_address_offers_an_unfinished_challenge_and_the_link_goes_on_from_there():
    visit(CHALLENGE.to_code()).deal()
    board = visit()
    assert (board.game.actions, shown(board)["earlier"]["isNews"]) == ((), True)
    assert "tutorial" not in shown(board)
    take_back(board).deal()
    board = visit(CHALLENGE.to_code())
    assert (board.game.seed, len(board.game.actions), offered(board)) == (7, 2, [])


def test_a_link_shows_its_result_after_play_again():
    board = visit(CHALLENGE.to_code())
    score = play_to_the_end(board.game).score
    View(board).send("new_game")
    board = visit(CHALLENGE.to_code())
    result = View(board).send("sign", player="Ada")["play"]["result"]
    assert (result["score"], [game.player for game in played_games()]) == (score, ["Ada"])


def test_a_link_resumes_from_the_file_that_an_earlier_release_gave_it(home):
    name = hashlib.sha256(CHALLENGE.to_code().encode()).hexdigest()[:16]
    CoinRush(CHALLENGE, keep=home / "first-page" / f"challenge-{name}-1.json").deal()
    visit().deal()
    for _ in range(2):
        board = visit(CHALLENGE.to_code())
        assert (board.game.seed, len(board.game.actions), len(offered(board))) == (7, 1, 1)
    assert [path.name for path in home.glob("first-page/*")] == ["rush-1.json"]


def test_a_newcomer_meets_the_tutorial_under_the_puzzles_rules_until_leaving_it():
    visit()
    board = visit()
    state = shown(board)
    assert (state["threshold"], state["tutorial"]["rush"]["isInPlay"]) == (7, True)
    assert View(board).send("open_puzzle", which="first")["puzzle"]["number"] == 1
    assert "tutorial" not in shown(visit())


def test_a_visitor_who_has_played_is_not_led_into_the_tutorial():
    visit().deal()
    again = visit()
    assert (len(again.game.actions), "tutorial" in shown(again)) == (1, False)


def test_the_tutorial_on_a_challenges_link_leads_only_back_to_the_challenge():
    board = games.show("rush", "en", CHALLENGE.to_code())
    view = View(board)
    view.send("start_tutorial")
    assert shown(board)["tutorial"]["rush"] is None
    view.send("end_tutorial")
    assert board.game.seed == CHALLENGE.seed


def test_games_that_two_tabs_finish_and_delete_at_once_are_merged(home):
    def after(content, act):
        changed(content)
        act()
        flush()
        return database_path().read_bytes()

    def finish(seed):
        return lambda: play_to_the_end(CoinRush(presets.RUSH, seed=seed).game)

    restore(home, "v3/store.sql")
    base = database_path().read_bytes()
    ours = after(after(base, finish(1)), lambda: delete_game(GameKey("daily 2027-01-01", 23300)))
    changed(merge(base, ours, after(base, finish(2))))
    assert [game.seed for game in played_games()] == [1, 2]


def test_a_file_that_wont_open_is_left_and_play_is_kept_in_another(home):
    games.show("rush", "en").deal()
    [path] = home.glob("first-page/*")
    path.write_text("{")
    games.show("rush", "en").deal()
    assert (len(games.show("rush", "en").game.actions), path.read_text()) == (1, "{")


def test_a_bad_code_is_refused():
    with pytest.raises(RecordError):
        games.show("rush", "en", "RUSH-C1-")
