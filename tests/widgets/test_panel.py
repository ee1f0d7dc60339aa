import html
import json
import re
import string

import pytest

from coinrush_widget import Challenge, CoinRush, Game, GameConfig, Playground, presets
from coinrush_widget.core import store
from coinrush_widget.playground.words import CHINESE, ENGLISH
from coinrush_widget.rush.config import NUMBERS, RULES, TABLES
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


def _paragraph(note, name):
    found = re.search(f'<p class="coinrush-{name}[^>]*>(.*?)</p>', note.widget.value)
    return html.unescape(re.sub("<[^>]+>", " ", found[1])).strip() if found else ""


def remark(note):
    return _paragraph(note, "remark")


def caption(note):
    return _paragraph(note, "caption")


def in_step(panel, config):
    numbers = {
        name: slider.value if slider.value <= RULES[name].high else None
        for name, slider in panel.sliders.sliders.items()
    }
    numbers |= {name: switch.value for name, switch in panel.sliders.switches.items()}
    colors = tuple(picker.value.upper() for picker in panel.colors.pickers)
    pasted = GameConfig.from_json(panel.json.text.value)
    return (config.replace(**numbers), colors, pasted) == (config, config.palette, config)


def test_the_panel_starts_from_the_config_and_takes_no_action():
    playground = Playground(presets.CASCADE, seed=7, deal_batch_multiplier=1.03)
    assert in_step(playground._panel, presets.CASCADE.replace(deal_batch_multiplier=1.03))
    assert (playground._panel.presets.menu.value, playground.board.game.actions) == ("custom", ())


@pytest.mark.parametrize("name", NUMBERS)
def test_a_released_slider_is_one_action_and_undo_moves_it_back(board, panel, sliders, name):
    slider, number = sliders[name], NUMBERS[name]
    assert (slider.min, slider.max) == (number.low, number.high + number.can_be_off)
    assert not slider.continuous_update
    type_into(slider, number.high)
    assert (getattr(board, name), len(board.game.actions)) == (number.high, 1)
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
    assert note in remark(panel.sliders.notes[name])
    board.deal()
    assert note in remark(panel.sliders.notes[name])
    board.undo()
    board.undo()
    assert remark(panel.sliders.notes[name]) == ""


def test_a_sliders_binary_dust_is_dropped(board, sliders):
    type_into(sliders["deal_batch_multiplier"], 1.1500000000000001)
    assert (board.deal_batch_multiplier, len(board.game.actions)) == (1.15, 1)


def test_a_move_sends_nothing_to_the_panel(board, panel, sliders):
    controls = [*sliders.values(), *panel.colors.pickers, panel.json.text, panel.statistics.widget]
    controls += panel.page, panel.tables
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
    assert "&lt;b&gt;tierCount" in panel.json.note.widget.value
    assert "<b>" not in panel.json.note.widget.value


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
    assert "Tiers 1 and 3 would look the same" in remark(panel.colors.note)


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
    assert "this game's seed is 7" in caption(panel.seed.note)
    panel.seed.new_game.click()
    panel.seed.confirm.click()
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
    assert "Seed must be a whole number from 0 to" in remark(panel.seed.note)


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

    # Why a game's rules are fixed, and what exactly is wrong with a table, are given in English.
    general = {f"error.{kind}": set() for kind in ("fixed", *TABLES)}
    assert blanks(CHINESE) == blanks(ENGLISH) | general
    assert set(presets.BY_NAME) < set(ENGLISH)


def test_the_open_statistics_drawer_follows_play(board, panel):
    panel.drawers.selected_index = 1
    assert "None yet" in panel.statistics.widget.value
    CoinRush(play_until_it_scores(Game(GameConfig(score_multiplier=70), seed=7)))
    play_until_it_scores(board.game)
    store.flush()  # Other boards' scores are read in the background.
    for name, value in ("Merges", 1), ("Classic", 100), ("Score multiplier 70", 70):
        assert f">{name}</th><td>{value}</td>" in panel.statistics.widget.value


def test_an_observers_failure_is_shown_on_the_board(board, sliders):
    board.observe(lambda _: 1 / 0, "tier_count")
    type_into(sliders["tier_count"], 5)
    assert (board.tier_count, shown(board)["error"][:17]) == (5, "ZeroDivisionError")


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("deal_batch_multiplier", "1,5", 1.5),
        ("deal_batch_multiplier", " .75", 0.75),
        ("tier_count", "\N{FULLWIDTH DIGIT NINE}", 9),
        ("move_limit", "Off", None),
        ("move_limit", "不限", None),
    ],
)
def test_a_typed_number_is_read_as_it_was_meant(board, panel, name, typed, value):
    board.move_limit = 3
    View(panel.page).send("type_number", name=name, text=typed)
    assert getattr(board, name) == value
    assert in_step(panel, board.game.config)


@pytest.mark.parametrize("typed", ["13", "1,5", "1,000", "4x", "nan", "-1"])
def test_a_typed_number_that_is_not_allowed_changes_nothing(board, panel, typed):
    View(panel.page).send("type_number", name="move_limit", text=typed)
    assert board.game.actions == ()
    assert "off, or a whole number from 1 to 12" in remark(panel.sliders.notes["move_limit"])


@pytest.mark.parametrize(
    ("size", "stacks"),
    [(0.95, "2-3 stacks, later 5-7"), (1.1, "2-3 stacks, later 6-8"), (2, "4-6 stacks, later 10")],
)
def test_deal_size_shows_its_stacks_while_it_is_held(panel, size, stacks):
    View(panel.page).send("hold", name="deal_batch_multiplier", value=size)
    shown = caption(panel.sliders.notes["deal_batch_multiplier"])
    assert shown.replace("\N{EN DASH}", "-").startswith(stacks)


def test_no_game_starts_past_a_mistake_in_the_config_until_it_is_mended(board, panel):
    game, text = board.game, panel.json.text.value
    type_into(panel.json.text, text.replace("7,", "70,"))
    panel.seed.new_game.click()
    assert board.game is game
    assert "has a mistake" in remark(panel.seed.note)
    assert remark(panel.json.note).startswith("Line 3, column 3: Tier count must be")
    type_into(panel.json.text, text)
    assert remark(panel.json.note) == remark(panel.seed.note) == ""
    panel.seed.new_game.click()
    assert board.game is not game


STARTS = {
    "new game": lambda panel: panel.seed.new_game.click(),
    "new seed": lambda panel: panel.seed.new_seed.click(),
    "enter": lambda panel: View(panel.page).send("enter_seed", text="12"),
}


@pytest.mark.parametrize("start", STARTS.values(), ids=STARTS)
def test_play_is_given_up_only_when_the_player_says_so(board, panel, start):
    game = board.game
    board.deal()
    board.undo()
    start(panel)
    assert (board.game, panel.seed.question.layout.display) == (game, None)
    panel.seed.keep.click()
    panel.seed.confirm.click()
    assert (board.game, panel.seed.text.value) == (game, "7")
    start(panel)
    panel.seed.confirm.click()
    assert board.game is not game
    assert panel.seed.question.layout.display == "none"


def test_the_question_lapses_when_play_goes_on(board, panel):
    board.deal()
    panel.seed.new_seed.click()
    board.deal()
    panel.seed.confirm.click()
    assert (board.game.seed, panel.seed.question.layout.display) == (7, "none")


def test_enter_starts_the_seed_at_once_if_only_sliders_were_moved(board, panel):
    board.tier_count = 5
    View(panel.page).send("enter_seed", text=" 12")
    assert (board.game.seed, board.tier_count, panel.seed.text.value) == (12, 5, "12")


def test_it_says_when_the_seed_and_config_no_longer_give_the_game(board, panel):
    def warnings():
        return ["no longer give it" in caption(it.note) for it in (panel.seed, panel.json)]

    board.tier_colors = presets.COLORBLIND_COLORS
    assert warnings() == [False, False]
    board.merge_threshold = 6
    board.deal()
    board.merge_threshold = 10
    assert warnings() == [True, True]
    for _ in range(3):
        board.undo()
    assert warnings() == [False, False]
    assert "given slots" in caption(Playground(Game(slots=[[1]]))._panel.seed.note)


def test_ones_own_colours_come_back_even_in_another_playground(board, panel):
    type_into(panel.colors.pickers[0], "#006400")
    own = board.tier_colors
    type_into(panel.colors.colorblind, True)
    resumed = Playground(board.game.copy())
    board.new_game()
    for playground_panel in panel, resumed._panel:
        type_into(playground_panel.colors.colorblind, False)
    assert board.tier_colors == resumed.board.tier_colors == own


def test_a_tier_that_is_not_in_play_gives_up_its_colour(board, panel):
    before = board.tier_colors
    board.tier_count = 4
    type_into(panel.colors.pickers[0], before[6].lower())
    assert board.tier_colors[:6] == (before[6], *before[1:6])
    assert remark(panel.colors.note) == ""


def rule_controls(panel):
    return *panel.sliders.sliders.values(), panel.presets.menu, panel.presets.reset, panel.json.text


def test_nothing_changes_the_game_behind_the_tutorial(board, panel, sliders):
    view = View(board)
    view.send("start_tutorial")
    assert all(it.disabled for it in (*rule_controls(panel), *panel.colors.pickers))
    assert "tutorial" in caption(panel.sliders.note)
    type_into(sliders["tier_count"], 5)  # It was on its way when the tutorial began.
    choose_preset(panel, "zen")
    type_into(panel.colors.colorblind, True)
    assert board.game.actions == ()
    assert in_step(panel, GameConfig())
    view.send("end_tutorial")
    assert not any(it.disabled for it in rule_controls(panel))


def test_fixed_rules_disable_their_controls_and_leave_the_colours():
    playground = Playground(Challenge(presets.CLASSIC, seed=7))
    panel = playground._panel
    assert all(it.disabled for it in rule_controls(panel))
    assert caption(panel.sliders.note) == "The rules are fixed in a challenge."
    assert View(playground.forecast).refusal("match_budget") == "illegal"
    type_into(panel.colors.colorblind, True)
    assert playground.board.tier_colors == presets.COLORBLIND_COLORS


@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        "{a b}",
        "{tierCuont: 5}",
        "{zzz: 5}",
        "{tierCount: 50}",
        "{moveLimit: 0}",
        "{dealBatchMultiplier: 9}",
        "{mergeThreshold: 15}",
        "{tierCount: 5, tierCount: 5}",
        "{tierCount: 5, tier_count: 5}",
        "{tierColors: []}",
        "{tierColors: 5}",
        "{tierColors: ['red']}",
        "{tierColors: ['#FF0000', '#FF0001']}",
        "{points: 5}",
        "{minted: [1, 2]}",
        "{minted: [9, 9, 9, 9, 9, 9, 9, 9, 9, 9]}",
        "{dealTable: [{firstLevel: 2}]}",
        "GameConfig(points=lambda tier, step: 1)",
        pytest.param(" " * 20_001, id="long"),
    ],
)
def test_every_mistake_in_a_config_is_explained_in_chinese(board, panel, text):
    board.language = "zh"
    type_into(panel.json.text, text)
    explanation = re.search('error">([^<]*)', panel.json.note.widget.value)[1]
    assert re.search("[一-鿿]", explanation)
    assert not re.search("[a-z]+ [a-z]+", explanation)
