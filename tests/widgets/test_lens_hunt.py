import base64
import itertools
import json

import pytest
from traitlets import TraitError

from coinrush_widget import ConfigError, LensHunt
from coinrush_widget.core.colors import distance
from coinrush_widget.kit.widget import read_script
from coinrush_widget.lens import Hunt, Level
from coinrush_widget.lens.levels import BACKDROP
from coinrush_widget.lens.widget.state import THING
from tests.widgets.view import View, shown


@pytest.fixture
def lens():
    return LensHunt(seed=3, levels=[Level(dots=100)] * 2)


def click(view, place, elapsed=1, **details):
    x, y = place
    usual = {"trial": shown(view.widget)["trial"], "x": x, "y": y, "elapsed": elapsed, "path": []}
    return view.send("click", **usual | details)


def test_a_click_is_judged_by_python_and_the_traits_follow(lens):
    target = lens.hunt.target
    assert click(View(lens), (0, 0))["click"] == {"kind": "miss", "at": [0, 0]}
    assert click(View(lens), target)["click"] == {"kind": "hit", "at": list(target), "points": 900}
    assert (lens.score, lens.level, lens.over) == (900, 2, False)


def test_the_target_is_named_only_at_the_end(lens):
    assert str(lens.hunt.target[0]) not in json.dumps(lens.comm.sent)
    lens.hunt.tick(20)
    assert shown(lens)["target"] == list(lens.hunt.target)
    assert lens.over


def test_the_field_arrives_exactly_and_once_for_each_level(lens):
    things = list(THING.iter_unpack(base64.b64decode(lens._assets["things"])))
    red = [look["color"] for look in lens._assets["looks"]].index("#FF2030")
    assert [(x / 64, y / 64) for x, y, look in things if look == red] == [lens.hunt.target]
    lens.comm.sent.clear()
    lens.zoom = 4
    click(View(lens), (0, 0))
    assert "things" not in json.dumps(lens.comm.sent)


def test_a_late_report_about_the_last_level_is_refused(lens):
    view, trial = View(lens), shown(lens)["trial"]
    click(view, lens.hunt.target)
    assert view.refusal("tick", trial=trial, elapsed=20, path=[]) == "stale"
    assert not lens.over


@pytest.mark.parametrize("details", [{"x": None}, {"elapsed": -1}, {"path": "far"}, {"y": 1e9}])
def test_a_malformed_click_is_refused(lens, details):
    assert click(View(lens), (0, 0), **details)["refused"]["reason"] == "illegal"
    assert lens.hunt.snapshot()["misses"] == 0


def test_noise_and_time_apply_to_levels_that_have_not_begun(lens):
    view, target = View(lens), lens.hunt.target
    view.send("set", name="noise", value=2)
    assert lens.hunt.target == target
    lens.hunt.tick(1)
    lens.time, lens.zoom = 0.5, 5
    for _ in range(2):
        click(view, lens.hunt.target)
    logged = [(row["dots"], row["seconds"], row["zoom"]) for row in lens.trials()]
    assert logged == [(200, 20, 5), (200, 10, 5)]


def test_the_red_blind_palette_recolours_the_same_trial(lens):
    before, things = shown(lens), lens._assets["things"]
    lens.colorblind = True
    assert (shown(lens)["trial"], lens._assets["things"]) == (before["trial"], things)
    assert shown(lens)["cue"] in lens._assets["looks"]
    assert shown(lens)["cue"] != before["cue"]


def test_playing_again_keeps_the_log_and_lets_go_of_the_old_hunt(lens):
    old = lens.hunt
    click(View(lens), old.target)
    View(lens).send("again", trial=shown(lens)["trial"])
    old.tick(20)
    assert (lens.score, lens.over, lens.hunt.levels) == (0, False, old.levels)
    lens.hunt.tick(20)
    assert [(row["run"], row["found"]) for row in lens.trials()] == [(1, True), (2, False)]


def test_bad_settings_are_refused(lens):
    with pytest.raises(TraitError, match="zoom must be a number from 1 to 8"):
        lens.zoom = float("nan")
    with pytest.raises(TypeError, match="did you mean 'lens_radius'"):
        LensHunt(lens_radus=50)
    with pytest.raises(ConfigError, match="already has its own"):
        LensHunt(Hunt(), seed=1)
    assert View(lens).refusal("set", name="score", value=5) == "illegal"
    assert View(lens).refusal("set", name="zoom", value=50) == "illegal"


def test_the_bundle_has_no_three_js():
    assert "WebGLRenderer" in read_script("rush")
    assert "WebGL" not in read_script("lens")


def test_no_target_vanishes_in_the_red_blind_palette():
    for channels in itertools.product(["00", "90", "FF"], repeat=3):
        if (color := "#" + "".join(channels)) != "#000000":
            lens = LensHunt(levels=[Level(color=color, dots=0)], colorblind=True)
            [look] = lens._assets["looks"]
            assert look == shown(lens)["cue"]
            assert distance(look["color"], BACKDROP) > 0.1, color


@pytest.mark.parametrize(("away", "came_near"), [(30, True), (100, False)])
def test_a_loss_was_close_only_if_the_lens_came_near(lens, away, came_near):
    x, y = lens.hunt.target
    lens.hunt.tick(1, path=[(1, x + (away if x < 400 else -away), y)])
    assert not shown(lens)["cameNear"]  # It would give the target away.
    lens.hunt.tick(20)
    assert shown(lens)["cameNear"] == came_near
