"""Training a master, its compiled twin, and the master as a judge."""

import json
import pickle
import threading
from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure

from coinrush_widget import ConfigError, Game, Master, bots, lab, presets
from coinrush_widget.lab import ladders, training
from coinrush_widget.lab.reviews import CompiledJudge
from coinrush_widget.lab.running.workers import Stopped, Workers
from coinrush_widget.rush.review.judge import Judge
from tests.browser.driver import wait_until
from tests.rush.masters import taught
from tests.rush.strategies import configs, games

simulate = partial(lab.simulate, progress=False)
review = partial(lab.review, progress=False)
NO_FLYING = presets.RUSH.replace(flying=False)


def for_any_rules(config, width):
    """The general master, or at width 2 a net for one set of rules, which the twin reads apart."""
    return taught(config) if width == 2 else Master.general().with_width(width)


@pytest.fixture(scope="module")
def mine():
    return lab.train(NO_FLYING, games=1500, progress=False)


@settings(max_examples=40)
@given(configs(), st.integers(0, 2**64 - 2), st.integers(0, 6), st.integers(1, 3))
def test_the_twin_plays_the_same_games_under_all_rules(config, seed, budget, width):
    master, options = for_any_rules(config, width), {"seed": seed, "moves_per_deal": budget}
    compiled = simulate(config, bot=master, games=1, max_deals=14, **options)
    plain = simulate(
        config, bot=lambda game: master(game, budget), games=1, max_deals=14, **options
    )
    pd.testing.assert_frame_equal(compiled.games, plain.games)
    pd.testing.assert_frame_equal(compiled.curves, plain.curves)


@settings(max_examples=40)
@given(games(), st.integers(1, 5))
def test_the_twin_plans_alike_in_positions_that_bots_never_reach(game, width):
    position = game._timeline.position
    start = Game(game.config, seed=0)._timeline
    judges = [it(start, 0, for_any_rules(game.config, width), 2) for it in (Judge, CompiledJudge)]
    assert judges[0].plan(position, width) == judges[1].plan(position, width)
    if not game.over:
        assert judges[0].outcomes(position) == judges[1].outcomes(position)


def test_a_short_training_beats_the_hand_made_bots_where_their_weights_are_wrong(mine):
    runs = [simulate(NO_FLYING, bot=it, games=40) for it in (mine.with_width(8), "tidy", "planner")]
    own, *others = (it.games["score"].median() for it in runs)
    assert own > 1.15 * max(others)


def test_the_same_seed_gives_the_same_master_on_any_number_of_threads():
    train = partial(lab.train, presets.RUSH.replace(deal_limit=6), games=60, progress=False)
    assert train(seed=1, threads=1) == train(seed=1, threads=2) != train(seed=2)


@pytest.mark.parametrize(
    "config",
    [
        presets.ZEN,
        presets.CASCADE.replace(move_limit=12, chain_refund=True, saved_moves=12, chain_bonus=4),
        presets.RUSH.replace(show_next_deal=True, same_tier_only=True, deal_limit=2),
    ],
)
def test_it_learns_extreme_rules_and_games_that_never_end(config, monkeypatch):
    monkeypatch.setattr(training, "CURVE_GAMES", 2)
    master = lab.train(config, games=20, progress=False)
    assert any(master._net.weights)
    assert master.training.curve[-1][0] == 20


def test_stopping_ends_the_training_and_its_threads():
    workers = Workers(2)

    def stop_soon(now):
        workers.stop[0] = now.games > 0

    with pytest.raises(Stopped):
        training.teach(presets.RUSH, 0, 10**7, workers, stop_soon)
    wait_until(lambda: not any("training" in it.name for it in threading.enumerate()), "threads")


def test_results_record_which_master_played(mine):
    shipped = simulate(presets.RUSH.replace(deal_limit=3), bot="master", games=2)
    assert shipped.bot == "master"
    assert shipped.games.attrs["master"] == {"id": Master.general().id, "width": 32}
    assert lab.Runs.from_tables(shipped.games).replay(1).score == shipped.games["score"][1]
    later = json.loads(json.dumps(shipped.games.attrs)) | {"master": {"id": "0", "width": 32}}
    with pytest.raises(ValueError, match="another master"):
        lab.Runs.from_tables(shipped.games, attrs=later).replay(0)

    own = pickle.loads(pickle.dumps(simulate(NO_FLYING, bot=mine.with_width(1), games=2)))
    assert own.bot == f"master {mine.id[:6]}(width=1)"
    assert own.replay(1).score == own.games["score"][1]


def test_the_expert_works_across_rules():
    short, options = presets.RUSH.replace(deal_limit=12), {"progress": False, "bot": "expert"}
    swept = lab.sweep(short, flying=[True, False], games=20, **options)
    with_flying, without = swept.table["median_score"]
    assert with_flying > 1.5 * without
    played = simulate(short, bot=bots.expert, games=20)
    assert (played.bot, played.games["score"].median()) == ("expert", with_flying)


@pytest.mark.parametrize(
    "call",
    [
        lambda mine: simulate(presets.RUSH, bot=mine),
        lambda mine: lab.sweep(presets.RUSH, flying=[True, False], bot=mine),
        lambda mine: review(Game(presets.RUSH), judge=mine),
    ],
)
def test_a_taught_master_refuses_other_rules(call, mine):
    with pytest.raises(ConfigError, match=r"lab\.train"):
        call(mine)


def test_searches_across_rules_refuse_a_taught_master(mine):
    for call in (
        partial(lab.tune, {"median_deals": 30}, bot=mine),
        partial(lab.sensitivity, "median_score", bot=mine),
    ):
        with pytest.raises(ValueError, match="knows only the rules that it learned"):
            call()


def test_the_masters_own_turn_is_no_mistake_under_its_own_rules(mine):
    master = mine.with_width(2)
    game = simulate(NO_FLYING, bot=master, games=1).replay(0)
    found = review(game, judge=master)
    assert (found.accuracy, len(found.mistakes)) == (100, 0)
    judge = Judge(game._timeline, 0, master)
    assert judge.verdict(judge.turns[3]) == CompiledJudge(game._timeline, 0, master).verdict(
        judge.turns[3]
    )


def test_the_skill_gap_counts_spreads_between_medians():
    weak = np.random.default_rng(0).normal(0, 2, 4000)
    gap, low, high = ladders.skill_gap(weak + 6, weak)
    assert low < 3 < high
    assert gap == pytest.approx(3, rel=0.05)
    assert np.isnan(ladders.skill_gap(np.ones(9), np.zeros(9)).estimate)


def test_a_ladder_has_a_row_for_each_player_and_flying_is_deeper(monkeypatch):
    monkeypatch.setattr(ladders, "GAMES", 40)
    ladder, rush = (lab.ladder(it, progress=False) for it in (NO_FLYING, presets.RUSH))
    widths = [f"master, width {it}" for it in (1, 4, 16)]
    assert list(ladder.table.index) == ["random", "tidy", "planner", *widths]
    assert 0 < ladder.low < ladder.depth < ladder.high < rush.depth
    assert len(ladder.plot(ax=Figure().subplots()).patches) == 6


def test_a_saved_master_plots_how_it_learned(mine, tmp_path):
    mine.save(tmp_path / "mine.master")
    curve, planner, _ = Master.load(tmp_path / "mine.master").plot(ax=Figure().subplots()).lines
    assert (curve.get_xdata()[-1], planner.get_ydata()[0]) == (1500, mine.training.planner)
