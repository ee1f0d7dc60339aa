"""Bands, survival and summaries, against plain calculations and populations that are known."""

import math

import numpy as np
import pandas as pd
import pytest

from coinrush_widget import RULES_VERSION, GameConfig, lab
from coinrush_widget.lab.results import differences, measures
from coinrush_widget.lab.results.measures import wilson_interval

CAP = 56  # About half of the tidy bot's games get this far.


def simulate(**options):
    return lab.simulate(**{"games": 200, "progress": False} | options)


def table(**columns):
    return pd.DataFrame(columns)


def lifetimes(deals, cap):
    return table(deals=np.minimum(deals, cap), censored=np.array(deals) >= cap)


@pytest.mark.parametrize("max_deals", [1, CAP, 100])
def test_a_finished_game_keeps_its_final_score_in_the_band(max_deals):
    runs = simulate(max_deals=max_deals)
    scores = runs.curves.pivot(index="deal", columns="game", values="score")
    scores = scores.reindex(range(1, max_deals + 1)).fillna(runs.games["score"])
    band = runs.band((25, 95))
    assert (band.index.name, list(band.index)) == ("deal", list(scores.index))
    assert list(band) == ["low", "median", "high"]
    np.testing.assert_allclose(band, scores.quantile([0.25, 0.5, 0.95], axis=1).T)
    assert band["median"].iloc[-1] == runs.games["score"].median()


@pytest.mark.parametrize("bad", [(90, 10), (10,), (1, 2, 3), 10, "ab", (0.1, 0.9), (math.nan, 90)])
def test_percentiles_must_enclose_the_median(bad):
    with pytest.raises(ValueError, match="percentile"):
        simulate(games=1).band(bad)


def test_only_the_band_needs_curves():
    lean = simulate(curves=False)
    pd.testing.assert_frame_equal(lean.survival(), simulate().survival())
    pd.testing.assert_frame_equal(lean.summary(), simulate().summary())
    with pytest.raises(ValueError, match="curves=True"):
        lean.band()


def test_the_cap_kills_nobody():
    capped, whole = simulate(max_deals=CAP), simulate()
    survival = capped.survival()
    pd.testing.assert_frame_equal(survival, whole.survival().loc[:CAP])
    assert 0 < survival.loc[CAP, "alive"] == capped.games["censored"].mean() < 1
    assert list(survival["alive"]) == [(whole.games["deals"] >= it).mean() for it in survival.index]
    assert (survival["low"] <= survival["alive"]).all()
    assert (survival["alive"] <= survival["high"]).all()


def test_a_median_lifetime_is_either_right_or_unknown():
    deals = simulate().games["deals"]
    known = []
    for cap in range(50, 62):
        summary = simulate(max_deals=cap, curves=False).summary()["estimate"]
        assert summary["restricted_mean_deals"] == pytest.approx(deals.clip(upper=cap).mean())
        known.append(summary["censored"] < 0.5)
        np.testing.assert_equal(summary["median_deals"], deals.median() if known[-1] else math.nan)
    assert set(known) == {True, False}


def test_few_games_give_estimates_without_intervals():
    for games in (1, 9):
        summary = simulate(games=games).summary()
        assert summary["estimate"].notna().all()
        assert summary[["low", "high"]].isna().all(axis=None)


def test_every_table_says_how_it_was_made():
    config = GameConfig(merge_threshold=8)
    runs = simulate(config=config, bot="random", moves_per_deal=3)
    for made in (runs.band().attrs, runs.survival().attrs, runs.summary().attrs):
        assert GameConfig.from_dict(made["config"]) == config
        assert (made["bot"], made["moves_per_deal"]) == ("random", 3)
        assert made["rules_version"] == RULES_VERSION


def test_intervals_agree_with_published_tables():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert measures.student_quantile(1) == pytest.approx(12.706, abs=1e-3)
    assert measures.student_quantile(9) == pytest.approx(2.262, abs=1e-3)
    assert measures.student_quantile(100) == pytest.approx(1.984, abs=1e-3)
    assert measures.median(np.arange(1.0, 101)) == (50.5, 40, 61)


@pytest.fixture(scope="module")
def populations():
    """Real games under two configs, both partly censored. Samples are drawn from these."""
    options = {"games": 5000, "max_deals": 59, "curves": False}
    return [simulate(config=GameConfig(slot_capacity=it), **options).games for it in (10, 11)]


@pytest.mark.parametrize("name", measures.MEASURES)
def test_intervals_cover_the_truth_about_95_times_in_100(name, populations, monkeypatch):
    monkeypatch.setattr(differences, "RESAMPLES", 400)
    measure, (a, b) = measures.MEASURES[name], populations
    truths = measure.estimate(a).estimate, differences.difference(measure, a, b).estimate
    assert np.isfinite(truths).all()
    missed = []
    for seeds in np.random.default_rng(0).integers(len(a), size=(300, 100)):
        found = (
            measure.estimate(a.iloc[seeds]),
            differences.difference(measure, a.iloc[seeds], b.iloc[seeds]),
        )
        missed.append([x < it.low or x > it.high for x, it in zip(truths, found, strict=True)])
    coverage = 1 - np.mean(missed, axis=0)
    assert (coverage >= 0.92).all()
    if not measure.counts_deals:  # Numbers of deals tie so often that their intervals are cautious.
        assert (coverage <= 0.985).all()


@pytest.mark.parametrize("name", ["median_score", "mean_score"])
def test_pairing_cancels_the_luck_that_both_sides_share(name):
    luck = np.random.default_rng(0).integers(10_000, size=500)
    found = differences.difference(
        measures.MEASURES[name], table(score=luck), table(score=luck + 7)
    )
    assert found == (7, 7, 7)


def test_the_quick_bootstrap_agrees_with_a_plain_one():
    generator = np.random.default_rng(1)
    a = generator.exponential(100, 400)
    b = a + generator.normal(20, 50, 400)
    picks = generator.integers(400, size=(4000, 400))
    plain = np.quantile(np.median(b[picks], 1) - np.median(a[picks], 1), [0.025, 0.975])
    found = differences.difference(
        measures.MEASURES["median_score"], table(score=a), table(score=b)
    )
    assert found[1:] == pytest.approx(plain, abs=0.06 * np.ptp(plain))


def test_a_difference_of_median_lifetimes_claims_nothing_beyond_the_cap():
    measure, short = measures.MEASURES["median_deals"], lifetimes(range(1, 22), cap=50)
    assert np.isnan(differences.difference(measure, short, lifetimes(range(45, 66), cap=50))).all()
    close_to_the_cap = differences.difference(measure, short, lifetimes(range(39, 60), cap=50))
    np.testing.assert_equal(tuple(close_to_the_cap), (38, math.nan, math.nan))
