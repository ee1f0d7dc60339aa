"""What the forecast asks for, keeps and abandons, with a simulator that answers when told to."""

import random
from dataclasses import replace

import pytest
from traitlets import TraitError

from coinrush_widget import Game, GameConfig, Playground, bots, presets
from coinrush_widget.rush.bots.table import BOTS
from coinrush_widget.rush.history import curve
from coinrush_widget.rush.timeline import Timeline
from coinrush_widget.rush.widget.lab_process import LAB_PROCESS
from tests.widgets.view import View, shown, states, type_into


class Desk:
    """Stands in for the subprocess, and notes the sample of each job."""

    def __init__(self):
        self.asked, self.cancelled, self._answerers = [], [], []

    def start(self, job, send):
        [sample] = job.args
        self.asked.append(sample)
        self._answerers.append(send)
        return lambda: self.cancelled.append(sample)

    def answer(self, index=-1, **marks):
        self._answerers[index]("result", {"games": self.asked[index].games} | marks)


@pytest.fixture
def desk(monkeypatch):
    desk = Desk()
    monkeypatch.setattr(LAB_PROCESS, "start", desk.start)
    return desk


@pytest.fixture
def playground(desk):
    """The beginner plays alone."""
    playground = Playground(seed=7)
    playground.forecast.bot = "tidy"
    View(playground.forecast).send("watch")
    desk.answer()
    return playground


@pytest.fixture
def hand(playground):
    return View(playground._panel.page)


def drawn(playground):
    return GameConfig(**shown(playground.forecast)["rules"])


def beginner(playground):
    return shown(playground.forecast)["beginner"]


def answer_all(desk, playground):
    while shown(playground.forecast)["isWorking"]:
        sample = desk.asked[-1]
        desk.answer(bot=str(sample.bot), moves=sample.moves_per_deal, flying=sample.config.flying)
    return shown(playground.forecast)


def test_both_players_are_compared_with_the_rules_that_were_started_from(desk):
    playground = Playground(presets.RUSH)
    View(playground.forecast).send("watch")
    assert answer_all(desk, playground)["comparison"] is None
    played = len(desk.asked)
    playground.board.flying = False
    playground.board.new_game()
    state = answer_all(desk, playground)
    assert state["comparison"]["preset"]["en"] == "Rush"
    for role, bot in ("beginner", "tidy"), ("expert", "expert"):
        both = [state[role][it] for it in ("outlook", "baseline")]
        assert [(it["bot"], it["flying"]) for it in both] == [(bot, False), (bot, True)]
    assert {it.config for it in desk.asked[played:]} == {presets.RUSH.replace(flying=False)}
    assert [it.bot for it in desk.asked[played:]][:2] == ["tidy", "expert"]


def test_own_starting_rules_are_the_baseline_once_they_are_changed(desk):
    mine = presets.RUSH.replace(points=lambda tier, step: tier * step**2)
    playground = Playground(mine)
    View(playground.forecast).send("watch")
    assert answer_all(desk, playground)["comparison"]["preset"]["en"] == "Rush"
    playground.board.flying = False
    state = answer_all(desk, playground)
    assert (state["comparison"], state["expert"]["baseline"]["flying"]) == ({"preset": None}, True)


def test_a_playground_that_nobody_sees_asks_nothing(desk):
    playground = Playground(seed=7)
    playground.board.deal()
    playground.board.tier_count = 5
    assert (desk.asked, len(states(playground.forecast))) == ([], 1)


def test_a_long_drag_keeps_updating_and_skips_what_it_passed(playground, desk, hand):
    for value in 9, 8, 7:
        hand.send("hold", name="merge_threshold", value=value)
    desk.answer()
    assert (drawn(playground).merge_threshold, beginner(playground)["isBehind"]) == (9, True)
    desk.answer()
    assert [it.config.merge_threshold for it in desk.asked] == [10, 9, 7]
    assert (drawn(playground).merge_threshold, playground.board.game.actions) == (7, ())


@pytest.mark.parametrize(("name", "value"), [("merge_threshold", 13), ("slot_capacity", 8)])
def test_a_preview_is_what_the_release_gives(playground, desk, hand, name, value):
    hand.send("hold", name=name, value=value)
    desk.answer()
    assert shown(playground.forecast)["isPreview"]
    type_into(playground._panel.sliders.sliders[name], value)
    assert drawn(playground) == playground.board.game.config != GameConfig()
    assert (shown(playground.forecast)["isPreview"], len(desk.asked)) == (False, 2)


@pytest.mark.parametrize("ending", [{"kind": "release"}, {"kind": "greet", "language": "en"}])
def test_an_abandoned_drag_is_cancelled_and_its_late_answer_dropped(playground, desk, hand, ending):
    hand.send("hold", name="tier_count", value=5)
    hand.send(**ending)
    desk.answer()
    assert (drawn(playground), desk.cancelled) == (GameConfig(), desk.asked[1:])


@pytest.mark.parametrize("details", [{"name": "colour", "value": 5}, {"name": "tier_count"}])
def test_a_malformed_hold_is_refused(hand, details):
    assert hand.refusal("hold", **details) == "illegal"


def test_a_change_from_python_cancels_stale_work_and_colours_cause_none(playground, desk):
    playground.board.tier_colors = presets.COLORBLIND_COLORS
    playground.board.tier_count = 5
    playground.board.tier_count = 6
    assert [it.config.tier_count for it in desk.asked] == [7, 5, 6]
    assert desk.cancelled == [desk.asked[1]]


def test_a_slow_bot_shows_a_few_games_first_and_never_another_bots(playground, desk):
    playground.forecast.bot = bots.planner
    assert shown(playground.forecast)["expert"]["outlook"] is None
    playground.board.tier_count = 5
    answer_all(desk, playground)
    asked = [(it.bot, it.config.tier_count, it.games) for it in desk.asked[3:]]
    assert asked == [("planner", tiers, games) for games in (100, 1000) for tiers in (5, 7)]
    assert drawn(playground).tier_count == 5


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("bot", "tidey", "did you mean 'tidy'"),
        ("bot", 3, "or a function of a game, not 3"),
        ("moves_per_deal", -1, "whole number from 0 to 1000"),
        ("moves_per_deal", True, "whole number from 0 to 1000"),
    ],
)
def test_a_bad_bot_or_budget_is_refused(playground, name, value, message):
    with pytest.raises(TraitError, match=message):
        setattr(playground.forecast, name, value)
    assert (playground.forecast.bot, playground.forecast.moves_per_deal) == ("tidy", 4)


def test_the_budget_follows_the_move_limit_until_one_is_chosen(playground, desk):
    forecast, heard = playground.forecast, []
    forecast.observe(lambda change: heard.append(change.new), "moves_per_deal")
    playground.board.move_limit = 6
    forecast.moves_per_deal = 9
    playground.board.move_limit = None
    forecast.moves_per_deal = None
    assert heard == [6, 9, 4]
    assert [it.moves_per_deal for it in desk.asked] == [4, 6, 9]


@pytest.mark.parametrize(("chosen", "limit", "moves"), [(None, 4, 4), (None, 6, 6), (2, 4, 2)])
def test_the_default_is_played_with_the_budget_that_is_shown(
    playground, desk, chosen, limit, moves
):
    playground.forecast.moves_per_deal = chosen
    playground.board.configure(move_limit=limit, tier_count=5, deal_limit=20)
    state = answer_all(desk, playground)
    both = [state["beginner"][it]["moves"] for it in ("outlook", "baseline")]
    assert [state["movesPerDeal"], *both] == [moves] * 3


def test_the_cap_rises_to_the_deal_limit_for_the_default_rules_too(playground, desk):
    playground.board.configure(deal_limit=150, tier_count=5)
    desk.answer()
    desk.answer()
    asked = [(it.config.deal_limit, it.max_deals) for it in desk.asked]
    assert asked == [(None, 100), (150, 150), (150, 150)]
    assert desk.asked[-1].config == GameConfig(deal_limit=150)
    assert (shown(playground.forecast)["maxDeals"], drawn(playground).deal_limit) == (150, 150)


def test_it_can_be_turned_off():
    assert Playground(forecast=False).forecast is None
    with pytest.raises(TypeError, match="forecast must be True or False, not 'planner'"):
        Playground(forecast="planner")


@pytest.mark.parametrize("slots", [None, [[1] * 9, [1]]])
def test_the_players_curve_is_the_games_history(desk, slots):
    playground = Playground(Game(seed=7, slots=slots))
    board, dice = playground.board, random.Random(1)
    View(playground.forecast).send("watch")
    for turn in range(300):
        game = board.game
        if turn == 200:
            board.new_game(8)
        elif game.can_undo and (game.over or dice.random() < 0.25):
            game.undo()
        elif game.can_redo and dice.random() < 0.5:
            game.redo()
        else:
            game.move(*move) if (move := bots.tidy(game)) else game.deal()
        history = [[point.deal, point.score] for point in curve(board.game._timeline)]
        assert shown(playground.forecast)["player"]["points"] == history


def test_a_long_game_is_drawn_to_its_end_and_not_replayed(desk, monkeypatch):
    game = Game(presets.ZEN, seed=7)
    while game.snapshot()["deals"] < 300:
        game.move(*move) if (move := bots.tidy(game)) else game.deal()
    forecast = Playground(game).forecast
    View(forecast).send("watch")
    replay = Timeline.replay
    monkeypatch.delattr(Timeline, "replay")
    monkeypatch.setattr("coinrush_widget.playground.forecast.forecast.MOST_LATE_POINTS", 5)
    game.deal()
    points = shown(forecast)["player"]["points"]
    monkeypatch.setattr(Timeline, "replay", replay, raising=False)
    scores = {point.deal: point.score for point in curve(game._timeline)}
    assert points[:100] == [[deal, scores[deal]] for deal in range(1, 101)]
    assert 3 <= len(points[100:-1]) <= 5
    assert all(scores[deal] <= score <= scores[deal + 1] for deal, score in points[100:-1])
    assert points[-1] == [301, game.score]


def test_a_move_that_scores_nothing_costs_no_message(playground):
    before = len(states(playground.forecast))
    playground.board.move(*playground.board.game.legal_moves()[0])
    assert len(states(playground.forecast)) == before


def test_a_deal_limit_is_previewed_against_default_games_of_that_length(playground, desk, hand):
    playground.board.merge_threshold = 8
    desk.answer()
    hand.send("hold", name="deal_limit", value=30)
    desk.answer()
    desk.answer()
    asked = [(it.config.merge_threshold, it.config.deal_limit, it.max_deals) for it in desk.asked]
    assert asked[2:] == [(8, 30, 30), (10, 30, 30)]
    assert (drawn(playground).merge_threshold, shown(playground.forecast)["maxDeals"]) == (8, 30)
    hand.send("hold", name="deal_limit", value=201)
    assert drawn(playground) == playground.board.game.config


def test_a_bot_added_to_the_table_is_in_the_menu_and_its_cost_sizes_the_first_sample(
    playground, desk, monkeypatch
):
    monkeypatch.setitem(BOTS, "slow", replace(BOTS["tidy"], cost=400))
    state = View(playground.forecast, "other").send("choose_bot", bot="slow")
    assert (state["bots"][-1], state["bot"], desk.asked[-1].games) == ("slow", "slow", 10)
