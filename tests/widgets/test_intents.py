"""What the browser asks for, and how it is answered."""

import pytest

from coinrush_widget import CoinRush
from tests.browser.driver import wait_until
from tests.rush.playing import everything, full_tray
from tests.widgets.view import View, from_browser, shown, states


def test_a_move_is_answered_with_its_events(board, view):
    state = view.send("move", source=1, target=0)
    assert (board.score, state["score"], state["answered"]) == (500, 500, {"one": 1})
    assert [event["kind"] for event in state["events"]] == ["Moved", "Merged", "Flew", "Merged"]
    assert state["events"][-1]["multiplier"] == 2


def test_deal_undo_redo_hint_and_new_game(board, view):
    opening, dealt = shown(board)["slots"], view.send("deal")["slots"]
    assert view.send("undo")["slots"] == opening != dealt
    assert view.send("redo")["slots"] == dealt
    view.send("hint")
    wait_until(lambda: shown(board)["play"]["hint"], "the hint")
    scene = shown(board)["scene"]
    assert view.send("new_game")["scene"] > scene
    assert board.game.actions == ()


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        ("move", {"source": 4, "target": 0}),
        ("move", {"source": "1", "target": 0}),
        ("move", {"source": True, "target": 0}),
        ("move", {}),
        ("undo", {}),
        ("redo", {}),
        ("autoplay", {"speed": 0}),
        ("seek", {"step": 0}),
    ],
)
def test_an_illegal_intent_is_answered_and_changes_nothing(board, view, kind, details):
    before = everything(board.game)
    state = view.send(kind, **details)
    assert state["refused"] == {"view": "one", "reason": "illegal"}
    assert (state["answered"], everything(board.game)) == ({"one": 1}, before)
    assert "refused" not in view.send("deal")


def test_a_finished_game_refuses_all_but_a_new_game_and_undo():
    view = View(CoinRush(full_tray()))
    assert view.send("deal")["over"]
    assert {view.refusal(kind, speed=1) for kind in ("deal", "hint", "autoplay")} == {"illegal"}
    assert not view.send("undo")["over"]


DEAL = {"view": "one", "number": 1, "seen": 99, "kind": "deal"}


@pytest.mark.parametrize(
    "message",
    [None, "deal", [], {}, {"kind": "deal"}]
    + [DEAL | {key: value} for key in DEAL for value in (None, [], 1.5, True)]
    + [DEAL | {"number": -1}, DEAL | {"view": "x" * 33}],
    ids=repr,
)
def test_a_malformed_message_is_refused_and_the_game_goes_on(board, view, message):
    from_browser(board, method="custom", content=message)
    assert (board.game.actions, shown(board)["answered"]) == ((), {})
    assert view.send("move", source=1, target=0)["score"] == 500


def test_the_browser_cannot_write_the_state(board):
    from_browser(board, method="update", state={"_state": {}, "score": 9, "tier_count": 4})
    assert (board._state["score"], board.score, board.tier_count) == (0, 0, 7)


def test_a_ping_gets_a_pong(board):
    from_browser(board, method="custom", content={"kind": "ping"})
    assert board.comm.sent[-1] == {"method": "custom", "content": {"kind": "pong"}}


def test_a_view_may_run_ahead_of_its_own_moves(board, view):
    seen = shown(board)["revision"]
    for source, target in (3, 4), (4, 3), (1, 0):
        assert view.refusal("move", seen=seen, source=source, target=target) is None
    assert board.score == 500


@pytest.mark.parametrize("other", [CoinRush.deal, lambda board: View(board, "two").send("deal")])
def test_a_move_is_stale_once_another_has_moved_coins(board, view, other):
    seen = shown(board)["revision"]
    other(board)
    assert view.refusal("move", seen=seen, source=3, target=4) == "stale"
    assert view.refusal("deal", seen=seen) is None
    assert view.refusal("move", seen=seen, source=3, target=4) == "stale"


def test_a_change_that_moves_no_coin_leaves_a_move_fresh(board, view):
    seen = shown(board)["revision"]
    board.score_multiplier = 200
    assert view.send("move", seen=seen, source=1, target=0)["score"] == 1000


@pytest.mark.parametrize("kind", ["deal", "new_game", "hint"])
def test_an_intent_meant_for_the_game_before_is_stale(board, view, kind):
    seen = shown(board)["revision"]
    view.send("new_game")
    assert view.refusal(kind, seen=seen) == "stale"


def test_an_observers_failure_is_shown_and_is_no_refusal(board, view):
    board.observe(lambda _: board.move(9, 9), "score")
    state = view.send("move", source=1, target=0)
    assert (state["score"], "refused" in state) == (500, False)
    assert state["error"].startswith("IllegalMoveError: cannot move")


def test_the_tutorial_is_played_through_and_leaves_the_game_untouched(board, view):
    before, state = everything(board.game), view.send("start_tutorial")
    assert view.refusal("deal") == view.refusal("undo") == view.refusal("new_game") == "tutorial"
    while move := state["tutorial"]["move"]:
        state = view.send("move", source=move[0], target=move[1])
    state = view.send("deal")
    rush = {"threshold": 7, "isInPlay": False, "wouldLosePlay": False}
    done = {"step": "done", "done": 5, "total": 5, "move": None, "rulesDiffer": False}
    assert state["tutorial"] == done | {"rush": rush}
    assert state["bestChain"] == 2
    assert view.send("end_tutorial")["slots"] == before["snapshot"]["slots"]
    assert everything(board.game) == before


def test_the_tutorial_shows_when_it_interrupts_a_bot(board, view):
    board.autoplay(speed=0.1)
    assert (view.send("start_tutorial")["tutorial"]["step"], board.autoplaying) == ("move", False)


@pytest.mark.parametrize("kind", ["undo", "new_game", "start_tutorial"])
def test_an_answer_never_comes_ahead_of_its_result(board, view, kind):
    board.deal()
    board.autoplay(speed=0.1)
    result = view.send(kind)
    first_answer = next(state for state in states(board) if state["answered"])
    assert first_answer["slots"] == result["slots"]


def test_a_cell_may_play_on_behind_the_tutorial(board, view):
    view.send("start_tutorial")
    board.move(1, 0)
    assert (shown(board)["score"], shown(board)["events"]) == (0, [])
    assert view.send("end_tutorial")["score"] == 500


@pytest.mark.parametrize("kind", ["start_tutorial", "end_tutorial"])
def test_the_tutorial_is_offered_until_it_is_taken_or_skipped(board, view, kind):
    assert shown(board)["play"]["offerTutorial"]
    view.send(kind)
    assert not shown(CoinRush())["play"]["offerTutorial"]


def test_a_deal_that_was_sent_before_the_warning_does_not_end_the_game(board, view):
    seen = shown(board)["revision"]
    while not shown(board)["full"]:
        assert view.refusal("deal", seen=seen) is None
    assert view.refusal("deal", seen=seen) == "unwarned"
    assert view.send("deal")["over"]
