"""Which levels and settings a Lens Hunt has after its cell has run again."""

import pytest

from tests.widgets.test_keeping import LEVELS, Hunts, Kernel, offered, take_back
from tests.widgets.view import View, shown

play = Hunts().play


@pytest.fixture
def cell(monkeypatch):
    kernel = Kernel(monkeypatch)

    def cell(**arguments):
        kernel.run()
        return Hunts().make(**arguments)

    return cell


@pytest.fixture
def path(tmp_path):
    return tmp_path / "kept.json"


def choose(lens, **settings):
    view = View(lens)
    for name, value in settings.items():
        view.send("set", name=name, value=value)


def test_play_again_after_taking_back_other_levels_starts_the_cells_in_their_own_log(cell, path):
    old = cell(keep=path)
    play(old)
    trials = old.trials()
    lens = take_back(cell(keep=path, levels=LEVELS[::-1]))
    View(lens).send("again", trial=shown(lens)["trial"])
    play(lens)
    assert [(it["run"], it["dots"]) for it in lens.trials()] == [(1, 30)]
    assert take_back(lens).trials() == trials


def test_an_autosave_goes_on_with_its_own_levels(cell, path):
    play(cell(autosave=path))
    lens = cell(autosave=path, levels=LEVELS[::-1])
    lens.new_hunt()
    play(lens)
    assert [(it["run"], it["dots"]) for it in lens.trials()] == [(1, 10), (2, 10)]


@pytest.mark.parametrize("argument", ["keep", "autosave"])
@pytest.mark.parametrize("has_played", [False, True])
def test_a_hunt_resumes_with_its_settings(cell, path, argument, has_played):
    old = cell(**{argument: path})
    if has_played:
        play(old)
    choose(old, colorblind=True, time=2)
    assets = old._assets
    for _ in "live", "from the file":
        lens = cell(**{argument: path})
        assert (lens.colorblind, lens.time, shown(lens)["seconds"]) == (True, 2, 40)
        assert (lens._assets, offered(lens)) == (assets, [])
        old.close()
        lens.close()


def test_a_hunt_is_taken_back_with_its_settings(cell):
    old = cell()
    choose(old, colorblind=True, time=2)
    play(old)
    lens = take_back(cell())
    assert (lens.colorblind, lens.time, shown(lens)["seconds"]) == (True, 2, 40)


def test_an_argument_overrides_a_setting_only_when_it_has_changed(cell, path):
    old = cell(keep=path, time=2, noise=2)
    choose(old, time=3, zoom=5)
    play(old)
    lens = cell(keep=path, time=2, zoom=3)
    assert (lens.time, lens.zoom, lens.noise, offered(lens)) == (3, 3, 1, [])
