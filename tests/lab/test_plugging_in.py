"""A bot is one entry in a table."""

import subprocess
import sys

from coinrush_widget import lab, presets
from coinrush_widget.rush.bots.table import BOTS, BuiltInBot


def idle(game):
    return None


def test_a_bot_without_a_twin_plays_as_itself(monkeypatch):
    monkeypatch.setitem(BOTS, "idle", BuiltInBot(idle))
    runs = lab.simulate(presets.RUSH, bot="idle", games=3)
    assert (runs.bot, runs.games["moves"].tolist()) == ("idle", [0, 0, 0])


def test_the_accounting_imports_no_numba():
    script = "import sys, coinrush_widget.rush.review.accounting; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
