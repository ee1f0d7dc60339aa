"""The form that asks for a feel: what moves while it searches, and what applying does."""

import numpy as np
import pytest

from coinrush_widget import Challenge, GameConfig, Playground, extras, lab, presets
from coinrush_widget.playground.forecast.simulations import FeelRequest, FeelResult
from coinrush_widget.rush.widget.lab_process import LAB_PROCESS
from tests.browser.driver import STARTUP_SECONDS, wait_until
from tests.widgets.test_panel import choose_preset, in_step
from tests.widgets.view import View, shown, states, type_into

ANSWER = GameConfig(merge_threshold=12, slot_capacity=13, deal_batch_multiplier=1.35)


class Asker:
    """A playground whose searches the test answers."""

    def __init__(self, monkeypatch, *game):
        self.asked, self.cancelled = [], []
        monkeypatch.setattr(LAB_PROCESS, "start", self._start)
        self.playground = Playground(*game)
        self.game, self.panel = self.playground.board.game, self.playground._panel
        self.view, self.sliders = View(self.panel.feel), self.panel.sliders.sliders

    def _start(self, job, send):
        self.asked.append(job)
        if isinstance(job.args[0], FeelRequest):
            self.send = send
        return lambda: self.cancelled.append(job)

    def find(self):
        self.view.send("search", deals=30, chain_every=4)
        self.send("result", FeelResult(ANSWER, True, 30, 0.25))

    @property
    def phase(self):
        return shown(self.panel.feel)["phase"]


@pytest.fixture
def asker(monkeypatch):
    return Asker(monkeypatch, GameConfig(tier_colors=presets.COLORBLIND_COLORS))


def test_the_sliders_follow_the_search_and_the_game_changes_in_one_action(asker):
    before = asker.game.config
    View(asker.playground.forecast).send("watch")
    asker.view.send("search", deals=30, chain_every=4)
    asker.send("progress", GameConfig(merge_threshold=6))
    asker.game.deal()
    assert (asker.phase, asker.sliders["merge_threshold"].value) == ("searching", 6)
    assert asker.view.refusal("apply") == "illegal"
    asker.send("result", FeelResult(ANSWER, True, 30, 0.25))
    assert shown(asker.panel.feel)["measured"] == {"deals": 30, "chainEvery": 4}
    assert asker.playground.forecast._session._previewed.rules == ANSWER.rules
    assert (asker.sliders["slot_capacity"].value, asker.game.config) == (13, before)

    asker.view.send("apply")
    assert asker.game.config == ANSWER.replace(tier_colors=before.tier_colors)
    assert (asker.phase, len(asker.game.actions)) == ("applied", 2)
    asker.game.undo()
    assert (asker.game.config, asker.phase) == (before, "idle")
    assert asker.sliders["merge_threshold"].value == 10


def test_a_slider_adjusts_the_answer_and_not_the_game(asker):
    asker.find()
    type_into(asker.sliders["starting_slots"], 8)
    assert (asker.phase, asker.game.can_undo) == ("adjusted", False)
    asker.view.send("apply")
    assert asker.game.config.rules == ANSWER.replace(starting_slots=8).rules


@pytest.mark.parametrize(
    "drop",
    [
        lambda it: it.view.send("dismiss"),
        lambda it: it.game.configure(tier_count=5),
        lambda it: it.panel.presets.reset.click(),
        lambda it: choose_preset(it.panel, "classic"),
        lambda it: type_into(it.panel.json.text, "{}"),
        lambda it: it.playground.board.new_game(),
        lambda it: setattr(it.playground.forecast, "moves_per_deal", 2),
    ],
)
def test_what_drops_a_search(asker, drop):
    asker.view.send("search", deals=30, chain_every=4)
    asker.send("progress", ANSWER)
    drop(asker)
    asker.send("result", FeelResult(ANSWER, True, 30, 0.25))
    assert (asker.phase, asker.cancelled) == ("idle", asker.asked)
    assert asker.sliders["merge_threshold"].value == 10


def test_every_section_shows_the_answer(asker):
    asker.panel.tabs.open("mechanics")
    asker.find()
    assert in_step(asker.panel, ANSWER.replace(tier_colors=presets.COLORBLIND_COLORS))
    assert (asker.panel.presets.menu.value, asker.panel.tabs.widget.value) == ("custom", "numbers")
    asker.view.send("dismiss")
    assert in_step(asker.panel, asker.game.config)
    assert asker.panel.presets.menu.value == "classic"


def test_it_searches_for_the_player_that_is_chosen(asker):
    asker.find()
    assert asker.view.send("choose_player", who="expert")["phase"] == "idle"
    asker.find()
    assert [job.args[0].bot for job in asker.asked] == ["tidy", "expert"]
    asker.playground.forecast.bot = "tidy"
    assert (asker.phase, shown(asker.panel.feel)["who"]) == ("idle", "beginner")


@pytest.mark.parametrize("has_played", [False, True])
def test_new_game_starts_under_the_answer(asker, has_played):
    if has_played:
        asker.game.deal()
    asker.find()
    asker.panel.seed.new_game.click()
    asker.panel.seed.confirm.click()
    game = asker.playground.board.game
    assert game._timeline.opening.config == ANSWER.replace(tier_colors=presets.COLORBLIND_COLORS)
    assert (game.seed, game.actions, asker.phase) == (asker.game.seed, (), "idle")


@pytest.mark.parametrize("play_on", ["deal", "new_game"])
def test_undo_is_offered_only_while_it_would_take_the_answer_back(asker, play_on):
    asker.find()
    assert asker.view.send("apply")["phase"] == "applied"
    getattr(asker.playground.board, play_on)()
    assert asker.phase == "idle"


def test_another_search_holds_the_mechanics_and_the_limit_that_are_shown(asker):
    asker.find()
    type_into(asker.panel.sliders.switches["flying"], False)
    type_into(asker.sliders["move_limit"], 6)
    asker.view.send("search", deals=20, chain_every=4)
    [request] = asker.asked[-1].args
    assert (request.config, request.moves_per_deal) == (GameConfig(flying=False, move_limit=6), 6)
    assert (asker.phase, asker.game.can_undo) == ("searching", False)


def test_a_failure_is_shown(asker):
    asker.view.send("search", deals=30, chain_every=4)
    asker.send("error", "ZeroDivisionError: oops")
    assert (asker.phase, shown(asker.panel.feel)["problem"]) == (
        "failed",
        "ZeroDivisionError: oops",
    )


def test_fixed_rules_a_missing_lab_and_wild_numbers_start_no_search(monkeypatch):
    assert Asker(monkeypatch).view.refusal("search", deals=10**9, chain_every=4) == "illegal"
    fixed = Asker(monkeypatch, Challenge(presets.RUSH, seed=1))
    monkeypatch.setattr(extras, "missing", lambda *_: ["numba"])
    bare = Asker(monkeypatch)
    assert shown(fixed.panel.feel)["isLocked"]
    assert "pip install" in shown(bare.panel.feel)["noLab"]["en"]
    for it in fixed, bare:
        assert it.view.refusal("search", deals=30, chain_every=4) == "illegal"


def test_the_real_search_gives_what_was_asked():
    playground = Playground(presets.RUSH.replace(chain_bonus=3))
    feel = playground._panel.feel
    View(feel).send("search", deals=15, chain_every=5)
    wait_until(lambda: shown(feel)["phase"] != "searching", "an answer", STARTUP_SECONDS)
    assert any(it["phase"] == "searching" and it["rules"] for it in states(feel))
    assert View(feel).send("apply")["phase"] == "applied"
    found = lab.simulate(playground.board.game.config, games=5000, seed=10**6).summary()["estimate"]
    assert (found["median_deals"], found["chains_per_deal"]) == pytest.approx((15, 0.2), rel=0.07)
    assert (playground.move_limit, playground.chain_bonus) == (4, 3)


def test_a_policy_plays_in_the_forecast():
    playground = Playground()
    bot = playground.forecast.bot = lab.policy(lambda _, masks: np.argmax(masks, axis=1), "first")
    View(playground.forecast).send("watch")
    wait_until(lambda: not shown(playground.forecast)["isWorking"], "a forecast", STARTUP_SECONDS)
    state = shown(playground.forecast)
    assert state["ownBot"] == "first"
    assert state["expert"]["outlook"]["alive"] == lab.simulate(bot=bot).survival()["alive"].tolist()
