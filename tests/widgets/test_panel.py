import json
import string

import pytest

from coinrush_widget import CoinRush, Game, GameConfig, Playground, presets
from coinrush_widget.playground.panel.sliders import SLIDERS
from coinrush_widget.playground.panel.text import CHINESE, ENGLISH
from coinrush_widget.rush.config import NUMBERS
from tests.rush.playing import play_until_it_scores
from tests.widgets.view import View, from_browser, shown, type_into


@pytest.fixture
def playground():
    return Playground(seed=7)


@pytest.fixture
def board(playground):
    return playground.board


@pytest.fixture
def panel(playground):
    return playground._panel


@pytest.fixture
def sliders(panel):
    return panel.sliders.sliders


def choose_preset(panel, name):
    index = [value for _, value in panel.presets.menu.options].index(name)
    from_browser(panel.presets.menu, method="update", state={"index": index})


def in_step(panel, config):
    numbers = {name: slider.value for name, slider in panel.sliders.sliders.items()}
    colors = tuple(picker.value.upper() for picker in panel.colors.pickers)
    pasted = GameConfig.from_json(panel.json.text.value)
    return (config.replace(**numbers), colors, pasted) == (config, config.palette, config)


def test_the_panel_starts_from_the_config_and_takes_no_action():
    playground = Playground(presets.CASCADE, seed=7, deal_batch_multiplier=1.03)
    assert in_step(playground._panel, presets.CASCADE.replace(deal_batch_multiplier=1.03))
    assert (playground._panel.presets.menu.value, playground.board.game.actions) == ("custom", ())


@pytest.mark.parametrize("name", SLIDERS)
def test_a_released_slider_is_one_action_and_undo_moves_it_back(board, panel, sliders, name):
    slider = sliders[name]
    assert (slider.min, slider.max) == (NUMBERS[name].low, NUMBERS[name].high)
    assert not slider.continuous_update
    type_into(slider, slider.max)
    assert (getattr(board, name), len(board.game.actions)) == (slider.max, 1)
    assert in_step(panel, board.game.config)
    board.undo()
    assert in_step(panel, GameConfig())
    assert board.game.can_redo


@pytest.mark.parametrize(
    ("name", "value", "note"),
    [("merge_threshold", 13, "capacity rose to 13"), ("slot_capacity", 8, "threshold fell to 8")],
)
def test_threshold_and_capacity_take_each_other_along(board, panel, sliders, name, value, note):
    type_into(sliders[name], value)
    assert in_step(panel, GameConfig(merge_threshold=value, slot_capacity=value))
    assert note in panel.note.widget.value
    board.deal()
    assert note in panel.note.widget.value
    board.undo()
    board.undo()
    assert panel.note.widget.value == ""


def test_a_sliders_binary_dust_is_dropped(board, sliders):
    type_into(sliders["deal_batch_multiplier"], 1.1500000000000001)
    assert (board.deal_batch_multiplier, len(board.game.actions)) == (1.15, 1)


def test_a_move_sends_nothing_to_the_panel(board, panel, sliders):
    controls = [*sliders.values(), *panel.colors.pickers, panel.json.text, panel.statistics.widget]
    before = [len(control.comm.sent) for control in controls]
    board.deal()
    assert [len(control.comm.sent) for control in controls] == before


def test_pasted_json_is_one_action(board, panel):
    type_into(panel.json.text, json.dumps(presets.SQUEEZE.to_dict()))
    panel.json.apply.click()
    assert (board.game.config, len(board.game.actions)) == (presets.SQUEEZE, 1)
    assert in_step(panel, presets.SQUEEZE)


def test_json_with_a_mistake_stays_to_be_mended(board, panel):
    type_into(panel.json.text, '{"<b>tierCount": 5}')
    board.deal()
    assert (panel.json.text.value, board.tier_count) == ('{"<b>tierCount": 5}', 7)
    assert "&lt;b&gt;tierCount" in panel.note.widget.value


def test_reset_clears_json_with_a_mistake(panel):
    type_into(panel.json.text, "{")
    panel.presets.reset.click()
    assert in_step(panel, GameConfig())


def test_there_is_a_picker_for_each_tier(board, panel):
    board.tier_count = 9
    assert len(panel.colors._row.children) == 9
    type_into(panel.colors.pickers[7], "#006400")
    assert board.tier_colors == (*GameConfig().tier_colors, "#006400", GameConfig().palette[8])
    assert in_step(panel, board.game.config)


def test_a_refused_colour_goes_back_in_the_browser_too(board, panel):
    picker = panel.colors.pickers[0]
    type_into(picker, "#ffd800")
    assert (board.game.actions, picker.comm.sent[-1]["state"]) == ((), {"value": "#cd7f32"})
    assert "tier 1 (#FFD800) and tier 3" in panel.note.widget.value


def test_the_colour_blind_box_follows_both_ways(board, panel):
    type_into(panel.colors.colorblind, True)
    assert board.tier_colors == presets.COLORBLIND_COLORS
    type_into(panel.colors.pickers[0], "#ff0000")
    assert (panel.colors.colorblind.value, board.tier_colors[0]) == (False, "#FF0000")
    board.undo()
    type_into(panel.colors.colorblind, False)
    assert board.game.config == GameConfig()


def test_a_typed_seed_survives_play_and_starts_a_game(board, panel):
    type_into(panel.seed.text, " 18446744073709551615 ")
    board.deal()
    panel.seed.new_game.click()
    assert (board.game.seed, panel.seed.text.value) == (2**64 - 1, "18446744073709551615")


def test_no_seed_means_a_random_one(board, panel):
    type_into(panel.seed.text, "")
    for button in panel.seed.new_game, panel.seed.new_seed:
        before = board.game.seed
        button.click()
        assert int(panel.seed.text.value) == board.game.seed != before


@pytest.mark.parametrize("typed", ["-1", "seven", "1.5", "²", "9" * 5000], ids=lambda it: it[:5])
def test_a_bad_seed_is_explained(board, panel, typed):
    type_into(panel.seed.text, typed)
    panel.seed.new_game.click()
    assert board.game.seed == 7
    assert "seed must be a whole number from 0 to" in panel.note.widget.value


def test_presets_and_reset(board, panel):
    choose_preset(panel, "custom")
    assert (panel.presets.menu.value, board.game.actions) == ("classic", ())
    choose_preset(panel, "squeeze")
    assert in_step(panel, presets.SQUEEZE)
    board.tier_count = 5
    assert panel.presets.menu.value == "custom"
    panel.presets.reset.click()
    assert (panel.presets.menu.value, board.game.config) == ("classic", GameConfig())


def test_the_language_follows_the_browser_unless_it_is_given(board, panel, sliders):
    board.apply_preset("zen")
    View(panel.page).send("greet", language="zh")
    assert sliders["slot_capacity"].description == "币槽容量"
    board.language = "en"
    assert sliders["slot_capacity"].description == "Slot capacity"
    assert (panel.presets.menu.value, len(board.game.actions)) == ("zen", 1)


def test_both_languages_have_every_phrase_with_the_same_blanks():
    def blanks(words):
        parse = string.Formatter().parse
        return {key: {part[1] for part in parse(text)} - {None} for key, text in words.items()}

    assert blanks(CHINESE) == blanks(ENGLISH)
    assert set(presets.BY_NAME) < set(ENGLISH)


def test_the_open_statistics_drawer_follows_play(board, panel):
    panel.drawers.selected_index = 1
    assert "None yet" in panel.statistics.widget.value
    CoinRush(play_until_it_scores(Game(GameConfig(score_multiplier=70), seed=7)))
    play_until_it_scores(board.game)
    for name, value in ("Merges", 1), ("Classic", 100), ("Score multiplier 70", 70):
        assert f">{name}</th><td>{value}</td>" in panel.statistics.widget.value


def test_an_observers_failure_is_shown_on_the_board(board, sliders):
    board.observe(lambda _: 1 / 0, "tier_count")
    type_into(sliders["tier_count"], 5)
    assert (board.tier_count, shown(board)["error"][:17]) == (5, "ZeroDivisionError")
