from collections import Counter

import pytest

from coinrush_widget.tour import Tour
from coinrush_widget.tour.mashup import draw_magnet
from tests.tour.playing import clear, play


def test_every_mashup_is_a_mix_that_the_tidy_bot_wins(travelled):
    goals = set()
    for seed in [*range(25), 2**64 - 1]:
        run = travelled.start_mashup(seed=seed)
        cities = [emblem.split("/")[0] for emblem in run.emblems]
        assert cities[0] != cities[1]
        assert set(cities) <= set(travelled.unlocked)
        assert (run.city, run.stage, run.won, play(run).stars) == (None, None, False, 3)
        goals.add(run.goal.kind)
    assert goals == {"mint", "chain", "score"}


def test_a_mashup_follows_from_its_seed_and_the_open_cities(travelled):
    one, other = (tour.start_mashup(seed=5) for tour in (travelled, clear(Tour("bo"), 2)))
    assert (one.emblems, one.game.config) == (other.emblems, other.game.config)
    assert (one.goal, one.deals_left, one.game.slots) == (
        other.goal,
        other.deals_left,
        other.game.slots,
    )
    assert repr(one) == "<Run: Mashup, 0 of 4, 12 deals left>"


def test_a_win_draws_a_magnet_or_else_a_shuffle_and_never_advances_a_city(travelled):
    before = travelled.unlocked, travelled.cleared, travelled.stars("istanbul")
    magnets, shuffles = [], 0
    for seed in range(20):
        rewards = travelled.finish(play(travelled.start_mashup(seed=seed)))
        assert len(rewards.magnets) + rewards.shuffles == 1
        assert rewards.cats == rewards.unlocked == ()
        magnets += rewards.magnets
        shuffles += rewards.shuffles
    assert (travelled.unlocked, travelled.cleared, travelled.stars("istanbul")) == before
    assert {magnet.city for magnet in magnets} <= set(travelled.unlocked)
    assert travelled.albums()["magnets"].owned == 6 + len(set(magnets)) == 6 + len(magnets) > 6
    assert travelled.shuffles == shuffles > 0


@pytest.mark.parametrize("vary", ["seed", "wins"])
def test_the_draw_is_fair(tour, vary):
    draws = [(at, 0) if vary == "seed" else (5, at) for at in range(2400)]
    counts = Counter(draw_magnet(*draw, tour._cities[:3]).id for draw in draws)
    assert len(counts) == 12
    assert all(150 < count < 250 for count in counts.values())
