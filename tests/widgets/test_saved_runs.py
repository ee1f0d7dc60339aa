"""A City Tour run outlasts its widget. A new widget knows it only from the store."""

import pytest

from coinrush_widget import CityTour
from coinrush_widget.core import store
from coinrush_widget.core.store import transaction
from coinrush_widget.tour import Tour
from coinrush_widget.tour.profiles import changing_profile
from tests.browser.driver import wait_until
from tests.rush.playing import everything
from tests.tour.playing import clear, play
from tests.widgets.view import View, shown


@pytest.fixture
def begun():
    widget = CityTour("ada")
    View(widget).send("start_stage", city="beijing", stage=0)
    widget.run.game.deal()
    return widget


def test_a_run_goes_on_with_its_help_and_is_won_once(begun):
    begun._session.board.on_hint()
    wait_until(lambda: "hint" in begun.run.game.assists, "the hint")
    new = CityTour("ada")
    assert (shown(new)["run"], shown(new)["run"]["hadHelp"]) == (shown(begun)["run"], True)
    assert everything(new.run.game) == everything(begun.run.game)
    assert CityTour("bob").run is None
    with pytest.raises(ValueError, match="City Tour run"):
        new.run.game.configure(merge_threshold=5, score_multiplier=500)
    for widget in new, begun:
        widget.run.game.undo()
        play(widget.run)
    assert (new.tour.stars("beijing"), len(new.tour._progress().profile.wins)) == ([2, 0, 0], 1)
    assert CityTour("ada").run is None


def test_a_mashup_keeps_its_shuffle_and_does_not_pay_again():
    clear(Tour("ada"), 2)
    with changing_profile("ada") as profile:
        profile.shuffles_spent = -2
    old = CityTour("ada")
    old._session.on_start_mashup()
    for _ in range(3):
        old.run.game.deal()
    old.run.shuffle()
    new = CityTour("ada")
    assert everything(new.run.game) == everything(old.run.game)
    assert (new.run.emblems, new.tour.shuffles) == (old.run.emblems, 1)


def test_leaving_a_run_or_resetting_the_profile_ends_it(begun):
    View(CityTour("ada")).send("leave")
    assert CityTour("ada").run is None
    begun.run.game.deal()
    assert CityTour("ada").run is not None
    begun.tour.reset_profile()
    assert CityTour("ada").run is None


def test_two_widgets_that_play_on_from_one_run_keep_both(begun):
    other = CityTour("ada")
    begun.run.game.undo()
    other.run.game.deal()
    View(CityTour("ada")).send("leave")
    assert everything(CityTour("ada").run.game) == everything(begun.run.game)


@pytest.mark.parametrize("change", ["record = 'x'", "city = 'gone'", "stage = 2", "stage = 'x'"])
def test_a_run_that_cannot_go_on_is_left_in_the_store(begun, change):
    store.flush()
    with transaction(write=True) as connection:
        connection.execute(f"UPDATE runs SET {change}")
    assert CityTour("ada").run is None
    store.flush()
    with transaction(write=False) as connection:
        assert connection.execute("SELECT COUNT(*) FROM runs").fetchone() == (1,)
