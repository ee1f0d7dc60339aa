import itertools

import numpy as np
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from coinrush_widget import ConfigError, GameConfig
from coinrush_widget.core.colors import distance
from coinrush_widget.rush.config import EXTRA_METALS, METAL_NAMES


@pytest.mark.parametrize("collection", [list, tuple, iter, np.array])
def test_lower_case_hex_in_any_ordered_collection_is_fine(collection):
    colors = GameConfig(tier_colors=collection(["#ff0000", "#00Ff00"])).tier_colors
    assert colors == ("#FF0000", "#00FF00")
    assert {type(color) for color in colors} == {str}


@pytest.mark.parametrize("color", ["red", "#F00", "FF0000", "#GG0000", "#FF0000\n", 255, None])
def test_a_bad_colour_names_its_tier(color):
    with pytest.raises(ConfigError, match="tier_colors: tier 2 must be a colour like '#CD7F32'"):
        GameConfig(tier_colors=["#000000", color])


@pytest.mark.parametrize(
    "colors", ["#FF0000", [], {"#FF0000"}, None, itertools.repeat("#FF0000"), np.array("#FF0000")]
)
def test_the_colours_must_be_a_list_of_one_to_ten(colors):
    with pytest.raises(ConfigError, match="tier_colors must be a list of 1 to 10 colours"):
        GameConfig(tier_colors=colors)


@pytest.mark.parametrize(
    "pair", [("#FFD700", "#FFD800"), ("#ABCDEF", "#abcdef"), ("#000000", "#030303")]
)
def test_colours_that_look_the_same_are_refused_naming_both_tiers(pair):
    with pytest.raises(ConfigError, match=r"tier 1 .* and tier 3 .* look the same"):
        GameConfig(tier_colors=[pair[0], "#FF0000", pair[1]])


def test_shades_of_one_colour_are_allowed():
    greys = tuple("#" + f"{level:02X}" * 3 for level in range(30, 256, 25))
    assert GameConfig(tier_colors=greys).palette == greys


def test_tiers_eight_to_ten_have_metals_of_their_own():
    assert GameConfig().palette[7:] == tuple(EXTRA_METALS)


COLORS = st.sampled_from(list(METAL_NAMES)) | st.integers(0, 0xFFFFFF).map("#{:06X}".format)


@given(st.lists(COLORS, min_size=1, max_size=9, unique=True))
@example(list(EXTRA_METALS))
def test_extra_metals_stay_apart_from_the_colours_given(colors):
    assume(all(distance(*pair) > 0.02 for pair in itertools.combinations(colors, 2)))
    palette = GameConfig(tier_colors=colors).palette
    assert (len(palette), list(palette[: len(colors)])) == (10, colors)
    for tier in range(len(colors), 10):
        assert min(distance(palette[tier], other) for other in palette[:tier]) > 0.06
