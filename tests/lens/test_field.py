import math
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from coinrush_widget.core.colors import distance
from coinrush_widget.lens import LEVELS, Hunt, Level
from coinrush_widget.lens.field import lay_out
from coinrush_widget.lens.levels import NOISE, for_red_blind
from tests.test_presets import as_seen


@st.composite
def levels(draw):
    dots = draw(st.integers(0, 1500))
    lookalikes = draw(st.integers(0, dots))
    return Level(
        dots=dots,
        color=draw(st.sampled_from(["#FF2030", "#FFFFFF", *NOISE])),
        shape=draw(st.sampled_from(["dot", "square"])),
        radius=draw(st.floats(1, 8)),
        lookalikes=lookalikes,
        dimmer=draw(st.integers(0, dots - lookalikes)),
        blink=draw(st.booleans()),
    )


@settings(max_examples=60)
@given(levels() | st.sampled_from(LEVELS), st.integers(0, 2**64 - 1))
@example(Level(dots=50_000, radius=8, lookalikes=1000), 0)
def test_exactly_one_thing_fits_the_cue_and_it_is_clear_and_inside(level, seed):
    field = lay_out(level, seed, 1)
    target = field.target
    fitting = [
        it for it in field.things if (it.look.color, it.look.shape) == (level.color, level.shape)
    ]
    assert fitting == [target]
    assert len(field.things) == level.dots + 1
    assert 30 <= target.x <= 770
    assert 30 <= target.y <= 570
    others = [it for it in field.things if it is not target]
    assert all(math.dist(it[:2], target[:2]) >= 2.5 * level.radius for it in others)
    assert all(0 < it.x < 800 and 0 < it.y < 600 for it in others)


@pytest.mark.parametrize("level", LEVELS[5:])
def test_a_dozen_lookalikes_stand_out_and_none_is_a_hit(level):
    field = lay_out(level, 3, 1)
    lookalikes = [
        it for it in field.things if it.look.color not in NOISE and it is not field.target
    ]
    assert len(lookalikes) == 12
    assert all(math.dist(it[:2], field.target[:2]) > 24 for it in lookalikes)
    assert all(distance(it.look.color, noise) > 0.06 for it in lookalikes for noise in NOISE)


def targets(seed):
    hunt = Hunt(seed=seed, levels=[Level(dots=5)] * 3)
    return [(hunt.target, hunt.click(*hunt.target, 0))[0] for _ in range(3)]


def test_fields_follow_from_the_seed_and_are_all_new():
    assert targets(3) == [(57.359375, 110.328125), (67.734375, 401.109375), (150.625, 431.484375)]
    assert len({target for seed in range(20) for target in targets(seed)}) == 60


def test_the_targets_place_in_the_list_tells_nothing():
    fields = [lay_out(Level(dots=3), seed, 1) for seed in range(1000)]
    places = Counter(field.things.index(field.target) for field in fields)
    assert all(200 < places[index] < 300 for index in range(4))


@pytest.mark.parametrize("level", LEVELS[:6])
def test_red_blind_players_see_the_target_about_as_well_as_others_do(level):
    def contrast(recolor, vision):
        target, *noise = (as_seen(recolor(color), vision) for color in (level.color, *NOISE))
        return min(distance(target, color) for color in noise)

    assert contrast(for_red_blind, "protanopia") > 0.75 * contrast(str, "typical")
    assert contrast(for_red_blind, "protanopia") > contrast(str, "protanopia")
