"""Saved play must always open. Never regenerate a sample; add one beside it."""

import shutil
from pathlib import Path

import pytest
from ipywidgets import Widget

from coinrush_widget import CityTour, CoinRush, LensHunt
from coinrush_widget.lens import Level
from tests.samples.test_tour_formats import restore


@pytest.fixture
def sample(tmp_path):
    yield lambda name: shutil.copy(Path(__file__).parent / name, tmp_path)
    Widget.close_all()


def test_a_lens_hunt_log(sample):
    lens = LensHunt(autosave=sample("v1/hunts.json"))
    rows = [(it["run"], it["seed"], it["reaction_time"], it["path"]) for it in lens.trials()]
    assert rows == [(1, 3, 2.5, [(1, 400, 300)]), (2, 4, 1.5, [])]
    assert (lens.level, lens.hunt.snapshot()["seconds_left"]) == (2, 15)


def test_a_lens_hunt_log_with_settings(sample):
    lens = LensHunt(zoom=4, autosave=sample("v2/hunts.json"))
    assert [it["reaction_time"] for it in lens.trials()] == [2.5]
    assert (lens.colorblind, lens.zoom, lens.hunt.snapshot()["seconds_left"]) == (True, 5, 40)


def test_kept_games_resume_for_the_cells_that_wrote_them(sample):
    board = CoinRush(seed=8, keep=sample("v1/kept-board.json"))
    assert (len(board.game.actions), board._session.state["earlier"]["plays"][0]["count"]) == (1, 2)
    lens = LensHunt(levels=[Level(dots=9)] * 2, keep=sample("v1/kept-hunts.json"))
    assert [it["reaction_time"] for it in lens.trials()] == [2.5]


@pytest.mark.usefixtures("sample")
def test_a_city_tour_run(home):
    restore(home, "v4/store.sql")
    run = CityTour("李 Ada").run
    assert (run.city, run.stage, len(run.game.actions)) == ("beijing", 1, 2)
    assert run.game.assists == {"hint", "shuffle"}
