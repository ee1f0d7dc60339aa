"""The tables with a row for each deal: hazards, median curves and their differences."""

import numpy as np
import pandas as pd
import pytest

from coinrush_widget import GameConfig, __version__, lab
from coinrush_widget.lab.results import measures


def test_a_hazard_is_the_share_of_those_that_reached_the_deal():
    games = pd.DataFrame({"deals": [1, 2, 2, 4, 4], "censored": [False] * 3 + [True] * 2})
    table = measures.hazard(games, 4)
    np.testing.assert_equal(table["hazard"].to_numpy(), [1 / 5, 2 / 4, 0, np.nan])
    assert table["reached"].tolist() == [5, 4, 2, 2]
    assert table.loc[2, ["low", "high"]].tolist() == pytest.approx([0.15, 0.85], abs=1e-3)
    assert table.loc[4, ["low", "high"]].isna().all()


def test_hazards_multiply_up_to_the_survival_curve():
    runs = lab.simulate(games=200)
    hazard, alive = runs.hazard()["hazard"], runs.survival()["alive"]
    last = runs.games["deals"].max()
    assert (1 - hazard).cumprod().loc[:last].tolist() == pytest.approx(
        alive.loc[2 : last + 1].tolist()
    )
    assert hazard.loc[last + 1 :].isna().all()


def test_a_deal_limit_ends_every_game_and_a_cap_none():
    limited = lab.simulate(GameConfig(deal_limit=9), games=10, max_deals=9)
    assert limited.hazard()["hazard"].tolist() == [0] * 8 + [1]
    assert np.isnan(lab.simulate(games=10, max_deals=9).hazard().loc[9, "hazard"])


def test_each_deal_of_a_curve_is_the_summary_of_games_that_stop_there(monkeypatch):
    monkeypatch.setattr("coinrush_widget.lab.results.differences.RESAMPLES", 100)
    sides = GameConfig(starting_slots=3, slot_capacity=8, merge_threshold=8), GameConfig()
    whole = lab.compare(*sides, games=12, max_deals=70)
    medians, differences = whole.a.median_curve(), whole.curve_difference()
    for deal in 15, 70:
        stopped = lab.compare(*sides, games=12, max_deals=deal)
        assert medians.loc[deal].tolist() == stopped.a.summary().loc["median_score"].tolist()
        assert differences.loc[deal].tolist() == stopped.table.loc["median_score"].tolist()


def test_tables_name_the_version_that_played_the_games():
    runs = lab.simulate(games=2, max_deals=3)
    assert runs.hazard().attrs["version"] == runs.games.attrs["version"] == __version__
    older = lab.Runs.from_tables(runs.games, attrs=runs.games.attrs | {"version": "0.0.7"})
    assert older.summary().attrs["version"] == "0.0.7"
