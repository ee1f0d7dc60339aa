"""A bot on its own thread, and a cell and a player acting at once."""

import asyncio
import pickle
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest

from coinrush_widget import CoinRush, Game, IllegalMoveError, Playground, presets
from coinrush_widget.core import acting, store
from coinrush_widget.kit import cells, hosts, session
from tests.browser.driver import wait_until
from tests.rush.playing import full_tray
from tests.widgets.view import View, from_browser, shown, states, type_into

PATIENCE = 30  # Seconds before a deadlock counts as a failure.


def wait_for_bots():
    for thread in threading.enumerate():
        if thread.name == "coinrush-autoplay":
            thread.join(PATIENCE)
            assert not thread.is_alive()


class SlowBot:
    """Thinks until it is told to deal."""

    def __init__(self):
        self.is_thinking, self.may_answer = threading.Event(), threading.Event()

    def __call__(self, game):
        self.is_thinking.set()
        self.may_answer.wait(PATIENCE)


def test_a_bot_plays_until_it_is_beaten():
    board = CoinRush(seed=7)
    board.autoplay(lambda game: None, speed=50)
    wait_for_bots()
    assert (board.over, board.autoplaying, board.game.assists) == (True, False, {"bot"})
    assert shown(board)["play"]["botSpeed"] is None


@pytest.mark.parametrize(
    "stop",
    [
        lambda playground: playground.board.stop_autoplay(),
        lambda playground: playground.board.new_game(),
        lambda playground: playground.board.close(),
        lambda playground: View(playground.board).send("stop_autoplay"),
        Playground.close,
    ],
)
def test_nothing_lands_after_a_stop(stop):
    playground, bot = Playground(seed=7), SlowBot()
    game = playground.board.game
    playground.board.autoplay(bot, speed=50)
    assert bot.is_thinking.wait(PATIENCE)
    stop(playground)
    assert not playground.board.autoplaying
    bot.may_answer.set()
    wait_for_bots()
    assert game.actions == playground.board.game.actions == ()


def test_a_choice_is_dropped_if_the_game_moved_on_meanwhile():
    board, bot = CoinRush(full_tray()), SlowBot()
    board.autoplay(bot, speed=50)
    assert bot.is_thinking.wait(PATIENCE)
    board.deal()
    bot.may_answer.set()
    wait_for_bots()
    assert (len(board.game.actions), "error" in shown(board)) == (1, False)


@pytest.mark.parametrize(
    ("bot", "error"),
    [
        (lambda game: 1 / 0, "ZeroDivisionError"),
        (lambda game: (0, 0), "must differ"),
        (lambda game: "deal", "a bot must return"),
    ],
)
def test_a_bots_failure_is_shown_on_the_board(board, bot, error):
    board.autoplay(bot, speed=50)
    wait_for_bots()
    assert error in shown(board)["error"]
    assert (board.autoplaying, board.game.actions) == (False, ())


def test_a_bad_bot_or_speed_is_refused_at_once(board):
    with pytest.raises(TypeError, match="or a function of a game"):
        board.autoplay(3)
    with pytest.raises(ValueError, match=r"speed .* from 0\.1 to 50"):
        board.autoplay(speed=0)
    assert "bot" not in board.game.assists


def test_the_view_can_start_a_bot_and_change_its_speed(view):
    assert view.send("autoplay", speed=0.1)["play"]["botSpeed"] == 0.1
    assert view.send("autoplay", speed=0.2)["play"]["botSpeed"] == 0.2


@pytest.fixture
def _eager_switching():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(usual)


@pytest.mark.usefixtures("_eager_switching")
def test_a_cell_a_player_and_a_slider_may_act_at_once():
    playground = Playground(presets.ZEN, seed=7)
    board, slider = playground.board, playground._panel.sliders.sliders["merge_threshold"]
    view = View(board)

    def cell(turn):
        with suppress(IllegalMoveError):
            [board.deal, board.deal, board.undo, board.game.deal][turn % 4]()
        board.score_multiplier = 100 + turn
        if turn == 20:
            board.new_game(seed=8)

    def player(turn):
        view.send("move", source=turn % 10, target=turn % 7)

    def designer(turn):
        type_into(slider, 5 + turn % 10)

    with ThreadPoolExecutor(3) as pool:
        runs = [pool.submit(list, map(act, range(40))) for act in (cell, player, designer)]
        for run in runs:
            run.result(PATIENCE)

    game, sent = board.game, states(board)
    assert pickle.loads(pickle.dumps(game)).snapshot() == game.snapshot()
    assert [state["revision"] for state in sent] == list(range(1, len(sent) + 1))
    assert not any("error" in state for state in sent)
    assert (sent[-1]["slots"], sent[-1]["answered"]) == (game.snapshot()["slots"], {"one": 40})
    assert slider.value == board.merge_threshold == game.config.merge_threshold


def test_a_released_slider_is_not_lost_to_a_move_on_another_thread():
    playground = Playground(seed=7)
    board, slider = playground.board, playground._panel.sliders.sliders["score_multiplier"]

    def deal_unless_kept_waiting():
        if acting._lock.acquire(blocking=False):
            board.deal()
            acting._lock.release()

    def interrupt(_slider, _proposal):
        if threading.current_thread() is threading.main_thread():
            pool.submit(deal_unless_kept_waiting).result(PATIENCE)
        return slider.value

    # Validators run after the browser's value is stored, and before observers hear of it.
    slider._register_validator(interrupt, ["value"])
    with ThreadPoolExecutor(1) as pool:
        type_into(slider, 200)
    assert board.score_multiplier == slider.value == 200


def test_boards_whose_observers_use_each_other_do_not_freeze():
    boards = [CoinRush(presets.ZEN, seed=7, merge_threshold=5) for _ in range(2)]
    both_observing = threading.Barrier(2, timeout=PATIENCE)

    def use(other, _change):
        if not both_observing.broken:
            with suppress(threading.BrokenBarrierError):
                both_observing.wait()
            other.hint()
            other.deal()
            done.append(other)
            both_observing.abort()

    done = []
    for board, other in boards, boards[::-1]:
        board.observe(partial(use, other), "score")
        board.autoplay(speed=50)
    wait_until(lambda: set(done) == set(boards), "both observers")
    for board in boards:
        board.close()
    wait_for_bots()


def test_no_observer_or_listener_runs_under_the_lock(board, view):
    def act_on_another_thread(_news):
        heard.append(pool.submit(Game().deal).result(PATIENCE))

    heard = []
    board.observe(act_on_another_thread, "score")
    board.game.subscribe(act_on_another_thread)
    with ThreadPoolExecutor(1) as pool:
        view.send("move", source=1, target=0)
    assert len(heard) == 2


def test_a_bot_that_exits_has_stopped_and_has_not_helped():
    board = CoinRush(seed=7)
    board.autoplay(lambda game: sys.exit("tired"), speed=50)
    wait_for_bots()
    assert (board.autoplaying, board.game.assists) == (False, set())
    assert shown(board)["error"] == "SystemExit: tired"


@pytest.fixture
def _no_threads(monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)


@pytest.mark.usefixtures("_no_threads")
def test_a_bot_that_cannot_be_started_changes_nothing():
    board = CoinRush(seed=7)
    with pytest.raises(RuntimeError, match="can't start new thread"):
        board.autoplay()
    assert (board.autoplaying, board.game.assists) == (False, set())


def test_without_threads_a_bot_plays_on_the_event_loop(request):
    async def play():
        request.getfixturevalue("_no_threads")
        board, ended = CoinRush(seed=7), asyncio.Event()
        board.observe(lambda change: change.new or ended.set(), "autoplaying")
        board.autoplay(lambda game: None, speed=50)
        await asyncio.wait_for(ended.wait(), PATIENCE)
        await asyncio.sleep(2 * store.SECONDS_BETWEEN_TRIES)
        return board

    assert asyncio.run(play()).over


def test_a_bot_waits_for_a_page_that_lags(monkeypatch):
    board = CoinRush(presets.ZEN, seed=7)
    View(board).send("autoplay", speed=50)
    wait_until(lambda: board._session.pacing.is_page_behind, "the bot to get ahead")
    ahead = shown(board)["revision"]
    asked = [state["revision"] for state in states(board) if state.get("wantsReceipt")]
    assert ahead <= 2 + session.MOST_STATES_AHEAD
    from_browser(board, method="custom", content={"kind": "receipt", "revision": asked[-1]})
    wait_until(lambda: shown(board)["revision"] > ahead, "the bot to go on")
    monkeypatch.setattr(session, "SECONDS_OF_SILENCE", 0)
    wait_until(lambda: shown(board)["revision"] > 3 * ahead, "the bot to give up on the page")


def test_running_a_cell_again_stops_the_bots_of_its_boards_and_of_no_other(monkeypatch):
    def run(cell, number):
        monkeypatch.setattr(cells, "running_cell", lambda: hosts.CellRun(cell, number))
        boards = CoinRush(), Playground().board
        for board in boards:
            board.autoplay(speed=0.1)
        return boards

    runs = run("a", "1"), run("b", "2"), run("a", "3")
    assert [[it.autoplaying for it in boards] for boards in runs] == [[0, 0], [1, 1], [1, 1]]
