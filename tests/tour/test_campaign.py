import statistics

import pytest

from coinrush_widget.tour import Rewards, Tour, TourError, albums
from scripts.tour_difficulty import hurried_tallies
from tests.tour.playing import clear, play

CITIES = ["beijing", "kyoto", "istanbul", "cairo", "paris", "mexico-city"]


def counts(tour):
    return {name: (album.owned, album.total) for name, album in tour.albums().items()}


def test_a_new_profile(tour, home):
    assert (tour.cities, tour.unlocked, tour.cleared) == (CITIES, ["beijing"], [])
    assert (tour.team, tour.shuffles, tour.standings()) == (None, 0, [])
    assert counts(tour) == {"magnets": (0, 24), "emblems": (0, 42), "cats": (0, 6)}
    assert all(entry.hint for album in tour.albums().values() for entry in album.entries)
    assert not home.exists()


def test_the_tidy_bot_wins_every_stage_and_every_album_can_be_completed(tour):
    for index, city in enumerate(CITIES):
        for stage in range(3):
            assert (tour.cleared, tour.unlocked) == (CITIES[:index], CITIES[: index + 1])
            rewards = tour.finish(play(tour.start_stage(city, stage)))
            assert (rewards.stars, len(rewards.magnets), len(rewards.cats)) == (3, 1, stage == 2)
        assert rewards.unlocked == tuple(CITIES[index + 1 : index + 2])
    assert counts(tour) == {"magnets": (18, 24), "emblems": (42, 42), "cats": (6, 6)}
    missing = [at for at, it in enumerate(tour.albums()["magnets"].entries) if not it.owned]
    assert missing == [3, 7, 11, 15, 19, 23]
    for _ in range(200):
        if (
            tour.finish(play(tour.start_mashup(seed=5))).magnets
            and counts(tour)["magnets"][0] == 24
        ):
            break
    assert counts(tour)["magnets"] == (24, 24)


def test_difficulty_rises_city_by_city(tour):
    losses = [
        statistics.mean(
            tally.outcome == "lost" for stage in city.stages for tally in hurried_tallies(stage, 25)
        )
        for city in tour._cities
    ]
    assert losses == sorted(set(losses))


def test_a_second_clear_gives_only_its_stars_and_keeps_the_best(tour):
    tour.finish(play(tour.start_stage("beijing", 0)))
    run = tour.start_stage("beijing", 0)
    run.game.deal()
    run.game.undo()
    assert tour.finish(play(run)) == Rewards(stars=2)
    assert tour.stars("beijing") == [3, 0, 0]


def test_only_a_won_run_earns_and_only_once(tour):
    run = tour.start_stage("beijing", 0)
    assert not tour.finish(run)
    lost = tour.start_stage("beijing", 0)
    while not lost.lost:
        lost.game.deal()
    assert not tour.finish(lost)
    assert counts(tour)["emblems"][0] == 0
    assert [entry.id for entry in tour.finish(play(run)).emblems] == list(run.emblems[:3])
    assert not Tour("ada").finish(run)
    tour.reset_profile()
    assert not tour.finish(run)


def test_a_run_belongs_to_its_profile(tour):
    with pytest.raises(TourError, match="belongs to the profile 'ada'"):
        Tour("bo").finish(play(tour.start_stage("beijing", 0)))


def test_a_run_that_a_reset_has_locked_is_refused(tour):
    run = play(clear(tour, 1).start_stage("kyoto", 0))
    tour.reset_profile()
    with pytest.raises(TourError, match="kyoto is locked"):
        tour.finish(run)


@pytest.mark.parametrize(
    ("act", "message"),
    [
        (lambda it: it.start_stage("kyoto", 0), "clear the three stages of beijing first"),
        (lambda it: it.start_stage("beijing", 2), "win stage 0 first"),
        (lambda it: it.start_stage("beijing", 3), "stage must be a whole number from 0 to 2"),
        (lambda it: it.start_stage("Beijing", 0), "did you mean 'beijing'"),
        (lambda it: it.start_stage("mashup", 0), "unknown city"),
        (lambda it: it.start_mashup(), "needs 2 cleared cities, and this profile has 0"),
        (lambda it: it.join_team("paris"), "paris is locked"),
    ],
)
def test_what_is_locked_says_why(tour, act, message):
    with pytest.raises(ValueError, match=message):
        act(tour)
    assert tour.team is None


def test_the_first_team_is_final(travelled):
    travelled.join_team("kyoto")
    with pytest.raises(ValueError, match="team of kyoto, which is final"):
        Tour("ada").join_team("beijing")
    assert travelled.team == "kyoto"


def test_standings_rank_this_computers_team_members(tour):
    clear(tour, 1).join_team("kyoto")
    clear(Tour("no team"), 1)
    for name in ("cy", "bo"):
        Tour(name).join_team("beijing")
    assert [tuple(row.values()) for row in tour.standings()] == [
        (1, "ada", "kyoto", 9),
        (2, "bo", "beijing", 0),
        (2, "cy", "beijing", 0),
    ]


def test_another_rule_for_cats_applies_to_what_is_already_stored(tour, monkeypatch):
    tour.finish(play(tour.start_stage("beijing", 0)))

    def for_any_star(progress, city):
        yield albums.ItemStatus(city.cat, any(progress.stars(city)), city.motto)

    monkeypatch.setitem(albums.RULES, "cats", for_any_star)
    assert counts(tour)["cats"] == (1, 6)
