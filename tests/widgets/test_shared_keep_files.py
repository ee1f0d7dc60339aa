"""Two tabs share one `keep` file, and two people share one cell."""

import shutil
from pathlib import Path

import pytest

from coinrush_widget import LensHunt
from coinrush_widget.kit import keeping
from tests.widgets.test_keeping import LEVELS, Boards, Hunts, Kernel, offered, take_back


class Unshared(dict):
    """Each tab has its own Python, so none knows of another's widgets."""

    def __setitem__(self, key, value):
        pass


@pytest.fixture(params=[Boards(), Hunts()], ids=["board", "lens"])
def game(request):
    return request.param


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saved" / "game [1].json"


@pytest.fixture
def tab(monkeypatch, game, path):
    monkeypatch.setattr(keeping, "_live", Unshared())
    return lambda: game.make(keep=path)


def test_the_next_visit_resumes_the_later_of_two_tabs_games_and_offers_the_other(tab, game, path):
    first, second = tab(), tab()
    for widget in first, second, first, second:
        game.play(widget)
    third = tab()
    assert (game.held(third), len(offered(third))) == (game.held(second), 1)
    assert game.held(take_back(third)) == game.held(first)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("plays_on", [False, True])
def test_two_tabs_that_save_at_the_same_moment_lose_nothing(tab, game, path, plays_on):
    first, second = tab(), tab()
    game.play(first)
    stored = path.read_bytes()
    path.unlink()
    game.play(second)
    path.rename(f"{path}.other-tab-1700000000000")  # As saved-folder.ts settles a collision.
    path.write_bytes(stored)
    if plays_on:
        game.play(second)
    third = tab()
    assert (game.held(third), len(offered(third))) == (game.held(second), 1)
    assert game.held(take_back(third)) == game.held(first)
    assert list(path.parent.iterdir()) == [path]


def test_a_collided_file_of_version_1_is_taken_in_and_a_damaged_one_is_left(path):
    Hunts().play(LensHunt(levels=LEVELS, keep=path))
    sample = Path(__file__).parents[1] / "samples/v1/kept-hunts.json"
    shutil.copy(sample, f"{path}.other-tab-1700000000000")
    damaged = Path(f"{path}.other-tab-1700000000001")
    damaged.write_text("{")
    lens = LensHunt(levels=LEVELS, keep=path)
    logs = lens._session.current_play(), *lens._session.earlier_plays()
    assert {row["reaction_time"] for log in logs for row in log.trials} == {2.5, 5}
    assert set(path.parent.iterdir()) == {path, damaged}


def test_another_keep_name_is_a_clean_start(monkeypatch, game, tmp_path):
    kernel, widgets = Kernel(monkeypatch), []
    for name in "ada", "bo", "ada":
        kernel.run()
        widgets.append(game.make(keep=tmp_path / name))
        assert offered(widgets[-1]) == []
        game.play(widgets[-1])
    kernel.restart()
    again = game.make(keep=tmp_path / "bo")
    assert (game.held(again), offered(again)) == (game.held(widgets[1]), [])


def test_play_that_no_file_holds_follows_to_another_keep_name(monkeypatch, game, tmp_path):
    kernel = Kernel(monkeypatch)
    (tmp_path / "blocked").touch()
    kernel.run()
    old = game.make(keep=tmp_path / "blocked" / "game.json")
    with pytest.warns(UserWarning, match="blocked"):
        game.play(old)
    kernel.run()
    assert game.held(take_back(game.make(keep=tmp_path / "game.json"))) == game.held(old)
