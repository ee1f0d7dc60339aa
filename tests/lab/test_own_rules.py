"""The lab's calls under own rules. The engines' agreement on them is in test_compiled.py."""

import json

import gymnasium
import numpy as np
import pandas as pd
import pytest

from coinrush_widget import ConfigError, GameConfig, lab, presets
from tests.rush.test_own_rules import MINE, RAIN, THIN

QUICK = {"games": 20, "progress": False, "bot": "tidy"}


def flat(tier, step):
    return 1


def test_a_deal_table_may_be_a_dataframe():
    frame = pd.DataFrame(list(MINE.deal_table))
    for table in frame, frame.set_index("first_level"), pd.DataFrame(MINE.to_dict()["dealTable"]):
        assert GameConfig(deal_table=table).deal_table == MINE.deal_table


def test_a_sweep_takes_a_list_or_a_dict_of_rules():
    listed = lab.sweep(presets.RUSH, points=[None, flat, lambda tier, step: step], **QUICK)
    assert list(listed.table.index) == ["standard", "flat", "rule 3"]
    assert (listed.runs["flat"].games["score"] == 100 * listed.runs["flat"].games["merges"]).all()
    assert json.loads(json.dumps(listed.table.attrs))["config"]["points"]["flat"] == [[1] * 10] * 10

    named = lab.sweep(presets.RUSH, deal_table={"thin": [THIN], "rain": [THIN, RAIN]}, **QUICK)
    assert named.runs["rain"].config == presets.RUSH.replace(deal_table=[THIN, RAIN])


@pytest.mark.parametrize(
    "held",
    [
        {"deal_table": [THIN, RAIN]},
        {"points": flat},
        {"points": [[1] * 10] * 10},
        {"minted": [1] * 10},
    ],
)
def test_one_rule_is_held_even_if_it_is_a_list(held):
    swept = lab.sweep(presets.RUSH, move_limit=[2, 3], **held, **QUICK)
    assert swept.runs[2].config == presets.RUSH.replace(move_limit=2, **held)
    assert f"own {next(iter(held))}" in repr(swept)


def test_a_switch_that_a_table_replaces_is_neither_swept_nor_tuned():
    with pytest.raises(ConfigError, match=r"chain_bonus can't be swept.*`points`"):
        lab.sweep(MINE, chain_bonus=[1, 2], **QUICK)
    config = presets.RUSH.replace(open_slots=lambda level: 6)
    with pytest.raises(ConfigError, match=r"starting_slots can't be varied.*`open_slots`"):
        lab.sensitivity("median_score", config, vary=["starting_slots"])


def test_both_environments_follow_own_rules_within_their_spaces():
    config = MINE.replace(
        merge_threshold=5,
        extra_moves=lambda tier, step: 3,
        open_slots=lambda level: min(15, 8 + level // 2),
    )
    single = gymnasium.make("coinrush_widget.lab.gym:CoinRush-v0", config=config)
    vector = gymnasium.make_vec("coinrush_widget.lab.gym:CoinRush-v0", 1, config=config)
    assert single.observation_space["level"].n == 15  # The slots change up to level 14.
    random, (_, info), _ = np.random.default_rng(0), single.reset(seed=1), vector.reset(seed=1)
    is_over, most_moves = False, 0
    while not is_over:
        action = random.choice(np.flatnonzero(info["action_mask"]))
        seen, reward, terminated, truncated, info = single.step(action)
        all_seen, rewards, _, _, infos = vector.step(np.array([action]))
        assert seen in single.observation_space
        assert all(np.array_equal(seen[key], all_seen[key][0]) for key in seen)
        assert (reward, *info["action_mask"]) == (rewards[0], *infos["action_mask"][0])
        is_over, most_moves = terminated or truncated, max(most_moves, seen["moves_left"])
    assert most_moves > config.move_limit
