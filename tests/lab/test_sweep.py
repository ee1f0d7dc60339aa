from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

from coinrush_widget import ConfigError, GameConfig, bots, lab
from coinrush_widget.lab.plots import scenes

QUICK = {"games": 20, "progress": False}


def test_each_combination_is_what_simulate_gives():
    base, options = GameConfig(tier_count=5), QUICK | {"seed": 9, "max_deals": 50, "bot": "random"}
    sweep = lab.sweep(base, mergeThreshold=[8, 6], starting_slots=range(3, 5), **options)
    assert sweep.table.index.names == ["merge_threshold", "starting_slots"]
    assert list(sweep.table.index) == list(sweep.runs) == [(8, 3), (8, 4), (6, 3), (6, 4)]
    for (threshold, slots), runs in sweep.runs.items():
        alone = lab.simulate(
            base.replace(merge_threshold=threshold, starting_slots=slots), **options
        )
        pd.testing.assert_frame_equal(runs.curves, alone.curves)
        assert sweep.table.loc[threshold, slots].to_dict() == alone.summary()["estimate"].to_dict()
    made = sweep.table.attrs
    assert (made["config"]["mergeThreshold"], made["config"]["tierCount"]) == ([8, 6], 5)
    assert (made["bot"], made["seed"], made["moves_per_deal"]) == ("random", 9, 4)
    assert sweep.left_out.empty


def test_budgets_and_bots_are_swept_in_the_order_of_the_call():
    def mine(game):
        return bots.tidy(game)

    sweep = lab.sweep(moves_per_deal=[1, 2], tier_count=[7], bot=["tidy", mine], games=2)
    assert sweep.table.index.names == ["moves_per_deal", "tier_count", "bot"]
    assert sweep.runs[2, 7, "mine"].moves_per_deal == 2
    pd.testing.assert_frame_equal(*(sweep.table.xs(it, level="bot") for it in ("tidy", "mine")))
    assert sweep.table.attrs["bot"] == ["tidy", "mine"]


def test_bots_with_one_name_stay_apart():
    sweep = lab.sweep(bot=[lambda game: None, lambda game: bots.tidy(game)], games=1, max_deals=9)
    assert list(sweep.runs) == ["<lambda>", "<lambda> #2"]
    assert "&lt;lambda&gt; #2" in sweep._repr_html_()


def test_a_single_value_is_held_and_may_make_the_others_legal():
    sweep = lab.sweep(merge_threshold=[10, 15], slot_capacity=15, **QUICK)
    assert list(sweep.table.index) == [10, 15]
    assert sweep.runs[15].config == GameConfig(merge_threshold=15, slot_capacity=15)


def test_steps_of_a_tenth_are_the_numbers_that_they_look_like():
    sweep = lab.sweep(deal_batch_multiplier=np.arange(0.5, 1, 0.1), **QUICK)
    assert sweep.runs[0.9].config == GameConfig(deal_batch_multiplier=0.9)


def test_illegal_combinations_are_left_out_and_reported():
    sweep = lab.sweep(merge_threshold=[8, 12], slot_capacity=[10, 12], **QUICK)
    assert list(sweep.table.index) == [(8, 10), (8, 12), (12, 12)]
    assert list(sweep.left_out.index) == [(12, 10)]
    reason = sweep.left_out.loc[(12, 10), "reason"]
    assert "merge_threshold (12) may not exceed slot_capacity (10)" in reason
    for shown in (repr(sweep), sweep._repr_html_()):
        assert "1 illegal combination left out" in shown
        assert reason in shown


def test_a_lifetime_beyond_the_cap_is_unknown():
    sweep = lab.sweep(moves_per_deal=[1, 8], **QUICK)
    assert list(sweep.table["censored"]) == [0, 1]
    assert list(sweep.table["median_deals"].isna()) == [False, True]


def test_an_executor_gives_the_same_table():
    options = QUICK | {"starting_slots": [3, 9], "curves": False}
    with ThreadPoolExecutor(2) as executor:
        shared = lab.sweep(executor=executor, **options)
    pd.testing.assert_frame_equal(shared.table, lab.sweep(threads=1, **options).table)


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({}, ValueError, "nothing to sweep"),
        ({"merge_threshold": 8}, ValueError, "nothing to sweep"),
        ({"merge_threshold": []}, ValueError, "no values"),
        ({"merge_threshold": [8, 8.0]}, ValueError, "8.0 twice"),
        ({"merge_threshold": [8, 16]}, ConfigError, "from 5 to 15, not 16"),
        ({"merge_threshold": "68"}, ValueError, "nothing to sweep"),
        ({"merge_threshold": {6, 8}}, ConfigError, "a list or range"),
        ({"merge_threshold": [11, 12]}, ConfigError, "every combination.*slot_capacity"),
        ({"merge_treshold": [8]}, ConfigError, "did you mean 'merge_threshold'"),
        ({"merge_threshold": [8], "game": 5}, ConfigError, "did you mean 'games'"),
        ({"merge_threshold": [8], "mergeThreshold": [6]}, ConfigError, "given twice"),
        ({"tier_colors": [["#000000"]]}, ConfigError, "no effect on play"),
        ({"bot": ["tidy", "planer"]}, ValueError, "did you mean 'planner'"),
        ({"moves_per_deal": [-1]}, ValueError, "moves_per_deal must be"),
        ({"score_multiplier": range(10**18)}, ConfigError, "more than 10000"),
        (
            {"score_multiplier": range(50, 500), "moves_per_deal": range(1000)},
            ValueError,
            "this one has 450,000",
        ),
        ({"tier_count": [4, 5], "games": 10**10}, MemoryError, "20,000,000,000 games"),
    ],
)
def test_a_bad_sweep_is_refused_with_its_cause(settings, error, cause):
    with pytest.raises(error, match=cause):
        lab.sweep(**settings)


def test_the_surface_gets_median_scores_with_holes_and_hears_of_censoring(monkeypatch):
    sweep = lab.sweep(merge_threshold=[12, 8, 15], slot_capacity=[12, 10], max_deals=30, **QUICK)
    assert "points" in [child.name for child in sweep.surface().scene.children]

    monkeypatch.setattr(scenes, "surface", lambda *given: given)
    grid, label = sweep.surface()
    assert (grid.index.name, list(grid.index)) == ("merge_threshold", [12, 8, 15])
    assert (grid.columns.name, list(grid.columns)) == ("slot_capacity", [12, 10])
    assert grid.stack().dropna().to_dict() == sweep.table["median_score"].to_dict()
    assert label == "Median score by deal 30 (100% censored)"


def test_a_surface_needs_two_settings():
    with pytest.raises(ValueError, match="two settings, and this sweep has 1: tier_count"):
        lab.sweep(tier_count=[4, 5], **QUICK).surface()
