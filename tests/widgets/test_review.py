"""The Review widget, and the button that opens it on a board."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from coinrush_widget import CoinRush, Game, GameConfig, Review, lab, presets
from coinrush_widget.core import extras
from coinrush_widget.core.jobs import SUBPROCESS, start_here
from coinrush_widget.rush.review.findings import reason
from tests.browser.driver import STARTUP_SECONDS, wait_until
from tests.rush.playing import everything, play_tidily, play_to_the_end
from tests.widgets.view import View, shown


@pytest.fixture(autouse=True)
def _answered_here(monkeypatch):
    monkeypatch.setattr(SUBPROCESS, "start", start_here)


@pytest.fixture
def game():
    return play_to_the_end(play_tidily(Game(presets.RUSH, seed=3), 6))


def ready(review):
    wait_until(lambda: shown(review)["isReady"], "the review", STARTUP_SECONDS)
    return review


def test_it_opens_on_the_costliest_turn_with_the_labs_numbers(game):
    review, expected = ready(Review(game, seed=4)), lab.review(game, seed=4, progress=False)
    turns = review.session.assets["findings"]["turns"]
    assert [it["missed"] for it in turns] == expected.table["missed"].tolist()
    mistakes = {at for at, it in enumerate(turns) if it["grade"] not in ("best", "good")}
    assert mistakes == set(expected.mistakes.index)
    assert shown(review)["turn"] == expected.mistakes.index[0]


def test_stepping_through_the_game(game):
    review = ready(Review(game))
    view, tray = View(review), review._tray
    moves = review.session.assets["turns"][2]["moves"]
    view.send("show", turn=2, line="played", step=0)
    assert shown(tray)["bare"]["arrows"] == [list(it) for it in moves] != []
    for step in range(len(moves)):
        view.send("show", turn=2, line="played", step=step + 1)
        assert shown(tray)["events"][0]["kind"] == "Moved"
    view.send("show", turn=3, line="played", step=0)
    assert shown(tray)["events"][0] == {"kind": "DealStarted", "number": 4}
    assert view.refusal("show", turn=99, line="played", step=0) == "illegal"
    assert View(tray).refusal("move", source=0, target=1) == "illegal"


def test_trying_a_turn_again_leaves_the_game_alone(game):
    before, review = everything(game), ready(Review(game))
    view, tray = View(review), View(review._tray)
    finding = review.session.assets["findings"]["turns"][shown(review)["turn"]]
    view.send("try_again")
    source, target = finding["better"][0]
    tray.send("move", source=source, target=target)
    assert view.send("undo")["attempt"]["moves"] == []
    for source, target in finding["better"]:
        tray.send("move", source=source, target=target)
    view.send("hand_in")
    assert wait_until(lambda: shown(review)["attempt"]["outcome"], "the comparison") == {
        "overPlayed": {"points": finding["missed"], "isSure": True},
        "overBest": {"points": 0, "isSure": False},
    }
    assert view.refusal("undo") == "illegal"
    assert everything(game) == before


def test_an_unfinished_game_is_hinted():
    ready(Review(game := Game(presets.RUSH)))
    assert game.assists == {"hint"}


@pytest.mark.parametrize(
    ("slots", "played", "better", "expected"),
    [
        ([[1] * 9, [1], [2] * 8], [], [(1, 0)], ("chain", 2)),
        ([[1] * 9, [1]], [], [(1, 0)], ("merge", 1)),
        ([[2] * 7, [2]], [], [(1, 0)], ("setup", 1)),
        ([[1], [1]], [], [(1, 0)], ("groups", 1)),
        ([[1], [2]], [(1, 0)], [], ("deal", 1)),
    ],
)
def test_reasons(slots, played, better, expected):
    start = Game(GameConfig(), slots=slots).timeline.position
    assert tuple(reason(start, played, better).values()) == expected


def test_a_board_opens_it_and_closes_it(game):
    board = CoinRush(game, language="zh")
    view = View(board)
    for leave in lambda review: View(review).send("leave"), lambda _: board.undo():
        name = view.send("review")["play"]["review"]["widget"]
        review = board.session._review._widget
        assert (name, shown(review)["language"]) == (f"anywidget:{review.model_id}", "zh")
        assert shown(review._tray)["language"] == "zh"
        leave(SimpleNamespace(comm=review.comm))
        assert (shown(board)["play"]["review"]["widget"], review.comm) == (None, None)
    assert view.refusal("review") == "illegal"


def test_without_the_lab_it_says_what_to_install(game, monkeypatch):
    monkeypatch.setattr(extras, "missing", lambda *_: ["numba"])
    assert "pip install" in View(CoinRush(game)).send("review")["play"]["review"]["obstacle"]["en"]
    assert "pip install" in shown(Review(game))["noLab"]["zh"]


def test_in_marimo_it_says_what_to_run(game, monkeypatch):
    view = View(CoinRush(game))
    monkeypatch.setitem(sys.modules, "marimo", SimpleNamespace(running_in_notebook=lambda: True))
    assert "Review(board.game)" in view.send("review")["play"]["review"]["obstacle"]["en"]


def test_a_process_that_cannot_start_is_reported(game, monkeypatch):
    def refuse(*_):
        raise OSError("no more processes")

    monkeypatch.setattr(SUBPROCESS, "start", refuse)
    assert "no more processes" in shown(Review(game))["failure"]


IN_A_KERNEL = """
import sys, time
from coinrush_widget import Game, Review, presets

state = lambda review=Review(Game(presets.RUSH)): review.session.state
while not (state()["isReady"] or state()["failure"]):
    time.sleep(0.05)
print(state()["failure"], {"numba", "numpy"} & set(sys.modules))
"""


def test_the_kernel_never_imports_the_lab():
    printed = subprocess.check_output([sys.executable, "-c", IN_A_KERNEL], text=True, timeout=300)
    assert printed.strip() == "None set()"
