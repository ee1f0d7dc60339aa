"""The panel's editors of own rules, its Undo and Share, and how its other parts treat tables."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import Band, Challenge, CoinRush, Game, GameConfig, presets
from coinrush_widget.playground.panel import curve
from coinrush_widget.playground.panel.ideas import IDEAS
from coinrush_widget.playground.panel.pasted import read_pasted_config
from coinrush_widget.rush.config import TABLES, overridden
from coinrush_widget.rush.tables import STANDARD_DEALS
from tests.rush.playing import play_until_it_scores
from tests.widgets.test_panel import caption, choose_preset, in_step, remark
from tests.widgets.test_panel_rule_controls import control, marked_tabs, open_panel
from tests.widgets.view import View, shown, type_into

BANDS = [Band(1, (2, 3), (1, 4), (80, 20)), Band(4, (5, 6), (1, 2), (25, 25, 25, 25))]
THIN_RAIN = presets.RUSH.replace(
    points=lambda tier, step: tier * step**2,
    may_stack=lambda tier, onto: onto == 0 or onto >= tier,
    deal_table=BANDS,
)
EVERY_TABLE = THIN_RAIN.replace(
    minted=lambda tier: tier % 5,
    extra_moves=lambda tier, step: (tier + step) % 4,
    open_slots=lambda level: 3 + level // 3,
)
NOW = {"is_held": False}


def open_editors(*game):
    board, panel = open_panel(*game, forecast=False)
    return board, panel, View(panel.tables)


@pytest.mark.parametrize(
    ("part", "value", "band"),
    [
        ("first_level", 9, Band(9, (5, 6), (1, 2), (25,) * 4)),
        ("fewest_stacks", 8, Band(4, (8, 8), (1, 2), (25,) * 4)),
        ("most_stacks", 2, Band(4, (2, 2), (1, 2), (25,) * 4)),
        ("smallest_stack", 2, Band(4, (5, 6), (2, 2), (25,) * 4)),
        ("largest_stack", 7, Band(4, (5, 6), (1, 7), (25,) * 4)),
        ("coins", 25, Band(4, (6, 7), (2, 3), (25,) * 4)),
        ("coins", -40, Band(4, (1, 1), (1, 1), (25,) * 4)),
    ],
)
def test_a_part_of_a_band_is_set_in_one_action(part, value, band):
    board, _, view = open_editors(THIN_RAIN)
    view.send("set_band", band=1, part=part, value=value, **NOW)
    assert (board.deal_table, len(board.game.actions)) == ((BANDS[0], band), 1)


def test_the_curve_has_the_mean_coins_that_the_deal_size_gives():
    _, panel, _ = open_editors(THIN_RAIN)
    # Two or three stacks become three or five, of 2.5 coins; five or six become eight or nine.
    assert [band["meanCoins"] for band in shown(panel.tables)["bands"]] == [10, 12.75]


def test_a_drag_is_previewed_and_then_undone_in_one_step():
    board, panel = open_panel()
    view, page, previews = View(panel.tables), View(panel.page), []
    panel._forecast._session.preview = previews.append
    for percent in 70, 50, 40:
        state = view.send("set_percent", band=0, tier=1, value=percent, kept=[], is_held=True)
    assert (state["bands"][0]["percents"][:2], board.game.actions) == ([40, 60], ())
    assert previews[-1].deal_table[0].tier_percents == (40, 60)
    view.send("set_percent", band=0, tier=1, value=40, kept=[], **NOW)
    assert (board.deal_table[0].tier_percents, previews[-1]) == ((40, 60), None)
    assert not page.send("undo")["canUndo"]
    assert (board.game.config, shown(panel.tables)["own"]) == (GameConfig(), [])
    page.send("redo")
    assert shown(panel.tables)["own"] == ["deal_table"]


def test_a_reload_in_the_middle_of_a_drag_ends_its_preview():
    _, panel, view = open_editors()
    view.send("draw_slots", points=[[1, 9]], is_held=True)
    View(panel.page).send("greet", language="en")
    assert shown(panel.tables)["openSlots"][0] == 5


def test_the_panels_undo_takes_back_no_deal():
    board, panel, _ = open_editors()
    board.tier_count = 5
    board.deal()
    assert View(panel.page).refusal("undo") == "illegal"
    board.undo()
    assert View(panel.page, "other").refusal("redo") == "illegal"
    assert shown(panel.page)["canUndo"]


def test_percents_can_be_set_one_after_another():
    band = BANDS[0]
    for tier, percent in enumerate((10, 20, 30, 25), 1):
        band = curve.with_percent(band, tier, percent, kept=range(1, tier))
    assert curve.all_percents(band) == [10, 20, 30, 25, 15, 0]
    assert curve.all_percents(curve.with_percent(BANDS[0], 3, 50)) == [40, 10, 50, 0, 0, 0]


TIERS = st.integers(1, 6)


@settings(max_examples=50)
@given(st.lists(st.tuples(TIERS, st.integers(0, 100), st.sets(TIERS)), max_size=8))
def test_percents_always_add_up_to_100(edits):
    band = BANDS[0]
    for tier, percent, kept in edits:
        band = curve.with_percent(band, tier, percent, kept)
        percents = curve.all_percents(band)
        assert (sum(percents), percents[tier - 1], min(percents) >= 0) == (100, percent, True)


def test_bands_are_added_and_removed():
    board, panel, view = open_editors(THIN_RAIN)
    view.send("split_band", band=1)
    view.send("split_band", band=0)
    assert [band.first_level for band in board.deal_table] == [1, 2, 4, 7]
    assert [band["canSplit"] for band in shown(panel.tables)["bands"]] == [False, True, True, True]
    for _ in range(3):
        view.send("remove_band", band=0)
    assert board.deal_table == (Band(1, (5, 6), (1, 2), (25,) * 4),)
    assert view.refusal("remove_band", band=0) == "illegal"


def test_drawn_slots_push_the_other_levels_and_open_in_the_running_game():
    board, _, view = open_editors()
    view.send("draw_slots", points=[[1, 8], [2, 8], [8, 9]], **NOW)
    assert board.open_slots.values[:10] == (8, 8, 8, 8, 9, 9, 9, 9, 13, 14)
    assert board.game._timeline.position.unlocked == 8


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        ("set_band", {"band": 1, "part": "first_level", "value": 6, **NOW}),
        ("set_band", {"band": -1, "part": "most_stacks", "value": 6, **NOW}),
        ("set_band", {"band": 0, "part": "most_stacks", "value": 11, "is_held": True}),
        ("set_percent", {"band": 0, "tier": 7, "value": 5, "kept": [], **NOW}),
        ("set_percent", {"band": 0, "tier": 1, "value": 101, "kept": [], **NOW}),
        ("split_band", {"band": 4}),
        ("draw_slots", {"points": [[1, 2]], **NOW}),
        ("set_cells", {"rule": "minted", "cells": [10], "values": [1]}),
        ("set_cells", {"rule": "minted", "cells": [0], "values": [5]}),
        ("use_idea", {"rule": "minted", "idea": "squares"}),
    ],
)
def test_an_edit_that_breaks_a_table_is_refused(kind, details):
    board, panel, view = open_editors()
    assert view.refusal(kind, **details) == "illegal"
    assert (board.game.actions, shown(panel.tables)["own"]) == ((), [])


def test_cells_start_from_the_rules_in_play_and_go_back_to_their_switch():
    board, panel, view = open_editors(GameConfig(same_tier_only=True))
    view.send("set_cells", rule="may_stack", cells=[2], values=[1])
    assert [board.may_stack(1, onto) for onto in range(4)] == [True, True, True, False]
    assert shown(panel.tables)["rules"][3]["python"] is None
    view.send("set_cells", rule="may_stack", cells=[2], values=[0])
    assert board.game.config == GameConfig(same_tier_only=True)


@pytest.mark.parametrize("config", [GameConfig(), GameConfig(chain_bonus=3, coins_minted=1)])
@pytest.mark.parametrize("name", IDEAS)
def test_the_python_that_is_shown_gives_the_table_that_is_shown(name, config):
    is_on = config.chain_bonus == 3
    board, _, view = open_editors(config.replace(chain_refund=is_on, same_tier_only=is_on))
    for idea in *IDEAS[name], None:
        if idea:
            state = view.send("use_idea", rule=name, idea=idea)
        else:
            state = view.send("use_standard", table=name)
        (rule,) = (rule for rule in state["rules"] if rule["name"] == name)
        table = getattr(eval(f"GameConfig({rule['python']})"), name)
        assert (rule["idea"], table) == (idea, getattr(board.game.config.tables, name))
        assert rule["values"] == list(table.values)


def test_a_table_greys_its_switch_until_it_is_standard_again():
    board, panel, view = open_editors(EVERY_TABLE)
    assert marked_tabs(panel) == ["numbers", "difficulty", "own_rules"]
    for switch, table in overridden(EVERY_TABLE).items():
        note = panel.sliders.notes[switch]
        assert (control(panel, switch).disabled, "overrid" in caption(note)) == (True, True)
        view.send("use_standard", table=table)
        assert (control(panel, switch).disabled, "overrid" in caption(note)) == (False, False)
    view.send("use_standard", table="deal_table")
    assert (board.game.config, panel.presets.menu.value) == (presets.RUSH, "rush")


def test_presets_reset_and_pasting_replace_the_tables():
    board, panel, _ = open_editors(EVERY_TABLE)
    assert in_step(panel, EVERY_TABLE)
    copied = panel.json.text.value
    choose_preset(panel, "rush")
    assert board.game.config == presets.RUSH
    type_into(panel.json.text, copied)
    assert set(shown(panel.tables)["own"]) == set(TABLES)
    panel.presets.reset.click()
    assert board.game.config.tables.deal_table is STANDARD_DEALS


def test_tables_are_pasted_as_python_prints_them_or_spread_over_lines():
    assert read_pasted_config(repr(EVERY_TABLE)) == EVERY_TABLE
    assert read_pasted_config(json.dumps(EVERY_TABLE.to_dict(), indent=4)) == EVERY_TABLE
    assert read_pasted_config(f"GameConfig(deal_table={BANDS})").deal_table == tuple(BANDS)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("GameConfig(points=lambda tier, step: 1 / 0)", "column 19: A function can't be pasted"),
        ("mine = presets.RUSH.replace(minted=lambda tier: 1)", "A function can't be pasted"),
        ("{points: 5}", "column 2: points must be"),
        ("{dealTable: [{firstLevel: 1}]}", "deal_table, band 1: stacks is missing."),
    ],
)
def test_a_pasted_table_with_a_mistake_is_explained(text, said):
    board, panel, _ = open_editors()
    type_into(panel.json.text, text)
    assert (said in remark(panel.json.note), board.game.actions) == (True, ())


def test_best_scores_name_their_tables():
    CoinRush(play_until_it_scores(Game(GameConfig(minted=lambda _tier: 3), seed=7)))
    _, panel, _ = open_editors()
    panel.drawers.selected_index = 1
    assert ">Classic, New coins (own rule)</th>" in panel.statistics.widget.value


def test_a_challenge_locks_the_editors_and_is_shared_as_it_is():
    challenge = Challenge(THIN_RAIN, seed=1, title="Thin rain")
    board, panel, view = open_editors(challenge)
    assert shown(panel.tables)["isLocked"]
    assert view.refusal("use_standard", table="points") == "illegal"
    assert view.refusal("draw_slots", points=[[1, 9]], is_held=True) == "illegal"
    assert (board.game.config, shown(panel.page)["code"]) == (THIN_RAIN, challenge.to_code())


def test_share_has_the_present_rules_and_seed_in_a_short_code():
    board, panel, _ = open_editors(Game(seed=2**32 - 1))
    board.configure(**THIN_RAIN.to_dict())
    code = shown(panel.page)["code"]
    assert Challenge.from_code(code) == Challenge(THIN_RAIN, 2**32 - 1)
    assert len(code) < 300  # That leaves 100 of a link's 400 characters for the site's address.
