import dataclasses
import json
from fractions import Fraction

import numpy as np
import pytest

from coinrush_widget import ConfigError, GameConfig

DEFAULTS = {
    "tierColors": ["#CD7F32", "#C0C0C0", "#FFD700", "#4169E1", "#32CD32", "#9370DB", "#DC143C"],
    "tierCount": 7,
    "mergeThreshold": 10,
    "dealBatchMultiplier": 1.0,
    "levelUpFrequency": 5,
    "startingSlots": 5,
    "slotCapacity": 10,
    "scoreMultiplier": 100,
}
RANGES = {
    "tier_count": (4, 10),
    "merge_threshold": (5, 15),
    "deal_batch_multiplier": (0.5, 2.0),
    "level_up_frequency": (3, 10),
    "starting_slots": (3, 10),
    "slot_capacity": (8, 15),
    "score_multiplier": (50, 500),
}
ROOMY = GameConfig(merge_threshold=5, slot_capacity=15)


def test_the_defaults():
    assert GameConfig().to_dict() == DEFAULTS


@pytest.mark.parametrize("name", RANGES)
def test_a_number_takes_its_whole_range_and_nothing_else(name):
    low, high = RANGES[name]
    assert [getattr(ROOMY.replace(**{name: end}), name) for end in (low, high)] == [low, high]
    outside = [low - 1, high + 1, high + 0.01, 10**5000, [10**5000], Fraction(10**5000, 3)]
    no_numbers = [True, np.True_, float("nan"), np.nan, float("inf"), "8", None, [8], 8j]
    for value in outside + no_numbers:
        with pytest.raises(ConfigError, match=f"^{name} must be .* from {low} to {high}, not"):
            ROOMY.replace(**{name: value})


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("eight", [8.0, np.int8(8), np.uint64(8), np.float16(8), Fraction(8)])
def test_any_kind_of_whole_number_becomes_an_int(eight):
    threshold = GameConfig(merge_threshold=eight).merge_threshold
    assert (threshold, type(threshold)) == (8, int)


def test_half_a_coin_is_refused():
    with pytest.raises(ConfigError, match=r"merge_threshold must be a whole number .* not 8\.5"):
        GameConfig(merge_threshold=8.5)


def test_equal_configs_have_equal_json():
    assert GameConfig(deal_batch_multiplier=1).to_json() == GameConfig().to_json()


def test_the_threshold_may_not_exceed_the_capacity():
    with pytest.raises(ConfigError, match=r"merge_threshold \(12\).*slot_capacity \(10\)"):
        GameConfig(merge_threshold=12)


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("merge_treshold", "did you mean 'merge_threshold'"),
        ("mergeTreshold", "did you mean 'mergeThreshold'"),
        ("MERGE_THRESHOLD", "did you mean 'merge_threshold'"),
        ("zzz", "choose from tier_colors, tier_count"),
        (3, "choose from"),
    ],
)
def test_an_unknown_name_gets_advice(name, advice):
    with pytest.raises(ConfigError, match=f"{name}.*{advice}"):
        GameConfig.from_dict({name: 8})


def test_either_spelling_is_fine_but_not_both():
    assert GameConfig.from_dict({"mergeThreshold": 8}) == GameConfig(merge_threshold=8)
    with pytest.raises(ConfigError, match="merge_threshold is given twice"):
        GameConfig(mergeThreshold=8, merge_threshold=8)


def test_a_config_is_an_immutable_value():
    config = GameConfig(tier_count=5)
    assert {config, dataclasses.replace(GameConfig(), tier_count=5)} == {config}
    with pytest.raises(dataclasses.FrozenInstanceError):
        config.tier_count = 6


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig", "utf-16"])
def test_json_reads_the_same_however_it_was_saved(encoding):
    text = json.dumps(ROOMY.to_dict(), indent=1, sort_keys=True).replace("\n", "\r\n")
    assert GameConfig.from_json(text.encode(encoding) if encoding else "\ufeff" + text) == ROOMY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ('{"tierCount": 5', "cut short"),
        ("[]", "must map field names to values"),
        ('{"tierCount": 5, "tierCount": 6}', "'tierCount' appears twice"),
        ('{"tierCount": NaN}', "tier_count must be a whole number"),
        pytest.param("[" * 99_000, "nested too deeply|cut short", id="deep"),
        pytest.param(" " * 100_001, "at most 100,000", id="long"),
        (b'{"\xe9": 1}', "not UTF-8"),
        ({}, "must be text or bytes"),
    ],
)
def test_bad_json_names_the_cause(text, cause):
    with pytest.raises(ConfigError, match=cause):
        GameConfig.from_json(text)
