import pandas as pd
import pytest

from coinrush_widget import ConfigError, GameConfig, lab

QUICK = {"games": 60, "progress": False}
EASY = GameConfig(merge_threshold=6)


def test_the_planner_beats_tidy_by_half_at_four_moves_a_deal():
    table = lab.compare(GameConfig(), bot=("tidy", "planner"), moves_per_deal=4, **QUICK).table
    assert table.loc["median_score", "low"] > 0.5 * table.loc["median_score", "a"]
    assert table.loc["restricted_mean_deals", "low"] > 0


def test_both_sides_play_the_same_seeds():
    comparison = lab.compare(GameConfig(), EASY, seed=5, **QUICK)
    for side, config in (("a", GameConfig()), ("b", EASY)):
        alone = lab.simulate(config, seed=5, **QUICK)
        pd.testing.assert_frame_equal(getattr(comparison, side).games, alone.games)
        assert list(comparison.table[side]) == list(alone.summary()["estimate"])
        assert comparison.table.attrs[side] == alone.games.attrs
    table = comparison.table
    assert list(table["difference"]) == pytest.approx(list(table["b"] - table["a"]))
    assert table["difference"].between(table["low"], table["high"]).all()


def test_intervals_are_the_same_every_time():
    tables = (lab.compare(None, EASY, threads=it, **QUICK).table for it in (1, 2))
    pd.testing.assert_frame_equal(*tables, check_exact=True)


def test_equal_sides_differ_by_nothing():
    table = lab.compare(EASY, EASY, **QUICK).table
    assert (table.drop(["censored", "chain_of_3_share"])[["difference", "low", "high"]] == 0).all(
        axis=None
    )


def test_one_config_holds_for_both_budgets():
    comparison = lab.compare(EASY, moves_per_deal=(2, 8), curves=False, **QUICK)
    assert (comparison.a.config, comparison.b.config) == (EASY, EASY)
    assert comparison.table.loc["median_deals", "b":].isna().all()
    assert comparison.table.loc["censored", "difference"] == 1
    assert repr(comparison).splitlines()[:3] == [
        "a: 2 moves a deal",
        "b: 8 moves a deal (100% censored)",
        "tidy bot, merge_threshold=6; 60 games each, 50% of all censored at deal 100",
    ]


def test_a_name_is_not_taken_for_html():
    shown = lab.compare(bot=("tidy", lambda game: None), games=1)._repr_html_()
    assert "b: &lt;lambda&gt; bot" in shown


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({}, ValueError, "nothing to compare"),
        ({"bot": ["tidy"]}, ValueError, "bot must be one value or an ordered pair"),
        ({"bot": {"tidy", "random"}}, ValueError, "ordered pair"),
        ({"moves_per_deal": range(10**18)}, ValueError, "sweep"),
        ({"bot": ("tidy", "planer")}, ValueError, "did you mean 'planner'"),
        ({"config_b": {"merge_threshold": 6}}, ConfigError, "must be a GameConfig"),
        ({"config_b": EASY, "max_deals": (50, 100)}, ValueError, "max_deals must be a whole"),
    ],
)
def test_a_bad_comparison_is_refused_with_its_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        lab.compare(**arguments)


@pytest.mark.parametrize(
    ("change", "bot"),
    [
        ({"merge_threshold": 8}, "tidy"),
        ({"show_next_deal": True}, "expert"),
        ({"points": lambda tier, step: tier * step}, "expert"),
    ],
)
def test_the_expert_plays_where_mechanics_differ_and_the_result_says_so(change, bot):
    short, options = GameConfig(deal_limit=4, flying=False), {"games": 10, "progress": False}
    [(name, value)] = change.items()
    compared = lab.compare(short, short.replace(**change), **options)
    swept = lab.sweep(short, **{name: [getattr(short, name), value]}, **options)
    assert {it.bot for it in (compared.a, compared.b, *swept.runs.values())} == {bot}
    assert ["The expert played" in repr(it) for it in (compared, swept)] == [bot == "expert"] * 2
    assert lab.compare(short, short.replace(**change), bot="tidy", **options).b.bot == "tidy"
