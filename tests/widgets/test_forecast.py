"""The forecast with the real simulator: its numbers, its failures, and what it leaves behind."""

import subprocess
import sys
import threading

import psutil
import pytest

from coinrush_widget import Playground, bots, lab, presets
from coinrush_widget.playground.forecast.simulator import SIMULATOR
from tests.browser.driver import STARTUP_SECONDS, wait_until
from tests.widgets.view import View, shown


def watched(*arguments, bot="tidy"):
    playground = Playground(*arguments, seed=7)
    playground.forecast.bot = bot
    View(playground.forecast).send("watch")
    return playground


def finished(playground):
    wait_until(lambda: not shown(playground.forecast)["isWorking"], "a forecast", STARTUP_SECONDS)
    return shown(playground.forecast)


def simulators():
    """Those that this process has started, and that still run."""
    children = (it for it in psutil.Process().children() if it.status() != psutil.STATUS_ZOMBIE)
    return [it for it in children if "forecast.server" in " ".join(it.cmdline())]


def wait_for_no_thread():
    def threads():
        return [it for it in threading.enumerate() if it.name == "coinrush-forecast"]

    wait_until(lambda: not threads(), "the forecast's threads to end")


def test_playgrounds_share_one_process_that_gives_the_labs_numbers_and_ends_with_the_last():
    first, *others = [watched(presets.SQUEEZE) for _ in range(3)]
    state = finished(first)
    for name, config in ("outlook", presets.SQUEEZE), ("baseline", presets.CLASSIC):
        runs = lab.simulate(config, progress=False)
        band = runs.band().round().to_dict("list")
        assert state[name] == band | {"games": 1000, "alive": runs.survival()["alive"].tolist()}
    first.close()
    assert [finished(it)["outlook"] for it in others] == [state["outlook"]] * 2
    assert len(simulators()) == 1
    for playground in others:
        playground.close()
    assert simulators() == []
    wait_for_no_thread()


def test_a_simulator_that_dies_is_reported_and_replaced():
    playground = watched()
    with playground.board._lock:
        playground.forecast.bot = "planner"
        SIMULATOR._process.popen.kill()
    assert "process ended with code" in finished(playground)["problem"]
    playground.forecast.bot = "tidy"
    assert finished(playground)["outlook"]["games"] == 1000


def test_a_users_bot_gives_a_first_result_and_stops_when_closed():
    playground = watched(bot=lambda game: bots.tidy(game))
    outlook = wait_until(lambda: shown(playground.forecast)["outlook"], "the first games")
    runs = lab.simulate(games=outlook["games"], progress=False)
    assert outlook["median"] == runs.band()["median"].round().tolist()
    assert simulators() == []
    playground.close()
    wait_for_no_thread()


@pytest.mark.parametrize(
    ("bot", "problem"),
    [
        (lambda _game: 1 / 0, "ZeroDivisionError: division by zero"),
        (lambda _game: sys.exit("tired"), "SystemExit: tired"),
        (lambda _game: (0, 0), "the bot <lambda> went wrong in the game with seed 0"),
    ],
)
def test_a_users_bots_failure_is_shown_and_play_goes_on(bot, problem):
    playground = watched(bot=bot)
    assert problem in finished(playground)["problem"]
    playground.board.deal()
    state = shown(playground.forecast)
    assert (state["player"]["deal"], state["isWorking"]) == (2, False)


LEAVE_IN_THE_MIDDLE = """
import os, sys
from coinrush_widget import Playground
from coinrush_widget.playground.forecast.simulator import SIMULATOR

Playground().forecast._watch(None)
print(SIMULATOR._process.popen.pid, "numba" in sys.modules, flush=True)
"""


@pytest.mark.parametrize("ending", ["sys.exit()", "os._exit(0)"])
def test_the_kernel_imports_no_numba_and_its_end_ends_the_simulator(ending):
    command = [sys.executable, "-c", LEAVE_IN_THE_MIDDLE + ending]
    pid, has_numba = subprocess.check_output(command, text=True, timeout=STARTUP_SECONDS).split()

    def has_ended():
        try:
            return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    assert has_numba == "False"
    wait_until(has_ended, "the simulator to end")
