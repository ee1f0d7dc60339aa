"""The mechanics in the lab: as settings, in budgets, and in what a bot or a review may know."""

import itertools

import pytest
from matplotlib.figure import Figure

from coinrush_widget import Challenge, ConfigError, Game, bots, lab, presets
from coinrush_widget.actions import Deal
from coinrush_widget.events import Dealt
from tests.rush.playing import play_tidily, play_to_the_end

RUSH = presets.RUSH
GROUNDED = RUSH.replace(flying=False)
SHOWN = RUSH.replace(show_next_deal=True)


def axes():
    return Figure().subplots()


def texts(labels):
    return [it.get_text() for it in labels]


def test_a_sweep_takes_numbers_and_switches():
    grid = lab.sweep(RUSH, flying=[True, False], chainBonus=[1, 3], saved_moves=1, games=20)
    config = GROUNDED.replace(chain_bonus=3, saved_moves=1)
    alone = lab.simulate(config, bot="expert", games=20)
    assert grid.runs[False, 3].config == config
    assert grid.table.loc[(False, 3), "median_score"] == alone.games["score"].median()
    assert grid.table.attrs["config"]["flying"] == [True, False]
    assert "saved_moves=1" in repr(grid)
    assert texts(grid.plot_measure(ax=axes()).get_xticklabels()) == ["True", "False"]
    assert texts(grid.plot_heatmap(ax=axes()).get_yticklabels()) == ["True", "False"]
    assert "flying=False" in texts(grid.plot(ax=axes()).get_legend().get_texts())
    assert grid.surface().scene.children


def test_a_sweep_of_one_switch():
    grid = lab.sweep(RUSH, flying=[False, True], games=20)
    assert grid.table.loc[False, "mean_best_chain"] < grid.table.loc[True, "mean_best_chain"]
    with pytest.raises(ConfigError, match="flying must be True or False"):
        lab.sweep(flying=["no", "yes"])


def test_a_comparison_names_the_mechanic_and_tables_keep_it():
    both = lab.compare(RUSH, GROUNDED, games=20)
    assert repr(both).splitlines()[:2] == ["a: flying=True", "b: flying=False"]
    assert lab.Runs.from_tables(both.b.games).config == GROUNDED


def test_tuning_holds_the_mechanics_as_given():
    options = {"vary": "merge_threshold", "games": 100}
    assert not lab.tune({"median_deals": (5, None)}, GROUNDED, **options).config.flying
    with pytest.raises(ConfigError, match="chain_bonus is a mechanic"):
        lab.tune({"median_deals": 20}, vary="chain_bonus")
    with pytest.raises(ConfigError, match="flying is a mechanic"):
        lab.sensitivity("mean_score", vary=["flying", "merge_threshold"])


def first_legal(observations, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize("bot", ["random", bots.random, lab.policy(first_legal)])
@pytest.mark.parametrize(("budget", "moves"), [(3, 3), (4, 6), (5, 6), (None, 6)])
def test_a_budget_below_the_limit_is_a_cap_and_any_other_means_all(bot, budget, moves):
    start = Game(RUSH.replace(saved_moves=2), slots=[[1], [2]], seed=1)
    start.deal()
    runs = lab.simulate(start=start, bot=bot, moves_per_deal=budget, games=1, max_deals=2)
    assert runs.games["moves"][0] == moves


def only_deal(observations, masks):
    return [225] * len(masks)


@pytest.mark.parametrize("bot", ["tidy", bots.tidy, lab.policy(only_deal)])
def test_games_from_a_start_get_the_shown_deal_and_then_their_own(bot):
    start = Game(SHOWN, seed=2)
    runs = lab.simulate(start=start, bot=bot, moves_per_deal=0, games=12, max_deals=3)
    fills = runs.curves.groupby("deal")["fill"].nunique()
    assert (fills[2], fills[3] > 1) == (1, True)
    fork = runs.replay(3).at(1)
    assert tuple(it for it in fork.deal() if isinstance(it, Dealt)) == start.next_deal


def test_a_review_counts_luck_when_a_deal_is_revealed():
    config = SHOWN.replace(deal_limit=4, merge_threshold=5)
    game = play_tidily(Game(config, seed=4), 4)
    review = lab.review(game, futures=64)
    assert review.table["luck"].iloc[-1] == 0  # The last deal was known a turn before it came.
    assert review.table["luck"].iloc[-2] != 0
    assert round(review.expected + review.skill + review.luck) == game.score


def test_a_review_knows_no_deal_beyond_the_shown_one():
    game = play_tidily(Game(SHOWN, seed=4), 3)
    reviews = [lab.review(it, futures=64) for it in (game, game.fork(1), game.fork(2))]
    for one, other in itertools.pairwise(reviews):
        assert one.table.equals(other.table)
    assert game.actions.count(Deal()) + 1 == len(reviews[0].table)


def test_collect_tells_games_apart_by_their_mechanics():
    challenge = Challenge(GROUNDED, seed=7)
    games = [challenge.start("Ada"), challenge.start("Bo"), Challenge(RUSH, seed=7).start("Cy")]
    codes = [play_to_the_end(it).to_code() for it in games]
    for given in None, challenge.to_code():
        found = lab.collect("\n".join(codes), challenge=given)
        assert found.games["player"].tolist() == ["Ada", "Bo"]
        assert "flying is True, not False" in found.rejected["reason"][0]
