import copy
import math
import pickle

import numpy as np
import pandas as pd
import pytest

from coinrush_widget import ConfigError, IllegalMoveError
from coinrush_widget.lens import LEVELS, Hunt, Level

CORNER = 0, 0  # Targets keep clear of the edges.


def small_hunt(levels=8, **fields):
    return Hunt(seed=3, levels=[Level(dots=10, **fields)] * levels)


def test_the_standard_levels():
    assert [(it.dots, it.color, it.shape, it.seconds) for it in LEVELS] == [
        (800, "#FF2030", "dot", 20),
        (1200, "#DD2828", "dot", 18),
        (1500, "#AA2222", "dot", 16),
        (1800, "#882244", "dot", 14),
        (2200, "#7B3A2A", "dot", 12),
        (2500, "#A04848", "square", 12),
        (2800, "#A04848", "square", 11),
        (3000, "#A04848", "square", 10),
    ]
    assert [it.lookalikes + it.dimmer for it in LEVELS] == [0] * 5 + [12] * 3
    assert [(it.blink, it.halo) for it in LEVELS[5:]] == [(0, 0), (1, 0), (0, 1)]


def test_a_perfect_run():
    hunt = Hunt(seed=3)
    assert all(hunt.click(*hunt.target, elapsed=2.5) for _ in range(8))
    assert hunt.snapshot() == {
        "level": 8,
        "found": 8,
        "score": 100 * 36 + 50 * (113 - 8 * 2.5),
        "misses": 0,
        "seconds_left": 7.5,
        "over": True,
        "ending": "found",
        "grade": "S",
    }


@pytest.mark.parametrize(
    ("elapsed", "points"), [(0, 1100), (0.1, 1095), (0.101, 1094), (19.999, 100)]
)
def test_a_hits_points(elapsed, points):
    hunt = small_hunt()
    hunt.click(*hunt.target, elapsed)
    assert hunt.snapshot()["score"] == points


@pytest.mark.parametrize("angle", [0, 1, math.pi, 4])
@pytest.mark.parametrize(("distance", "is_hit"), [(12, True), (12.01, False)])
def test_a_hit_is_within_twelve_units(angle, distance, is_hit):
    hunt = small_hunt()
    x, y = hunt.target
    assert hunt.click(x + distance * math.cos(angle), y + distance * math.sin(angle), 1) is is_hit


def test_a_miss_costs_three_seconds_of_its_own_level():
    hunt = small_hunt()
    hunt.click(*CORNER, 1)
    hunt.click(*hunt.target, 2)
    assert hunt.snapshot()["score"] == 100 + 50 * 15
    assert hunt.snapshot()["seconds_left"] == 20


def test_the_fifth_miss_in_all_ends_the_run():
    hunt = small_hunt()
    for _ in range(4):
        hunt.click(*CORNER, 1)
        hunt.click(*hunt.target, 2)
    assert not hunt.snapshot()["over"]
    hunt.click(*CORNER, 1)
    assert hunt.snapshot()["ending"] == "misses"
    with pytest.raises(IllegalMoveError, match="over"):
        hunt.click(*hunt.target, 2)


@pytest.mark.parametrize(
    ("act", "misses"),
    [
        (lambda hunt: hunt.tick(20), 0),
        (lambda hunt: hunt.click(*hunt.target, 20), 0),
        (lambda hunt: hunt.click(*CORNER, 25), 0),
        (lambda hunt: hunt.click(*CORNER, 17), 1),
    ],
)
def test_time_runs_out(act, misses):
    hunt = small_hunt()
    hunt.tick(16.9)
    assert not act(hunt)
    ended = hunt.snapshot()
    assert (ended["ending"], ended["found"], ended["score"]) == ("time", 0, 0)
    assert ended["misses"] == misses
    hunt.tick(30)
    assert hunt.snapshot() == ended


@pytest.mark.parametrize(
    ("found", "misses", "grade"),
    [(8, 1, "S"), (8, 2, "A"), (8, 4, "A"), (7, 0, "B"), (5, 0, "B"), (4, 0, "C"), (0, 0, "C")],
)
def test_grades(found, misses, grade):
    hunt = small_hunt()
    for _ in range(misses):
        hunt.click(*CORNER, 0)
    assert hunt.snapshot()["grade"] is None
    for _ in range(found):
        hunt.click(*hunt.target, 1)
    hunt.tick(20)
    assert hunt.snapshot()["grade"] == grade


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"x": -1}, "x must be a number from 0 to 800"),
        ({"y": 600.5}, "y must be a number from 0 to 600"),
        ({"x": math.nan}, "x must"),
        ({"x": "4"}, "x must"),
        ({"elapsed": True}, "elapsed must"),
        ({"elapsed": math.inf}, "elapsed must"),
        ({"elapsed": -1}, "elapsed must"),
        ({"elapsed": 1.9}, "can't go back"),
        ({"path": [(2.5, 1, 1), (4, 1, 1)]}, "a time in the path"),
        ({"path": [(2.5, 1, 1), (2.4, 1, 1)]}, "a time in the path"),
        ({"path": [(2.5, 1)]}, r"must be \(elapsed, x, y\)"),
        ({"path": [(2.5, 900, 1)]}, "x must"),
        ({"path": iter(lambda: (2, 1, 1), None)}, "up to 100,000"),
    ],
)
def test_an_impossible_click_is_refused_and_changes_nothing(change, message):
    hunt = small_hunt()
    hunt.tick(2)
    before = hunt.snapshot()
    with pytest.raises(IllegalMoveError, match=message):
        hunt.click(**{"x": 1, "y": 1, "elapsed": 3} | change)
    assert hunt.snapshot() == before
    hunt.click(*hunt.target, 2)
    assert hunt.trials()[0]["path"] == []


def test_the_log_has_a_row_for_each_level_that_ended():
    hunt = small_hunt()
    assert hunt.trials() == []
    target = hunt.target
    hunt.click(*CORNER, 1, path=np.array([[0, 400, 300], [1, 0, 0]]))
    hunt.click(*target, np.float32(2.5), path=[(2, *target)])
    hunt.tick(20)
    hunt.trials()[0]["path"].clear()
    table = pd.DataFrame(hunt.trials())
    assert table["path"][0] == [(0, 400, 300), (1, 0, 0), (2, *target)]
    assert (table["target_x"][0], table["target_y"][0]) == target
    assert table[["level", "dots", "found", "misses", "points"]].to_numpy().tolist() == [
        [1, 10, True, 1, 825],
        [2, 10, False, 0, 0],
    ]
    assert table["reaction_time"].tolist() == pytest.approx([2.5, math.nan], nan_ok=True)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Level(dots=50_001), "dots must be a whole number from 0 to 50000"),
        (lambda: Level(color="red"), "color must be a colour like"),
        (lambda: Level(color="#161616"), "can't be seen"),
        (lambda: Level(shape="circle"), '"dot" or "square"'),
        (lambda: Level(seconds=0), "seconds"),
        (lambda: Level(blink="no"), "blink must be True or False"),
        (lambda: Level(dots=5, lookalikes=4, dimmer=2), "only 5"),
        (lambda: Hunt(levels=[]), "empty"),
        (lambda: Hunt(levels=Level()), "a list of"),
        (lambda: Hunt(levels=[{"dots": 5}]), r"levels\[0\] must be a Level"),
        (lambda: Hunt(levels=iter(Level, None)), "more than 1000"),
        (lambda: Hunt(seed=-1), "seed"),
    ],
)
def test_bad_levels_are_refused(make, message):
    with pytest.raises(ConfigError, match=message):
        make()


def test_levels_take_numbers_and_colours_as_people_write_them():
    assert Level(dots=np.int64(9), color="#ff2030", blink=np.True_) == Level(dots=9.0, blink=True)


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda hunt: pickle.loads(pickle.dumps(hunt))]
)
def test_a_copy_plays_on_alone(duplicate):
    hunt, heard = small_hunt(), []
    hunt.click(*CORNER, 1, path=[(0.5, 1, 1)])
    hunt._subscribe(lambda click: heard.append(click))
    twin = duplicate(hunt)
    twin.click(*twin.target, 2, path=[(1.5, 2, 2)])
    assert (heard, hunt.trials(), hunt.snapshot()["seconds_left"]) == ([], [], 16)
    hunt.click(*hunt.target, 2, path=[(1.5, 2, 2)])
    assert (hunt.trials(), hunt.target) == (twin.trials(), twin.target)
