import pickle

import pytest
from ipywidgets import Widget

from coinrush_widget import CityTour, CoinRush, Playground, bots
from coinrush_widget.tour import Tour
from coinrush_widget.tour.profiles import changing_profile
from tests.tour.playing import clear, earn_a_shuffle, play
from tests.widgets.view import View, shown, states, type_into


@pytest.fixture
def widget():
    return CityTour(profile="ada")


def start(widget, city="beijing", stage=0):
    View(widget).send("start_stage", city=city, stage=stage)
    return View(widget._board)


def test_a_run_won_on_the_board_is_stored_at_once_and_then_stands(widget):
    board = start(widget)
    while not widget.run.won:
        move = bots.tidy(widget.run.game)
        board.send("move", source=move[0], target=move[1]) if move else board.send("deal")
    assert Tour("ada").stars("beijing") == [3, 0, 0]
    run = shown(widget)["run"]
    assert run["rewards"]["items"]["magnets"] == [shown(widget)["albums"]["magnets"][0]["id"]]
    assert [board.refusal(kind) for kind in ("deal", "undo", "new_game")] == ["illegal"] * 3
    assert View(widget).refusal("undo") == "stale"


def test_playing_makes_no_widget_as_marimo_allows_that_only_to_cells(widget, monkeypatch):
    made = []
    monkeypatch.setattr(Widget, "_widget_construction_callback", made.append)
    assert start(widget).send("deal")["run"]["dealsLeft"] == 5
    assert made == []
    assert CityTour() in made


def test_the_tutorial_is_not_offered_again_after_another_board_has(widget):
    start(widget)
    assert shown(widget._board)["play"]["offerTutorial"]
    View(CoinRush()).send("end_tutorial")
    start(widget)
    assert not shown(widget._board)["play"]["offerTutorial"]


def test_ordinary_actions_send_nothing_to_the_screens(widget):
    board = start(widget)
    board.send("deal")
    before = len(states(widget))
    assert board.send("deal")["run"]["dealsLeft"] == 4
    assert len(states(widget)) == before
    assert board.refusal("autoplay", speed=2) == "illegal"


def test_a_lost_run_can_be_undone_or_started_again(widget):
    start(widget)
    while not widget.run.lost:
        widget.run.game.deal()
    assert shown(widget)["run"]["outcome"] == "lost"
    assert View(widget).send("undo")["run"]["outcome"] is None
    old = widget.run
    View(widget._board).send("new_game")
    assert (widget.run.game.actions, widget._session.board.game) == ((), widget.run.game)
    play(old)
    assert widget.tour.stars("beijing") == [0, 0, 0]


@pytest.mark.parametrize(
    ("kind", "details"),
    [
        ("start_stage", {"city": "paris", "stage": 0}),
        ("start_stage", {"city": "beijing", "stage": 9}),
        ("start_mashup", {}),
        ("join_team", {"city": "paris"}),
    ],
)
def test_the_browser_cannot_open_what_is_locked(widget, kind, details):
    assert View(widget).refusal(kind, **details) == "locked"
    assert (widget.run, widget.tour.team) == (None, None)


@pytest.mark.parametrize("details", [{}, {"city": ["beijing"]}, {"city": "beijing", "stage": "0"}])
def test_details_of_the_wrong_type_are_refused(widget, details):
    assert (View(widget).refusal("start_stage", **details), widget.run) == ("illegal", None)


def test_the_screens_follow_every_tour_of_their_profile(widget):
    twin, stranger = CityTour(profile="ada"), CityTour(profile="bo")
    widget.tour.join_team("beijing")
    assert [shown(it)["team"] for it in (widget, twin, stranger)] == ["beijing", "beijing", None]
    clear(pickle.loads(pickle.dumps(widget.tour)), 1)
    assert [shown(it)["standings"][0]["points"] for it in (widget, twin)] == [9, 9]


def test_a_widget_whose_comm_the_host_closed_stops_following(widget):
    widget.comm._closed = True
    widget.tour.join_team("beijing")
    assert (widget.comm, widget._board.comm) == (None, None)


def test_the_screens_catch_up_with_other_kernels(widget):
    with changing_profile("ada") as profile:
        profile.team = "beijing"
    assert View(widget).send("refresh")["team"] == "beijing"


def test_a_shuffle_from_the_board(widget):
    earn_a_shuffle(clear(widget.tour, 2))
    board = start(widget)
    state = board.send("shuffle")
    assert (state["events"][0]["kind"], state["run"]["shuffles"]) == ("Shuffled", 0)
    assert board.refusal("shuffle") == "sorted"
    board.send("undo")
    assert board.refusal("shuffle") == "noShuffle"


@pytest.mark.parametrize(
    "store",
    [lambda it: View(it).send("finish"), lambda it: Tour("ada").finish(it.run)],
    ids=["by the button", "from a cell"],
)
@pytest.mark.filterwarnings("ignore:Coin Rush goes on without autosave")  # Nor can the run be.
def test_a_win_that_could_not_be_stored_can_be_stored_later(widget, home, store):
    home.write_text("in the way")  # First, or the run's autosave could make the folder.
    start(widget)
    play(widget.run)
    assert "cannot use" in shown(widget)["error"]
    assert shown(widget)["run"]["rewards"] is None
    home.unlink()
    store(widget)
    assert shown(widget)["run"]["rewards"]["stars"] == 3


def test_the_board_takes_the_tours_language_and_each_runs_emblems(widget):
    clear(widget.tour, 1)
    start(widget)
    first = widget._board._assets["emblems"]
    start(widget, "kyoto")
    widget.language = "zh"
    assert widget._board._assets["emblems"] != first
    assert shown(widget._board)["language"] == "zh"


def test_a_slider_goes_back_on_a_runs_game(widget):
    playground = Playground(widget.tour.start_stage("beijing", 0).game, forecast=False)
    slider = playground._panel.sliders.sliders["merge_threshold"]
    type_into(slider, 8)
    assert slider.value == playground.board.merge_threshold == 5
    assert "fixed" in playground._panel.sliders.note.widget.value


def test_a_misspelt_argument_is_named():
    with pytest.raises(TypeError, match="did you mean 'profile'"):
        CityTour(profil="ada")


def test_a_deal_that_was_sent_before_the_warning_does_not_lose_the_run(widget):
    board = start(widget)
    seen = shown(board.widget)["revision"]
    while widget.run.deals_left:
        assert board.refusal("deal", seen=seen) is None
    assert board.refusal("deal", seen=seen) == "unwarned"


def test_a_run_with_only_undone_actions_has_begun(widget):
    board = start(widget)
    board.send("deal")
    board.send("undo")
    assert shown(widget)["run"]["hasBegun"]


def two_widgets_on_one_run(widget):
    """Return two widgets that show one run, of which only the first has used undo."""
    play(widget.run, 1)
    twin = CityTour(profile="ada")
    widget.run.game.undo()
    widget.run.game.redo()
    return widget, twin


@pytest.mark.parametrize("order", [1, -1], ids=["better last", "better first"])
def test_a_run_that_is_won_twice_keeps_the_better_win_and_gives_prizes_once(widget, order):
    start(widget)
    twins = two_widgets_on_one_run(widget)[::order]
    for twin in twins:
        play(twin.run)
    rewards = [shown(twin)["run"]["rewards"] for twin in twins]
    assert [it["stars"] for it in rewards] == [2, 3][::order]
    assert [len(it["items"]["magnets"]) for it in rewards] == [1, 0]
    assert Tour("ada").stars("beijing") == [3, 0, 0]


def test_a_mashup_that_is_won_twice_draws_once_and_an_older_export_can_catch_up(widget, tmp_path):
    clear(widget.tour, 2)
    View(widget).send("start_mashup")
    first, second = two_widgets_on_one_run(widget)
    wins, copy = [], Tour("copy")
    for twin in first, second:
        play(twin.run)
        twin.tour.export_profile(tmp_path / "ada.json")
        copy.import_profile(tmp_path / "ada.json")
        wins += [it for it in copy._progress().profile.wins if it.city is None]
    assert [it.stars for it in wins] == [2, 3]
    assert (wins[0].magnet, wins[0].shuffles) == (wins[1].magnet, wins[1].shuffles)
    rewards = shown(second)["run"]["rewards"]
    assert (rewards["items"]["magnets"], rewards["shuffles"]) == ([], 0)
