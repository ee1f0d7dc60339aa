import pytest

from coinrush_widget import presets
from coinrush_widget.rush.medals import medals_for


def won(score, **changes):
    return [it.name for it in medals_for(presets.RUSH.replace(**changes), score) if it.is_won]


def test_a_medal_is_won_from_its_score_on():
    assert (won(15_799), won(15_800)) == ([], ["bronze"])
    assert won(10**6) == ["bronze", "silver", "gold", "diamond"]


def test_medals_follow_the_score_multiplier_and_ignore_colours():
    assert won(33_500, score_multiplier=50, tier_colors=["#000000"]) == won(67_000)
    assert won(67_000, score_multiplier=500) == []


@pytest.mark.parametrize("change", [{"deal_limit": 99}, {"flying": False}, {"move_limit": None}])
def test_other_rules_have_no_medals(change):
    assert medals_for(presets.RUSH.replace(**change), 10**6) == ()
