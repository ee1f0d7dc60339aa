"""The progress bar: where it shows, and what it says."""

import io
import os
import subprocess
import sys
import threading

import pytest
from numba.core import event

from coinrush_widget import lab
from coinrush_widget.lab.running import progress, workers


class Terminal(io.StringIO):
    def isatty(self):
        return True


def open_terminal(monkeypatch):
    monkeypatch.setattr(sys, "stderr", terminal := Terminal())
    return terminal


def test_a_bar_shows_on_long_work_only(monkeypatch):
    terminal = open_terminal(monkeypatch)
    monkeypatch.setattr(progress, "SHOWN_AFTER_SECONDS", 3600)
    lab.simulate(games=30)
    monkeypatch.setattr(progress, "SHOWN_AFTER_SECONDS", 0)
    lab.simulate(games=30, progress=False)
    assert terminal.getvalue() == ""
    lab.simulate(games=30)
    assert "/30" in terminal.getvalue()


def test_the_bar_shows_while_the_first_game_is_still_going(monkeypatch):
    open_terminal(monkeypatch)
    redrawn, play_batch = threading.Event(), workers.play_batch

    def wait_for_the_bar(*job):
        assert redrawn.wait(60)
        return play_batch(*job)

    monkeypatch.setattr(workers, "play_batch", wait_for_the_bar)
    monkeypatch.setattr(progress, "SHOWN_AFTER_SECONDS", 1e-9)
    monkeypatch.setattr(progress._Bar, "display", lambda *_, **__: redrawn.set())
    assert len(lab.simulate(games=1).games) == 1


@pytest.mark.parametrize("is_wanted", [True, False])
def test_the_bar_starts_no_thread(is_wanted, monkeypatch):
    open_terminal(monkeypatch)
    lab.simulate(games=1, progress=is_wanted)
    assert progress._Bar.monitor is None


def test_a_file_gets_no_bar(monkeypatch, capsys):
    monkeypatch.setattr(progress, "SHOWN_AFTER_SECONDS", 0)
    lab.simulate(games=30)
    assert capsys.readouterr() == ("", "")


def test_tqdms_own_switch_turns_the_bar_off():
    script = (
        "import sys; from coinrush_widget.lab.running.progress import progress_bar;"
        "sys.stderr.isatty = lambda: True; print(progress_bar(9, is_wanted=True).disable)"
    )
    environment = os.environ | {"TQDM_DISABLE": "1"}
    assert (
        subprocess.check_output([sys.executable, "-c", script], env=environment).strip() == b"True"
    )


def test_compiling_is_named_and_left_out_of_the_time_to_go(monkeypatch):
    open_terminal(monkeypatch)
    now = [0]
    monkeypatch.setattr(progress, "monotonic", lambda: now[0])
    monkeypatch.setattr("tqdm.std.time", lambda: now[0])
    with progress.progress_bar(100, is_wanted=True) as bar:
        with event.trigger_event("numba:compile"), event.trigger_event("numba:compile"):
            now[0] = 20
            assert str(bar).startswith("Compiling")
        now[0] = 21
        bar.update(10)
        assert "10/100 [00:21<00:09" in str(bar)
