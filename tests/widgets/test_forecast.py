"""The forecast with the real simulator: its numbers, its failures, and what it leaves behind."""

import os
import subprocess
import sys
import threading

import psutil
import pytest

from coinrush_widget import Playground, bots, lab, presets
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
    return [it for it in children if "coinrush_widget.lab" in " ".join(it.cmdline())]


def wait_for_no_thread():
    def threads():
        return [it for it in threading.enumerate() if it.name == "coinrush-job"]

    wait_until(lambda: not threads(), "the forecast's threads to end")


def test_playgrounds_share_one_process_that_gives_the_labs_numbers_and_ends_with_the_last():
    changed = presets.SQUEEZE.replace(tier_count=6)
    first, *others = [watched(changed) for _ in range(3)]
    state = finished(first)
    for name, config in ("outlook", changed), ("baseline", presets.SQUEEZE):
        runs = lab.simulate(config, progress=False)
        band = runs.band().round().to_dict("list")
        assert state["beginner"][name] == band | {
            "games": 1000,
            "alive": runs.survival()["alive"].tolist(),
        }
    first.close()
    assert [finished(it)["beginner"] for it in others] == [state["beginner"]] * 2
    assert len(simulators()) == 1
    for playground in others:
        playground.close()
    assert simulators() == []
    wait_for_no_thread()


def test_the_expert_shows_what_the_beginner_cannot():
    playground = watched(presets.RUSH, bot="expert")
    playground.board.show_next_deal = True
    state = finished(playground)
    (same, before), (now, usual) = (
        [state[role][it]["median"][-1] for it in ("outlook", "baseline")]
        for role in ("beginner", "expert")
    )
    assert same == before < usual < now


def test_games_that_end_at_the_deal_limit_are_not_still_playing():
    config = presets.ZEN.replace(move_limit=12, deal_limit=110)
    outlook = finished(watched(config))["beginner"]["outlook"]
    assert outlook["alive"][109:] == [1, 0]
    assert outlook["median"][-1] == lab.simulate(config, progress=False).games["score"].median()


def test_a_simulator_that_dies_is_reported_and_replaced():
    playground = watched()
    [process] = wait_until(simulators, "the simulator to start")
    process.suspend()  # So that it can't answer first.
    playground.board.tier_count = 5
    process.kill()
    assert "process ended with code" in finished(playground)["beginner"]["problem"]
    playground.board.tier_count = 6
    assert finished(playground)["beginner"]["outlook"]["games"] == 1000


def test_a_users_bot_gives_a_first_result_and_stops_when_closed():
    playground = watched(bot=lambda game: bots.tidy(game))
    outlook = wait_until(
        lambda: shown(playground.forecast)["expert"]["outlook"], "the first games", STARTUP_SECONDS
    )
    runs = lab.simulate(games=outlook["games"], progress=False)
    assert outlook["median"] == runs.band()["median"].round().tolist()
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
    assert problem in finished(playground)["expert"]["problem"]
    playground.board.deal()
    state = shown(playground.forecast)
    assert (state["player"]["deal"], state["isWorking"]) == (2, False)


ASK = """
import functools, os, queue, signal, sys
import psutil
from coinrush_widget import GameConfig, Playground
from coinrush_widget.rush.widget.lab_process import LAB_PROCESS
from coinrush_widget.playground.forecast.simulations import Sample, play_in_lab

answers = queue.Queue()

def ask():
    job = functools.partial(play_in_lab, Sample(GameConfig(), "tidy", 4, games=10))
    LAB_PROCESS.start(job, lambda _kind, value: answers.put(value))
"""

SURVIVE = """
print("the script ran", flush=True)
os.close(0)
signal.signal(signal.SIGINT, lambda *_: None)
ask()
first = answers.get()
ask()
os.killpg(0, signal.SIGINT)
print(first["median"][-1], answers.get() == first, "numba" in sys.modules)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
def test_it_survives_a_noisy_installation_an_unguarded_script_no_stdin_and_ctrl_c(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("print('Welcome', end=' ', flush=True)")
    (tmp_path / "not a module.py").write_text(ASK + SURVIVE)
    printed = subprocess.check_output(
        [sys.executable, tmp_path / "not a module.py"],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        text=True,
        start_new_session=True,
        timeout=STARTUP_SECONDS,
    )
    median = round(lab.simulate(games=10, progress=False).band()["median"].iloc[-1])
    assert printed == f"Welcome the script ran\n{median} True False\n"


@pytest.mark.parametrize("ending", ["sys.exit()", "psutil.Process().kill()"])
def test_the_kernels_end_ends_the_simulator(ending):
    tell = "ask(); print(psutil.Process().children()[0].pid, flush=True); "
    command = [sys.executable, "-c", ASK + tell + ending]
    pid = int(subprocess.run(command, stdout=subprocess.PIPE, timeout=STARTUP_SECONDS).stdout)

    def has_ended():
        try:
            return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended, "the simulator to end", STARTUP_SECONDS)
