"""Teaching a master in the Playground: its progress, the kept files, and who uses the master."""

import errno
import os

import pytest

from coinrush_widget import Master, Playground, extras, lab, presets
from coinrush_widget.playground.forecast import teacher
from coinrush_widget.playground.forecast.masters import path_for
from coinrush_widget.playground.forecast.simulations import teach_in_lab
from coinrush_widget.rush.bots.master import Training
from coinrush_widget.rush.widget.lab_process import LAB_PROCESS
from tests.browser.driver import STARTUP_SECONDS, wait_until
from tests.rush.masters import taught as taught_master
from tests.widgets.view import View, shown

RULES = presets.RUSH.replace(flying=False)


def master_of(config):
    return taught_master(config)


class Desk:
    """Stands in for the subprocess, and notes the teachings and the samples that it is given."""

    def __init__(self):
        self.teachings, self.samples, self.cancelled = [], [], []

    def start(self, job, send):
        (self.teachings if job.func is teach_in_lab else self.samples).append((job.args[0], send))
        return lambda: self.cancelled.append(job.func)

    def finish_teaching(self):
        config, send = self.teachings[-1]
        send("result", master := master_of(config))
        return master

    def answer(self):
        sample, send = self.samples[-1]
        send("result", {"games": sample.games, "bot": sample.bot.name})
        return sample


@pytest.fixture
def desk(monkeypatch):
    desk = Desk()
    monkeypatch.setattr(LAB_PROCESS, "start", desk.start)
    return desk


def opened(config=RULES, **options):
    playground = Playground(config, seed=7, **options)
    view = View(playground.forecast)
    view.send("watch")
    return playground, view


def test_a_real_teaching_gives_the_labs_master_which_then_plays_the_forecast(monkeypatch):
    monkeypatch.setattr(teacher, "USUAL_GAMES", 32)
    expected = lab.train(RULES, games=32, progress=False)  # First, as it may have to compile.
    playground, view = opened()
    view.send("teach")
    wait_until(path_for(RULES).exists, "the teaching", STARTUP_SECONDS)
    master = wait_until(lambda: playground.board.master, "the board's master")
    assert master == expected == Master.load(path_for(RULES))
    assert view.send("choose_bot", bot="master")["teaching"]["curve"][-1][0] == 32
    outlook = wait_until(lambda: shown(playground.forecast)["outlook"], "games", STARTUP_SECONDS)
    runs = lab.simulate(RULES, bot=master, games=outlook["games"], progress=False)
    assert outlook["median"] == runs.band()["median"].round().tolist()


def test_the_curve_grows_while_the_forecast_answers_until_it_is_cancelled(desk):
    playground, view = opened()
    assert view.send("teach")["teaching"]["phase"] == "preparing"
    assert view.refusal("teach") == "illegal"
    [(_, send)] = desk.teachings
    send("progress", (90, Training(0, ((84, 500),), 4000, 9000)))
    desk.answer()
    state = shown(playground.forecast)
    assert (state["teaching"]["curve"], state["outlook"]["games"]) == ([[84, 500]], 1000)

    assert view.send("dismiss_teaching")["teaching"] is None
    desk.finish_teaching()
    assert (desk.cancelled, playground.board.master) == ([teach_in_lab], None)
    assert not path_for(RULES).exists()


def test_a_teaching_keeps_its_rules_when_the_games_change(desk):
    playground, view = opened(RULES.replace(deal_limit=5))
    view.send("teach")
    playground.board.tier_count = 5
    master = desk.finish_teaching()
    state = shown(playground.forecast)
    assert (state["teaching"]["isForOtherRules"], state["lacksMaster"]) == (True, True)
    assert (master.config, playground.board.master) == (RULES, None)

    view.send("return_to_teaching")
    assert playground.board.game.config == RULES.replace(deal_limit=5)
    assert playground.board.master is master
    assert not shown(playground.forecast)["teaching"]["isForOtherRules"]


def test_a_taught_master_is_found_by_its_rules_in_a_new_playground(desk, home):
    opened()[1].send("teach")
    master = desk.finish_teaching()
    later = Playground(RULES.replace(score_multiplier=200, deal_limit=9), forecast=False)
    assert later.board.master == master
    # Later releases must find the file under this name.
    assert [it.name for it in (home / "masters").iterdir()] == ["3599524a7fa9f994.master"]


def test_the_users_master_comes_first_and_is_put_back(desk):
    opened()[1].send("teach")
    taught = desk.finish_teaching()
    same_rules, other_rules = master_of(RULES).with_width(2), master_of(RULES.replace(tier_count=5))
    assert Playground(RULES, master=same_rules).board.master is same_rules

    board = Playground(RULES, master=other_rules).board
    assert board.master == taught
    board.tier_count = 5
    assert board.master is other_rules


@pytest.mark.parametrize("damage", ["cut", "other rules"])
def test_an_unreadable_file_is_reported_and_set_aside_by_the_next_teaching(desk, damage):
    path = path_for(RULES)
    path.parent.mkdir(parents=True)
    master_of(presets.ZEN).save(path)
    data = path.read_bytes()[: 500 if damage == "cut" else None]
    path.write_bytes(data)
    playground, view = opened()
    assert damage in shown(playground.forecast)["unreadableMaster"]

    view.send("teach")
    assert desk.finish_teaching() == Master.load(path)
    assert path.with_suffix(".unreadable").read_bytes() == data
    assert shown(playground.forecast)["unreadableMaster"] is None


def test_on_a_full_disk_the_master_still_serves(desk, monkeypatch):
    def fill(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    playground, view = opened()
    view.send("teach")
    monkeypatch.setattr(os, "fsync", fill)
    assert desk.finish_teaching() is playground.board.master
    teaching = shown(playground.forecast)["teaching"]
    assert teaching["phase"] == "unsaved"
    assert "No space left" in teaching["problem"]
    assert list(path_for(RULES).parent.iterdir()) == []


def test_a_failed_teaching_says_why_and_can_be_started_again(desk):
    playground, view = opened()
    view.send("teach")
    desk.teachings[0][1]("error", "MemoryError: ")
    assert shown(playground.forecast)["teaching"]["problem"] == "MemoryError: "
    assert view.send("teach")["teaching"]["problem"] is None
    playground.close()
    assert teach_in_lab in desk.cancelled


def test_without_the_lab_nothing_starts(desk, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda _name: None)
    state = View(Playground(RULES).forecast).send("teach")
    assert (state["teaching"]["phase"], desk.teachings) == ("no_lab", [])
    assert "pip install" in state["noLab"]["en"]


def test_the_forecast_waits_for_a_master_and_compares_it_with_tidy_under_the_same_rules(desk):
    playground, view = opened()
    state = view.send("choose_bot", bot="master")
    assert [state[it] for it in ("lacksMaster", "isWorking", "problem")] == [True, False, None]
    view.send("teach")
    master = desk.finish_teaching()
    first, second = desk.answer(), desk.answer()
    assert (first.bot.master, first.games) == (master, 4)
    assert (second.bot.name, second.config) == ("tidy", RULES)
    state = shown(playground.forecast)
    assert (state["outlook"]["bot"], state["baseline"]["bot"]) == (first.bot.name, "tidy")


def test_the_forecast_takes_a_master_as_its_bot(desk):
    playground, _ = opened()
    playground.forecast.bot = master = master_of(RULES)
    assert playground.forecast.bot is desk.answer().bot.master is master
    assert shown(playground.forecast)["isMaster"]


def test_ask_for_a_feel_refuses_a_master(desk):
    playground, _ = opened(presets.RUSH)
    playground.forecast.bot = "master"
    feel = View(playground._panel.feel)
    assert shown(feel.widget)["isMaster"]
    assert feel.refusal("search", deals=30, chain_every=5) == "illegal"
