"""`tune` meets goals with little change, and is honest about what it found."""

import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from coinrush_widget import GameConfig, bots, lab, presets
from coinrush_widget.lab.running import workers
from coinrush_widget.lab.tuning.space import Space
from coinrush_widget.rush.config import NUMBERS, overridden
from tests.rush.strategies import configs

GOALS = {"median_deals": 30, "mean_best_chain": (3, None)}
TWO = {"vary": ["merge_threshold", "deal_batch_multiplier"], "games": 200}


@pytest.fixture
def played(monkeypatch):
    """The experiment of each batch, in order."""
    played, play_batch = [], workers.play_batch
    monkeypatch.setattr(workers, "play_batch", lambda *it: played.append(it[0]) or play_batch(*it))
    return played


def test_the_table_is_of_games_that_the_search_never_saw(played):
    found = lab.tune(GOALS, seed=5, **TWO)
    assert found.met
    assert found.config == GameConfig(**found.changes)
    assert set(found.changes) == set(TWO["vary"])
    assert list(found.table) == ["target", "estimate", "low", "high", "met", "at_least", "at_most"]
    checks = [it for it in played if it.seed == 5]
    assert checks == played[-len(checks) :]
    assert min(it.seed for it in played[: -len(checks)]) > 5 + found.table.attrs["games"]
    again = lab.simulate(found.config, games=found.table.attrs["games"], seed=5).summary()
    pd.testing.assert_frame_equal(found.table[again.columns], again.loc[list(GOALS)])
    assert repr(pickle.loads(pickle.dumps(found))) == repr(found)


def test_the_answer_follows_from_the_seed_alone():
    with ThreadPoolExecutor(3) as pool:
        ways = {"threads": 1}, {"threads": 5}, {"executor": pool}
        assert len({repr(lab.tune(GOALS, **TWO, **way)) for way in ways}) == 1


def test_it_changes_only_what_it_must_and_offers_other_ways():
    assert lab.tune({"median_deals": (15, 40)}, presets.RUSH, games=100).config == presets.RUSH
    found = lab.tune({"median_deals": (20, 30)}, games=200)
    assert (found.met, len(found.changes)) == (True, 1)
    assert found.alternatives
    for other in found.alternatives:
        assert other.met
        assert other.changes.keys() != found.changes.keys()


def test_of_configs_that_play_alike_only_the_nearest_gets_more_games(played):
    lab.tune({"mean_best_chain": (9, None)}, presets.RUSH, vary="score_multiplier", games=100)
    assert len({it.config for it in played}) > 1
    largest = max(it.games for it in played if it.seed != 0)
    assert {it.config for it in played if it.games >= largest} == {presets.RUSH}


def test_goals_that_cannot_be_met_name_the_one_that_gave_way():
    goals = {"mean_best_chain": (9, None), "median_deals": (5, None)}
    found = lab.tune(goals, vary="merge_threshold", games=100)
    assert (found.met, found.table["met"].tolist()) == (False, [False, True])
    assert found.changes == {"merge_threshold": 5}
    assert repr(found).startswith("Not met: mean_best_chain gave way")


def test_goals_by_player_and_a_measure_of_ones_own():
    def late_fill(runs):
        return runs.curves["fill"][runs.curves["deal"] == 10].mean()

    goals = {"beginner": {"median_deals": (25, None)}, "tidy": {late_fill: (0.3, 0.9)}}
    found = lab.tune(goals, players={"beginner": {"moves_per_deal": 2}}, **TWO)
    games = found.table.attrs["games"]
    own = found.table.loc["tidy", "late_fill"]
    assert found.met
    assert own["low"] < own["estimate"] == late_fill(lab.simulate(found.config, games=games))
    beginner = lab.simulate(found.config, moves_per_deal=2, games=games).games["deals"].median()
    assert found.table.loc[("beginner", "median_deals"), "estimate"] == beginner


def test_a_median_beyond_the_cap_meets_an_open_range_only():
    options = {"config": presets.ZEN, "vary": "score_multiplier", "games": 100, "max_deals": 9}
    found = lab.tune({"median_deals": (8, None)}, **options)
    assert found.met
    assert math.isnan(found.table.loc["median_deals", "estimate"])
    assert not lab.tune({"median_deals": 9}, **options).met


@pytest.mark.parametrize("bot", [bots.tidy, lab.policy(lambda _, masks: masks.argmax(axis=1))])
def test_any_bot_plays_and_a_limit_can_vary(bot):
    options = {"vary": "deal_limit", "games": 100, "max_deals": 4, "moves_per_deal": 1}
    assert lab.tune({"censored": 0}, GameConfig(deal_limit=9), bot=bot, **options).met


@given(configs(), st.sets(st.sampled_from(list(NUMBERS)), min_size=1))
def test_every_point_is_a_legal_config_on_the_sliders_steps(base, vary):
    vary -= overridden(base).keys()
    assume(vary)
    space, random = Space(base, vary), np.random.default_rng(0)
    shares = np.vstack([random.random((5, len(vary))), np.full(len(vary), 1 - 1e-12)])
    for point in [*space.spread(shares), *space.legalise(random.integers(-9, 50, (5, len(vary))))]:
        config = space.config(point)
        for name, number in NUMBERS.items():
            value = getattr(config, name)
            if name not in vary:
                assert value == getattr(base, name)
            elif value is not None:
                assert value == round(round(value / number.step) * number.step, 2)


@pytest.mark.parametrize(
    ("goals", "options", "message"),
    [
        ({}, {}, "goals must be a dict"),
        ({"median_deal": 3}, {}, "did you mean 'median_deals'"),
        ({"median_deals": "30"}, {}, "a number, or a range"),
        ({"median_deals": math.nan}, {}, "a number, or a range"),
        ({"median_deals": (None, None)}, {}, "a number, or a range"),
        ({"median_deals": (40, 30)}, {}, "backwards"),
        ({"median_deals": 150}, {}, "raise max_deals"),
        ({"beginner": {"median_deals": 9}}, {}, "unknown player 'beginner'.*players="),
        (GOALS, {"players": {"a": {"moves": 2}}}, "unknown player's setting"),
        (GOALS, {"vary": []}, "no field"),
        (GOALS, {"vary": ["tier_colors"]}, "no effect on play"),
        (GOALS, {"games": 5}, "games must be"),
    ],
)
def test_a_bad_request_is_named(goals, options, message):
    with pytest.raises(ValueError, match=message):
        lab.tune(goals, **options)
