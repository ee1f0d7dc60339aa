"""A bot is one entry in a table, and a judge is one class."""

import subprocess
import sys

import pytest

from coinrush_widget import Game, lab, presets
from coinrush_widget.rush.bots.table import BOTS, BuiltInBot
from coinrush_widget.rush.review.accounting import Judge, judge_turn, lucks
from tests.rush.playing import play_tidily, play_to_the_end


def idle(game):
    return None


def test_a_bot_without_a_twin_plays_as_itself(monkeypatch):
    monkeypatch.setitem(BOTS, "idle", BuiltInBot(idle))
    runs = lab.simulate(presets.RUSH, bot="idle", games=3)
    assert (runs.bot, runs.games["moves"].tolist()) == ("idle", [0, 0, 0])


class RoomJudge(Judge):
    def lines(self, start):
        return [()]

    def outcomes(self, position):
        return [position.score + 10 * len(position.slots_with_room())] * 2

    def cancel(self):
        pass


def test_the_parts_add_up_under_any_judge():
    game = play_to_the_end(play_tidily(Game(presets.RUSH, seed=3), 6))
    judge = RoomJudge(game.timeline, seed=0)
    verdicts = [judge_turn(judge, turn) for turn in judge.turns]
    skill = sum(it.after - it.before for it in verdicts)
    assert skill != 0
    assert verdicts[0].before + skill + sum(lucks(verdicts)) == pytest.approx(game.score)


def test_the_accounting_imports_no_numba():
    script = "import sys, coinrush_widget.rush.review.accounting; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"
