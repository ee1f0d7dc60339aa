"""The lab and Gymnasium play the game that people play under the limits."""

import gymnasium
import pandas as pd
import pytest
from gymnasium.utils.env_checker import check_env
from matplotlib.figure import Figure

from coinrush_widget import Game, GameConfig, bots, lab, presets

ID = "coinrush_widget.lab:CoinRush-v0"
DEAL = 225
QUICK = {"games": 12, "progress": False}
MARATHON = presets.ZEN.replace(move_limit=12, deal_limit=120)


@pytest.mark.parametrize(("asked", "played"), [(None, 6), (9, 6), (2, 2), (0, 0)])
def test_the_budget_follows_the_move_limit(asked, played):
    config = GameConfig(move_limit=6)
    runs = lab.simulate(config, moves_per_deal=asked, **QUICK)
    assert runs.moves_per_deal == runs.games.attrs["moves_per_deal"] == played
    pd.testing.assert_frame_equal(runs.games, lab.simulate(moves_per_deal=played, **QUICK).games)
    observation, _ = gymnasium.make(ID, config=config, moves_per_deal=asked).reset()
    assert observation["moves_left"] == played


def test_the_planner_uses_a_limit_above_its_usual_budget():
    game = Game(GameConfig(move_limit=6), slots=[[1, 2, 3] * 3, [2, 3, 1] * 3, [1], [2], [3]])
    while move := bots.planner(game):
        game.move(*move)
    assert game.moves_left == 0


@pytest.mark.parametrize("bot", ["tidy", "planner", bots.tidy])
@pytest.mark.parametrize("cap", [None, 8])
def test_a_game_at_its_deal_limit_is_over_and_its_curve_ends_on_its_score(bot, cap):
    runs = lab.simulate(
        GameConfig(merge_threshold=5, deal_limit=8), bot=bot, max_deals=cap, **QUICK
    )
    games = runs.games
    assert (games["over"].all(), games["censored"].any(), set(games["deals"])) == (True, False, {8})
    assert runs.curves.groupby("game")["score"].last().tolist() == games["score"].tolist()
    assert runs.band()["median"].iloc[-1] == games["score"].median()
    assert runs.summary().loc["median_deals", "estimate"] == 8
    stopped = lab.simulate(GameConfig(merge_threshold=5), bot=bot, max_deals=8, **QUICK).games
    assert games["score"].sum() > stopped["score"].sum()
    curve = runs.curves.query("game == 3")[["deal", "score", "level", "fill"]]
    assert runs.replay(3).history().to_numpy().tolist() == curve.to_numpy().tolist()


def test_the_default_cap_rises_and_a_given_one_still_censors():
    runs = lab.simulate(MARATHON, **QUICK)
    assert (runs.max_deals, set(runs.games["deals"]), runs.games["over"].all()) == (
        120,
        {120},
        True,
    )
    assert lab.simulate(MARATHON, max_deals=119, **QUICK).games["censored"].all()


def test_compared_sides_have_their_own_budgets_and_one_cap():
    both = lab.compare(None, MARATHON, **QUICK)
    assert [(it.moves_per_deal, it.max_deals) for it in (both.a, both.b)] == [(4, 120), (12, 120)]


def test_both_limits_can_be_swept_and_turned_off():
    sweep = lab.sweep(move_limit=[None, 2, 8], deal_limit=[10, 150, None], **QUICK)
    assert [sweep.runs[it, 10].moves_per_deal for it in (None, 2, 8)] == [4, 2, 8]
    assert {runs.max_deals for runs in sweep.runs.values()} == {150}
    assert sweep.table.loc[(8, 10), "median_deals"] == 10
    assert sweep.table.loc[(None, None), "mean_score"] == sweep.runs[None, None].games.score.mean()
    assert sweep.table.attrs["moves_per_deal"] is None
    assert "with move_limit off, 4 moves a deal" in repr(sweep)
    assert "\noff " in repr(sweep)
    assert len({it.name: it for it in sweep.surface().scene.children}["points"].children) == 9
    for plot, ticks in (sweep.plot_measure, "2 8 off"), (sweep.plot_heatmap, "10 150 off"):
        labels = plot(ax=Figure().subplots()).get_xticklabels()
        assert [it.get_text() for it in labels] == ticks.split()


def test_a_sweep_of_one_limit_keeps_its_values_and_clamps_a_held_budget():
    sweep = lab.sweep(move_limit=[2, None], moves_per_deal=3, **QUICK)
    assert list(sweep.table.index) == list(sweep.runs) == [2, None]
    assert [runs.moves_per_deal for runs in sweep.runs.values()] == [2, 3]


@pytest.mark.parametrize("cap", [None, 3])
def test_an_episode_terminates_at_the_deal_limit(cap):
    env = gymnasium.make(ID, config=GameConfig(deal_limit=3), max_deals=cap)
    check_env(env.unwrapped, skip_render_check=True)
    assert env.reset(seed=1)[0]["deals_left"] == 2
    steps = [env.step(DEAL) for _ in range(3)]
    seen = [(it[0]["deals_left"], it[2], it[3]) for it in steps]
    assert seen == [(1, False, False), (0, False, False), (0, True, False)]


def test_only_a_deal_limit_adds_to_the_observation():
    plain = gymnasium.make(ID).observation_space
    assert gymnasium.make(ID, config=GameConfig(move_limit=4)).observation_space == plain
    assert "deals_left" not in plain.spaces


def test_rush_is_short_rewards_planning_and_starts_quickly():
    tidy, planner = (
        lab.simulate(presets.RUSH, bot=bot, progress=False) for bot in ("tidy", "planner")
    )
    assert (tidy.games["over"] & planner.games["over"]).all()
    assert 20 <= tidy.games["deals"].median() <= 30
    assert planner.games["deals"].median() <= 40
    assert planner.games["score"].median() >= 2.5 * tidy.games["score"].median()
    assert (tidy.curves.query("deal == 3")["score"] > 0).mean() > 0.5
    assert (tidy.games["best_chain"] >= 3).mean() >= 1 / 3
