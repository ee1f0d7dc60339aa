"""The panel's Mechanics tab, and how the other sections treat mechanics."""

import pytest

from coinrush_widget import Challenge, CoinRush, Game, GameConfig, Playground, presets
from coinrush_widget.playground.panel.tabs import TABS
from coinrush_widget.playground.words import WORDS
from coinrush_widget.rush.config import MECHANICS, RULES, Switch
from tests.rush.playing import play_until_it_scores
from tests.widgets.test_panel import caption, choose_preset, in_step, remark
from tests.widgets.view import View, type_into

CHANGED = {
    name: not getattr(GameConfig, name) if isinstance(RULES[name], Switch) else RULES[name].high
    for name in MECHANICS
}


def open_panel(*game, **options):
    playground = Playground(*game, **options)
    return playground.board, playground._panel


def control(panel, name):
    return (panel.sliders.sliders | panel.sliders.switches)[name]


def marked_tabs(panel):
    styles = panel.tabs.widget._dom_classes
    return [tab for tab in TABS if f"coinrush-changed-{tab}" in styles]


@pytest.mark.parametrize(("name", "value"), CHANGED.items())
def test_a_mechanics_control_is_one_action_and_marks_its_tab(name, value):
    board, panel = open_panel()
    type_into(control(panel, name), value)
    assert (board.game.config, len(board.game.actions)) == (GameConfig(**{name: value}), 1)
    assert in_step(panel, board.game.config)
    assert (marked_tabs(panel), panel.presets.menu.value) == (["mechanics"], "custom")
    assert WORDS["en"][name] in panel.tabs.widget.tooltips[1]
    board.undo()
    assert in_step(panel, GameConfig())
    assert marked_tabs(panel) == []


def test_a_preset_resets_the_mechanics():
    board, panel = open_panel(presets.RUSH.replace(**CHANGED))
    assert marked_tabs(panel) == ["numbers", "mechanics"]
    choose_preset(panel, "rush")
    assert (board.game.config, marked_tabs(panel)) == (presets.RUSH, ["numbers"])


@pytest.mark.parametrize("name", ["chain_refund", "saved_moves"])
def test_a_mechanic_that_needs_a_move_limit_says_so(name):
    board, panel = open_panel()
    note = panel.sliders.notes[name]
    assert caption(note).startswith("Needs a move limit")
    assert "coinrush-alert" not in note.widget.value
    type_into(control(panel, name), CHANGED[name])
    assert "coinrush-alert" in note.widget.value
    board.move_limit = 4
    assert caption(note).startswith(WORDS["en"][f"{name}.caption"])


@pytest.mark.parametrize(("name", "value"), CHANGED.items())
def test_a_challenge_locks_the_mechanics(name, value):
    board, panel = open_panel(Challenge(presets.RUSH, seed=1))
    assert control(panel, name).disabled
    type_into(control(panel, name), value)
    assert board.game.config == presets.RUSH
    assert in_step(panel, presets.RUSH)


def test_a_mechanics_number_can_be_typed():
    board, panel = open_panel(saved_moves=3)
    View(panel.page).send("type_number", name="saved_moves", text="0")
    assert board.saved_moves == 0
    assert View(panel.page, "other").refusal("hold", name="flying", value=0) == "illegal"


def test_another_language_keeps_the_open_tab():
    board, panel = open_panel()
    panel.tabs.open("mechanics")
    board.language = "zh"
    assert panel.tabs.widget.label == "机制"


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "Flying coins must be true or false, not 'no'."), ("zh", "新币飞行必须是 true")],
)
def test_a_pasted_switch_that_is_neither_is_explained(language, words):
    _, panel = open_panel(language=language)
    type_into(panel.json.text, '{"flying": "no"}')
    assert words in remark(panel.json.note)


def test_best_scores_name_their_mechanics():
    for fields in {"flying": False}, {"score_multiplier": 70, "saved_moves": 2}:
        CoinRush(play_until_it_scores(Game(GameConfig(**fields), seed=7)))
    _, panel = open_panel()
    panel.drawers.selected_index = 1
    for name in "Classic, Flying coins off", "Score multiplier 70, Saved moves 2":
        assert f">{name}</th>" in panel.statistics.widget.value
