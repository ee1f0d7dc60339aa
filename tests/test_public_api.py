"""Every name here is a promise. Changing a list is a decision, never a side effect."""

import subprocess
import sys

import anywidget
import ipywidgets
import pytest

import coinrush_widget
from coinrush_widget import (
    CityTour,
    CoinRush,
    Game,
    GameConfig,
    LensHunt,
    Playground,
    Replay,
    lens,
    tour,
)
from coinrush_widget.playground.forecast.forecast import Forecast

FIELDS = """tier_colors tier_count merge_threshold deal_batch_multiplier level_up_frequency
    starting_slots slot_capacity score_multiplier move_limit deal_limit
    chain_bonus coins_minted flying same_tier_only chain_refund saved_moves show_next_deal
    points minted extra_moves may_stack open_slots deal_table"""
MODULES = {
    coinrush_widget: """RULES_VERSION Band Challenge CityTour CoinRush ConfigError Game GameConfig
        IllegalMoveError LensHunt Master Playground Puzzle RecordError Replay Review actions
        best_score best_scores bots events played_games presets""",
    coinrush_widget.actions: "Action Configure Deal Fork Move Shuffle",
    coinrush_widget.bots: "Bot expert master planner random tidy",
    coinrush_widget.events: """Configured DealStarted Dealt Event Flew GameOver LeveledUp Merged
        Moved Shuffled Undone UnlockedChanged""",
    lens: "Hunt LEVELS Level",
    tour: "Album Entry Goal Rewards Run Tour TourError",
    coinrush_widget.presets: """BY_NAME BLITZ CASCADE CLASSIC COLORBLIND_COLORS RUSH SQUEEZE TIDE
        TOWER ZEN""",
}
CLASSES = {
    coinrush_widget.Master: "general id load plot save serves with_width",
    coinrush_widget.Challenge: "daily from_code playtest start to_code",
    coinrush_widget.Puzzle: "config daily get start",
    Game: """fork from_code player to_code
        deals_left moves_left next_deal rate rating seconds
        actions assists at can_redo can_undo config configure copy deal history legal_moves
        level load move opening_events over redo save score seed slots snapshot
        statistics subscribe to_svg undo""",
    GameConfig: f"{FIELDS} from_dict from_json palette replace rules tables to_dict to_json",
    CoinRush: f"""{FIELDS} apply_preset autoplay autoplaying configure deal game hint language
        level master move new_game over redo score stop_autoplay theme undo""",
    LensHunt: """colorblind hunt language lens_radius level new_hunt noise over score theme time
        trials zoom""",
    lens.Hunt: "click levels seed snapshot target tick trials",
    lens.Level: "blink color dimmer dots halo lookalikes radius seconds shape",
    CityTour: "language run theme tour",
    tour.Tour: """albums cities cleared export_profile finish import_profile join_team profile
        reset_profile shuffles standings stars start_mashup start_stage team
        unlocked""",
    tour.Run: """city deals_left emblems game goal lost progress shuffle stage
        stars won""",
    coinrush_widget.Review: "language theme",
    Replay: "language step theme",
    Playground: f"{FIELDS} autoplaying board forecast language level master over score theme",
    Forecast: "bot language moves_per_deal theme",
}


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_a_modules_names(module):
    assert sorted(module.__all__) == sorted(MODULES[module].split())
    assert all(hasattr(module, name) for name in module.__all__)


@pytest.mark.parametrize("cls", CLASSES, ids=lambda cls: cls.__name__)
def test_a_classes_names(cls):
    base = next(it for it in (anywidget.AnyWidget, ipywidgets.Box, object) if issubclass(cls, it))
    names = {name for name in dir(cls) if name[0] != "_"} - {*dir(base), "tabbable", "tooltip"}
    assert names == set(CLASSES[cls].split())


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="Coinrush"):
        _ = coinrush_widget.Coinrush


@pytest.mark.parametrize("name", ["ConfigError", "IllegalMoveError", "RecordError"])
def test_each_mistake_is_a_value_error_of_its_own(name):
    assert getattr(coinrush_widget, name).__bases__ == (ValueError,)


IMPORT_THE_ENGINE = """
import importlib, pkgutil, sys

before = set(sys.modules)
from coinrush_widget import Game, bots, lens, rush, tour

for module in pkgutil.iter_modules(rush.__path__, "coinrush_widget.rush."):
    if not module.ispkg:
        importlib.import_module(module.name)
bots.tidy(Game())
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""


def test_the_engine_needs_only_the_standard_library():
    imported = subprocess.check_output([sys.executable, "-c", IMPORT_THE_ENGINE], text=True)
    # Python 3.15 has this module of its own, but doesn't list it.
    assert set(imported.split()) - {"_missing_stdlib_info"} == {"coinrush_widget"}
