"""The compiled engine and bots play exactly the readable ones' games."""

import itertools
import json
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coinrush_widget import Game, GameConfig, bots, lab, presets
from coinrush_widget.lab.compiled import bots as compiled_bots
from coinrush_widget.lab.compiled import engine, roll
from coinrush_widget.lab.compiled.state import COUNTERS, rulebook, states_of
from tests.rush.strategies import configs, games
from tests.rush.test_rule_switches import CHANGED

CASES = Path(__file__).parent.parent / "rush" / "coin-rush-cases.json"


def assert_same(compiled, readable):
    pd.testing.assert_frame_equal(compiled.games, readable.games, check_exact=True)
    pd.testing.assert_frame_equal(compiled.curves, readable.curves, check_exact=True)


@pytest.mark.slow
@pytest.mark.parametrize(("bot", "examples"), [("random", 150), ("tidy", 150), ("planner", 30)])
def test_whole_games_agree_over_all_legal_configs(bot, examples):
    @settings(max_examples=examples)
    @given(configs(), st.integers(0, 2**64 - 2), st.integers(0, 12), st.integers(1, 70))
    def check(config, seed, moves_per_deal, max_deals):
        options = {"games": 2, "seed": seed, "moves_per_deal": moves_per_deal}
        options |= {"max_deals": max_deals, "progress": False}
        assert_same(
            lab.simulate(config, bot=bot, **options),
            lab.simulate(config, bot=getattr(bots, bot), **options),
        )

    check()


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "tidy", "planner"])
def test_games_agree_under_every_combination_of_mechanics(bot):
    base = presets.RUSH.replace(merge_threshold=5, deal_limit=8)
    for seed, is_on in enumerate(itertools.product([False, True], repeat=len(CHANGED))):
        config = base.replace(**dict(itertools.compress(CHANGED.items(), is_on)))
        options = {"games": 1, "seed": seed, "progress": False}
        assert_same(
            lab.simulate(config, bot=bot, **options),
            lab.simulate(config, bot=getattr(bots, bot), **options),
        )


@pytest.mark.parametrize("preset", presets.BY_NAME)
def test_long_games_agree_through_every_band_of_levels(preset):
    options = {"games": 2, "moves_per_deal": 12, "max_deals": 150, "progress": False}
    compiled = lab.simulate(presets.BY_NAME[preset], **options)
    assert compiled.games["level"].max() > 10
    assert_same(compiled, lab.simulate(presets.BY_NAME[preset], bot=bots.tidy, **options))


def assert_agrees(state, game):
    assert [roll.unpack(coins) for coins in state["slots"]] == game.snapshot()["slots"]
    for name in (*COUNTERS, "over"):
        assert state[name] == getattr(game._timeline.position, name), name


@given(games())
def test_every_action_agrees_in_positions_that_bots_never_reach(game):
    """Given slots and config changes bring long chains, overfull slots and tiers above the top."""
    while game.over:
        game.undo()
    rules = rulebook(game.config)[0]
    for action in [*game.legal_moves(), None]:
        state, trial = states_of(game._timeline.position)[0], game.copy()
        state["rng"] = game._timeline.position.rng.state
        if action:
            engine.move(state, rules, *action)
            trial.move(*action)
        else:
            engine.deal(state, rules)
            trial.deal()
        assert_agrees(state, trial)
    left = engine.moves_left(states_of(game._timeline.position)[0], rules, 1000)
    assert game.moves_left in (None, left)
    if left and not game.over:
        number = compiled_bots.tidy(states_of(game._timeline.position)[0], rules)
        assert bots.tidy(game) == (None if number == engine.DEAL else divmod(number, 15))


def test_the_rules_worked_cases_of_moves_and_deals():
    checked = 0
    for case in json.loads(CASES.read_text(encoding="utf-8")):
        if any(action[0] == "configure" for action in case["actions"]):
            continue
        config = GameConfig.from_dict(case.get("config", {}))
        game = Game(config, seed=int(case.get("seed", 0)), slots=case.get("slots"))
        state = states_of(game._timeline.position)[0]
        state["rng"] = game._timeline.position.rng.state
        for kind, *slots in case["actions"]:
            getattr(engine, kind)(state, rulebook(config)[0], *slots)
        assert [roll.unpack(coins) for coins in state["slots"]] == case["expect"]["slots"]
        assert state["score"] == case["expect"]["score"]
        checked += 1
    assert checked >= 10
