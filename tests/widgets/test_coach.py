"""The Hint and bot buttons, the board's own master, and the result's medals."""

import threading

import pytest
from traitlets import TraitError

from coinrush_widget import CoinRush, Game, IllegalMoveError, Playground, bots, presets
from coinrush_widget.rush.bots import hints
from tests.browser.driver import wait_until
from tests.rush.masters import taught
from tests.rush.playing import play_tidily, play_to_the_end
from tests.widgets.view import View, shown, states

NO_FLYING = presets.RUSH.replace(flying=False)


def play(board):
    return shown(board)["play"]


@pytest.fixture
def own():
    return taught(NO_FLYING)


@pytest.fixture
def slow_thinking(monkeypatch):
    """Searches wait for the event. The list has the position of each that began."""
    may_end, begun, think = threading.Event(), [], hints.think

    def wait_and_think(master, position, sequel):
        begun.append(position)
        while not may_end.wait(0.01):
            yield
        return (yield from think(master, position, sequel))

    monkeypatch.setattr(hints, "think", wait_and_think)
    yield may_end, begun
    may_end.set()


def test_many_presses_start_one_search(board, view, slow_thinking):
    may_end, begun = slow_thinking
    assert all(view.send("hint")["play"]["isThinking"] for _ in range(5))
    may_end.set()
    hint = wait_until(lambda: play(board)["hint"], "the hint")
    assert not view.send("hint")["play"]["isThinking"]
    assert (len(begun), hint["bot"], "hint" in board.game.assists) == (1, "master", True)


@pytest.mark.parametrize("kind", ["deal", "new_game"])
def test_playing_on_drops_the_search_and_is_no_help(kind, slow_thinking):
    board = CoinRush(presets.RUSH, seed=3)
    view = View(board)
    view.send("hint")
    assert not view.send(kind)["play"]["isThinking"]
    slow_thinking[0].set()
    assert not board.game.assists
    view.send("hint")
    wait_until(lambda: play(board)["hint"], "the second hint")
    (only,) = (state["play"]["hint"] for state in states(board) if state["play"]["hint"])
    assert tuple(only["move"] or ()) == (bots.master(board.game.copy()) or ())


def test_an_own_master_coaches_only_under_its_rules(own):
    playground = Playground(presets.ZEN, master=own, forecast=False)
    board = playground.board
    assert (board.master, board.hint()) == (own, bots.master(board.game.copy()))
    board.apply_preset("rush")
    board.flying = False
    board.new_game(seed=next(it for it in range(50) if differ(own, Game(NO_FLYING, seed=it))))
    assert board.hint() == own(board.game.copy())
    playground.master = None
    assert play(board)["hint"] is None
    assert board.hint() == bots.master(board.game.copy())


def differ(master, game):
    return master(game) != bots.master(game)


def test_a_wrong_master_is_refused(board):
    with pytest.raises(TraitError, match=r"must be a Master, from lab\.train or Master\.load"):
        board.master = "mine.master"
    with pytest.raises(TraitError, match="must be a Master"):
        CoinRush(master=bots.master)


def test_a_hint_may_come_from_any_function_but_must_be_legal():
    board = CoinRush(seed=1)
    with pytest.raises(IllegalMoveError):
        board.hint(lambda _game: (0, 0))
    assert not board.game.assists
    move = board.game.legal_moves()[-1]
    assert (board.hint(lambda _game: list(move)), board.game.actions) == (move, ())


@pytest.mark.parametrize(
    "start", [lambda it: View(it).send("autoplay", speed=50), lambda it: it.autoplay(speed=50)]
)
def test_the_bot_button_and_autoplay_play_the_masters_game(start):
    board, twin = CoinRush(seed=5), Game(seed=5)
    start(board)
    assert play(board)["isCoachPlaying"]
    wait_until(lambda: len(board.game.actions) >= 12, "a few turns")
    board.stop_autoplay()
    for _ in range(12):
        twin.move(*move) if (move := bots.master(twin)) else twin.deal()
    assert board.game.actions[:12] == twin.actions


def test_only_a_game_of_rush_throughout_has_medals():
    rush = CoinRush(play_tidily(Game(presets.RUSH, seed=1), deals=200))
    medals = play(rush)["result"]["medals"]
    assert [it["isWon"] for it in medals] == [rush.score >= it["score"] for it in medals] != []
    changed = CoinRush(seed=1)
    changed.deal()
    changed.apply_preset("rush")
    play_to_the_end(changed.game)
    assert play(changed)["result"]["medals"] == []
