"""What version 0.1.0 stored still opens, and what it simulated still comes out the same."""

import pickle
from pathlib import Path

import gymnasium
import pandas as pd
import pytest
from gymnasium.envs.registration import EnvSpec
from gymnasium.utils.env_checker import data_equivalence
from matplotlib.figure import Figure

from coinrush_widget import GameConfig, bots, lab

SAMPLES = Path(__file__).parents[1] / "samples/v1/lab"
ID = "CoinRush-v0"
CONFIG = GameConfig(merge_threshold=6)
OPTIONS = {"games": 3, "seed": 5, "max_deals": 8, "progress": False}


def stored(name):
    return pickle.loads((SAMPLES / f"{name}.pickle").read_bytes())


def unversioned(attrs):
    return {key: value for key, value in attrs.items() if key != "version"}


def assert_same(old, new):
    for table in lambda runs: runs.games, lab.Runs.band, lab.Runs.survival, lab.Runs.summary:
        stored_part = table(new).loc[table(old).index, table(old).columns]
        pd.testing.assert_frame_equal(table(old), stored_part, check_column_type=False)
        assert unversioned(table(old).attrs) == unversioned(table(new).attrs)
    assert (old.games.shape[1], len(old.summary())) == (9, 7)
    assert old.replay(2).actions == new.replay(2).actions
    assert repr(old) == repr(new)


@pytest.mark.parametrize(
    ("bot", "totals"),
    [
        ("random", [109_200, 3_291, 12_364]),
        ("tidy", [3_340_200, 11_068, 36_205]),
        ("planner", [13_125_600, 13_934, 46_068]),
    ],
)
def test_each_bot_plays_the_same_games(bot, totals):
    games = lab.simulate(bot=bot, games=200, progress=False).games
    assert games[["score", "deals", "moves"]].sum().tolist() == totals


def test_runs():
    assert_same(stored("runs"), lab.simulate(CONFIG, **OPTIONS))


def test_a_sweep():
    old, new = stored("sweep"), lab.sweep(CONFIG, bot=["random", bots.tidy], **OPTIONS)
    new.table = new.table[old.table.columns]
    assert repr(old) == repr(new)
    assert old.plot_measure("mean_level", ax=Figure().subplots()).lines
    with pytest.raises(ValueError, match="before games had the column chains_of_3"):
        old.plot_heatmap("chain_of_3_share", ax=Figure().subplots())
    for name in "random", "tidy":
        assert_same(old.runs[name], new.runs[name])


def test_a_comparison():
    old, new = stored("comparison"), lab.compare(CONFIG, bot=("tidy", "planner"), **OPTIONS)
    new.table = new.table.loc[old.table.index]
    assert repr(old) == repr(new)
    assert old.table.attrs == {side: unversioned(it) for side, it in new.table.attrs.items()}
    assert old.a.hazard().attrs["version"] == "0.1.0"
    assert_same(old.b, new.b)


@pytest.mark.parametrize("name", ["env", "vector_env"])
def test_an_environment_plays_on(name):
    is_single = name == "env"
    make = gymnasium.make if is_single else lambda *it, **more: gymnasium.make_vec(*it, 2, **more)
    old, new = stored(name), make(ID, config=CONFIG).unwrapped
    new.reset(seed=5)
    for turn, number in enumerate([225, 1, 17, 30, 2, 3, 225, 15, 225]):
        action = number if is_single else [number] * 2
        expected = new.step(action)
        if turn >= 2:  # The sample was stored after two steps.
            assert data_equivalence(old.step(action), expected, exact=True)


def test_a_spec():
    spec = EnvSpec.from_json((SAMPLES / "spec.json").read_text(encoding="utf-8"))
    assert gymnasium.make(spec).reset(seed=1)[0]["moves_left"] == 2
    assert gymnasium.make_vec(spec, 3).reset(seed=1)[0]["moves_left"].tolist() == [2] * 3
