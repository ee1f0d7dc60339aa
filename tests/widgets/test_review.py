"""The Review widget, and the button that opens it on a board."""

import subprocess
import sys
from types import SimpleNamespace

import pytest

from coinrush_widget import CoinRush, ConfigError, Game, GameConfig, Review, extras, lab, presets
from coinrush_widget.core.jobs import Job, start_here
from coinrush_widget.rush.bots.master import master_for
from coinrush_widget.rush.review.findings import MISTAKE_GRADES, reason, review_game, takeaway
from coinrush_widget.rush.widget.lab_process import LAB_PROCESS
from tests.browser.driver import STARTUP_SECONDS, wait_until
from tests.rush.masters import taught
from tests.rush.playing import everything, play_tidily, play_to_the_end
from tests.widgets.view import View, shown

NO_FLYING = presets.RUSH.replace(flying=False)


@pytest.fixture(autouse=True)
def _answered_here(monkeypatch):
    monkeypatch.setattr(LAB_PROCESS, "start", start_here)


@pytest.fixture
def game():
    return play_to_the_end(play_tidily(Game(presets.RUSH, seed=3), 6))


def ready(review):
    wait_until(lambda: not shown(review)["isWorking"], "the review", STARTUP_SECONDS)
    return review


def findings_of(review):
    return ready(review)._session.assets["findings"]


@pytest.fixture
def no_lab(monkeypatch):
    monkeypatch.setattr(extras, "missing", lambda *_: ["numba"])


def test_it_opens_on_the_costliest_turn_with_the_labs_numbers(game):
    review = Review(game, seed=4)
    findings, expected = findings_of(review), lab.review(game, seed=4, progress=False)
    assert (findings["accuracy"], findings["expected"]) == (expected.accuracy, expected.expected)
    assert findings["nextMedal"] == {"name": "bronze", "score": 15_800}
    turns = findings["turns"]
    assert [it["missed"] for it in turns] == expected.table["share"].tolist()
    mistakes = {at for at, it in enumerate(turns) if it["grade"] in MISTAKE_GRADES}
    assert mistakes == set(expected.mistakes.index)
    assert shown(review)["turn"] == expected.mistakes.index[0]


def test_stepping_through_the_game(game):
    review = ready(Review(game))
    view, tray = View(review), review._tray
    moves = review._session.assets["turns"][2]["moves"]
    view.send("show", turn=2, line="played", step=0)
    assert shown(tray)["bare"]["arrows"] == [list(it) for it in moves] != []
    for step in range(len(moves)):
        view.send("show", turn=2, line="played", step=step + 1)
        assert shown(tray)["events"][0]["kind"] == "Moved"
    view.send("show", turn=3, line="played", step=0)
    assert shown(tray)["events"][0] == {"kind": "DealStarted", "number": 4}
    assert view.refusal("show", turn=99, line="played", step=0) == "illegal"
    assert View(tray).refusal("move", source=0, target=1) == "illegal"


@pytest.mark.parametrize("has_lab", [True, False])
def test_trying_a_turn_again_leaves_the_game_alone(game, has_lab, request):
    if not has_lab:
        request.getfixturevalue("no_lab")
    before, review = everything(game), ready(Review(game))
    view, tray = View(review), View(review._tray)
    finding = review._session.assets["findings"]["turns"][shown(review)["turn"]]
    view.send("try_again")
    source, target = finding["better"][0]
    tray.send("move", source=source, target=target)
    assert view.send("undo")["attempt"]["moves"] == []
    for source, target in finding["better"]:
        tray.send("move", source=source, target=target)
    view.send("hand_in")
    assert wait_until(lambda: shown(review)["attempt"]["outcome"], "the comparison") == {
        "overPlayed": {"share": finding["missed"], "isSure": True},
        "overBest": {"share": 0, "isSure": False},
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
    start = Game(GameConfig(), slots=slots)._timeline.position
    assert tuple(reason(start, played, better).values()) == expected


def test_a_board_opens_it_and_closes_it(game):
    board = CoinRush(game, language="zh")
    view = View(board)
    for leave in lambda review: View(review).send("leave"), lambda _: board.undo():
        name = view.send("review")["play"]["review"]["widget"]
        review = board._session._review._widget
        assert (name, shown(review)["language"]) == (f"anywidget:{review.model_id}", "zh")
        assert shown(review._tray)["language"] == "zh"
        leave(SimpleNamespace(comm=review.comm))
        assert (shown(board)["play"]["review"]["widget"], review.comm) == (None, None)
    assert view.refusal("review") == "illegal"


def test_the_takeaway_is_the_reason_that_cost_most_in_all():
    turns = [
        {"reason": {"kind": kind}, "missed": missed, "grade": grade}
        for kind, missed, grade in [
            ("shape", 900, "blunder"),
            ("merge", 500, "mistake"),
            ("merge", 200, "good"),
            ("chain", 300, "mistake"),
            ("chain", 300, "unsure"),
        ]
    ]
    assert takeaway(turns) == {"kind": "chain", "count": 2}
    assert takeaway(turns[:1]) == {"kind": "shape", "count": 1}
    assert takeaway(turns[2:3]) is None


def test_a_master_judges_only_a_game_that_it_serves_throughout():
    game = Game(presets.RUSH, seed=1)
    game.deal()
    game.configure(flying=False)
    assert findings_of(Review(game))["judge"] == "master"
    with pytest.raises(ConfigError, match="flying"):
        Review(game, judge=taught(NO_FLYING))
    with pytest.raises(ValueError, match='judge must be "master"'):
        Review(game, judge="tidy")


def test_a_boards_own_master_judges(no_lab):
    board = CoinRush(play_to_the_end(Game(NO_FLYING, seed=1)))
    board.master = taught(NO_FLYING)
    View(board).send("review")
    assert findings_of(board._session._review._widget)["judge"] == "ownMaster"


def test_without_the_lab_only_checked_turns_are_mistakes(game, no_lab):
    sketch = findings_of(Review(game))
    full = review_game(game, 0, master_for(game.config), Job(print))
    sure = [
        {at for at, it in enumerate(findings["turns"]) if it["grade"] in MISTAKE_GRADES}
        for findings in (sketch, full)
    ]
    assert (sketch["stage"], sketch["takeaway"]["kind"]) == ("checked", full["takeaway"]["kind"])
    assert set() < sure[0] <= sure[1]
    assert sketch["accuracy"] == pytest.approx(full["accuracy"], abs=15)


def test_the_labs_findings_leave_an_attempt_in_place(game, monkeypatch):
    held = []
    monkeypatch.setattr(LAB_PROCESS, "start", lambda *job: held.append(job))
    review = Review(game)
    wait_until(lambda: shown(review)["isReady"], "the sketch")
    turns = review._session.assets["findings"]["turns"]
    turn = max(at for at, it in enumerate(turns) if it["better"])
    View(review).send("show", turn=turn, line="better", step=1)
    View(review).send("try_again")
    source, target = turns[turn]["better"][0]
    View(review._tray).send("move", source=source, target=target)
    start_here(*held[0])
    assert findings_of(review)["stage"] == "full"
    assert (shown(review)["turn"], shown(review)["attempt"]["moves"]) == (turn, [[source, target]])


def test_in_marimo_it_says_what_to_run(game, monkeypatch):
    view = View(CoinRush(game))
    monkeypatch.setitem(sys.modules, "marimo", SimpleNamespace(running_in_notebook=lambda: True))
    assert "Review(board.game)" in view.send("review")["play"]["review"]["obstacle"]["en"]


def test_a_process_that_cannot_start_is_reported(game, monkeypatch):
    def refuse(*_):
        raise OSError("no more processes")

    monkeypatch.setattr(LAB_PROCESS, "start", refuse)
    assert "no more processes" in shown(Review(game))["failure"]


IN_A_KERNEL = """
import sys, time
from coinrush_widget import Game, Review, presets

state = lambda review=Review(Game(presets.RUSH)): review._session.state
while state()["isWorking"]:
    time.sleep(0.05)
print(state()["failure"], {"numba", "numpy"} & set(sys.modules))
"""


def test_the_kernel_never_imports_the_lab():
    printed = subprocess.check_output([sys.executable, "-c", IN_A_KERNEL], text=True, timeout=300)
    assert printed.strip() == "None set()"
