"""The columns and measures of feel, users' own measures, and sweeps of whole configs."""

import json
from functools import partial

import numpy as np
import pytest
from matplotlib.figure import Figure

from coinrush_widget import ConfigError, Game, GameConfig, bots, events, lab, presets


def test_the_columns_agree_with_each_games_events():
    runs = lab.simulate(presets.CASCADE, games=6)
    for number, row in runs.games.iterrows():
        game = Game(presets.CASCADE, seed=number)
        heard = list(game.opening_events)
        game.subscribe(heard.extend)
        for action in runs.replay(number).actions:
            game._play(action)
        deal, merge_deals, lengths = 0, [], []
        for event in heard:
            deal += isinstance(event, events.DealStarted)
            if isinstance(event, events.Merged):
                merge_deals.append(deal)
                lengths[len(lengths) - (event.step > 1) :] = [event.step]
        assert [row[f"chains_of_{n}"] for n in range(1, 11)] == [*map(lengths.count, range(1, 11))]
        assert (row["first_merge"], row["merge_turns"]) == (merge_deals[0], len(set(merge_deals)))
        assert (
            row["crowded_turns"]
            == (runs.curves.query(f"game == {number}")["fill"][:-1] >= 0.8).sum() + 1
        )
    assert runs.games["chains_of_3"].sum() > 0


def test_the_measures_follow_from_the_columns():
    runs = lab.simulate(presets.RUSH, games=101)
    games, found = runs.games, runs.summary()["estimate"]
    chains = games.filter(like="chains_of").to_numpy()
    assert found["chain_of_3_share"] == pytest.approx((games["best_chain"] >= 3).mean())
    assert found["mean_chains_of_3"] == pytest.approx(chains[:, 2:].sum() / 101)
    assert found["chains_per_deal"] == pytest.approx((chains[:, 1:].sum(1) / games["deals"]).mean())
    assert found["crowded_share"] == pytest.approx((games["crowded_turns"] / games["deals"]).mean())
    assert found["median_first_merge"] == games["first_merge"].median()


def test_games_without_a_merge_have_no_first_one():
    runs = lab.simulate(games=20, max_deals=1)
    assert runs.games["first_merge"].isna().all()
    assert np.isnan(runs.summary().loc["median_first_merge", "estimate"])


def most_moves(runs):
    return runs.games["moves"].max()


def test_a_sweep_of_whole_configs():
    entries = {"Ada": presets.RUSH, "_$李$": presets.SQUEEZE, "Bo": presets.RUSH}
    found = lab.sweep(entries, games=12)
    assert list(found.table.index) == list(entries)
    assert found.runs["Ada"].games.equals(lab.simulate(presets.RUSH, games=12).games)
    assert json.loads(json.dumps(found.table.attrs))["config"]["Bo"] == presets.RUSH.to_dict()
    dots = found.plot_measure(most_moves, ax=Figure().subplots()).lines[0]
    assert list(dots.get_ydata()) == [most_moves(it) for it in found.runs.values()]

    both = lab.sweep([presets.ZEN, presets.SQUEEZE], merge_threshold=[6, 9], games=12)
    assert (list(both.runs), list(both.left_out.index)) == ([(0, 6), (0, 9), (1, 6)], [(1, 9)])
    assert both.runs[1, 6].config == presets.SQUEEZE.replace(merge_threshold=6)
    assert both.plot_heatmap(most_moves, ax=Figure().subplots()).get_title() == "most_moves"
    assert both.plot(ax=Figure().subplots()).get_legend().texts[0].get_text().startswith("config 0")
    with pytest.raises(TypeError, match="must return one number, not a Series"):
        both.plot_measure(lambda runs: runs.games["score"], ax=Figure().subplots())
    with pytest.raises(ConfigError, match="from_dict"):
        lab.sweep(GameConfig().to_dict(), bot=["tidy"])


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_numpys_steps_are_what_they_look_like(dtype):
    steps = np.arange(1, 2.01, 0.1, dtype)
    found = lab.sweep(deal_batch_multiplier=steps, games=1, tier_count=dtype(steps[-1] * 5))
    assert list(found.runs) == [tenths / 10 for tenths in range(10, 21)]


def test_only_a_built_in_bot_goes_by_its_name():
    def tidy(game):
        return None

    given = [bots.tidy, tidy, partial(bots.planner, moves_per_deal=1), partial(tidy)]
    names = [lab.simulate(bot=bot, games=1, max_deals=2).games.attrs["bot"] for bot in given]
    assert names == ["tidy", "own tidy", "planner(moves_per_deal=1)", "own tidy"]


def test_peoples_games_count_their_feel_too():
    runs = lab.simulate(presets.CASCADE, games=1)
    theirs = lab.collect(runs.replay(0)).games.loc[:, "first_merge":"chains_of_10"]
    assert (
        theirs.to_numpy().tolist()
        == runs.games.loc[:, "first_merge":"chains_of_10"].to_numpy().tolist()
    )
